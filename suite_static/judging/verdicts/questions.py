"""One request to a model, and the names under which its answer is filed."""

from dataclasses import dataclass
from functools import cached_property

from suite_static.judging.prompt.instructions import QUOTE_AGAIN
from suite_static.judging.prompt.prompts import Prompt, digest
from suite_static.judging.verdicts.replies import SCHEMAS, Answer, read_answer
from suite_static.providers.interface import Request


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
        user = self.prompt.user + QUOTE_AGAIN if self.again else self.prompt.user
        return Request(self.prompt.system, user, SCHEMAS[self.prompt.reply_format], self.more_room)

    @cached_property
    def id(self) -> str:
        """Its name in a batch and in the store. It depends on all that is asked."""
        request = self.request
        return f"{digest(request.system, request.user, request.schema)[:24]}-{self.vote}"

    @property
    def known_ids(self) -> list[str]:
        """Its id, then those that the first release may have given it."""
        former = (f"{pair[self.again]}-{self.vote}" for pair in self.prompt.former_digests)
        return [self.id, *former]

    @property
    def recording_key(self) -> str:
        """Its name in a recording. It depends on the code judged, and not on our wording."""
        stage = "-definitions" * bool(self.prompt.follows) + "-again" * self.again
        return f"{self.prompt.code_digest}-{self.vote}{stage}"

    @property
    def is_follow_up(self) -> bool:
        """Whether an earlier answer led to it, so that no first batch can have held it."""
        return self.again or bool(self.prompt.follows)

    def read(self, text: str) -> Answer:
        return read_answer(text, self.prompt.reply_format)
