"""After any edits, a project that was kept answers as a fresh one does."""

import gc
import random
import weakref

import pytest

from suite_static.analyzer.rules import all_rules
from suite_static.engine import Engine
from suite_static.engine.live import LiveEngine
from suite_static.options import Options
from suite_static.workflow.checks import CheckRequest, check_file
from support import engine_jobs
from support.changing_project import STATES, put
from support.projects import make_project
from support.trees import write_tree

REQUEST = CheckRequest(tuple(all_rules()))


def answers(engine, files):
    checked = engine.map(check_file, [(file, REQUEST) for file in files])
    return checked, engine.map(engine_jobs.callees_of_all, [(file, None) for file in files])


@pytest.mark.parametrize(("seed", "folder"), [(1, "."), (2, "backend")])
def test_random_edits_in_memory_and_on_the_disk(tmp_path, seed, folder, steps=40):
    rng, given, seen = random.Random(seed), {}, set()
    root = str(write_tree(tmp_path, {"pyproject.toml": ""}))
    tree = tmp_path / folder
    for name, contents in STATES.items():
        put(tree, name, contents[0])

    def give(engine, name, text):
        given[name] = text
        return engine.add_source(tree / name, text, root)

    with LiveEngine(Options(no_cache=True)) as kept:
        files = {"user.py": give(kept, "user.py", STATES["user.py"][0])}
        kept.refresh()
        for step in range(steps):
            name = rng.choice([name for name in STATES if name.endswith(".py")])
            text = rng.choice(STATES[name])
            if text is not None and (name in given or rng.random() < 0.6):
                files[name] = give(kept, name, text)
            elif name in given:
                del given[name]
                kept.drop_source(files.pop(name))
            else:
                put(tree, name, text)
                kept.refresh()
            with Engine(Options(no_cache=True)) as fresh:
                for other, source in given.items():
                    fresh.add_source(tree / other, source, root)
                expected = answers(fresh, [*files.values()])
            assert answers(kept, [*files.values()]) == expected, f"after step {step}, on {name}"
            seen.add(repr([found[0] for found in expected]))
    assert len(seen) > 8


def test_an_edit_keeps_what_did_not_read_the_file_and_frees_the_rest(tmp_path):
    sources = {name: texts[0] for name, texts in STATES.items() if texts[0]}
    project = make_project(tmp_path, sources)
    user, base, one = (str(tmp_path / name) for name in ("user.py", "pkg/base.py", "pkg/one.py"))

    def check():
        check_file(project, project.open(user), REQUEST)
        return [project.dependencies(function) for function in project.open(user).functions]

    use, go, _ = check()
    kept, dropped = project.open(one), weakref.ref(project.open(base))
    project.workspace.edit(base, STATES["pkg/base.py"][1].encode())
    assert [new is old for new, old in zip(check(), (use, go), strict=False)] == [True, False]
    assert project.open(one) is kept

    del use, go, _
    edited = weakref.ref(project.open(user))
    for lines in range(1, 4):  # Some rules keep the last module or two.
        project.workspace.edit(user, ("\n" * lines + STATES["user.py"][0]).encode())
        check()
    gc.collect()
    assert (dropped(), edited()) == (None, None)
