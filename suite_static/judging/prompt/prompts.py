"""A prompt, with what is needed to trace a model's quotations back to the source."""

import json
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from suite_static.judging.prompt.excerpts import Excerpt

ReplyFormat = Literal["json", "pass-fail", "plain"]


class ShownCode(Struct, frozen=True):
    """A piece of code in a prompt."""

    excerpt: Excerpt
    number: str = ""
    """A dependency's number, such as "1.1"."""
    via: tuple[str, ...] = ()
    """The callees that lead to it from the function."""


class Prompt(Struct, frozen=True):
    """One function's question. Only `system` and `message` are sent."""

    system: str = ""
    user: str = ""
    reply_format: ReplyFormat = "plain"
    docstring: Excerpt | None = None
    code: tuple[ShownCode, ...] = ()
    """The function itself, then everything else that is shown."""
    addressed: tuple[tuple[str, int], ...] = ()
    """The file and line of each text that speaks to the judge."""
    problem: str | None = None
    """Why the function cannot be judged."""
    code_digest: str = ""
    """Of the project's code in the prompt, and of none of our wording or any library."""
    imports: str = ""
    """A digest of what the imported names in that code stand for. No prompt shows the imports."""
    owner_path: str = ""
    """For an override or a page, whose text is not its own docstring, its file."""
    follows: str = ""
    """In the second round, the `code_digest` of the first."""
    former_digests: tuple[tuple[str, str], ...] = ()
    """What the first release may have named its first and its second ask about this code."""
    cases_as_tests: bool = False
    secrets: tuple[str, ...] = ()
    """Those that were masked, so that pointers can hide them too."""
    pointers: str = ""
    suspicions: tuple[str, ...] = ()
    """The fingerprints of those that the pointers name."""
    change: str = ""
    """A digest of the edits that the pointers show, if any."""

    @property
    def message(self) -> str:
        return f"{self.user}\n\n{self.pointers}" if self.pointers else self.user


def digest(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
