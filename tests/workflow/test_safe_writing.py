"""No output replaces the user's text, and no fix breaks what stands around its words."""

import json
from pathlib import Path

import pytest

from suite_static.output import FORMATS
from support.command import clean, faulty

SHOP = {"shop/__init__.py": "def open_cart(): ...\n"}
USERS = {
    "a.ipynb": '{"cells": [], "nbformat": 4}',
    "a.md": "# Use\n\n    Checked 1 documented function in 1 file: no findings.\n",
    "a.RST": "src/a.py:3: mend this\n",
    "__init__.py": "",
    "setup.cfg": "[metadata]\n",
    "tool": "#!/usr/bin/env python\n",
}


@pytest.mark.parametrize(
    "command",
    [
        "scan . --output",
        "scan . --write-baseline",
        "scan . --model openai/gpt-6-luna --export-requests",
        "graph . --output",
        "explain b.py::deal --output",
        "prompt b.py::deal --output",
        "lint-spec hello --output",
        "merge report.json --output",
    ],
)
def test_no_output_replaces_a_file_that_a_scan_reads(project, command):
    project.write(USERS | {"b.py": faulty()})
    Path("link.txt").symlink_to("a.md")
    for name in [*USERS, "link.txt"]:
        done = project.run(*command.split(), name)
        assert (done.code, "no output of ours" in done.err) == (2, True), name
    assert {name: Path(name).read_text() for name in USERS} == USERS


@pytest.mark.parametrize(
    "command",
    [
        *(f"scan {name} --format {format}" for format in FORMATS for name in ("a.py", "b.py")),
        *(f"graph b.py --format {format}" for format in ("adjacency", "dot", "mermaid")),
        "scan a.py --model openai/gpt-6-luna --estimate",
        "explain b.py::deal",
        "prompt b.py::deal",
        "lint-spec hello",
        "questions a.py",
        "questions b.py",
        "questions a.py --format json",
    ],
)
def test_our_own_output_is_replaced_whatever_its_name(project, command):
    project.write({"a.py": clean("fine"), "b.py": faulty()})
    codes = {project.run(*command.split(), "--output", "out.md").code for _ in range(2)}
    assert codes in ({0}, {1})


FIX_ALL = ("--fix", "--unsafe-fixes", "--fail-on", "suspected")


def fixed(project, name, text):
    """Give a file after all fixes, and the `fix` of each finding that is left."""
    project.write(SHOP | {name: text})
    report = project.scan(*FIX_ALL, "--ignore", "unresolved-name").json
    left = [f for entry in report["functions"] + report["documents"] for f in entry["findings"]]
    return Path(name).read_bytes(), [(finding["fix"], finding["replacements"]) for finding in left]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize(
    "title", ["# Reading files with encoding=latin-1", "# Hardcoding: why not"]
)
def test_a_heading_is_no_coding_line(project, title, encoding):
    page = f"{title}\r\n\r\nCafé\r\n\r\nSee [it][shop.opn_cart].\r\n".encode(encoding)
    project.write(SHOP | {"a.md": page})
    assert (
        "+See [it][shop.open_cart]."
        in project.run("scan", "--show-fixes", "--unsafe-fixes", "--fail-on", "suspected").out
    )
    assert fixed(project, "a.md", page) == (page.replace(b"opn", b"open"), [])


def documented(default, said="'a'", more=""):
    entry = f"    Args:\n        shape: The shape. Defaults to {said}.\n"
    return f'def f(shape={default}):\n    """Work.{more}\n\n{entry}    """\n    print(shape)\n'


