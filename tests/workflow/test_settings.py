import os

import pytest

from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.errors import UsageError
from suite_static.options import make_options
from suite_static.workflow.settings import TreeSettings, options_for
from suite_static.workflow.settings_file import read_settings
from support.command import faulty

TABLE = "[tool.suite-static]\n"
CLEAN = f'# café\n{TABLE}ignore = ["wrong-default"]\nmax-depth = 1\n'
BOTH = ["unknown-parameter", "wrong-default"]


def rules_for(project, path="a.py", **chosen):
    return TreeSettings(make_options(chosen)).rules(str(project.root / path))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\t=\t"),
        CLEAN.replace('["wrong-default"]', "'wrong-default'"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        '[tool]\nsuite-static = {ignore = ["wrong-default",], max-depth = 1}',
        'tool."suite-static".ignore = ["wrong-default"]\ntool.suite-static.max-depth = 1',
    ],
)
def test_files_as_people_save_them(project, saved):
    project.write({"pyproject.toml": saved})
    settings = read_settings(str(project.root))
    assert (settings.ignore, settings.max_depth) == (("wrong-default",), 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE + "ignroe = []", "Did you mean ignore?"),
        (TABLE + "max_depth = 1", "Did you mean max-depth?"),
        (TABLE + 'select = ["wrong-defualt"]', "Did you mean wrong-default?"),
        (TABLE + 'per-file-ignores = {"a" = ["nope"]}', "unknown rule 'nope'"),
        (TABLE + 'per-file-ignores = ["a"]', "takes a table"),
        (TABLE + 'model = "openai/x"', "Pass --model or set SUITE_STATIC_MODEL"),
        (TABLE + 'base_url = "x"', "Pass --base-url"),
        (TABLE + 'cache-dir = "x"', "Pass --cache-dir"),
        (TABLE + 'output = "x"', "Pass --output"),
        (TABLE + "fix = true", "Pass --fix"),
        (TABLE + 'api-key = "x"', "OPENAI_API_KEY"),
        (TABLE + "max-depth = true", "whole number"),
        (TABLE + "max-depth = -1", "whole number"),
        (TABLE + "exclude = [1]", "list of strings"),
        (TABLE + "select = [", "not valid TOML"),
        (TABLE + "select = " + "[" * 5000, "not valid TOML"),
        ("[tool.suite_static]", "Did you mean [tool.suite-static]?"),
        ("[[tool.suite-static]]", "must be a table"),
        (CLEAN.encode("cp1252"), "line 1 is not UTF-8"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_bad_settings_name_the_file_and_the_cause(project, text, message):
    project.write({"pyproject.toml": text, "a.py": ""})
    done = project.scan()
    assert (done.code, done.out) == (2, "")
    assert "pyproject.toml" in done.err
    assert message in done.err


def test_a_file_that_is_not_ours_or_not_a_file_is_left_alone(project, tmp_path):
    project.write({"broken/pyproject.toml": "[[[", "pipe/a.py": "", "link/a.py": ""})
    os.mkfifo("pipe/pyproject.toml")
    (tmp_path / "outside.toml").write_text(CLEAN, encoding="utf-8")
    os.symlink(tmp_path / "outside.toml", "link/pyproject.toml")
    for folder in ("broken", "pipe", "link"):
        assert read_settings(str(project.root / folder)) is None


def test_flags_win_over_the_environment_over_the_file(project, monkeypatch):
    project.write({"pyproject.toml": CLEAN})
    assert options_for(["."], {}).max_depth == 1
    assert options_for(["."], {"untrusted": True}).max_depth == 2
    monkeypatch.setenv("SUITE_STATIC_MAX_DEPTH", "3")
    assert options_for(["."], {}).max_depth == 3
    assert options_for(["."], {"max_depth": 0}).max_depth == 0
    monkeypatch.setenv("SUITE_STATIC_MAX_DEPTH", "deep")
    with pytest.raises(UsageError, match="SUITE_STATIC_MAX_DEPTH"):
        options_for(["."], {})


def test_a_model_is_named_by_flag_or_variable_but_never_by_a_key(project, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    assert make_options({}).model is None
    monkeypatch.setenv("SUITE_STATIC_MODEL", "ollama/a")
    assert make_options({}).model == "ollama/a"
    assert make_options({"model": "ollama/b"}).model == "ollama/b"
    assert make_options({"model": ""}).model is None


def test_rule_choices(project):
    project.write({"pyproject.toml": CLEAN})
    assert rules_for(project).muted == {"wrong-default"}
    assert rules_for(project, select="wrong-default").active == {"wrong-default", *MODEL_RULES}
    assert rules_for(project, select="model-raises").active == {"model-raises", "model-verdict"}
    assert rules_for(project, select="all", ignore="model").active.isdisjoint(MODEL_RULES)
    assert rules_for(project, ignore="wrong-default").muted == set()


def test_per_file_choices(project):
    text = """select = ["wrong-type"]
    per-file-selects = {"./src" = ["wrong-default"]}
    per-file-ignores = {'src\\old' = ["all"], "*_pb2.py" = ["wrong-type"]}"""
    project.write({"pyproject.toml": TABLE + text})
    expected = {
        "a.py": {"wrong-type"},
        "src/a.py": {"wrong-type", "wrong-default"},
        "lib/src/a.py": {"wrong-type"},
        "src/old/a.py": set(),
        "src/a_pb2.py": {"wrong-default"},
    }
    assert {at: rules_for(project, at).active - {*MODEL_RULES} for at in expected} == expected


def test_settings_stop_at_the_top_of_the_repository(project):
    project.write({"pyproject.toml": CLEAN, "clone/.git/HEAD": ""})
    assert rules_for(project, "plain/a.py").muted
    assert not rules_for(project, "clone/a.py").muted


def test_what_the_tree_hides_is_counted_and_untrusted_shows_it(project):
    project.write(
        {
            "pyproject.toml": CLEAN + 'exclude = ["old"]',
            ".gitignore": "ignored.py",
            "a.py": faulty("a", "# suite-static: ignore[unknown-parameter]"),
            "ignored.py": faulty("ignored"),
            "old/b.py": faulty("b"),
            "old/pyproject.toml": TABLE + "never-read = 1",
            "sub/pyproject.toml": TABLE + 'exclude = ["made"]',
            "sub/c.py": faulty("c"),
            "sub/made/d.py": faulty("d"),
        }
    )
    done = project.scan()
    assert done.rules == {"c": BOTH}
    counts = [done.summary[key] for key in ("suppressed", "hidden_by_settings", "excluded_files")]
    assert counts == [1, 1, 3]
    assert project.scan("--untrusted").rules == dict.fromkeys(["a", "ignored", "b", "c", "d"], BOTH)


def test_a_named_path_is_scanned_unless_excludes_are_forced(project):
    project.write({"pyproject.toml": TABLE + 'exclude = ["old"]', "old/b.py": faulty("b")})
    assert project.scan(path="old").code == project.scan(path="old/b.py").code == 1
    for done in (project.scan(), project.scan("--force-exclude", path="old/b.py")):
        assert (done.code, done.summary["excluded_files"]) == (0, 1)
