"""The extras that a text installs, and the oldest Python that it says will do."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.sentences import sentences
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import commands_in, spans_in
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.docstrings.parsed import ParsedText

# loom[plots,yaml], loom[plots]>=2 or .[dev]. One that is pinned is about that release.
_WITH_EXTRAS = re.compile(r"([\w.-]+)/?\[([\w, .-]+)\](?:>.*)?")
# Install `loom[plots]`.
_OF_EXTRAS = re.compile(r"(?i)install|\bextras?\b")
_INSTALLS = {"install", "add", "uvx", "inject", "sync", "--with", "--from"}
# Python 3.9+, Python >= 3.9, Python 3.9 or later
_OLDEST = re.compile(
    r"(?i)\bpython(?: version)? ?(?:(?:>=|≥) ?(3\.\d+)|(3\.\d+)(?:\.[\dx]+)?"
    r"(?:\+|,? (?:or|and) (?:later|newer|higher|above|greater|up)))"
)
_REQUIRES = re.compile(
    r"(?i)\b(?:requir\w+|needs?|supports?|(?:works|runs) (?:on|with)|compatible)\b"
    r"(?: +\S+){0,4} *$"
)
_NO_NAME = frozenset({
    "a", "currently", "it", "library", "note", "now", "package", "project", "the", "this", "tool",
    "you",
})  # fmt: skip
_FRONT_PAGE = re.compile(r"(?i)readme|index|intro|start|contribut|agents|claude")
_REQUIREMENTS = re.compile(r"(?i)requirements|prerequisites|install")


class ExtraClaim(Claim, frozen=True, kw_only=True):
    package: str
    """As written. It is "." for the project in which the reader stands."""
    has_moved: bool
    context: Context

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for span in spans_in(text):
            context = Context(span.passage, span.start)
            if (found := _WITH_EXTRAS.fullmatch(span.text)) and _OF_EXTRAS.search(context.sentence):
                yield from cls._of(found, span.line, context, has_moved=True)
        for command in commands_in(text):
            texts = [word.text for word in command.words]
            if _INSTALLS.isdisjoint(texts):
                continue
            is_own = texts[:2] in (["uv", "sync"], ["poetry", "install"])
            for before, word in pairwise(command.words):
                is_named = is_own and before.text in ("--extra", "--extras", "-E")
                if found := _WITH_EXTRAS.fullmatch(f".[{word.text}]" if is_named else word.text):
                    yield from cls._of(found, word.line, command.context, command.has_moved)

    @classmethod
    def _of(cls, found: re.Match[str], line: int, context: Context, has_moved: bool) -> list[Self]:
        return [
            cls(line=line, words=extra, package=found[1], has_moved=has_moved, context=context)
            for extra in found[2].replace(",", " ").split()
        ]

    def describe(self) -> str:
        return f"installs `{self.package}[{self.words}]`"


class PythonClaim(Claim, frozen=True, kw_only=True):
    """The oldest version, which is `words`."""

    about: frozenset[str]
    """The words that name what needs it. With none, that is the project."""
    context: Context

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for passage in (passage for passage in text.prose if "3." in passage.text):
            is_listed = _REQUIREMENTS.search(passage.section.partition("\n")[0])
            for sentence in sentences(passage):
                for found in _OLDEST.finditer(sentence.text):
                    version, before = found[1] or found[2], sentence.text[: found.start()]
                    opens_item = is_listed and before.rstrip("* ")[-1:] in ("", "-")
                    verb = _REQUIRES.search(before)
                    if opens_item or verb:
                        named = split_words(before[: verb.start()]) if verb else []
                        start = sentence.start + max(sentence.written.find(version), 0)
                        yield cls(
                            line=passage.line_at(start),
                            words=version,
                            about=frozenset(named) - _NO_NAME,
                            context=Context(passage, start),
                        )

    def is_about_the_whole(self, page: str) -> bool:
        """Elsewhere, "It requires Python 3.9" may be said of one feature."""
        titles = f"{page} {self.context.passage.section}"
        return bool(self.about or _REQUIREMENTS.search(titles) or _FRONT_PAGE.search(page))

    def describe(self) -> str:
        return f"says that Python {self.words} will do"
