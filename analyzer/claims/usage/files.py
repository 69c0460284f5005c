"""The paths and the make targets that a text names."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import commands_in, spans_in
from suite_static.analyzer.docstrings.parsed import ParsedText

_SUFFIXES = "py|pyi|ipynb|md|rst|txt|toml|cfg|ini|ya?ml|json|sh|in"
# `orchard/storage.py`, `docs/`, `tox.ini`, `tests/test_cart.py::test_add`, `cart.py:12`
_PATH = re.compile(rf"@?((?:[\w.-]+/)+[\w.-]*|\.?\w[\w.-]*\.(?:{_SUFFIXES}))(?::[\w:-]*)?")
# [the guide](docs/guide.md#carts)
_LINK = re.compile(r"`[^`]*`|\]\(([\w.][\w./-]*)(?:#[\w-]*)?\)")
_READERS = re.compile(r"python[\d.]*|pip3?|pytest|bash|sh|source|cat|uv|conda|mypy|ruff|cd")
_TARGET = re.compile(r"[a-z][\w.-]*")


class PathClaim(Claim, frozen=True, kw_only=True):
    context: Context
    is_link: bool = False

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for span in spans_in(text):
            if span.role in ("", "file") and (path := _PATH.fullmatch(span.text)):
                yield cls(line=span.line, words=path[1], context=Context(span.passage, span.start))
        for command in commands_in(text):
            words = command.words
            is_read = _READERS.fullmatch(words[0].text) or words[0].text == "cp"
            for before, word in pairwise(
                (words[0], *words[: 2 if words[0].text == "cp" else None])
            ):
                is_run = (word is words[0] and "/" in word.text and len(words) > 1) or word.text[
                    :2
                ] == "./"
                is_input = not before.text.startswith("-") or before.text in (
                    "-r",
                    "-e",
                    "-f",
                    "-v",
                )
                path = _PATH.fullmatch(word.text)
                if path and is_input and (is_read or (is_run and word is words[0])):
                    yield cls(line=word.line, words=path[1], context=command.context)
        for passage in text.prose if "](" in text.text else ():
            for link in (link for link in _LINK.finditer(passage.text) if link[1]):
                line, context = passage.line_at(link.start(1)), Context(passage, link.start())
                yield cls(line=line, words=link[1], context=context, is_link=True)

    def describe(self) -> str:
        return f"names the path `{self.words}`"


class TargetClaim(Claim, frozen=True, kw_only=True):
    context: Context
    has_moved: bool
    """It is run in some other folder."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for command in (
            command for command in commands_in(text) if command.words[0].text == "make"
        ):
            texts = [word.text for word in command.words]
            has_moved = command.has_moved or any(t.startswith(("-C", "-f", "--")) for t in texts)
            for before, word in pairwise(command.words):
                if _TARGET.fullmatch(word.text) and not before.text.startswith("-"):
                    yield cls(
                        line=word.line,
                        words=word.text,
                        reading=command.reading,
                        context=command.context,
                        has_moved=has_moved,
                    )

    def describe(self) -> str:
        return f"runs `make {self.words}`"
