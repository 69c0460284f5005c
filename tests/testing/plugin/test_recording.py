import json
import shutil
from pathlib import Path

import pytest

from suite_static import UsageError
from suite_static.testing.verdict_file import read_verdicts, write_verdicts
from support.command import clean

TESTS = """
    from suite_static import suite

    def test_function(semantic_tester):
        assert semantic_tester("src/a.py::right").judged
        assert not semantic_tester("src/a.py::wrong")

    def test_template():
        assert suite("openai/y", prompt_template="{source}")("src/a.py::right")

    def test_text(assert_behavioral_match):
        assert_behavioral_match('Héllo, password = "hunter2-Zq9"', "A greeting")
"""
RECORD = ("--semantic-record", "--semantic-model", "openai/x")
RELEASED = Path(__file__).parents[3] / "fixtures" / "released" / "verdicts"


def answer(request):
    if "A greeting" in request.user:
        return "PASS"
    return {"reasoning": "So it is.", "passed": "def wrong" not in request.user}


def test_a_recording_replays_with_no_key_and_a_miss_says_how_to_record(sandbox):
    server, file = sandbox.server, sandbox.root / "semantic-verdicts.json"
    server.answer = answer
    sandbox.write({"src/a.py": clean("right") + clean("wrong"), "test_it.py": TESTS})
    sandbox.run(*RECORD, "-n", "2").assert_outcomes(passed=3)
    sandbox.run(*RECORD, "--semantic", "src").assert_outcomes(passed=1, failed=1)
    before = file.read_text(encoding="utf-8")
    tests = json.loads(before)["tests"]
    assert [(test, len(entries)) for test, entries in tests.items()] == [
        ("src/a.py::right", 1),
        ("src/a.py::wrong", 1),
        ("test_it.py::test_function", 2),
        ("test_it.py::test_template", 1),
        ("test_it.py::test_text", 1),
    ]
    assert tests["src/a.py::wrong"][0]["reply"] == {"reasoning": "So it is.", "passed": False}
    assert "Héllo" in before
    assert not any(each in before for each in ("hunter2", "127.0.0.1", str(sandbox.root)))

    sent = len(server.requests)
    sandbox.go_offline()
    sandbox.run("--semantic-replay").assert_outcomes(passed=3)
    sandbox.write(
        {
            "src/a.py": "\n\n" + clean("right") + clean("wrong", "return 2"),
            "test_it.py": TESTS.replace("Héllo", "Hi"),
        }
    )
    for words, outcomes in (((), (1, 2)), (("--semantic", "src"), (1, 1))):
        result = sandbox.run("--semantic-replay", "-rN", *words)
        result.assert_outcomes(passed=outcomes[0], failed=outcomes[1])
        assert result.stdout.str().count("run the same command with --semantic-rec") == outcomes[1]
    assert (len(server.requests), file.read_text(encoding="utf-8")) == (sent, before)


def test_recording_again_replaces_only_what_ran(sandbox):
    sandbox.server.answer = answer
    words = ("--semantic", "src", "--semantic-file", "kept/verdicts.json")
    file = sandbox.root / "kept/verdicts.json"
    sandbox.write({"src/a.py": clean("one") + clean("two")})
    missing = sandbox.run(*words, "--semantic-replay")
    missing.assert_outcomes(failed=2)
    missing.stdout.fnmatch_lines(["*verdicts.json is missing. To record*"])
    sandbox.run(*words, *RECORD).assert_outcomes(passed=2)
    before = read_verdicts(file).tests
    sandbox.write({"src/a.py": clean("one", "return 2") + clean("two")})
    sandbox.run(*words, *RECORD, "-k", "one").assert_outcomes(passed=1)
    after = read_verdicts(file).tests
    assert after["src/a.py::two"] == before["src/a.py::two"]
    [new], [old] = after["src/a.py::one"], before["src/a.py::one"]
    assert new.key != old.key


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2}', "in format 2"),
        ("[]", "in format None"),
        ("<<<<<<< HEAD", "not a readable verdict file"),
        ('{"version": 1, "tests": {"t": [{"kind": "text"}]}}', "not a readable verdict file"),
    ],
)
def test_a_file_that_is_not_understood_is_refused(tmp_path, content, message):
    (tmp_path / "v.json").write_text(content)
    with pytest.raises(UsageError, match=f"v.json is {message}"):
        read_verdicts(tmp_path / "v.json")


