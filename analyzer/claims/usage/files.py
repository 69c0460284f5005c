"""The paths and the make targets that a text names."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import ShellCommand, Word, commands_in, spans_in
from suite_static.analyzer.docstrings.parsed import ParsedText

_SUFFIXES = "py|pyi|ipynb|md|rst|txt|toml|cfg|ini|ya?ml|json|sh|in"
# `orchard/storage.py`, `docs/`, `tox.ini`, `tests/test_cart.py::test_add`, `cart.py:12`
_PATH = re.compile(rf"@?((?:[\w.-]+/)+[\w.-]*|\.?\w[\w.-]*\.(?:{_SUFFIXES}))(?::[\w:.()-]*)?")
# [the guide](docs/guide.md#carts), [guide]: docs/guide.md, or the same in the main branch online
_LINK = re.compile(
    r"`[^`<]*`|(?:\]\(|\]: |src=\")(?P<path>[\w.][\w./-]*+)(?![:?%{])"
    r"|github\.com/[\w-]+/(?P<repository>[\w.-]+)/(?:blob|tree)/(?:main|master)/"
    r"(?P<online>[\w./-]*[\w/])(?![\w%{<-])"
)
_RUNS = re.compile(r"python[\d.]*|(?:ba)?sh|source")
# tests/path/to/test.py, tools/toolname.py, news/1234.bugfix.md
_SLOT = re.compile(
    r"(?i)path/to|name\.|name/|[-_/](?:file|module|feature)\.|[_/][xyz]\.|xx|nnn|yyyy|123|\.\.\."
)
_WRITERS = ("mkdir", "touch", "git", "rm", "echo", "tee", "curl", "wget", "docker", "mv", "ln")
_TARGET = re.compile(r"[a-z][\w.-]*")


class PathClaim(Claim, frozen=True, kw_only=True):
    context: Context
    how: Literal["mention", "script", "argument", "link"] = "mention"
    repository: str = ""
    """For a link to a hosted copy, that repository's name."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for span in spans_in(text):
            # A link's title may be any name. Where the link leads is what counts.
            is_title = span.passage.text.startswith("`](", span.start + len(span.text))
            if span.role in ("", "file") and not is_title and (path := _PATH.fullmatch(span.text)):
                yield cls(line=span.line, words=path[1], context=Context(span.passage, span.start))
        for command in commands_in(text):
            for word in _inputs(command):
                if path := _PATH.fullmatch(word.text):
                    # A script that is run is no sample, as its arguments may be.
                    is_run = (
                        word in command.words[: 2 if _RUNS.fullmatch(command.words[0].text) else 1]
                    )
                    yield cls(
                        line=word.line,
                        words=path[1],
                        reading=command.reading,
                        context=command.context,
                        how="script" if is_run else "argument",
                    )
        for passage in text.prose:
            for link in (link for link in _LINK.finditer(passage.text) if link.lastgroup):
                yield cls(
                    line=passage.line_at(link.end() - 1),
                    words=link["path"] or link["online"],
                    context=Context(passage, link.start()),
                    how="link",
                    repository=link["repository"] or "",
                )

    @property
    def is_beside_a_pattern(self) -> bool:
        """It may only show what a glob such as `docs/*.md` matches."""
        return "/*" in self.context.line or "*." in self.context.line

    @property
    def has_slot(self) -> bool:
        return bool(_SLOT.search(self.words)) or any(map(is_placeholder, self.words.split("/")[1:]))

    def describe(self) -> str:
        return f"names the path `{self.words}`"


def _inputs(command: ShellCommand) -> Iterator[Word]:
    """Yield the words that must exist if they are paths, and leave out what may be written."""
    program, *arguments = command.words
    if program.text in _WRITERS or command.has_moved:
        return
    yield program
    for before, word in pairwise([program, *arguments[: 1 if program.text == "cp" else None]]):
        if not before.text.startswith("-") or before.text in ("-r", "-e", "-f", "-v"):
            yield word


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
