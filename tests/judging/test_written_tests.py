"""`--write-tests`."""

import subprocess
import sys

import pytest

from suite_static.judging.remedies.vetting import vet_tests
from support.command import project
from support.projects import make_project

__all__ = ["project"]

PAGES = '''\
def count_pages(items, size=10):
    """Count the pages that hold all the items."""
    return items // size
'''
IMPORT = "from pages import count_pages\n"
TEST = (
    f"{IMPORT}\ndef test_last_page():\n    # One is left over.\n    assert count_pages(11) == 2\n"
)


def finding(test=TEST, **changes):
    claim = {"docstring_quote": "hold all the items", "code_quote": "items // size", "test": test}
    claim |= {"explanation": "It rounds down.", "category": "behavior", "wrong_side": "code"}
    return {"reasoning": "r", "disagreements": [claim | changes], "passed": False}


@pytest.fixture
def scan(project, server):
    project.write({"pages.py": PAGES})
    server.answer = finding()
    model = ("--model", "openai/gpt-6-luna", "--base-url", server.url, "--no-cache")
    return lambda *words, to="test_docs.py": project.scan(
        *model, "--write-tests", to, *words, path="pages.py"
    )


def run_tests():
    command = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "-q",
        "--disable-plugin-autoload",
        "test_docs.py",
    ]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_the_test_fails_today_and_passes_once_the_code_is_right(scan, project):
    done = scan()
    assert done.code == 1 and "wrote 1 test to test_docs.py" in done.err
    text = (project.root / "test_docs.py").read_text()
    assert "Read this file before you run it" in text and "# One is left over." in text
    assert "1 failed" in run_tests()
    project.write({"pages.py": PAGES.replace("items // size", "-(-items // size)")})
    assert "1 passed" in run_tests()


def test_a_second_run_keeps_edits_and_adds_no_duplicate(scan, project, server):
    scan()
    file = project.root / "test_docs.py"
    edited = file.read_text().replace("(11) == 2", "(21) == 3").replace("\n", "\r\n").encode()
    file.write_bytes(edited)
    server.answer = finding(TEST.replace("last_page", "reworded"), explanation="Other words.")
    assert "wrote 0 tests" in scan().err
    server.answer = finding(docstring_quote="Each is full")
    project.write({"pages.py": PAGES.replace('items."""', 'items.\n\n    Each is full."""')})
    assert "wrote 0 tests" in scan().err
    assert file.read_bytes() == edited


def test_corner_cases_become_tests_with_suggestions(scan, project, server):
    case = f'{IMPORT}def test_last_page():\n    """No items."""\n    assert count_pages(0) == 0\n'
    server.answer = finding() | {"untested_cases": [case, "a size of zero"]}
    done = scan("--suggestions")
    assert "as a pytest function" in server.requests[0].user
    assert done.functions["count_pages"]["suggestions"] == ["No items.", "a size of zero"]
    assert "the model did not write (A corner case: a size of zero)" in done.err
    assert "1 failed, 1 passed" in run_tests()


def test_a_models_words_cannot_leave_their_comment(scan, project, server):
    server.answer = finding(explanation="Down.\nimport os\rimport os\x0cimport os")
    scan()
    lines = (project.root / "test_docs.py").read_text().splitlines()
    assert [line[0] for line in lines if "import os" in line] == ["#"]


@pytest.mark.parametrize(
    ("words", "to", "message"),
    [
        (["--untrusted"], "test_docs.py", "--untrusted"),
        (["--model", ""], "test_docs.py", "needs a model"),
        ([], "pages.py", "not a test file"),
        ([], "test_broken.py", "cannot add tests"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_sent(
    scan, project, server, words, to, message
):
    project.write({"test_broken.py": "<<<<<<< HEAD\n"})
    done = scan(*words, to=to)
    assert (done.code, server.requests, (project.root / "pages.py").read_text()) == (2, [], PAGES)
    assert message in done.err


@pytest.fixture
def vet(tmp_path):
    resolver = make_project(tmp_path, {"pages.py": PAGES})
    module = resolver.open(str(tmp_path / "pages.py"))
    return lambda source: vet_tests(resolver, module, [source])[0]


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ("assert count_pages(1, width=2)", "does not fit"),
        ("from pages import count; assert count(1)", "does not fit"),
        ("assert count_pages(1) == math.ceil(0.1)", "`math`, which it does not define"),
        ("count_pages(1)", "asserts nothing"),
        ("assert count_pages(1) or True", "asserts nothing"),
        ("assert count_pages(", "does not parse"),
        ("import socket; assert count_pages(1)", "network"),
        ("from urllib import request; assert count_pages(1)", "network"),
        ("import os; os.system('ls'); assert count_pages(1)", "process"),
        ("from os import system as s; assert count_pages(1)", "process"),
        ("import os; getattr(os, 'sys' + 'tem')('ls'); assert count_pages(1)", "code from text"),
        ("exec('1'); assert count_pages(1)", "code from text"),
        ("assert count_pages.__globals__", "code from text"),
        ("import leftpad; assert count_pages(1)", "not the project's"),
        ("assert count_pages(1) != '\u202e'", "hidden characters"),
    ],
)
def test_a_test_is_left_out_with_the_reason(vet, body, refusal):
    assert refusal in vet(f"{IMPORT}def test_it():\n    {body}\n").refusal


@pytest.mark.parametrize(
    "source",
    [
        f"```python\n{TEST}```",
        f"{IMPORT}def test_it(): assert count_pages(11) == 1 + 1",
        f"{IMPORT}import re\nN = 11\n"
        "def test_it():\n    assert re.compile('2').match(str(count_pages(N)))",
        f"import pytest\n{IMPORT}@pytest.mark.parametrize('n', [11])\n"
        "def test_it(n=11):\n\tassert count_pages(n) == 2",
    ],
)
def test_a_test_stands_alone_however_it_was_laid_out(vet, source, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "pages", __import__("pages"))
    vetted, names = vet(source), {}
    exec(vetted.source, names)
    assert "count_pages" not in names
    with pytest.raises(AssertionError):
        names[vetted.name]()
