"""`--diff` reports a finding that was there before, but that failed nothing."""

import json
from pathlib import Path

import pytest

from support.command import faulty

TABLE = "[tool.suite-static]\n"
NEW_ONLY = ("--diff", "HEAD", "--new-only")
PROSE = 'def f(n=3):\n    """Work.\n\n    The default for `n` is 4.\n    """\n    print(n)\n'


@pytest.mark.parametrize("flags", [[], ["--baseline", "known.json"]])
def test_a_baseline_entry_is_removed(project, flags):
    project.write({"a.py": faulty("a") + faulty("b")})
    project.scan("--write-baseline", "known.json")
    project.commit({"pyproject.toml": "" if flags else TABLE + 'baseline = "known.json"\n'})
    known = json.loads(Path("known.json").read_text())
    project.write({"known.json": json.dumps(known)})
    assert project.scan(*NEW_ONLY, *flags).json["functions"] == []
    del known["findings"][0]
    project.write({"known.json": json.dumps(known)})
    assert project.scan(*NEW_ONLY, *flags).rules == {"a": ["unknown-parameter"]}
    assert project.run("scan", "--dependents", *flags).code == 1


def test_the_baseline_is_dropped_whole(project):
    project.write({"a.py": faulty()})
    project.scan("--write-baseline", "known.json")
    project.commit({"pyproject.toml": TABLE + 'baseline = "known.json"\n'})
    project.write({"pyproject.toml": ""})
    Path("known.json").unlink()
    assert project.scan(*NEW_ONLY).summary["findings"] == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({".gitignore": "a.py\n"}, {".gitignore": ""}),
        ({"pyproject.toml": TABLE + 'exclude = ["a.py"]\n'}, {"pyproject.toml": TABLE}),
        ({"pyproject.toml": TABLE + 'ignore = ["all"]\n'}, {"pyproject.toml": TABLE}),
        ({"pyproject.toml": TABLE + 'ignore = ["all"]\n'}, {"sub/deep/pyproject.toml": TABLE}),
    ],
)
@pytest.mark.parametrize("path", [".", "sub"])
def test_a_pattern_or_a_setting_is_removed(project, before, after, path):
    project.commit({"sub/setup.py": "", "sub/deep/a.py": faulty()} | before)
    assert project.scan(*NEW_ONLY, path=path).code == 0
    project.write(after)
    assert project.scan(*NEW_ONLY, path=path).summary["findings"] == 2


def test_a_suspicion_becomes_a_finding(project):
    project.commit({"a.py": PROSE})
    assert project.scan().summary["suspicions"] == 1
    assert project.scan(*NEW_ONLY, "--fail-on", "suspected").code == 0
    project.write({"pyproject.toml": TABLE + 'fail-on = "suspected"\n'})
    assert project.scan(*NEW_ONLY).rules == {"f": ["wrong-default"]}
    entry = PROSE.replace("The default for `n` is 4.", "Args:\n        n: It. Default: 4.")
    project.write({"pyproject.toml": "", "a.py": entry})
    assert project.scan(*NEW_ONLY).rules == {"f": ["wrong-default"]}
