"""Whatever a change breaks is reported, by `--diff`, `--new-only` and `--dependents`."""

import os
import random

import pytest

from suite_static.engine.pool import Pool
from support.command import clean, faulty
from support.model_server import ModelServer

# Each choice is one thing that an edit can alter. The first of its values is the documented one.
CHOICES = {
    "limit": ("5", "6"),
    "width": ("8", "9"),
    "star": ("metric", "imperial"),
    "export": ("metric", "imperial"),
    "base": ("Strict", "Lax"),
    "method": ("deal", "give"),
    "swap": (("[]", "''"), ("''", "[]")),
    "error": ("KeyError", "OSError"),
    "home": ("cards", "deck"),
    "seats": ("4", "3"),
    "margin": ("", "\n\n"),
    "extra": ("", "gone"),
    "hush": ("# suite-static: ignore", ""),
}


def with_default(name, default, documented, indent=""):
    lines = [f"def {name}(n={default}):", '    """Work.', "", "    Args:"]
    lines += [f"        n: How many. Defaults to {documented}.", '    """', "    return n", ""]
    return "\n".join(indent + line for line in lines) + "\n"


def with_section(name, section, body):
    return f'def {name}(deck):\n    """Work.\n\n    {section}\n    """\n    {body}\n\n'


def tree(limit, width, star, export, base, method, swap, error, home, seats, margin, extra, hush):
    returns_list = "Returns:\n        list: The rows."
    raises = "Raises:\n        KeyError: If the deck is empty."
    files = {
        "limits.py": f"{margin}LIMIT = {limit}\nclass Page:\n    WIDTH = {width}\n",
        "metric.py": "UNIT = 'm'\n",
        "imperial.py": "UNIT = 'ft'\n",
        "units/__init__.py": f"from {export} import *\n",
        "left.py": f"def rows(): return {swap[0]}\n",
        "right.py": f"def rows(): return {swap[1]}\n",
        "bases.py": "class Strict:\n    SIZE = 1\nclass Lax:\n    SIZE = 2\n"
        f"class Chosen({base}):\n    def {method}(self): ...\n",
        "checks.py": f"def check(deck):\n    if not deck:\n        raise {error}('empty deck')\n",
        "README.md": "Deal with:\n\n```python\nfrom bases import Chosen\n\nChosen().deal()\n```\n",
        f"{home}.py": f"SEATS = {seats}\n" + with_default("seat", "SEATS", 4) + faulty("old"),
        "hushed.py": faulty("hushed", hush),
        "app.py": "import bases, checks, left, limits, units\n"
        + f"from {star} import *\n{margin}"
        + with_default("limited", "limits.LIMIT", 5)
        + with_default("wide", "limits.Page.WIDTH", 8)
        + with_default("starred", "UNIT", '"m"')
        + with_default("inherited", "bases.Chosen.SIZE", 1),
        "far.py": "import checks, left, units\n"
        + with_default("exported", "units.UNIT", '"m"')
        + with_section("listed", returns_list, "return left.rows()")
        + with_section("checked", raises, "checks.check(deck)")
        + with_section("linked", "See :meth:`bases.Chosen.deal`.", "return deck")
        + with_section("shown", ">>> from spare import tool\n    >>> tool(1)", "return deck"),
    }
    return files if extra else files | {"spare.py": "def tool(): ...\n"}


def findings(done):
    """The file's name is left out, since one of them is renamed."""
    assert done.code in (0, 1), done.err
    results = (*done.json["functions"], *done.json["documents"])
    return {(r["qualname"], f["rule"], f["message"]) for r in results for f in r["findings"]}


@pytest.mark.parametrize("seed", range(2))
def test_every_finding_that_a_full_scan_gains_is_reported(project, seed):
    rng = random.Random(seed)
    state = {name: rng.choice(values) for name, values in CHOICES.items()}
    project.commit(tree(**state))
    before, every_gain = findings(project.scan()), set()
    for _ in range(7):
        for name in rng.sample(sorted(CHOICES), rng.randint(1, 5)):
            state[name] = next(value for value in CHOICES[name] if value != state[name])
        project.git("rm", "-q", "*.py")
        project.write(tree(**state))
        # At depth 0 the call graph selects nothing, so it cannot cover for a miss.
        words = ("--diff", "HEAD", "--max-depth", rng.choice((0, 2)))
        reported, new = findings(project.scan(*words)), findings(project.scan(*words, "--new-only"))
        after = findings(project.scan("--no-cache"))
        assert after - before <= reported <= after, state
        assert new == after - before, state
        every_gain |= new
        before = after
        project.commit({})
    assert len({qualname for qualname, _, _ in every_gain}) >= 5


def test_new_only_hides_what_was_there_and_counts_it(project):
    project.commit({"a.py": faulty().replace("cuont", "count")})
    project.write({"a.py": faulty()})
    done = project.scan("--diff", "HEAD", "--new-only")
    assert (done.rules, done.summary["preexisting"]) == ({"deal": ["unknown-parameter"]}, 1)
    assert project.scan("--diff", "HEAD", "--new-only", "--fix").code == 0
    assert project.scan("--new-only").code == 2


