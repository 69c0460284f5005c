import os
import random
from pathlib import Path

import pytest

from support.command import clean, faulty

CLASSES = '''\
class Base:
    def size(self):
        return 1

class Other(Base): ...

class Deck(Base):
    def __init__(self):
        self.limit = 52

    def size(self):
        return 2

    def total(self):
        """Work."""
        return self.size()

    def most(self):
        """Work."""
        return self.limit

class Hand(Base):
    def held(self):
        """Work."""

class Pile:
    def __init__(self): ...

def holder():
    """Work."""
    return Hand().size()

def builder():
    """Work."""
    return Pile()
'''


def reasons(done):
    assert done.code in (0, 1), done.err
    return {name: each["selected_by"] for name, each in done.functions.items()}


def test_changed_functions_and_their_callers_to_the_depth(project):
    helpers = "def leaf():\n    return {}\n\ndef middle():\n    return leaf()\n"
    app = "from helpers import leaf, middle\n" + clean("near", "return leaf()")
    app += clean("far", "return middle()") + clean("farther", "return far()") + clean("apart")
    project.commit({"helpers.py": helpers.format(1), "app.py": app, "old.py": "print 'two'"})
    assert reasons(project.scan("--diff", "HEAD")) == {}

    project.write({"helpers.py": helpers.format(2), "untracked.py": clean("fresh")})
    near = "leaf changed (helpers.py:1)"
    expected = {"near": near, "far": f"{near}, reached via middle"}
    assert reasons(project.scan("--diff", "HEAD")) == expected | {"fresh": "it is new"}
    assert reasons(project.scan("--diff", "HEAD", path="app.py")) == expected
    assert list(reasons(project.scan("--diff", "HEAD", "--max-depth", "1"))) == ["near", "fresh"]
    assert list(reasons(project.scan("--diff", "HEAD", "--max-depth", "0"))) == ["fresh"]


@pytest.mark.parametrize("seed", range(3))
def test_the_selection_is_what_a_search_of_a_random_graph_finds(project, seed):
    chance = random.Random(seed)
    numbers = range(30)
    calls = {number: chance.sample(numbers, chance.randint(0, 2)) for number in numbers}
    documented = set(chance.sample(numbers, 20))

    def tree(edited):
        files = dict.fromkeys(("m0.py", "m1.py", "m2.py"), "import m0, m1, m2\n")
        for number in chance.sample(numbers, len(numbers)):
            terms = [str(number in edited), *(f"m{to % 3}.f{to}()" for to in calls[number])]
            source = clean(f"f{number}", f"return [{', '.join(terms)}]")
            prose = '"""Work."""' if number in documented else "pass"
            files[f"m{number % 3}.py"] += source.replace('"""Work."""', prose)
        return files

    reached = set(chance.sample(numbers, 3))
    project.commit(tree(()))
    project.write(tree(reached))
    for _ in range(seed + 1):
        reached |= {number for number in numbers if reached.intersection(calls[number])}
    done = project.scan("--diff", "HEAD", "--max-depth", seed + 1)
    assert set(reasons(done)) == {f"f{number}" for number in reached & documented} != set()


