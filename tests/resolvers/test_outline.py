import ast
import inspect
import random
import textwrap

import pytest

from suite_static.resolvers.workspace.outline import top_level_words, without_bodies


def signatures(source):
    tree = ast.parse(source)
    bodies = [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]
    return [
        (node.lineno, node.end_lineno, ast.dump(node.args), ast.get_docstring(node))
        for body in bodies
        for node in body
        if isinstance(node, ast.FunctionDef)
    ]


@pytest.mark.parametrize("module", [random, textwrap])
def test_blanking_bodies_keeps_signatures_docstrings_and_lines(module):
    source = inspect.getsource(module)
    blanked = without_bodies(source)
    assert signatures(blanked) == signatures(source)
    assert blanked.count("return ") < source.count("return ") / 2


def test_top_level_words_leave_out_docstrings_but_not_code_between_stray_quotes():
    assert "work" not in top_level_words('"""Like work."""\ndef f(\n    a,\n):\n    work()\n')
    assert "work" in top_level_words('a = \'"""\'\nwork = 1\nb = \'"""\'\n')


def test_top_level_words_leave_out_bodies():
    words = top_level_words("from a import *\nif c:\n    x = 1\ndef f(p):\n    y = 2\nz = 3\n")
    assert {"*", "x", "f", "z"} <= words
    assert "y" not in words
