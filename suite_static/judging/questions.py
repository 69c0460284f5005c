"""One request to a model, and the names under which its answer is filed."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from suite_static.judging.prompt.instructions import QUOTE_AGAIN
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.verdicts.replies import SCHEMAS, Answer, read_answer
from suite_static.providers.interface import Request
from suite_static.providers.models import Model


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
        """The batch `custom_id`. It depends on what is asked, not on who is asked."""
        request = self.request
        return f"{_digest(request.system, request.user, request.schema)[:24]}-{self.vote}"

    def key(self, model: Model) -> str:
        """The answer's name in the store."""
        return _digest(str(model), model.endpoint, model.settings.fingerprint, self.id)[:40]

    def read(self, text: str) -> Answer:
        return read_answer(text, self.prompt.reply_format)


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