def test_constants_deletions_imports_and_classes(project):
    app = "import limits\nfrom gone import lost as alias\nfrom one import pick\n"
    app += clean("derived", "return limits.TWICE") + clean("steady", "return limits.SAME")
    app += clean("orphan", "return alias()") + clean("rebound", "return pick()")
    app += clean("table", "return limits.TABLE") + clean("namesake", "return {}.lost")
    limits = "BASE = 1\nTWICE = BASE * 2\nSAME = 3\nTABLE = {}\nTABLE['a'] = 1\n"
    picks = {"one.py": "def pick(): return 1", "two.py": "def pick(): return 2"}
    project.commit({"app.py": app, "limits.py": limits, "gone.py": "def lost(): ...", **picks})
    project.commit({"deck.py": CLASSES})

    Path("gone.py").unlink()
    deck = CLASSES.replace("    def size(self):\n        return 2\n", "").replace("52", "54")
    deck = deck.replace("def __init__(self): ...", "pass")
    project.write(
        {
            "app.py": app.replace("from one", "from two"),
            "limits.py": limits.replace("= 1", "= 5"),
            "deck.py": deck.replace("Hand(Base)", "Hand(Other)"),
        }
    )
    assert reasons(project.scan("--diff", "main")) == {
        "derived": "TWICE changed (limits.py:2)",
        "orphan": "lost was removed (gone.py)",
        "rebound": "pick now means something else (app.py)",
        "table": "TABLE changed (limits.py:4)",
        "Deck.total": "Deck.size was removed (deck.py)",
        "Deck.most": "Deck.limit changed (deck.py:9)",
        "Hand.held": "class Hand changed",
        "holder": "Hand has other bases or decorators (deck.py)",
        "builder": "Pile.__init__ was removed (deck.py)",
    }


def test_moves_layout_and_comments_are_no_change(project):
    first, second = faulty("first"), clean("second", "return first(1, 'a')")
    user = "from {} import helper\n" + clean("user", "return helper()")
    helper = "SIZE = 1\n" + clean("helper", "return SIZE")
    project.commit({"a.py": first + second, "b.py": user.format("old"), "old.py": helper})
    project.git("mv", "old.py", "new.py")
    reformatted = second.replace("(1, 'a')", '(  # why\n        1, "a",\n    )')
    crlf = ("\n\n" + reformatted + first).replace("\n", "\r\n")
    project.write({"a.py": crlf, "b.py": user.format("new")})
    assert reasons(project.scan("--diff", "HEAD")) == {}


def test_a_branch_answers_for_its_own_changes(project):
    hushed = faulty("hushed", "# suite-static: ignore")
    project.commit({"a.py": clean("theirs") + clean("worded") + hushed, "b.py": clean("broken")})
    project.git("branch", "topic")
    project.commit({"a.py": clean("theirs", "return 2") + clean("worded") + hushed})
    project.git("switch", "topic")
    worded = clean("worded").replace("Work", "Rest")
    project.commit({"a.py": clean("theirs") + worded + faulty("hushed"), "b.py": "def broken(:"})
    done = project.scan("--diff", "main")
    assert reasons(done) == {"worded": "it changed", "hushed": "it changed"}
    assert [each["path"] for each in done.json["errors"]] == ["b.py"]


def test_a_submodule_is_compared_with_its_pinned_commit(project, monkeypatch):
    project.write({"sub/a.py": clean("same") + clean("edited")})
    monkeypatch.chdir("sub")
    project.commit({})
    monkeypatch.chdir(project.root)
    project.commit({})
    project.write({"sub/a.py": clean("same") + clean("edited", "return 2")})
    assert reasons(project.scan("--diff", "HEAD")) == {"edited": "it changed"}


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("nowhere", "unknown git ref 'nowhere'"),
        ("HEAD~1..HEAD", "unknown git ref"),
        ("^HEAD", "unknown git ref"),
        ("--output=written", "takes a branch, tag or commit"),
        ("", "takes a branch, tag or commit"),
    ],
)
def test_a_bad_ref_is_refused(project, ref, message):
    project.commit({"a.py": ""})
    done = project.scan(f"--diff={ref}")
    assert (done.code, message in done.err, os.path.exists("written")) == (2, True, False)


def test_no_repository_and_a_shallow_clone_get_advice(project, tmp_path):
    project.write({"a.py": ""})
    assert "not in a git repository" in project.scan("--diff", "HEAD").err
    project.commit({})
    project.git("branch", "base")
    project.commit({"b.py": ""})
    clone = tmp_path / "clone"
    project.git("clone", "--depth=1", "--no-single-branch", project.root.as_uri(), clone)
    for ref in ("HEAD~1", "origin/base"):
        done = project.scan("--diff", ref, path=clone)
        assert (done.code, "fetch-depth: 0" in done.err) == (2, True)
