"""Divide a text's shell blocks and inline code into commands, and those into words."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, takewhile

from msgspec import Struct

from suite_static.analyzer.claims import Reading
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.docstrings.parsed import Example, ParsedText
from suite_static.analyzer.docstrings.spans import CodeSpan, code_spans

_SHELLS = (
    *("sh", "bash", "zsh", "fish", "shell", "console", "shell-session", "shellsession", "terminal"),
    *("powershell", "pwsh", "ps1", "bat", "cmd", "doscon", "sh-session", "commandline"),
)
_CODE_ROLES = ("", "code", "command", "program", "samp", "option", "bash")
_UNLABELLED = ("", "text", "txt", "none", "plain", "plaintext", "default")
# "$ ", "(venv) $ ", "me@host:~$ ", "% ", "C:\> "
_PROMPT = re.compile(r"\s*(?:(?:\([\w.-]+\) ?)?(?:[\w.-]+@\S*?)?[$%\u276f]|(?:PS ?)?(?:C:\S*)?>) +")
# "- run: kiln fire" in a workflow, "RUN kiln fire" in a Dockerfile
_STEP = re.compile(r"\s*(?:(?:- )?run:|RUN) +")
_SCRIPT = re.compile(r"\s*(?:- )?run: +\|[+-]? *")
# A line of a help text that shows a command: "kiln fire --peak 900"
_SHOWN = re.compile(r"(?:\$ +)?[a-z][\w-]*(?: [\w./<>-]+){0,4} --[a-z].*")
_SLOTS = re.compile(r"<[^<>\s][^<>]*>|\{\{.*?\}\}|\$\([^()]*\)")
# eval $(kiln env --export)
_SUBSTITUTED = re.compile(r"\$\(([^() ]++ [^()]*+)\)")
_SPECIAL = re.compile(r"""["'\\#;&|<>()]""")
_ASSIGNMENT = re.compile(r"\w+=")
_RUNNERS = re.compile(
    r"(?:(?:uv|uv tool|poetry|pdm|pipx|pipenv|hatch|rye|pixi) run|uvx|sudo|time|env|exec) (?=[\w.])"
)
_LONGEST_LINE = 2000


class Word(Struct, frozen=True, gc=False):
    text: str
    line: int


class ShellCommand(Struct, frozen=True, gc=False):
    words: tuple[Word, ...]
    """From the program's name on."""
    context: Context
    reading: Reading
    has_moved: bool = False
    """A `cd` came before it."""


@lru_cache(maxsize=1)
def spans_in(text: ParsedText) -> list[CodeSpan]:
    return [*code_spans(text)]


@lru_cache(maxsize=1)
def commands_in(text: ParsedText) -> list[ShellCommand]:
    found = [command for block in text.examples for command in _in_block(block)]
    for span in (span for span in spans_in(text) if " " in span.text and span.role in _CODE_ROLES):
        line = Word(_PROMPT.sub("", span.text, 1) if span.text[0] == "$" else span.text, span.line)
        context = Context(span.passage, span.start)
        found += [ShellCommand(words, context, "structured") for words in _split([line])]
    for passage in (text.summary, *text.prose) if " --" in text.text else ():
        for part, number in zip(passage.parts, passage.lines, strict=True):
            if _SHOWN.fullmatch(part):
                context = Context(passage, passage.text.find(part))
                lines = [Word(part.removeprefix("$"), number)]
                found += [ShellCommand(words, context, "prose") for words in _split(lines)]
    return found


def _in_block(block: Example) -> Iterator[ShellCommand]:
    if block.kind == "doctest" or (block.is_python and block.language not in _UNLABELLED):
        return
    rows = [Word(*row) for row in zip(block.source.split("\n"), block.lines, strict=False)]
    start = _PROMPT if block.language in _SHELLS + _UNLABELLED else _STEP
    is_marked = start is _STEP or any(start.match(row.text) for row in rows)
    # Without a prompt or a language, a line may as well be a program's output.
    reading: Reading = "structured" if is_marked or block.language in _SHELLS else "prose"
    rows = _with_steps_marked(rows) if start is _STEP else rows
    at, has_moved, comment = 0, False, ""
    while at < len(rows):
        end = at + 1
        while end < len(rows) and rows[end - 1].text.endswith(("\\", " `", " ^")):
            end += 1
        first, prompt = rows[at], start.match(rows[at].text)
        if first.text.lstrip().startswith("#"):
            comment += first.text
        elif prompt or not is_marked:
            lines = [
                Word(first.text[prompt.end() if prompt else 0 :], first.line),
                *rows[at + 1 : end],
            ]
            shown = takewhile(
                lambda row: not start.match(row.text), rows[end : end + 4 * is_marked]
            )
            remarks = [comment, rows[end - 1].text.partition(" #")[2], *(row.text for row in shown)]
            for words in _split(lines):
                yield ShellCommand(
                    words, Context.of_block(block, " ".join(remarks)), reading, has_moved
                )
                # After a clone, `cd` leads to the project's root.
                has_moved |= words[0].text in ("cd", "pushd") and "clone" not in block.source
        comment *= bool(first.text)
        at = end


def _with_steps_marked(rows: list[Word]) -> list[Word]:
    """Write each line of the script under `run: |` as a step of its own."""
    marked, margin = list[Word](), None
    for row in rows:
        indent = len(row.text) - len(row.text.lstrip(" -"))
        if row.text and margin is not None and indent <= margin:
            margin = None
        is_start = margin is not None and not marked[-1].text.endswith("\\")
        marked.append(Word(f"run: {row.text}", row.line) if is_start and row.text else row)
        margin = indent if _SCRIPT.fullmatch(row.text) else margin
    return marked


def _split(lines: list[Word]) -> Iterator[tuple[Word, ...]]:
    """Yield the commands of one logical line. One that a runner starts is yielded again, bare."""
    joined = " ".join(line.text.rstrip("\\`^") for line in lines)
    if len(joined) > _LONGEST_LINE:
        return
    for inner in _SUBSTITUTED.findall(joined):
        yield from _split([Word(inner, _line_of(inner, lines))])
    joined = _SLOTS.sub("…", joined)  # What the reader is to fill in is one word.
    try:
        texts = joined.split() if not _SPECIAL.search(joined) else _shell_words(joined)
    except ValueError:
        return
    # What output is sent to is no command.
    texts = [t for before, t in pairwise(["", *texts]) if not before.endswith(">")]
    for is_operator, group in groupby(
        texts, key=lambda text: text != "" and not text.strip(";&|<>()")
    ):
        words = [] if is_operator else [Word(text, _line_of(text, lines)) for text in group]
        while words:
            if _ASSIGNMENT.match(words[0].text):
                del words[0]
                continue
            yield tuple(words)
            runner = _RUNNERS.match(" ".join(word.text for word in words[:4]))
            words = words[runner[0].count(" ") :] if runner else []


def _shell_words(line: str) -> list[str]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    return [*lexer]


def _line_of(text: str, lines: list[Word]) -> int:
    return next((line.line for line in lines if text in line.text), lines[0].line)
