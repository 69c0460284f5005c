"""The paths that a text names: in links, includes, commands, drawings of a tree and sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, Self, cast

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.claims.usage.shell import commands_in, spans_in
from suite_static.analyzer.docstrings.parsed import Example, ParsedText

Use = Literal["link", "include", "snippet", "script", "input", "output", "drawing", "code", "word"]
"""An `include` starts at its page, and a `snippet` wherever the site's settings say. `code` has
backticks to itself. A `word` is any other mention, in a sentence or a block."""

_IS_FILE = re.compile(
    r"[^/]\.(?:py|pyi|ipynb|md|rst|txt|toml|cfg|ini|conf|ya?ml|jsonl?|xml|csv|sql|sh|ps1|in|lock"
    r"|html|css|[jt]sx?|j2|jinja2?|png|jpe?g|gif|svg)$"
).search
# An address, a word with a dot or a slash that is no part of a pattern, or a link's only word
_WORD = re.compile(
    r"(?<![\w./\\~$*{}>%-])(?:\w++://[^\s)>\"'`\]]*+"
    r"|(?=[\w-]*+[./][\w./-]|(?<=\]\()[A-Z]+\))[\w./-]++(?![*{$%\[(\\]|<\w|:/))"
)
# https://github.com/potters/kiln/blob/main/docs/guide.md#carts
_HOSTED = re.compile(
    r"https://(?:github|raw\.githubusercontent)\.com/[\w-]+/([\w.-]+)/(?:blob/|tree/|raw/"
    r"|refs/heads/)?(?:main|master)/([\w./-]*[\w/])(?![\w%{<-])"
)
_OPENER = re.compile(
    # [the guide](PATH), [guide]: PATH, <img src="PATH">, .. _guide: PATH
    r"(?:(?P<link>\]\(<?|\]: |src=\"|href=\"|\.\. _[^:]+: )"
    # .. literalinclude:: PATH, :download:`PATH`
    r"|(?P<include>(?:include|image|figure):: +|:download:`(?:[^`]*<)?)"
    # --8<-- "PATH", {!PATH!}, {* PATH *}, {% include-markdown "PATH" %}
    r"|(?P<snippet>-8<-- [\"']|\{(?:!>? ?|\* )|include-markdown \"))$"
)
# A link's title may be any name: [TITLE](path), `TITLE <path>`_
_ENDS_TITLE = re.compile(r"`?\]\(| <[^`<>]+>`")
# "│   ├── cli.py  # The commands", "|-- docs/"
_BRANCH = re.compile(r"([ │|]*)[├└|`+][─-]+ +([\w.-][\w./-]*+(?![*{<\[]))?")
_RUNS = re.compile(r"python[\d.]*|(?:ba)?sh")
# tests/path/to/test.py, tools/toolname.py, news/1234.bugfix.md
_SLOT = re.compile(
    r"(?i)path/to|name\.|name/|[-_/](?:file|module|feature)\.|[_/][xyz][-./]|xx|nnn|yyyy|123"
    r"|here\.|specific|\.\.\."
)
_WRITERS = ("mkdir", "touch", "git", "rm", "echo", "tee", "curl", "wget", "docker", "mv", "ln")


class PathClaim(Claim, frozen=True, kw_only=True):
    context: Context
    use: Use
    folder: str = ""
    """In a drawing, the folders that it is drawn under."""
    repository: str = ""
    """For a link to a hosted copy, that repository's name."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        uses = dict(_uses_in_code(text))
        for passage in (text.summary, *text.prose):
            for word in _WORD.finditer(passage.text):
                context = Context(passage, word.start())
                yield from cls._of(word, passage.line_at(word.start()), context, uses)
        for block in text.examples:
            rows = [*zip(block.source.split("\n"), block.lines, strict=False)]
            yield from cls._drawn(block, rows)
            for row, line in rows:
                for word in () if _BRANCH.match(row) else _WORD.finditer(row):
                    context = Context.of_block(block, row.partition("#")[2])
                    yield from cls._of(word, line, context, uses)

    @classmethod
    def _of(
        cls, word: re.Match[str], line: int, context: Context, uses: dict[tuple[int, str], Use]
    ) -> Iterator[Self]:
        path = word[0].rstrip(".")
        if hosted := _HOSTED.match(path):
            yield cls(line=line, words=hosted[2], context=context, use="link", repository=hosted[1])
        elif "://" not in path and (_IS_FILE(path) or "/" in path or path.isupper()):
            is_title = _ENDS_TITLE.match(word.string, word.end())
            use = _markup_around(word, context) or uses.get((line, path), "word")
            use = "output" if word.string == f"# {path}" else use  # The caption of a file to write
            # In a sentence, a slash may as well be that of "and/or".
            is_code = (line, path) in uses or word.string is not context.passage.text
            is_path = _IS_FILE(path) or ((is_code or use != "word") and path.strip("./"))
            # `-rneeds.txt` is a flag. Only markup starts at the project's root with a slash.
            is_rooted = use == "snippet" or (use == "link" and _IS_FILE(path))
            if is_path and not is_title and path[0] != "-" and (path[0] != "/" or is_rooted):
                yield cls(line=line, words=path, context=context, use=use)

    @classmethod
    def _drawn(cls, block: Example, rows: list[tuple[str, int]]) -> Iterator[Self]:
        above: list[tuple[int, str]] = []
        for row, line in rows:
            if branch := _BRANCH.match(row):
                depth, name = len(branch[1]), branch[2] or "…"
                above = [parent for parent in above if parent[0] < depth]
                folder = "".join(f"{parent.rstrip('/')}/" for _, parent in above)
                above.append((depth, name))
                if "…" not in folder + name and name.strip("./"):
                    context = Context.of_block(block, row[branch.end() :])
                    yield cls(line=line, words=name, context=context, use="drawing", folder=folder)

    @property
    def path(self) -> str:
        return self.folder + self.words

    @property
    def parts(self) -> list[str]:
        return [part for part in self.path.split("/") if part.strip(".")]

    @property
    def is_file(self) -> bool:
        return bool(_IS_FILE(self.words)) or (self.use == "script" and bool(self.parts[1:]))

    @property
    def is_markup(self) -> bool:
        """A browser or a doc builder follows it."""
        return self.use in ("link", "include", "snippet")

    @property
    def is_beside_a_pattern(self) -> bool:
        """It may only show what a glob such as `docs/*.md` matches."""
        return "/*" in self.context.line or "*." in self.context.line

    @property
    def has_slot(self) -> bool:
        return bool(_SLOT.search(self.path))

    def describe(self) -> str:
        return f"names the path `{self.path}`"


