"""A prompt, with what is needed to trace a model's quotations back to the source."""

from typing import Literal

from msgspec import Struct

from suite_static.judging.prompt.excerpts import Excerpt

ReplyFormat = Literal["json", "pass-fail", "plain"]


class Shown(Struct, frozen=True):
    """A piece of code in a prompt."""

    excerpt: Excerpt
    number: str = ""
    """A dependency's number, such as "1.1"."""
    via: tuple[str, ...] = ()
    """The callees that lead to it from the function."""


class Prompt(Struct, frozen=True):
    """One function's question. Only `system` and `user` are sent."""

    system: str = ""
    user: str = ""
    reply_format: ReplyFormat = "plain"
    docstring: Excerpt | None = None
    code: tuple[Shown, ...] = ()
    """The function itself, then everything else that is shown."""
    addressed: tuple[tuple[str, int], ...] = ()
    """The file and line of each text that speaks to the judge."""
    problem: str | None = None
    """Why the function cannot be judged."""
