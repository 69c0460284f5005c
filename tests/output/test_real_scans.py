import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from suite_static.cli import main
from suite_static.output import FORMATS
from support.model_server import ModelServer

FAULTY = '''\
def deal(count=7):{comment}
    """Deal cards.

    Args:
        count: How many é漢. Defaults to 5.
    """
    return helper(count)


def cut():
    """Cut the deck."""


'''

PILES = """\
def helper(count):
    return deeper(count)


def deeper(count):
    return deepest(count)


def deepest(count):
    return helper(count)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "pyproject.toml").write_text('[tool.suite-static]\nexclude = ["left_out.py"]\n')
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    return folder


def write(name, comment="", ending="from piles import helper\n"):
    Path(name).write_text(FAULTY.format(comment=comment) + ending, encoding="utf-8")


def page_entries(capsys, *options):
    main(["scan", "cards.py", "--format=html", *options])
    data = re.search(r'type="application/json">(.*?)</script>', capsys.readouterr().out)
    return json.loads(data[1])["entries"]


def test_merged_shards_are_exactly_the_unsharded_report(tmp_path, capsys):
    for number in range(6):
        write(f"m{number}.py", comment="  # suite-static: ignore[wrong-default]" * (number % 2))
    write("left_out.py")
    write("mended.py")
    write("gone.py")
    main(["scan", "mended.py", "gone.py", "m0.py", "--write-baseline", "known.json"])
    Path("mended.py").write_text("")
    Path("gone.py").unlink()
    Path("piles.py").write_text("def broken(:\n")
    for number in range(6):
        Path(f"idle{number}.py").write_text('def f():  # suite-static: ignore\n    """F."""\n')
    scan = ["scan", ".", "--baseline=known.json", "--show-unused-suppressions"]
    shards = [str(tmp_path / f"{index}.json") for index in (3, 1, 2)]
    for shard in shards:
        main([*scan, f"--shard={Path(shard).stem}/3", "--format=json", f"--output={shard}"])
    capsys.readouterr()
    for format in ("text", "sarif", "github", "junit", "json"):
        assert main([*scan, "--format", format]) == 1
        whole = capsys.readouterr().out
        assert main(["merge", *shards, "--format", format]) == 1
        assert capsys.readouterr().out == whole
    summary = json.loads(whole)["summary"]
    exercised = "findings errors baselined suppressed excluded_files baseline_fixed"
    assert all(summary[key] for key in [*exercised.split(), "unused_suppressions"]), summary


def test_shards_of_different_code_are_refused(tmp_path, capsys):
    for index in (1, 2):
        write("cards.py", comment=f"  # {index}")
        main(["scan", ".", f"--shard={index}/2", "--format=json", f"--output=../{index}.json"])
    assert main(["merge", "../1.json", "../2.json"]) == 2
    assert "different scans" in capsys.readouterr().err


def test_the_page_holds_the_source_and_dependencies_of_a_failing_function_only(capsys):
    write("cards.py")
    Path("piles.py").write_text(PILES)
    deal, cut = page_entries(capsys)
    assert [number for number, _ in deal["view"]["docstring"]] == [2, 3, 4, 5, 6]
    assert deal["view"]["code"] == [[1, "def deal(count=7):"], [7, "    return helper(count)"]]
    calls = [["", "piles.helper", False], ["piles.helper", "piles.deeper", False]]
    assert deal["view"]["calls"] == calls
    assert "view" not in cut
    assert len(page_entries(capsys, "--max-depth=9")[0]["view"]["calls"]) == 3


def test_the_page_shows_a_fault_that_a_model_found_in_a_callee(capsys, monkeypatch, tmp_path):
    Path("piles.py").write_text(PILES)
    Path("cards.py").write_text(
        'from piles import helper\n\n\ndef deal(count):\n    """Never recurse."""\n'
        "    return helper(count)\n"
    )
    remark = {
        "docstring_quote": "Never recurse.",
        "code_quote": "return deepest(count)",
        "explanation": "It recurses.",
        "category": "behavior",
    }
    reply = {"reasoning": "A \x1b[2J</script> cycle.", "disagreements": [remark], "passed": False}
    monkeypatch.setenv("OPENAI_API_KEY", "not-a-key")
    with ModelServer(json.dumps(reply)) as server:
        [deal] = page_entries(capsys, "--model=openai/small", f"--base-url={server.url}")
    assert deal["reasoning"] == r"A \x1b[2J</script> cycle."
    assert deal["findings"][0]["via"] == [callee for _, callee, _ in deal["view"]["calls"]]
    [around] = deal["view"]["elsewhere"]
    assert around == [[5, "def deeper(count):"], [6, "    return deepest(count)"]]
    # The action keeps this folder between runs.
    assert any((tmp_path / "cache" / "verdicts").iterdir())


def test_the_page_shortens_a_huge_function_and_its_picture(capsys):
    names = [f"f{number}" for number in range(200)]
    source = FAULTY.format(comment="").replace(
        "    return helper(count)\n", "".join(f"    {name}(count)\n" for name in names)
    )
    source += "".join(f"def {name}(count): pass\n" for name in names)
    Path("cards.py").write_text(source, encoding="utf-8")
    view = page_entries(capsys)[0]["view"]
    assert len(view["code"]) < 20
    assert (view["code"][0][0], view["code"][-1][0]) == (1, 206)
    assert (len(view["calls"]), view["more_calls"]) == (20, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such file names")
@pytest.mark.parametrize("format", FORMATS)
def test_awkward_file_names_stay_text(format, capsys):
    write(os.fsdecode(b"caf\xe9.py"))
    write("a\x1b[2J\n::error::x.py")
    assert main(["scan", ".", "--format", format]) == 1
    output = capsys.readouterr().out
    assert re.search(r"caf(\\+|%5C)xe9", output)
    assert "\x1b" not in output
    assert "\n::error::" not in output


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_on_a_latin_1_terminal(no_color):
    write("cards.py")
    variables = {"PYTHONIOENCODING": "latin-1", "TERM": "xterm", "NO_COLOR": no_color}
    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as reader, open(terminal, "wb") as writer:
        command = [sys.executable, "-m", "suite_static", "scan", "."]
        assert subprocess.call(command, stdout=writer, env=os.environ | variables) == 1
        output = reader.read(4096)
    assert b"How many \xe9\\u6f22." in output
    assert (b"\x1b[" in output) == (not no_color)
