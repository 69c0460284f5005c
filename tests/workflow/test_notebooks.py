"""Notebooks and stub files in a scan."""

import json

import pytest

from suite_static.analyzer.syntax.notebooks import read_notebook

FUNCTION = '''def deal(count):
    """Deal.

    Args:
        cuont: How many.
    """
    return count
'''


def notebook(*cells, language="python"):
    stored = [{"cell_type": "markdown", "source": ["# Cards"]}]
    stored += [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    content = {"cells": stored, "metadata": {"language_info": {"name": language}}, "nbformat": 4}
    return json.dumps(content, indent=1) + "\n"


def test_a_finding_has_its_cell_and_its_line_there(project):
    project.write({"a.ipynb": notebook("import os\n!ls", f"%%time\n{FUNCTION}")})
    deal = project.scan().functions["deal"]
    (finding,) = deal["findings"]
    assert (deal["cell"], deal["line"], finding["doc_line"], finding["code_line"]) == (3, 2, 6, 2)
    assert project.run("scan", ".", "--format", "concise").out.startswith("a.ipynb:cell 3:6:9: ")
    assert "a.ipynb:cell 3:2: deal" in project.run("scan", ".").out
    assert "file=a.ipynb,line=1," in project.run("scan", ".", "--format", "github").out


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%load_ext x\n!echo it's\nlen?", "get_ipython()\n" * 3),
        ("files = !ls", "files = get_ipython()\n"),
        ("if a:\n    !ls \\\n     -l\nb", "if a:\n    get_ipython()\n\nb\n"),
        ("pip install x", "get_ipython()\n"),
        ("%%bash\necho", "\n\n"),
        ("# Look.\n%%time\n%%bash\necho (", "\n" * 4),
        ("if True: !ls", "if True: get_ipython()\n"),
        ("(a, b) = !echo (\nd['k='] = %pwd", "(a, b) = get_ipython()\nd['k='] = get_ipython()\n"),
        ("/print 1\n,f a\nrows[0]?\na = 1  # Why?", "get_ipython()\n" * 3 + "a = 1  # Why?\n"),
        ("  if a:\n      !ls", "if a:\n    get_ipython()\n"),
        (">>> if a:\n...     b", "if a:\n    b\n"),
        ("In [1]: if a:\n   ...:     b", "if a:\n    b\n"),
        ("type A = int\ntime = 1\n!ls", "type A = int\ntime = 1\nget_ipython()\n"),
        (
            "%time a\nb = (7\n% 2)\n'''\n!kept\n'''",
            "get_ipython()\nb = (7\n% 2)\n'''\n!kept\n'''\n",
        ),
    ],
)
def test_magics_give_way_line_for_line(cell, python):
    assert read_notebook(notebook(cell).encode())[0] == "\n" + python


def test_a_cell_that_does_not_parse_costs_only_itself(project):
    project.write({"a.ipynb": notebook('def broken(:\n    """Work."""', FUNCTION)})
    done = project.scan()
    assert done.rules == {"deal": ["unknown-parameter"]}
    [error] = done.json["errors"]
    assert error["message"].startswith("cell 2, line 1: syntax error")
    project.write({"a.ipynb": notebook("a b")})
    assert project.scan().code == 3


def test_a_pasted_cell_has_its_own_columns_and_no_fix(project):
    pasted = ">>> " + FUNCTION.rstrip().replace("\n", "\n... ")
    project.write({"a.ipynb": notebook(pasted, language="pyspark")})
    [finding] = project.scan().functions["deal"]["findings"]
    assert (finding["doc_line"], finding["doc_column"], finding["fix"]) == (5, 13, None)


def test_a_broken_notebook_costs_only_itself(project):
    project.write({"a.ipynb": "{", "b.ipynb": notebook("x <- 1", language="R"), "c.py": FUNCTION})
    project.write({"empty.ipynb": ""})
    done = project.scan()
    assert [error["path"] for error in done.json["errors"]] == ["a.ipynb", "empty.ipynb"]
    assert done.rules == {"deal": ["unknown-parameter"]}


def test_a_fix_changes_one_line_of_the_notebook(project):
    before = notebook("!ls", FUNCTION)
    project.write({"a.ipynb": before})
    assert project.scan("--fix", "--unsafe-fixes").code == 0
    assert (project.root / "a.ipynb").read_text() == before.replace("cuont", "count")


def test_a_walk_takes_stubs(project):
    project.write({"cards.pyi": FUNCTION.replace("    return count\n", "")})
    assert project.scan().rules == {"deal": ["unknown-parameter"]}


def test_a_markdown_cell_is_read_and_a_comment_in_it_covers_it(project):
    texts = ("Cards.\n\nCall [it][cards.shuffle].", "<!-- suite-static: ignore -->\n`cards.cut()`")
    cells = [{"cell_type": "code", "source": "import cards"}]
    cells += [{"cell_type": "markdown", "source": text} for text in texts]
    project.write({"cards/__init__.py": "", "a.ipynb": json.dumps({"cells": cells})})
    (line,) = project.run("scan", ".", "--format", "concise").out.splitlines()
    assert line.startswith("a.ipynb:cell 2:3:11: dangling-reference")
    assert project.scan().json["documents"][0]["findings"][0]["doc_text"].startswith("Call")
