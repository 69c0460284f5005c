"""The targets and tasks that a text runs with make, just, tox, nox, Poe or npm."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import Word, commands_in
from suite_static.analyzer.docstrings.parsed import ParsedText

# Not `envname` or `target`, which stand for any
_TARGET = re.compile(r"(?!(?:.*name|env|target|task|session|recipe|command)$)[a-z][\w.:-]*")
# The versions in `tox -e py312-django42-test`, which need no section
_VERSION = re.compile(r"(?:py|pypy|cpython)[\d.]*t?|.*\d.*")
_SELECTS = ("-e", "-s", "--session")
_OTHER_FILE = ("-C", "-f", "-c", "--file", "--directory", "--prefix", "--conf", "--noxfile", "-w")


class TargetClaim(Claim, frozen=True, kw_only=True):
    runner: str
    command: str
    """What stands in front of it, such as "tox -e"."""
    context: Context
    has_moved: bool
    """It is run in some other folder."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for command in commands_in(text):
            runner = command.words[0].text
            # "just" is as likely to start a sentence, in a block that may be anything.
            if runner == "just" and command.reading == "prose":
                continue
            for opening, word in _targets(command.words):
                is_elsewhere = any(other.text.startswith(_OTHER_FILE) for other in command.words)
                if _TARGET.fullmatch(word.text):
                    yield cls(
                        line=word.line,
                        words=word.text,
                        reading=command.reading,
                        runner="npm" if opening.endswith(" run") else runner,
                        command=opening,
                        context=command.context,
                        has_moved=command.has_moved or is_elsewhere,
                    )

    @property
    def needs(self) -> list[str]:
        """The names that must be declared. tox and nox put a name together from several."""
        if self.runner == "tox":
            return [factor for factor in self.words.split("-") if not _VERSION.fullmatch(factor)]
        return [re.sub(r"-\d.*", "", self.words) if self.runner == "nox" else self.words]

    def describe(self) -> str:
        return f"runs `{self.command} {self.words}`"


def _targets(words: tuple[Word, ...]) -> Iterator[tuple[str, Word]]:
    """Yield each name that a runner is given, with the words that lead to it."""
    runner = words[0].text
    if runner == "make":
        yield from ((runner, word) for before, word in pairwise(words) if before.text[:1] != "-")
    elif runner in ("just", "poe"):
        yield from ((runner, word) for word in words[1:2])
    elif runner in ("npm", "pnpm") and words[2:] and words[1].text == "run":
        yield f"{runner} run", words[2]
    elif runner in ("tox", "nox"):
        given = (word for before, word in pairwise(words) if before.text in _SELECTS)
        for word in islice(given, 1):
            for name in word.text.split(","):
                yield "tox -e" if runner == "tox" else "nox -s", Word(name, word.line)
