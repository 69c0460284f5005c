"""Seeded faults in real docstrings and pages: a fix changes its span, and keeps the structure."""

import ast
import random
import re
from importlib import metadata, util
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from suite_static.analyzer.documents import documents_in, parsed_text
from suite_static.analyzer.syntax.changes import changed
from suite_static.workflow.checks import CheckRequest, check_file
from support.projects import make_project

MODULES = [
    *("rich.table", "rich.prompt", "rich.align", "jinja2.utils", "jinja2.loaders", "jedi.api"),
    *("parso.grammar", "dotenv.main", "pydantic.color", "venv", "importlib.metadata", "tomllib"),
]
SHOP = "def open_cart_now(): ...\ndef pay(): ...\n"
TABLES = """
+--------------------------------------+------+
| Call WORD first                      | WORD |
+======================================+======+
| WORD                                 | b    |
+--------------------------------------+------+

==============================  =====
WORD                            first
Then WORD                       WORD
==============================  =====
"""


def fixes(root, name, text, rule):
    """Give each finding of a file that has a fix, with the lines as that fix leaves them."""
    project = make_project(root, {name: text, "shop/__init__.py": SHOP})
    checked = check_file(project, project.open(str(root / name)), CheckRequest((rule,)))
    found = [violation for document in checked.documents for violation in document.violations]
    assert all(bool(one.changes) == bool(one.contradiction.fix) for one in found)
    return [(one, changed(text.split("\n"), one.changes)) for one in found if one.changes]


def code_of(lines):
    tree = ast.parse("\n".join(lines))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)


def indent(line):
    return len(line) - len(line.lstrip())


def with_faults(root, source, chance):
    """Misspell one entry of each docstring, or give it the name of no parameter."""
    module = make_project(root, {"real.py": source}).open(str(root / "real.py"))
    lines = source.split("\n")
    for text in {document.line: document.texts[0] for document in documents_in(module)}.values():
        if entries := [entry for entry in parsed_text(text).parameters if len(entry.name) > 4]:
            entry = chance.choice(entries)
            wrong = chance.choice([entry.name[:2] + entry.name[1:], "quux"])
            lines[entry.line - 1] = re.sub(
                rf"\b{entry.name}\b", wrong, lines[entry.line - 1], count=1
            )
    return lines


def test_a_fix_to_a_real_docstring_touches_its_entry_alone(tmp_path):
    chance, renamed, deleted = random.Random(1), 0, 0
    for name in MODULES:
        source = Path(util.find_spec(name).origin).read_text(encoding="utf-8")
        faulty = with_faults(tmp_path / "before" / name, source, chance)
        code = code_of(faulty)
        for found, after in fixes(
            tmp_path / name, "real.py", "\n".join(faulty), "unknown-parameter"
        ):
            at, fix = found.contradiction.doc_line - 1, found.contradiction.fix
            assert code_of(after) == code
            if fix.new:
                renamed += 1
                start, end = (column - 1 for column in found.doc_columns)
                assert after[at] == faulty[at][:start] + fix.new + faulty[at][end:]
                others = (a for a, b in zip(after, faulty, strict=True) if a not in (b, after[at]))
                assert all(f"type {fix.new}:" in line for line in others)
            else:
                deleted += 1
                for line in (line for change in found.changes for line in change.old):
                    is_heading = re.fullmatch(r"\s*(\w[\w ]*:?|-+)?", line)
                    assert fix.old in line or indent(line) > indent(faulty[at]) or is_heading
    assert min(renamed, deleted) >= 10


def real_pages(kind):
    descriptions = (found.metadata for found in metadata.distributions())
    pages = {d.get_payload() for d in descriptions if kind in d.get("Description-Content-Type", "")}
    return sorted(filter(None, pages))


def markdown_structure(lines):
    tokens = MarkdownIt("commonmark").enable("table").parse("\n".join(lines))
    inline = [(part.type, part.attrs) for token in tokens for part in token.children or ()]
    return [(token.type, token.map) for token in tokens], inline


def restructured_structure(lines):
    """Give each line's indentation, and where the cells of its table start."""
    starts = [[cell.end() for cell in re.finditer(r"\| |\S  +(?=\S)", line)] for line in lines]
    return [
        (indent(line), at if "| " in line or "WORD" in line else ())
        for line, at in zip(lines, starts, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "kind", "link", "structure"),
    [
        ("a.md", "markdown", "[it][shop.{}]", markdown_structure),
        ("a.rst", "x-rst", ":func:`shop.{}`", restructured_structure),
    ],
)
def test_a_fix_to_a_real_page_keeps_its_structure(tmp_path, name, kind, link, structure):
    chance, count = random.Random(1), 0
    for number, page in enumerate(real_pages(kind)[:12]):
        lines = [*page.split("\n")[:150], *TABLES.split("\n"), "[shop.pays]: https://example.org"]
        prose = range(len(lines) - 13)
        for at in (*chance.sample(prose, min(15, len(prose))), *range(-12, 0)):
            wrong = link.format(chance.choice(["open_cart_nw", "open_cart_noww", "pays"]))
            # A table stays in shape: the link takes the place of the spaces after the word.
            word = rf"WORD {{{len(wrong) - 4}}}" if at < 0 else r"(?<= )[a-z]{3,}(?= )"
            lines[at] = re.sub(word, wrong, lines[at], count=1)
        for found, after in fixes(
            tmp_path / str(number), name, "\n".join(lines), "dangling-reference"
        ):
            count += 1
            at, fix = found.contradiction.doc_line - 1, found.contradiction.fix
            assert after[:at] + after[at + 1 :] == lines[:at] + lines[at + 1 :]
            assert after[at].split() == lines[at].replace(fix.old, fix.new, 1).split()
            assert structure(after) == structure(lines)
    assert count >= 20


def test_a_table_ends_with_its_docstring(tmp_path):
    table = "    ============  =\n    a             b\n    ============  =\n"
    source = f'def f():\n    """Say.\n\n{table}    """\n'
    source += (
        'def g(size):\n    """Grow.\n\n    :param sizee: The size.\n    """\n    print(size)\n'
    )
    [(_, after)] = fixes(tmp_path, "m.py", source, "unknown-parameter")
    assert "\n".join(after) == source.replace("sizee", "size")
