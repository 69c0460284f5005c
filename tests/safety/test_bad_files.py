"""One bad file costs only that file, and valid code is analysed however deep it is."""

import json
import os
from pathlib import Path

import pytest

from suite_static import analyze_file, scan
from suite_static.cli import main
from support.trees import FAULTY, failures, write_tree

BAD = {
    "syntax.py": (b"x = 1\ndef (\n", "syntax error"),
    "python2.py": (b"print 'hello'\n", "syntax error"),
    "binary.py": (bytes(range(256)), "binary"),
    "nul.py": (b"x = 1\0\n", "NUL"),
    "latin.py": (b"\n\nname = 'caf\xe9'\n", "encoding"),
    "codec.py": (b"# coding: nonsense\n", "encoding"),
    "rot13.py": (b"# coding: rot13\nx = 1\n", "decoded"),
    "wide.py": (FAULTY.encode("utf-16"), "UTF-16"),
    "huge.py": (b"#" * 11 * 2**20, "larger than"),
    "nested.py": (b"x = " + b"[" * 50_000 + b"]" * 50_000, "nested"),
}
ENDLESS_SUM = "x = " + " + ".join(["a"] * 20_000) + "\n"
DEEP = {
    "sum": "    x = " + " + ".join(["count"] * 500),
    "elifs": "    if count: pass\n"
    + "".join(f"    elif count == {n}: x = {n}\n" for n in range(400)),
    "calls": "    x = count" + ".strip()" * 300,
    "lists": "    x = " + "[" * 190 + "]" * 190,
    "strings": "    x = (" + " 'a'" * 600 + ")",
    "blocks": "".join(f"{' ' * (4 + n)}if count:\n" for n in range(90)) + " " * 95 + "pass",
}
CALLER = '''
from {module} import {name}

def call():
    """Call it.

    Raises:
        KeyError: If it is missing.
    """
    return {call}
'''
DEAL = [("cards.py", "deal", "wrong-default")]


def test_each_bad_file_is_one_error_with_its_cause(tmp_path, capsys):
    write_tree(tmp_path, {"cards.py": FAULTY, **{name: data for name, (data, _) in BAD.items()}})
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "loop.py").symlink_to("loop.py")
    (tmp_path / "gone.py").symlink_to("nothing")
    causes = {name: cause for name, (_, cause) in BAD.items()}
    causes |= {"pipe.py": "regular file", "loop.py": "looping", "gone.py": "dangling"}
    for name in causes:
        write_tree(tmp_path, {f"use_{name}": CALLER.format(module=name[:-3], name="f", call="f()")})

    report = scan(tmp_path, no_cache=True)
    assert sorted(Path(error.path).name for error in report.errors) == sorted(causes)
    for error in report.errors:
        assert causes[Path(error.path).name] in error.message
    assert failures(report) == DEAL
    assert len(report.functions) == 1 + len(causes)

    assert main(["audit", str(tmp_path), "--format", "json", "--no-cache"]) == 3
    gaps = json.loads(capsys.readouterr().out)["not_analysed"]
    unreadable = [(gap["path"], gap["reason"]) for gap in gaps if gap["kind"] == "unreadable"]
    assert unreadable == [(error.path, error.message) for error in report.errors]


def test_a_dependency_that_would_crash_libcst_leaves_the_caller_alive(tmp_path):
    user = "from endless import x\n" + FAULTY.replace("deal(count=5", "draw(count=x") + FAULTY
    write_tree(tmp_path, {"endless.py": ENDLESS_SUM, "cards.py": user})
    report = analyze_file(tmp_path / "cards.py", no_cache=True)
    assert failures(report) == DEAL
    assert [Path(error.path).name for error in report.errors] == ["endless.py"]


@pytest.mark.parametrize("shape", DEEP)
def test_deep_code_is_analysed(tmp_path, shape):
    source = FAULTY.replace("    return count", f"{DEEP[shape]}\n    return count")
    compile(source, "cards.py", "exec")
    report = scan(write_tree(tmp_path, {"cards.py": source}), no_cache=True)
    assert (report.errors, failures(report)) == ([], DEAL)


def test_cycles_and_long_chains_end(tmp_path):
    chain = "".join(f"def f{n}(): return f{n + 1}()\n" for n in range(5000))
    files = {
        "cards.py": FAULTY,
        "chain.py": chain + "def f5000(): raise KeyError\n",
        "use_chain.py": CALLER.format(module="chain", name="f0", call="f0()"),
        "a.py": "from b import *\nfrom b import B, ghost\nclass A(B): pass\nx = y\ny = x\n",
        "b.py": "from a import *\nfrom a import A, ghost\nclass B(A, B): pass\n",
        "use_cycle.py": CALLER.format(module="a", name="A, ghost, x", call="A().go(ghost(), x())"),
    }
    report = scan(write_tree(tmp_path, files), no_cache=True)
    assert (report.errors, failures(report), len(report.functions)) == ([], DEAL, 3)
