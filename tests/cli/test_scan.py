import os
import pty
import subprocess
import sys

import pytest

from suite_static.cli import output
from suite_static.cli.parser import COMMANDS
from support.command import clean, faulty
from support.model_server import ModelServer
from support.trees import COMMAND


def test_exit_codes_and_selection(project):
    deck = 'class Deck:\n    def deal(self):\n        """Work."""\n'
    project.write({"good.py": clean("good") + deck, "bad.py": faulty(), "broken.py": "def ("})
    assert project.scan().code == 1
    assert project.scan("--exclude", "bad.py").code == 3
    assert project.run("scan", "good.py", "--no-cache", "bad.py").code == 1
    assert project.scan("--ignore", "wrong-default,unknown-parameter", path="bad.py").code == 0
    assert "nothing was checked" in project.scan("--select", "", path="bad.py").err
    only = project.scan("--only", "Deck.*", "--only", "bad.py::deal", "--only", "goood")
    assert list(only.functions) == ["deal", "Deck.deal"]
    assert "--only goood matches no documented function. Did you mean good?" in only.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "required: COMMAND"),
        ("scan missing.py", "no such file or folder: missing.py"),
        ("scan empty", "no Python file in empty"),
        ("scan empty/notes.md", "no Python file in empty/notes.md"),
        ("scan . --selcet x", "Did you mean --select?"),
        ("scan . --select wrong-defualt", "Did you mean wrong-default?"),
        ("scan . --jobs 0", "--jobs takes a whole number from 1 up"),
        ("scan . --max-cost nan", "--max-cost takes US dollars"),
        ("scan . --site-packages missing", "is not a folder"),
        ("scan . --output empty", "it is a folder"),
        ("scan . --output a.py/report", "is not a folder"),
        ("scan . --write-baseline a.py/known.json", "is not a folder"),
        ("scan . --baseline missing.json", "no baseline at missing.json"),
        ("scan . --estimate --format html", "text or json"),
    ],
)
def test_bad_usage_is_exit_2_with_a_plain_message(project, words, message):
    project.write({"a.py": "", "empty/notes.md": "# Notes"})
    done = project.run(*words.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert "Traceback" not in done.err


def test_only_what_could_be_shown_is_sent_to_a_model(project):
    hushed = clean("hushed", "return 2  # suite-static: ignore[model]")
    project.write({"a.py": faulty() + hushed + clean("asked")})
    with ModelServer("FAIL: no") as server:
        flags = ("--model", "ollama/m", "--base-url", server.url, "--verdict", "pass-fail")
        assert project.scan(*flags, "--estimate").json["estimate"]["requests"] == 1
        assert not server.requests
        statuses = {name: each["status"] for name, each in project.scan(*flags).functions.items()}
        assert statuses == {"deal": "fail", "hushed": "unjudged", "asked": "fail"}
        deaf = project.scan(*flags, "--ignore", "model-verdict", "--no-cache")
        assert deaf.functions["asked"]["status"] == "unjudged"
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "settings",
    [
        'select = ["model-returns"]',
        'ignore = ["model"]\nper-file-selects = {"a.py" = ["model-returns"]}',
    ],
)
def test_choosing_one_model_rule_does_not_turn_a_bare_failure_into_a_pass(project, settings):
    project.write({"a.py": clean("asked"), "pyproject.toml": f"[tool.suite-static]\n{settings}"})
    with ModelServer({"reasoning": "it returns the wrong thing", "passed": False}) as server:
        done = project.scan("--model", "ollama/m", "--base-url", server.url)
    assert (done.code, done.rules) == (1, {"asked": ["model-verdict"]})


def test_an_estimate_that_leaves_out_a_file_names_it_and_is_exit_3(project):
    project.write({"a.py": clean("asked")})
    assert project.scan("--estimate").code == 0
    project.write({"broken.py": "def ("})
    (project.root / "gone.py").symlink_to("nowhere.py")
    done = project.scan("--estimate")
    assert (done.code, done.json["estimate"]["requests"]) == (3, 1)
    assert "broken.py is not counted" in done.err
    assert "gone.py is not counted" in done.err


@pytest.mark.parametrize(
    "words",
    [
        "scan --output a.py b.py",
        "scan --write-baseline a.py b.py",
        "scan --export-requests a.py b.py",
        "graph --output a.py b.py",
        "prompt b.py::b --output a.py",
        "scan b.py --baseline kept --output kept",
        "scan b.py --write-baseline kept --output ./kept",
        "scan b.py --import-answers kept --export-requests kept",
        "scan b.py --export-requests kept --output kept",
    ],
)
def test_an_output_never_replaces_source_or_another_file_of_the_run(project, words):
    files = {"a.py": clean("a"), "b.py": clean("b"), "kept": ""}
    project.write(files)
    done = project.run(*words.split())
    assert done.code == 2
    assert "cannot write" in done.err
    assert {name: (project.root / name).read_text() for name in files} == files


def test_a_baseline_can_be_read_and_rewritten_in_one_run(project):
    project.write({"a.py": faulty()})
    assert project.scan("--write-baseline", "known.json").code == 0
    assert project.scan("--baseline", "known.json", "--write-baseline", "known.json").code == 0


@pytest.mark.parametrize(
    ("error", "code"), [(KeyboardInterrupt, 130), (OSError("no disk"), 3), (KeyError, 3)]
)
def test_whatever_stops_a_scan_never_looks_like_a_finding(project, monkeypatch, error, code):
    def stop(*arguments):
        raise error

    monkeypatch.setattr("suite_static.pipeline.select", stop)
    done = project.scan()
    assert (done.code, "Traceback" in done.err) == (code, error is KeyError)


def test_a_closed_pipe_is_quiet_and_a_full_disk_is_not(project):
    project.write({"a.py": faulty()})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, "scan", "."], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full:
            done = subprocess.run([COMMAND, "scan", "."], stdout=full, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_the_progress_bar_is_for_terminals(monkeypatch, capsys):
    def work():
        with output.progress_bar() as advance:
            advance("Checking", 1, 4)

    monkeypatch.setattr(output, "_SECONDS_BEFORE_A_BAR", -1)
    monkeypatch.setenv("TERM", "xterm")
    work()
    assert capsys.readouterr() == ("", "")
    screen, terminal = pty.openpty()
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        work()
        shown = os.read(screen, 10_000)
        assert b"Checking" in shown and b"left" in shown
    os.close(screen)


@pytest.mark.parametrize("words", ["--version", "--help", "scan --help"])
def test_help_loads_no_library(words):
    code = "import sys; from suite_static.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, *words.split()], text=True)
    assert {"pydantic", "msgspec", "libcst", "jedi", "rich", "openai"}.isdisjoint(loaded.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(project, command):
    done = project.run(command, "--help")
    assert (done.code, done.out.startswith(f"usage: suite-static {command}")) == (0, True)


def test_bash_completes_flags_and_rules(project):
    script = project.run("completion", "bash").out
    for typed, offered in (("--base", "--baseline"), ("--select wrong-d", "wrong-default")):
        line = f"COMP_WORDS=(suite-static scan {typed}); COMP_CWORD={len(typed.split()) + 1}"
        ask = f'{script}\n{line}; _shtab_suite_static; echo "${{COMPREPLY[@]}}"'
        assert offered in subprocess.check_output(["bash"], input=ask, text=True).split()