def _markup_around(word: re.Match[str], context: Context) -> Use | None:
    text, start = word.string, word.start()
    opener = _OPENER.search(text, max(start - 80, 0), start)
    use = opener.lastgroup if opener else "link" if text.startswith(">`_", word.end()) else None
    # Backticks and blocks only show markup, though MkDocs fills a snippet into a block.
    is_quoted = opener and text[: opener.start()].replace("``", "`").count("`") % 2
    if is_quoted or (text is not context.passage.text and use != "snippet"):
        return None
    return "snippet" if use == "include" and word[0][0] == "/" else cast(Use | None, use)


def _uses_in_code(text: ParsedText) -> Iterator[tuple[tuple[int, str], Use]]:
    """Say how inline code and commands use each of their words, which are given with their line."""
    for span in spans_in(text):
        if span.role in ("", "file", "code"):
            # `tests/test_cart.py::test_add`, `cart.py:12`, `@AGENTS.md`
            yield (span.line, span.text.removeprefix("@").partition(":")[0]), "code"
    for command in (command for command in commands_in(text) if not command.has_moved):
        program, *arguments = command.words
        if program.text in _WRITERS:
            yield from (((word.line, word.text), "output") for word in arguments)
            continue
        is_shown = command.reading == "prose"  # It may as well be a program's output.
        if program.text.startswith("./") or (
            program.text.endswith((".py", ".sh")) and not is_shown
        ):
            yield (program.line, program.text), "script"
        for before, word in pairwise([program, *arguments[: 1 if program.text == "cp" else None]]):
            is_run = before is program and _RUNS.fullmatch(program.text)
            if is_run or (before.text == "-r" and "install" in (w.text for w in arguments)):
                yield (word.line, word.text), "script"
            elif not is_shown and (before.text[:1] != "-" or before.text in ("-e", "-f", "-v")):
                yield (word.line, word.text.partition(":")[0]), "input"
            else:
                yield (word.line, word.text), "word"
