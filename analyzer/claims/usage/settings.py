"""The keys that a text's TOML, INI and YAML blocks set."""

from __future__ import annotations

import configparser
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.docstrings.parsed import Example, ParsedText

_TABLE = re.compile(r"(?m)^\[+[\w.:\"-]+\]+ *$")
_ENDING = re.compile(r"\.(?:toml|ya?ml|ini|cfg|conf)\b")
_FILE = re.compile(rf"(?<![\w-])\.?\w[\w.-]{{0,60}}{_ENDING.pattern}")
_ANOTHER_TOOL = re.compile(
    r"(?m)^[ -]*(?:uses|jobs|steps|repo|services|apiVersion|openapi):"
    r"|^\[(?:project|build-system|dependency-groups|testenv|tox)\b"
)
# `peak = 9`, `"peak": 9` or `[tool.peak]`, and not what a comment says
_WRITTEN = re.compile(r"""#.*|([\w-]++)["']? *[=:.\]]""")
_ELIDED = re.compile(r"(?m)^ *(?:\.\.\.|…) *$")
# A block that shows one key in several ways is no TOML, but without these it reads as INI.
_CLOSING = re.compile(r"(?m)^[\]}] *$")
_KEY = re.compile(r"[A-Za-z][\w-]*")
_LONGEST_BLOCK = 20_000
_DEEPEST = 6
_NO_SECTION = "no section"


class SettingClaim(Claim, frozen=True, kw_only=True):
    """One key, which is `words`."""

    table: tuple[str, ...]
    is_explained: bool
    """The prose names it too."""
    is_table: bool
    is_yaml: bool
    is_for_another_tool: bool
    """Its block is a workflow, a list of hooks, a manifest or the like."""
    file: str
    """The last file of the block's format that the text has named, if any."""
    context: Context

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        prose, named = "", list[tuple[int, str]]()
        for block in (block for block in text.examples if len(block.source) < _LONGEST_BLOCK):
            is_foreign = bool(_ANOTHER_TOOL.search(block.source))
            # A manifest may hold the project's table too, but a workflow is not worth a parse.
            if (is_foreign and block.language.startswith("y")) or not (data := _parsed(block)):
                continue
            if not prose:
                passages = (text.summary, *text.prose)
                prose = " ".join(passage.text for passage in passages) + " "
                with_files = (passage for passage in passages if _ENDING.search(passage.text))
                named = [(p.line, name) for p in with_files for name in _FILE.findall(p.text)]
            rows, file = block.source.split("\n"), _file_of(block, named)
            for table, key, is_table, at in _keys(data, rows, (), 0):
                remarks = " ".join(row.partition("#")[2] for row in rows[max(at - 1, 0) : at + 1])
                yield cls(
                    line=block.lines[at],
                    words=key,
                    table=table,
                    is_explained=key in prose,
                    is_table=is_table,
                    is_for_another_tool=is_foreign,
                    is_yaml=block.language.startswith("y"),
                    file=file,
                    context=Context.of_block(block, remarks),
                )

    def describe(self) -> str:
        return f"sets `{'.'.join((*self.table, self.words))}`"


def _parsed(block: Example) -> object:
    """Parse a block into nested dicts. One that does not parse claims nothing."""
    if block.language in ("yaml", "yml"):
        return _parsed_yaml(_ELIDED.sub("", block.source))
    is_unlabelled = block.language in ("", "text") and _TABLE.search(block.source)
    if block.language in ("toml", "ini", "cfg") or is_unlabelled:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(block.source)
        with suppress(configparser.Error):
            parser = configparser.ConfigParser(interpolation=None, strict=False)
            parser.optionxform = str  # type: ignore[assignment, method-assign]
            # A text may leave out the section, once it has been shown.
            parser.read_string(
                f"[{_NO_SECTION}]\n{_CLOSING.sub('', _ELIDED.sub('', block.source))}"
            )
            data: dict[str, Any] = {}
            for name in parser.sections():
                table = data
                for part in name.split(".") if name != _NO_SECTION else ():
                    table = (
                        table.setdefault(part, {}) if isinstance(table.get(part, {}), dict) else {}
                    )
                table |= parser[name]
            return data
    return None


def _parsed_yaml(source: str) -> object:
    import yaml  # Few texts need it, and it would slow the start of every worker.

    # Events come from a loop, so that neither depth nor an alias can exhaust the parser.
    stack: list[list[object]] = [[]]
    with suppress(yaml.YAMLError):
        for event in yaml.parse(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append([])
            elif isinstance(event, yaml.CollectionEndEvent):
                items = stack.pop()
                pairs = zip(items[::2], items[1::2], strict=False)
                is_mapping = isinstance(event, yaml.MappingEndEvent)
                stack[-1].append(
                    {k: v for k, v in pairs if isinstance(k, str)} if is_mapping else items
                )
            elif isinstance(event, yaml.NodeEvent):
                stack[-1].append(getattr(event, "value", None))
            if len(stack) > 4 * _DEEPEST:
                return None
        return stack[0]
    return None


def _keys(
    data: object, rows: list[str], table: tuple[str, ...], start: int
) -> Iterator[tuple[tuple[str, ...], str, bool, int]]:
    """Yield each key with its table, whether it is a table, and its row."""
    for item in data if isinstance(data, list) else ():
        yield from _keys(item, rows, table, start)
    if isinstance(data, dict) and len(table) < _DEEPEST:
        for key, value in data.items():
            rows_with = (at for at in range(start, len(rows)) if key in rows[at])
            at = next((at for at in rows_with if key in _WRITTEN.findall(rows[at])), start)
            if _KEY.fullmatch(key):
                yield table, key, isinstance(value, dict), at
            yield from _keys(value, rows, (*table, key), at)


def _file_of(block: Example, named: list[tuple[int, str]]) -> str:
    """`named` has the line and name of each file that the prose names."""
    written = " ".join([block.lead_in.text, *re.findall(r"\A#.*", block.source)])
    names = [*(name for line, name in named if line < block.lines[0]), *_FILE.findall(written)]
    is_yaml = block.language.startswith("y")
    return next((name for name in names[::-1] if name.endswith(("yml", "yaml")) == is_yaml), "")
