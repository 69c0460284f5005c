"""Vendored code, test fixtures and project templates."""

import pytest

from support.command import clean, faulty

VENDORED = [
    "vendor/lib/a.py", "third_party/a.py", "shop/_vendor/a.py", "shop/extern/a.py",
    "shop/vendors/a.py", "fixtures/a.py", "tests/unit/fixtures/a.py", "tests/testdata/a.py",
]  # fmt: skip
OWN = [
    "shop/vendor/a.py", "shop/fixtures/a.py", "shop/vendor.py", "shop/fixtures.py",
    "src/fixtures/a.py", "tests/a.py",
]  # fmt: skip


def failed(done):
    return sorted(entry["path"] for entry in done.json["functions"] if entry["findings"])


@pytest.fixture
def tree(project):
    project.write(dict.fromkeys([*VENDORED, *OWN], faulty()))
    project.write({"shop/__init__.py": "", "shop/vendor/__init__.py": '"""Our suppliers."""\n'})
    project.write({"shop/extern/LICENSE.txt": "", "shop/vendors/six.py": "__version__ = '1.0'\n"})
    return project


def test_a_walk_counts_them_and_reports_the_projects_own(tree):
    tree.write({"tests/testdata/broken.py": "def ("})
    done = tree.scan()
    assert (failed(done), done.json["errors"]) == (sorted(OWN), [])
    assert done.summary["vendored_files"] == len(VENDORED) + 2
    assert "10 files of vendored code" in tree.run("scan").out


def test_they_are_checked_if_named_or_untrusted(tree):
    assert failed(tree.scan("--untrusted")) == sorted([*VENDORED, *OWN])
    assert failed(tree.scan(path="vendor/lib")) == ["vendor/lib/a.py"]
    both = tree.scan("fixtures", "third_party/a.py")
    assert failed(both) == sorted([*OWN, "fixtures/a.py", "third_party/a.py"])
    assert tree.scan("--force-exclude", path="third_party/a.py").code == 0


def test_they_still_resolve(project):
    entry = '"""Work.\n\n    Args:\n        n: Defaults to 2.\n    """'
    source = f"from shop._vendor.lib import N\ndef f(n=N):\n    {entry}\n    print(n)\n"
    project.write({"shop/__init__.py": source, "shop/_vendor/lib.py": "N = 3\n"})
    assert project.scan().rules == {"f": ["wrong-default"]}


def test_code_that_leaves_them_brings_its_findings(project):
    project.commit({"vendor/a.py": faulty(), "b.py": clean("b")})
    project.git("mv", "vendor/a.py", "a.py")
    assert project.scan("--diff", "HEAD", "--new-only").code == 1


TAGS = "{% if cookiecutter.logs %}\nimport logging\n{% endif %}\n"


@pytest.mark.parametrize("settings", ["cookiecutter.json", "copier.yml"])
@pytest.mark.parametrize("flags", [[], ["--untrusted"]])
def test_a_template_is_no_error_and_hides_no_code(project, settings, flags):
    cell = '{"cells": [{"cell_type": "code", "source": "import {{ name }}"}]}'
    project.write({f"t/{settings}": "{}", "t/hooks/after.py": TAGS, "t/{{name}}/a.ipynb": cell})
    project.write({"t/{{name}}/a.py": TAGS, "t/{{name}}/pyproject.toml": ""})
    assert project.scan(*flags).code == project.scan(*flags, path="t/{{name}}/a.py").code == 0
    project.write({"t/{{name}}/real.py": f"# {{{{ name }}}}\n{faulty()}", "other.py": TAGS})
    project.write({"t/{{name}}/b.py": '"""See :func:`a.start`."""\nimport a\n'})
    project.write({"t/test_it.py": "a = '{{ name }}'\ndef (\n"})
    done = project.scan(*flags)
    assert failed(done) == ["t/{{name}}/real.py"]
    assert (done.summary["findings"], done.summary["suspicions"]) == (2, 0)
    assert [error["path"] for error in done.json["errors"]] == ["other.py", "t/test_it.py"]
