import random
from functools import partial

from suite_static.resolvers.workspace.snapshot import Workspace
from support.trees import write_tree

NAMES = ("One", "Two", "Six")
FILES = ("backend/app/__init__.py", "backend/app/a.py", "b.py", "b.pyi", "guide.rst")
PIECES = (
    "class {0}({1}): pass",
    "def {0}(): {1}()",
    "class C:\n    @property\n    def {0}(self):\n        self.{1} = 1",
    "import {0} as {1}",
    "thing.{0} = '{1}'",
    "from app import {0}",
    ".. function:: {0}",
)


def ask_everything(workspace, paths):
    by_name = (
        *(workspace.definers, workspace.mentioners, workspace.heirs, workspace.nicknamed),
        *(workspace.has_property, workspace.has_data_attribute),
    )
    by_path = (workspace.digest, workspace.module_name, workspace.top_level_words)
    ways = ("text", "code", "stored", "declared")
    return [
        *(workspace.remember((ask, n), partial(ask, n)) for ask in by_name for n in NAMES),
        *(ask(path) for ask in by_path for path in paths),
        *(workspace.occurs(name, how) for how in ways for name in NAMES),
        *map(workspace.names_like, ("Ones", "SixTwo", "two")),
    ]


def test_after_random_edits_every_question_has_a_fresh_workspaces_answer(tmp_path):
    rng, paths = random.Random(0), [str(tmp_path / name) for name in FILES]
    write_tree(tmp_path, dict.fromkeys([*FILES, "pyproject.toml"], ""))
    kept = Workspace(str(tmp_path), lambda: paths, [])
    for step in range(200):
        name = rng.choice(FILES)
        pieces = rng.sample(PIECES, rng.randrange(3))
        text = "".join(f"\n{piece.format(*rng.sample(NAMES, 2))}\n" for piece in pieces)
        write_tree(tmp_path, {name: text})
        kept.edit(str(tmp_path / name), rng.choice([text.encode(), None]))
        fresh = Workspace(str(tmp_path), lambda: paths, [])
        assert ask_everything(kept, paths) == ask_everything(fresh, paths), f"after step {step}"


def test_what_is_remembered_rests_on_all_that_it_reused(tmp_path):
    path = str(write_tree(tmp_path, {"a.py": "old"}) / "a.py")
    workspace = Workspace(str(tmp_path), lambda: [path], [])

    def nested(depth):
        return workspace.remember(depth, lambda: nested(depth - 1)) if depth else read()

    def read():
        return workspace.source(path)

    nested(1)
    reads = workspace.take_reads()
    for _ in range(2):
        assert (nested(3), workspace.take_reads()) == ("old", reads)
    workspace.edit(path, b"new")
    assert nested(3) == "new"


def test_nicknames_follow_edits_to_modules_and_lone_stubs(tmp_path):
    files = {"a.py": "import one as n", "a.pyi": "import two as n", "b.pyi": "import six as n"}
    write_tree(tmp_path, files)
    workspace = Workspace(str(tmp_path), lambda: [str(tmp_path / name) for name in files], [])
    assert workspace.nicknamed("n") == ["one", "six"]
    workspace.edit(str(tmp_path / "a.pyi"), b"import ten as n")
    workspace.edit(str(tmp_path / "b.pyi"), b"import six as np")
    assert (workspace.nicknamed("n"), workspace.nicknamed("np")) == (["one"], ["six"])