def test_old_faults_elsewhere_stay_out_of_the_report(project):
    user = "import broken\n" + with_default("user", "broken.X", 1)
    project.commit({"broken.py": "print 'two'", "user.py": user, "a.py": clean("f")})
    project.write({"a.py": clean("f", "return 2")})
    for done in (project.scan("--diff", "HEAD"), project.run("scan", "--dependents", "a.py")):
        assert done.code == 0, done.out


def test_dependents_adds_only_what_broke_in_committed_files(project):
    app = "import limits\n" + with_default("limited", "limits.LIMIT", 5) + faulty("old")
    project.write({"limits.py": "LIMIT = 5\n" + faulty("named"), "app.py": app})
    project.git("init")
    assert list(project.scan("--dependents", path="limits.py").rules) == ["named"]
    project.commit({})
    project.write({"limits.py": "LIMIT = 6\n" + faulty("named"), "scratch.py": faulty("scratch")})
    done = project.scan("--dependents", path="limits.py")
    assert list(done.rules) == ["limited", "named"]
    assert done.functions["limited"]["selected_by"] == "the change gives it a new finding"


def test_dependents_with_no_paths_reports_what_a_deletion_breaks(project):
    app = "from sizes import *\n" + with_default("limited", "LIMIT", 5) + faulty("old")
    project.commit({"sizes/__init__.py": "LIMIT = 5", "sizes.py": "LIMIT = 6", "app.py": app})
    assert project.run("scan", "--dependents", "--").code == 0
    os.unlink("sizes/__init__.py")
    assert list(project.run("scan", "--dependents", "--format=json", "--").rules) == ["limited"]


def test_new_only_hides_what_a_model_also_finds_in_the_old_version(project):
    def answer(request):
        quotes = {"docstring_quote": "Work.", "code_quote": "return None", "category": "behavior"}
        faults = [quotes | {"explanation": "It does nothing."}] * ("return None" in request.user)
        return {"reasoning": "r", "disagreements": faults, "passed": not faults}

    project.commit({"a.py": clean("old", "return None") + clean("fresh") + clean("sound")})
    bodies = {"old": "print(); return None", "fresh": "return None", "sound": "return 2"}
    project.write({"a.py": "".join(clean(name, body) for name, body in bodies.items())})
    with ModelServer(answer) as server:
        model = ("--model", "ollama/m", "--base-url", server.url)
        done = project.scan("--diff", "HEAD", "--new-only", *model)
    assert (done.rules, done.summary["preexisting"]) == ({"fresh": ["model-behavior"]}, 1)
    assert done.summary["spending"]["requests"] == len(server.requests) == 5


def test_a_renamed_method_pulls_in_the_pages_that_name_it(project):
    page = "Use it so:\n\n```python\nfrom cards import Deck\n\nDeck().{}()\n```\n"
    cards = "class Deck:\n    def deal(self): ...\n    def cut(self): ...\n"
    project.commit({"cards.py": cards, "a.md": page.format("deal"), "b.md": page.format("cut")})
    project.write({"cards.py": cards.replace("deal", "give")})
    for done in (project.scan("--diff", "HEAD"), project.scan("--dependents", path="cards.py")):
        assert [(page["path"], page["status"]) for page in done.json["documents"]] == [
            ("a.md", "fail")
        ]


@pytest.mark.parametrize(
    ("setting", "gained"),
    [
        ('ignore = ["wrong-default"]', {"deal": ["wrong-default"]}),
        ('exclude = ["a.py"]', {"deal": ["unknown-parameter", "wrong-default"]}),
        ("mistake = 1", {}),
    ],
)
def test_what_a_change_of_settings_uncovers_is_new(project, setting, gained):
    project.commit({"a.py": faulty(), "pyproject.toml": f"[tool.suite-static]\n{setting}\n"})
    project.write({"pyproject.toml": ""})
    assert project.scan("--diff", "HEAD", "--new-only").rules == gained


def test_dependents_outside_git_still_checks_the_named_files(project):
    project.write({"a.py": faulty()})
    done = project.scan("--dependents", path="a.py")
    assert (done.code, "only the named files were checked" in done.err) == (1, True)


def test_after_a_scan_only_what_read_the_edit_is_checked_again(project, monkeypatch):
    project.commit({"a.py": faulty("a") + clean("f"), "b.py": faulty("b")})
    project.scan()
    project.write({"a.py": faulty("a") + clean("f", "return 2")})
    checked, run = [], Pool.run

    def noting(pool, session, tasks, *rest):
        checked.extend(task.path for task in tasks if task.job.function == "check_file")
        run(pool, session, tasks, *rest)

    monkeypatch.setattr(Pool, "run", noting)
    assert list(project.scan("--diff", "HEAD").functions) == ["f"]
    assert checked == [str(project.root / "a.py")]
