"""A Jupyter notebook's code cells as one module's source."""

import io
import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.syntax import ipython
from suite_static.analyzer.syntax.changes import LineChange
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.grammar import syntax_error

_LINE_END = re.compile(r"\r\n|\r|\n")
_SOURCE_KEY = re.compile(r'"source"\s*:\s*')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')


class Cell(Struct, array_like=True, frozen=True, gc=False):
    number: int
    """From 1, counting cells of every kind."""
    first_line: int
    """In the joined source."""
    problem: str = ""
    """Why it could not be checked."""
    margins: tuple[int, ...] = ()
    """If it was pasted with prompts or indented, how many characters each line has lost."""
    markdown: str = ""
    """The text of a Markdown cell, whose lines are blank in the joined source."""


class _StoredCell(Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] | None = None


class _Metadata(Struct):
    kernelspec: dict[str, Any] | None = None
    language_info: dict[str, Any] | None = None


class _Notebook(Struct):
    cells: list[_StoredCell]
    metadata: _Metadata | None = None


def read_notebook(data: bytes) -> tuple[str, tuple[Cell, ...]]:
    """Join the Python of the code cells, line for line. Another kernel's notebook has none."""
    if not data.strip():
        raise UnreadableFile("is empty, and so no notebook")
    try:
        # Python's reader takes a BOM, and the NaN that plotting libraries write into outputs.
        notebook = msgspec.convert(json.loads(data), _Notebook)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UnreadableFile(f"is not a notebook of format 4: {error}") from error
    lines: list[str] = []
    cells = []
    for number, stored in enumerate(notebook.cells if _is_python(notebook) else (), 1):
        written = _LINE_END.split("".join(stored.source).encode(errors="replace").decode())
        cell, python = Cell(number, len(lines) + 1), [""] * len(written)
        if stored.cell_type == "markdown":
            cell = replace(cell, markdown="\n".join(written))
        elif _holds_python(stored) and not ipython.is_other_language(written):
            cell, python = _read_cell(cell, written)
        cells.append(cell)
        lines += python
    return "\n".join(lines) + "\n", tuple(cells)


def cell_at(cells: Sequence[Cell], line: int) -> Cell:
    return cells[max(bisect_right(cells, line, key=lambda cell: cell.first_line) - 1, 0)]


def cell_position(cells: Sequence[Cell], line: int) -> tuple[int, int]:
    """Give the cell of a line of the joined source, and the line within it."""
    cell = cell_at(cells, line)
    return cell.number, line - cell.first_line + 1


def edit_notebook(
    data: bytes, cells: Sequence[Cell], changes: Sequence[LineChange]
) -> bytes | None:
    """Change lines of the joined source, and keep every other byte of the file."""
    encoding = json.detect_encoding(data)
    text = data.decode(encoding, "surrogatepass")
    notebook = json.loads(text)
    for change in sorted(changes, key=lambda change: -change.line):
        number, row = cell_position(cells, change.line)
        *earlier, cell = notebook["cells"][:number]
        before = cell["source"]
        rows = io.StringIO("".join(before), newline="").readlines()
        ending = rows[row - 1].removeprefix(rows[row - 1].rstrip("\r\n"))
        rows[row - 1 : row - 1 + len(change.old)] = [line + ending for line in change.new]
        cell["source"] = "".join(rows) if isinstance(before, str) else rows
        twins = sum(other.get("source") == before for other in earlier)
        start, end = [*_places_of(before, text)][twins]
        text = text[:start] + _written_like(text[start:end], cell["source"]) + text[end:]
    # An output may have a key named "source" too.
    is_right = json.dumps(json.loads(text)) == json.dumps(notebook)
    return text.encode(encoding, "surrogatepass") if is_right else None


def _places_of(source: str | list[str], text: str) -> Iterator[tuple[int, int]]:
    for key in _SOURCE_KEY.finditer(text):
        value, end = json.JSONDecoder().raw_decode(text, key.end())
        if value == source:
            yield key.end(), end


def _written_like(old: str, source: str | list[str]) -> str:
    """Write a cell's source as JSON, with the layout and the escapes that it had."""
    strings = [*_JSON_STRING.finditer(old)]
    spelling = {json.loads(string[0]): string[0] for string in strings}
    between = old[strings[0].end() : strings[1].start()] if strings[1:] else ", "
    written = (
        spelling.get(item) or json.dumps(item, ensure_ascii=old.isascii())
        for item in ([source] if isinstance(source, str) else source)
    )
    return old[: strings[0].start()] + between.join(written) + old[strings[-1].end() :]


def _is_python(notebook: _Notebook) -> bool:
    metadata = notebook.metadata or _Metadata()
    info, kernel = metadata.language_info or {}, metadata.kernelspec or {}
    language = str(info.get("name") or kernel.get("language") or "python").lower()
    return "python" in language or language == "pyspark" or "python" in str(info.get("mimetype"))


def _holds_python(cell: _StoredCell) -> bool:
    """VS Code lets each code cell have a language of its own."""
    editor = (cell.metadata or {}).get("vscode")
    language = editor.get("languageId", "python") if isinstance(editor, dict) else "python"
    return cell.cell_type == "code" and language == "python"


def _read_cell(cell: Cell, written: list[str]) -> tuple[Cell, list[str]]:
    if not syntax_error("\n".join(written) + "\n"):
        return cell, written
    flush = ipython.dedented(written)
    for bare in (flush, ipython.dedented(ipython.without_prompts(flush))):
        python = ipython.without_commands(bare)
        if not (error := _parse_error("\n".join(python) + "\n")):
            lost = tuple(len(whole) - len(rest) for whole, rest in zip(written, bare, strict=True))
            return replace(cell, margins=lost if any(lost) else ()), python
        place = f"cell {cell.number}" + (f", line {error.line}" if error.line else "")
        cell_with_error = replace(cell, problem=f"{place}: {error.message}")
    return cell_with_error, [""] * len(written)


def _parse_error(source: str) -> UnreadableFile | None:
    """Ask Python, which is quick, and then libcst, which knows the syntax of later versions."""
    if (error := syntax_error(source)) and error.line:
        from suite_static.analyzer.syntax.extraction.definitions import parse_module

        with suppress(UnreadableFile):
            parse_module(source)
            return None
    return error
