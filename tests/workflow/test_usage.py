"""The inventory behind the cache, with `--diff`, and in the rest of the workflow."""

import pytest

MANIFEST = '[project]\nname = "kiln"\nscripts = { kiln = "kiln.cli:main" }\n'
CODE = """\
import argparse, os

def main(data):
    parser = argparse.ArgumentParser()
    parser.add_argument("--peak")
    table = data["tool"]["kiln"]["oven"]
    return parser.parse_known_args(), os.getenv("OVEN_FUEL"), table["door"], table["hold"]
"""
README = """\
Run `kiln --peak 900`, with the environment variable `OVEN_FUEL`. See `tests/pots.py`.

```toml
[tool.kiln.oven]
door = "left"
hold = 5
```
"""
TREE = {
    "pyproject.toml": MANIFEST,
    "kiln/__init__.py": "",
    "kiln/cli.py": CODE,
    "README.md": README,
}


def findings(done):
    return [found for document in done.json["documents"] for found in document["findings"]]


@pytest.mark.parametrize(
    ("old", "new"), [("--peak", "--top-heat"), ("OVEN_FUEL", "GAS_KIND"), ("hold", "soak")]
)
def test_a_withdrawn_name_is_proved_by_the_diff_and_fixed(project, old, new):
    project.commit(TREE | {"tests/pots.py": ""})
    project.write({"kiln/cli.py": CODE.replace(old, new)})
    assert project.scan().code == 0
    [found] = findings(project.scan("--diff", "HEAD", "--new-only"))
    assert found["message"].endswith(f"did you mean `{new}`?")
    assert new in found["code_text"]
    project.scan("--diff", "HEAD", "--fix", "--unsafe-fixes")
    assert (project.root / "README.md").read_text() == README.replace(old, new)


@pytest.mark.parametrize(
    ("new", "forms"),
    [
        ("plans/soft_bake.yml", "Edit slow_fire.yml.\n\n```\nplans\n└── slow_fire.yml\n```"),
        ("plans/soft_bake.yml", "Run `oven --plan=plans/slow_fire.yml`."),
        ("shelf/slow_fire.yml", "See [it](plans/slow_fire.yml), or `cat plans/slow_fire.yml`."),
        ("shelf/slow_fire.yml", "```{literalinclude} plans/slow_fire.yml\n```"),
    ],
)
def test_a_renamed_file_is_fixed_in_any_form(project, new, forms):
    project.commit(TREE | {"README.md": forms, "plans/slow_fire.yml": "a: 1", "shelf/a.yml": ""})
    project.git("mv", "plans/slow_fire.yml", new)
    assert project.scan("--diff", "HEAD").code == 1
    project.scan("--diff", "HEAD", "--fix", "--unsafe-fixes")
    expected = forms.replace("plans/slow_fire.yml", new).replace("slow_fire.yml", new[6:])
    assert (project.root / "README.md").read_text() == expected


def test_a_deleted_file_that_any_reader_may_have_fails_nothing(project):
    project.commit(TREE | {"README.md": "List `kiln` in `setup.py`.", "setup.py": ""})
    project.git("rm", "setup.py")
    assert project.scan("--diff", "HEAD").code == 0


def test_a_renamed_function_is_proved_by_the_diff_but_a_variable_is_not(project):
    page = "Call `fire_pots` on a `top_shelf`.\n\n```python\nprint(fire_pots(top_shelf))\n```\n"
    code = "def fire_pots(top_shelf): ...\ndef fire_bowls(): ...\n"
    project.commit(TREE | {"README.md": page, "kiln/pots.py": code})
    project.write({"kiln/pots.py": code.replace("_pots(top", "_all_pots(low")})
    assert project.scan().code == 0
    assert len(findings(project.scan("--diff", "HEAD"))) == 2
    project.scan("--diff", "HEAD", "--fix", "--unsafe-fixes")
    assert (project.root / "README.md").read_text() == page.replace("fire_", "fire_all_")


