"""One request to a model, and the name under which its answer is filed."""

import re
from dataclasses import dataclass
from functools import cached_property

from suite_static.judging.prompt.instructions import QUOTE_AGAIN
from suite_static.judging.prompt.prompts import Prompt, digest
from suite_static.judging.verdicts.replies import SCHEMAS, Answer, read_answer
from suite_static.providers.interface import Request

ID = re.compile(r"q[0-9a-f]{24}(?:-\w{1,12}){1,5}")


@dataclass(frozen=True)
class Question:
    prompt: Prompt
    vote: int = 1
    again: bool = False
    """Whether this is the second ask, after quotations that were not found."""
    more_room: bool = False
    """Whether a batch's reply was cut off. The question, and so its id, stays the same."""

    @cached_property
    def request(self) -> Request:
        user = self.prompt.message + QUOTE_AGAIN * self.again
        return Request(self.prompt.system, user, SCHEMAS[self.prompt.reply_format], self.more_room)

    @cached_property
    def key(self) -> str:
        """What is judged, by which vote and in which round. None of our wording is in it."""
        prompt = self.prompt
        judged = prompt.code_digest or digest(prompt.system, prompt.user)[:24]
        stage = "-definitions" * bool(prompt.follows) + "-again" * self.again
        return f"{judged}-{self.vote}{stage}{'-tests' * prompt.cases_as_tests}"

    @property
    def id(self) -> str:
        """Its name in a batch and for an agent. The letter tells it from earlier releases' ids."""
        return f"q{self.key}"

    @property
    def is_follow_up(self) -> bool:
        """Whether an earlier answer led to it, so that no first batch can have held it."""
        return self.again or bool(self.prompt.follows)

    def read(self, text: str) -> Answer:
        return read_answer(text, self.prompt.reply_format)
