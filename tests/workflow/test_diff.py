import os
import random
import re
import shlex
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


def test_a_folder_outside_git_is_refused(project):
    project.write({"a.py": ""})
    assert "not in a git repository" in project.scan("--diff", "HEAD").err


def test_a_range_ends_at_head(project):
    project.commit({"a.py": clean("f")})
    project.git("switch", "--create", "topic")
    project.commit({"b.py": clean("g")})
    for ref in ("main...HEAD", "main...", "main...topic"):
        assert reasons(project.scan("--diff", ref)) == {"g": "it is new"}
    assert "check out main" in project.scan("--diff", "topic...main").err


@pytest.mark.parametrize("ref", ["main", "origin/main"])
@pytest.mark.parametrize(
    "flags", ["--depth=1", "--single-branch", "--filter=blob:none", "--filter=tree:0"]
)
def test_the_advice_for_a_partial_clone_works(project, tmp_path, monkeypatch, flags, ref):
    project.commit({"a.py": clean("f") + clean("same"), "gone.py": "X = 1"})
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("switch", "--create", "topic")
    project.git("mv", "gone.py", "moved.py")
    project.commit({"a.py": clean("f", "return 2") + clean("same")})
    project.git("switch", "main")
    project.commit({"a.py": clean("f", "return 3") + clean("same", "return 3")})
    project.git("clone", flags, "--branch=topic", project.root.as_uri(), tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    refused = project.scan("--diff", ref)
    assert refused.code == 2
    project.git(*shlex.split(re.search("`git (.*?)`", refused.err)[1]))
    assert reasons(project.scan("--diff", ref)) == {"f": "it changed"}


def test_a_sparse_checkout_has_deleted_nothing(project):
    user = "from far.away import helper\n" + clean("user", "return helper()")
    project.commit({"app.py": user, "far/away.py": "def helper(): ..."})
    project.git("sparse-checkout", "set", "near")
    assert not os.path.exists("far")
    assert reasons(project.scan("--diff", "HEAD")) == {}


def test_callers_are_found_under_any_name(project):
    library = """\
def leaf(): return 1
class Lock:
    def __init__(self): self.n = 1
    def __enter__(self): return 1
class Heavy(Lock): ...
"""
    between = (
        "from library import leaf as twig, Lock\nTABLE = {\n    'a': twig,\n}\nGUARD = Lock()\n"
    )
    between += "def make(): return twig\n"
    bodies = {
        "renamed": "return between.twig()",
        "tabled": "return between.TABLE['a']()",
        "made": "return between.make()()",
        "built": "return Heavy()",
        "guarded": "with between.GUARD: pass",
    }
    app = "import between\nfrom library import Heavy\n" + clean("apart", "return {}.leaf")
    app += "".join(clean(name, body) for name, body in bodies.items())
    runner = 'def run(callback):\n    """Work."""\n    return callback()\n'
    starter = "import library, runner\ndef start(): runner.run(library.leaf)\n"
    files = {"between.py": between, "app.py": app, "runner.py": runner, "starter.py": starter}
    project.commit({"library.py": library, **files})
    project.write({"library.py": library.replace("1", "2")})
    assert set(reasons(project.scan("--diff", "HEAD", "--max-depth", 1))) == {*bodies, "run"}


def test_swapped_helpers_a_retargeted_star_and_a_rename_with_an_edit(project):
    one, two = "def pick(): return 1\n", "def pick(): return 2\n"
    starred = "from {} import *\n" + clean("starred", "return size()") + clean("own", "len('')")
    moved = "from {} import size\n" + clean("moved", "return size()") + clean("still")
    sizes = {"small.py": "def size(): return 1", "large.py": "def size(): return 9"}
    user = "from one import pick\n" + clean("user", "return pick()")
    project.commit({"one.py": one, "two.py": two, "user.py": user, **sizes})
    project.commit({"star.py": starred.format("small"), "old.py": moved.format("small")})
    os.unlink("old.py")
    project.write({"one.py": two, "two.py": one})
    project.write({"star.py": starred.format("large"), "new.py": moved.format("large")})
    assert reasons(project.scan("--diff", "HEAD")) == {
        "user": "pick changed (one.py:1)",
        "starred": "a star import now means something else (star.py)",
        "moved": "size now means something else (new.py)",
    }


def test_an_edited_class_docstring_is_checked(project):
    source = 'class A:\n    """One."""\nclass B:\n    """Two."""\n'
    project.commit({"a.py": source})
    project.write({"a.py": "\n" + source.replace("Two", "Three")})
    [document] = project.scan("--diff", "HEAD").json["documents"]
    assert (document["qualname"], document["selected_by"]) == ("B", "it changed")