def test_a_mistyped_variable_is_reported_once_and_as_a_variable(project):
    project.write(TREE | {"README.md": "Set the environment variable `OVEN_FEUL`."})
    [page] = [found for found in project.scan().json["documents"] if found["path"] == "README.md"]
    assert [found["rule"] for found in page["findings"] + page["suspicions"]] == ["unread-variable"]


def test_the_diff_sees_a_renamed_file_a_deleted_one_and_a_target(project):
    agents = "Run `make check`, and `bin/fire.sh`."
    others = {"tests/pots.py": "", "bin/fire.sh": "", "bin/cool.sh": "", "AGENTS.md": agents}
    project.commit(TREE | others | {"Makefile": "include x.mk\ncheck:\n"})
    project.git("mv", "tests/pots.py", "tests/bowls.py")
    project.git("rm", "bin/fire.sh")
    project.write({"Makefile": "include x.mk\nverify:\n"})
    messages = [found["message"] for found in findings(project.scan("--diff", "HEAD"))]
    assert [message.split("`")[1] for message in messages] == [
        "bin/fire.sh",
        "make check",
        "tests/pots.py",
    ]


def test_a_cached_result_follows_files_that_are_not_scanned(project):
    agents = (
        "Run `make check`, `bin/fire.sh` and `export KILN_TOP=1`.\n\n```sh\nexport KILN_TOP=1\n```"
    )
    project.write(TREE | {"AGENTS.md": agents, "Makefile": "test:\n", "bin/cool.sh": ""})
    rules = {found["rule"] for found in findings(project.scan("--fail-on", "suspected"))}
    assert rules == {"unknown-target", "missing-file", "unread-variable"}
    project.write({"Makefile": "check:\n", "bin/fire.sh": "echo $KILN_TOP"})
    assert project.scan("--fail-on", "suspected").code == 0


def test_a_finding_is_explained_suppressed_and_baselined(project):
    page = "# Install\n\n```sh\npip install kiln[yaml]\n```\n"
    project.write(TREE | {"README.md": page})
    [found] = findings(project.scan())
    assert (found["code_path"], found["code_text"]) == ("pyproject.toml", 'name = "kiln"')
    explained = project.run("explain", "README.md").out
    assert "installs `kiln[yaml]`" in explained and "FINDING" in explained
    project.scan("--write-baseline", "known.json")
    assert project.scan("--baseline", "known.json").summary["baselined"] == 1
    project.write({"README.md": f"<!-- suite-static: ignore[unknown-extra] -->\n{page}"})
    assert project.scan().summary["suppressed"] == 1


def test_a_link_that_leaves_the_project_is_not_read(project, tmp_path):
    (tmp_path / "outside").write_text("secret:\n")
    project.write(TREE | {"AGENTS.md": "Run `make check`."})
    (project.root / "Makefile").symlink_to(tmp_path / "outside")
    assert "secret" not in project.scan().out


def test_a_template_that_only_the_inventory_reads_is_no_error(project):
    project.write(TREE | {"template/cli.py": "{% if x %}parser.add_argument('--x'){% endif %}"})
    assert project.scan(path="README.md").code == 0


@pytest.mark.parametrize(
    ("code", "page"),
    [
        (
            '"""Usage: kiln [--hold=N]\n\n  --peak  How hot.\n"""\ndef main(): docopt(__doc__)',
            "Run `kiln --peak --hold=1`.",
        ),
        (
            "def fire(peak): ...\ndef main(): group(auto_envvar_prefix='KILN')",
            "```sh\nexport KILN_FIRE_PEAK=9\n```",
        ),
        (
            "NAMES = [f'KILN_{n.upper()}' for n in fields()]\npeak = 'KILN_FUEL', 'KILN_FAN'",
            "The environment variables `KILN_FUEL`, `KILN_FAN` and `KILN_PEAK`.",
        ),
    ],
    ids=["docopt", "subcommand", "among-written"],
)
def test_a_name_that_code_makes_is_not_even_suspected(project, code, page):
    project.write(TREE | {"kiln/cli.py": code, "README.md": page})
    assert project.scan("--fail-on", "suspected").code == 0
