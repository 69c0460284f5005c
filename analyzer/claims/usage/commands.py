"""The commands that a text runs, and the flags that it names on their own."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import Word, commands_in
from suite_static.analyzer.docstrings.parsed import ParsedText

_PYTHON = re.compile(r"(?:\S*/)?(?:python[\d.]*|py)")
_PROGRAM = re.compile(r"[\w./-]+")
# "[--peak N]" and "[-v]" in a synopsis, and "--peak," in a sentence
_OPTIONAL = re.compile(r"^\[+(?=-)|(?<=\w)[\],.:]+$")
# Use `--peak`, or pass --dry-run. Not `pip install --upgrade`, which is a command.
_FLAG = re.compile(r"(?<![\w/#=-])--[a-z][a-z\d]*+(?:[-_][a-z\d]++)*+(?![\w*<{\[-])")
_IN_A_COMMAND = re.compile(r"`[\w$./][^`]* $")
# "  -p, --peak INTEGER  The top temperature.", as `--help` prints it, or "- `-p`, `--peak`: ..."
_LISTED = re.compile(
    r"(?:[ │|*`]|- |\.\. option:: )*+(?:-\w(?: \w+)?`*(?:,| /| or) [ `]*)?(--[a-z][\w-]*\w)\b"
)
_IS_HELP = re.compile(r"(?im)usage:|(?:options|arguments):$")
_LITERAL = re.compile(r"[a-z][a-z\d]*(?:[-_][a-z\d]+)*")
_SLOT = re.compile(r"(?:sub-?)?(?:command|cmd)s?|(?:option|flag|arg|argument|value|name|action)s?")


def is_literal(word: str) -> bool:
    """Tell a word that is to be typed as it stands from `COMMAND`, `<file>` or `options`."""
    return bool(_LITERAL.fullmatch(word)) and not _SLOT.fullmatch(word)


class CommandClaim(Claim, frozen=True, kw_only=True):
    """A command line. `words` is the program, or the module or file that Python is to run."""

    is_module: bool
    arguments: tuple[Word, ...]
    context: Context

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for command in commands_in(text):
            words = command.words
            is_python = len(words) > 1 and _PYTHON.fullmatch(words[0].text)
            is_module = bool(is_python) and len(words) > 2 and words[1].text == "-m"
            program, *rest = words[bool(is_python) + is_module :]
            if _PROGRAM.fullmatch(program.text) and not program.text.startswith("-"):
                yield cls(
                    line=program.line,
                    words=program.text.rpartition("bin/")[2],
                    reading=command.reading,
                    is_module=is_module,
                    arguments=tuple(Word(_OPTIONAL.sub("", w.text), w.line) for w in rest),
                    context=command.context,
                )

    def describe(self) -> str:
        return f"runs `{' '.join([self.words, *(word.text for word in self.arguments)])}`"


class FlagClaim(Claim, frozen=True, kw_only=True):
    """A flag with no command in front of it."""

    context: Context
    is_entry: bool
    """It opens a heading, a row or an item, as in a list of options."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        if "--" not in text.text:
            return
        for passage in (text.summary, *text.details()):
            for flag in _FLAG.finditer(passage.text):
                before = passage.text[max(flag.start() - 200, 0) : flag.start()]
                if not _IN_A_COMMAND.search(before):
                    line, context = passage.line_at(flag.start()), Context(passage, flag.start())
                    opening = _LISTED.match(passage.parts[passage.lines.index(line)])
                    is_entry = bool(opening and opening[1] == flag[0])
                    yield cls(line=line, words=flag[0], context=context, is_entry=is_entry)
        for block in (block for block in text.examples if _IS_HELP.search(block.source)):
            for row, line in zip(block.source.split("\n"), block.lines, strict=False):
                if listed := _LISTED.match(row):
                    yield cls(
                        line=line, words=listed[1], context=Context.of_block(block), is_entry=True
                    )

    def describe(self) -> str:
        return f"names the flag `{self.words}`"