def test_a_file_saved_on_windows_reads_alike_and_is_written_sorted(tmp_path):
    entry = {"kind": "function", "function": "f", "model": "m", "key": "k", "reply": "PASS"}
    text = json.dumps({"version": 1, "tests": {"b": [entry], "a": [entry], "c": []}}, indent=1)
    path = tmp_path / "v.json"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    write_verdicts(path, read_verdicts(path))
    assert list(json.loads(path.read_text())["tests"].items()) == [("a", [entry]), ("b", [entry])]


def test_the_first_releases_recording_replays_and_is_recorded_again_with_no_request(sandbox):
    shutil.copytree(RELEASED, sandbox.root, dirs_exist_ok=True)
    sandbox.go_offline()
    file = sandbox.root / "semantic-verdicts.json"
    record = ("--semantic-record", "--semantic-model", "openai/gpt-6-luna")
    before = read_verdicts(file).tests
    for mode in (["--semantic-replay"], record, ["--semantic-replay"]):
        sandbox.run("check_shop.py", *mode).assert_outcomes(passed=4)
        result = sandbox.run("--semantic", "shop.py", *mode)
        result.assert_outcomes(passed=3, failed=1, skipped=1)
        result.stdout.fnmatch_lines(["*total: model-behavior: Tax is added*"])
    after = read_verdicts(file).tests
    assert [*map(len, after.values())] == [*map(len, before.values())]
    assert after["shop.py::draw"][0].key != before["shop.py::draw"][0].key
    assert not sandbox.server.requests


def test_a_recording_holds_the_second_round(sandbox):
    def answer(request):
        if "Asked for" in request.user:
            return {"reasoning": "It is 3.", "passed": False}
        return {"reasoning": "?", "needs": ["LIMIT"], "passed": True}

    sandbox.server.answer = answer
    test = "def test_it(semantic_tester):\n    assert not semantic_tester('a.py::f')\n"
    sandbox.write({"a.py": "LIMIT = 3\n" + clean("f"), "test_it.py": test})
    sandbox.run(*RECORD).assert_outcomes(passed=1)
    sandbox.go_offline()
    sandbox.run("--semantic-replay").assert_outcomes(passed=1)
    sandbox.write({"a.py": "LIMIT = 4\n" + clean("f")})
    sandbox.run("--semantic-replay").assert_outcomes(failed=1)


def test_a_pass_that_rests_on_unseen_code_is_no_pass(sandbox):
    sandbox.server.answer = {"reasoning": "?", "needs": ["numpy.mean"], "passed": True}
    test = "def test_it(semantic_tester):\n    assert semantic_tester('a.py::f')\n"
    sandbox.write({"a.py": clean("f"), "test_it.py": test})
    for words in ((), ("--semantic", "a.py")):
        result = sandbox.run("--semantic-model", "openai/x", *words)
        result.assert_outcomes(failed=1)
        result.stdout.fnmatch_lines(["*could not decide without numpy.mean*"])


def test_only_an_older_recording_may_lack_a_class(sandbox):
    sandbox.server.answer = {"reasoning": "Fine.", "passed": True}
    sandbox.write({"a.py": clean("f")})
    sandbox.run("--semantic", "a.py", *RECORD).assert_outcomes(passed=1)
    sandbox.write({"a.py": clean("f") + 'class Till:\n    """A till.\n\n    It is shut."""\n'})
    sandbox.run("--semantic", "a.py", "--semantic-replay").assert_outcomes(passed=1, failed=1)
    file = sandbox.root / "semantic-verdicts.json"
    file.write_text(file.read_text().replace(',\n  "has_texts": true', ""))
    sandbox.run("--semantic", "a.py", "--semantic-replay").assert_outcomes(passed=1, skipped=1)
    sandbox.run("--semantic", "a.py", *RECORD).assert_outcomes(passed=2)
    sandbox.run("--semantic", "a.py", "--semantic-replay").assert_outcomes(passed=2)