HELP = "def f(parser):\n    parser.add_argument('--a', default={}, help={})\n"
GRID = "+{0}+---+\n| :func:`shop.opn_cart`{1}| b |\n+{0}+---+\n"
NO_FIX = {
    "argparse.py": HELP.format("'%Y-%m'", '''"The shape (default: 'iso')"'''),
    "percent.py": documented("'%Y-%m'") + "f.__doc__ %= {}\n",
    "placeholder.py": documented("'%Y-%m'", more=" See %(other)s."),
    "braces.py": documented("'a{'", "'iso'", more=" See {other}."),
    "sphinx.py": 'def f():\n    """Do.\n\n    :param gone: It.\n    Call close() first.\n    """\n',
    "google.py": 'def f(a):\n    """Work.\n\n    Args:\n        a: It.\n        gone: It.\n'
    '        Call close() first.\n    """\n    print(a)\n',
    "grid.rst": GRID.format("-" * 22, ""),
}


@pytest.mark.parametrize("name", NO_FIX)
def test_a_fix_that_would_do_harm_is_not_offered(project, name):
    assert fixed(project, f"a_{name}", NO_FIX[name]) == (NO_FIX[name].encode(), [(None, [])])


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", documented("'%Y-%m'"), documented("'%Y-%m'", "'%Y-%m'")),
        ("a.rst", GRID.format("-" * 25, "   "), GRID.format("-" * 25, "  ").replace("opn", "open")),
        ("A.MD", "[it][shop.opn_cart]\n", "[it][shop.open_cart]\n"),
        (
            "a.py",
            'def f():\n    """Do.\n\n    Close first:\n    :param gone: It.\n    """\n',
            'def f():\n    """Do.\n\n    Close first:\n    """\n',
        ),
        ("a.md", "shop.opn_cart: [it][shop.opn_cart]\n", "shop.opn_cart: [it][shop.open_cart]\n"),
        (
            "a.py",
            'def f():\n    """Work.\n\n    Args:\n        one: It.\n        two: It.\n    """\n',
            'def f():\n    """Work.\n    """\n',
        ),
    ],
)
def test_a_fix_fits_what_is_around_it(project, name, before, after):
    assert fixed(project, name, before) == (after.encode(), [])


def test_a_link_keeps_its_label(project):
    page = "See [it][shop.opn_cart].\n\n[shop.opn_cart]: https://example.org\n"
    assert fixed(project, "a.md", page)[0] == page.encode()


@pytest.mark.parametrize("layout", [{"indent": 2}, {"ensure_ascii": False}, {"indent": "\t"}])
@pytest.mark.parametrize("split", [str, lambda text: text.splitlines(True)])
def test_a_notebook_keeps_its_layout(project, layout, split):
    cells = [{"cell_type": kind, "source": split(f"# é\n{faulty()}")} for kind in ("raw", "code")]
    before = json.dumps({"cells": cells, "scale": 1}, **layout).replace(": 1", ": 1.50")
    head, middle, tail = before.split("cuont")
    after = f"{head}cuont{middle}count{tail.replace('to 4', 'to 3')}"
    assert fixed(project, "a.ipynb", before.encode("utf-8-sig")) == (after.encode("utf-8-sig"), [])


def test_one_repair_is_applied_as_the_report_shows_it(project):
    project.write({"a.py": faulty()})
    finding = project.scan().functions["deal"]["findings"][1]
    old = "        seed: The seed. Defaults to 4."
    assert finding["replacements"] == [{"line": 6, "old": [old], "new": [old.replace("4", "3")]}]
    assert project.scan("--fix-only", finding["fingerprint"]).summary["fixed"] == 1
    assert Path("a.py").read_text() == faulty().replace("to 4", "to 3")
    again = project.scan("--fix-only", finding["fingerprint"])
    assert (again.code, "repaired nothing" in again.err) == (1, True)


def test_a_suspicion_is_repaired_only_by_name(project):
    source = 'def f(n=3):\n    """Work.\n\n    The default for `n` is 4.\n    """\n    print(n)\n'
    project.write({"a.py": source})
    [suspicion] = project.scan("--fix", "--unsafe-fixes").functions["f"]["suspicions"]
    assert project.scan("--fix-only", suspicion["fingerprint"]).summary["fixed"] == 1
    assert Path("a.py").read_text() == source.replace("4", "3")
