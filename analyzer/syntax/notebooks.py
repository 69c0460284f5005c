"""A Jupyter notebook's code cells as one module's source."""

import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.grammar import syntax_error

_LINE_END = re.compile(r"\r\n|\r|\n")
_PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "debug", "python", "python3", "px")
_MAGIC = re.compile(
    r"(\s*)(?:([\w, ]+= *)?[%!?]|[\w.*]+\?\??\s*$|(?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|run) )"
)
_MOST_MAGICS = 200


class Cell(Struct, array_like=True, frozen=True, gc=False):
    number: int
    """From 1, counting cells of every kind."""
    first_line: int
    """In the joined source."""
    problem: str = ""
    """Why definitions in it were left out."""


class _StoredCell(Struct):
    cell_type: str
    source: str | list[str] = ""


class _Metadata(Struct):
    kernelspec: dict[str, Any] | None = None
    language_info: dict[str, Any] | None = None


class _Notebook(Struct):
    cells: list[_StoredCell]
    metadata: _Metadata | None = None


def read_notebook(data: bytes) -> tuple[str, tuple[Cell, ...]]:
    """Join the Python of the code cells, line for line. Another kernel's notebook has none."""
    try:
        # Python's reader takes a BOM, and the NaN that plotting libraries write into outputs.
        notebook = msgspec.convert(json.loads(data), _Notebook) if data.strip() else _Notebook([])
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UnreadableFile(f"is not a notebook of format 4: {error}") from error
    lines: list[str] = []
    cells = []
    for number, stored in enumerate(notebook.cells if _is_python(notebook) else (), 1):
        if stored.cell_type == "code":
            text = "".join(stored.source).encode(errors="replace").decode()
            python, problem = _python_lines(_LINE_END.split(text))
            cells.append(Cell(number, len(lines) + 1, problem))
            lines += python
    return "\n".join(lines) + "\n", tuple(cells)


def cell_position(cells: Sequence[Cell], line: int) -> tuple[int, int]:
    """Give the cell of a line of the joined source, and the line within it."""
    cell = cells[max(bisect_right(cells, line, key=lambda cell: cell.first_line) - 1, 0)]
    return cell.number, line - cell.first_line + 1


def edit_notebook(data: bytes, edits: Mapping[int, str | None]) -> bytes:
    """Replace or, with None, delete lines of the joined source. It is saved as Jupyter saves it."""
    notebook, (_, cells) = json.loads(data), read_notebook(data)
    for line, text in sorted(edits.items(), reverse=True):
        number, row = cell_position(cells, line)
        cell = notebook["cells"][number - 1]
        rows = _LINE_END.split("".join(cell["source"]))
        rows[row - 1 : row] = [] if text is None else [text]
        source = "\n".join(rows)
        cell["source"] = source if isinstance(cell["source"], str) else source.splitlines(True)
    saved = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    ending = "\r\n" if b"\r\n" in data else "\n"
    return saved.replace("\n", ending).encode(errors="backslashreplace")


def _is_python(notebook: _Notebook) -> bool:
    metadata = notebook.metadata or _Metadata()
    named = (metadata.language_info or {}).get("name") or (metadata.kernelspec or {}).get(
        "language"
    )
    return "python" in str(named or "python").lower()


def _python_lines(lines: list[str]) -> tuple[list[str], str]:
    """Stand Python in for IPython's own syntax. Only a line that the parser refuses is a magic."""
    blank = [""] * len(lines)
    first = next((line.strip() for line in lines if line.strip()), "")
    if first.startswith("%%") and first[2:].partition(" ")[0] not in _PYTHON_CELL_MAGICS:
        return blank, ""
    for _ in range(_MOST_MAGICS):
        if not (error := syntax_error("\n".join(lines) + "\n")):
            return lines, ""
        at = min(error.line or 1, len(lines)) - 1
        if not (magic := _MAGIC.match(lines[at])):
            break
        end = next((n for n in range(at, len(lines)) if not lines[n].endswith("\\")), at) + 1
        lines[at:end] = [f"{magic[1]}{magic[2] or ''}get_ipython()", *blank[at + 1 : end]]
    has_docstrings = any('"""' in line or "'''" in line for line in lines)
    return blank, error.message if error and has_docstrings else ""
