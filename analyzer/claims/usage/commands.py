"""The commands that a text runs, and the flags that it names on their own."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import Word, commands_in
from suite_static.analyzer.docstrings.parsed import Example, ParsedText

_PYTHON = re.compile(r"(?:\S*/)?(?:python[\d.]*|py)")
_PROGRAM = re.compile(r"[\w./-]+")
# "[--peak N]" and "[-v]" in a synopsis, and "--peak," in a sentence
_OPTIONAL = re.compile(r"^\[+(?=-)|(?<=\w)[\],.:]+$")
# Use `--peak`, or pass --dry-run. Not `pip install --upgrade`, which is a command.
_FLAG = re.compile(r"(?<![\w#=-])--[a-z][a-z\d]*+(?:[-_][a-z\d]++)*+(?![\w<{\[-]|\*(?!\*))")
_MAY_HOLD_FLAG = re.compile(r"--[a-z]")
_IN_A_COMMAND = re.compile(r"`[\w$./][^`]* $")
# "  -p, --peak INTEGER  The top temperature.", as `--help` prints it, or "- `-p`, `--peak`: ..."
_LISTED = re.compile(
    r"(?:[ │|*`]|- |\.\. option:: )*+(?:-\w(?: [^ ,]+)?`*(?:,| /| or) [ `]*)?(--[a-z][\w-]*\w)\b"
)
# `-p PEAK`, `--peak` or `--peak/-p`
_SHORT_BEFORE = re.compile(r"(?<![\w-])(-\w)(?: [A-Z<]\S*)?[`*]* ?(?:[,/(|]|or) ?[`*]*$")
_SHORT_AFTER = re.compile(r"[`*]* ?(?:[,/(|]|or) ?[`*]*(-\w)\b")
_WELL_KNOWN = ("pip", "uv", "git", "docker", "podman", "pytest", "tox", "ruff", "npm", "cmake")
# It passes `--fast` to the app. A task may take an option like `--food`.
_HANDS_ON = re.compile(r"\bpass\w* (?:\S+ ){1,5}to\b|\b(?:like|such as) `")
_IS_HELP = re.compile(r"(?im)usage:|(?:options|arguments):$|^ *(?:-\w, )?--[\w-]+(?: \S+)?  +\w")
# usage: kiln fire [-h] [--peak N]
_USAGE = re.compile(r"( *)[Uu]sage: +(.*)")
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

    @property
    def long_flags(self) -> list[str]:
        return [flag for word in self.arguments for flag in _FLAG.findall(word.text)]

    def describe(self) -> str:
        return f"runs `{' '.join([self.words, *(word.text for word in self.arguments)])}`"


class FlagClaim(Claim, frozen=True, kw_only=True):
    """A flag with no command in front of it."""

    context: Context
    is_entry: bool
    """It opens a heading, a row or an item, as in a list of options."""
    usage: tuple[str, ...] = ()
    """In a pasted help text, the command and subcommands that its usage line names."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        if not _MAY_HOLD_FLAG.search(text.text):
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
            context = Context.of_block(block)
            for name, line, usage in _in_help(block):
                yield cls(line=line, words=name, context=context, is_entry=True, usage=usage)

    @property
    def short_form(self) -> str:
        """The flag of one letter that is written beside it, if any."""
        before, _, after = self.context.line.partition(self.words)
        found = _SHORT_BEFORE.search(before[-40:]) or _SHORT_AFTER.match(after)
        return found[1] if found else ""

    def as_command(self) -> CommandClaim:
        """Write a flag of a pasted help text as the command line that it stands for."""
        program, *rest = (*self.usage, self.words)
        arguments = tuple(Word(word, self.line) for word in rest)
        return CommandClaim(
            line=self.line,
            words=program,
            is_module=False,
            arguments=arguments,
            context=self.context,
        )

    def is_beside_another(self, others: Collection[str], own: Collection[str]) -> bool:
        """Tell whether the words near it name another program, or hand it on to one."""
        context = self.context
        near = context.passage.text[max(context.start - 120, 0) : context.start + 60]
        title = context.passage.section.partition("\n")[0]
        words = _PROGRAM.findall(f"{title} {near} {context.sentence}".lower())
        programs = {word.rstrip(".") for word in words} & {*_WELL_KNOWN, *others}
        return bool(programs - {*own} or _HANDS_ON.search(context.sentence))

    @property
    def is_marked(self) -> bool:
        """It is set off as an entry, as code or in bold, as a project's own flags mostly are."""
        before = self.context.passage.text[: self.context.start]
        return self.is_entry or before.rstrip(" ").endswith(("`", "*", "/", '"'))

    def describe(self) -> str:
        return f"names the flag `{self.words}`"


def _in_help(block: Example) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Yield the flags of the synopsis and of the list of options, each with line and command."""
    usage, in_synopsis, margin = tuple[str, ...](), False, 0
    for row, line in zip(block.source.split("\n"), block.lines, strict=False):
        if start := _USAGE.match(row):
            usage, margin = (*takewhile(is_literal, start[2].split()),), len(start[1])
        elif row.lstrip().startswith(("$", "Example")):
            usage = ()
        # A synopsis goes on in brackets. A further line may be that of another subcommand.
        in_synopsis = bool(start) or (in_synopsis and row.lstrip().startswith("["))
        if in_synopsis:
            yield from ((name, line, usage) for name in _FLAG.findall(row))
        elif listed := _LISTED.match(row):
            # Further right, it may be a word of another flag's description.
            is_left = len(row) - len(row.lstrip()) <= margin + 6
            yield listed[1], line, usage * is_left
