"""Answers to project-wide questions are kept between runs, and never outlive their truth."""

import random
import time

import pytest

from suite_static.engine.disk_cache import DiskCache
from suite_static.engine.known_answers import KnownAnswers
from suite_static.engine.protocol import TaskResult
from suite_static.engine.stored_results import StoredResults
from suite_static.resolvers.workspace.reads import notes_in
from suite_static.resolvers.workspace.snapshot import Workspace

LINES = (
    *("def deal(): ...", "class Deck(Pile): ...", "class Pile(Base): ...", "deal()", "# deal"),
    *("import numpy as np", "deck.size = 1", "@property\ndef size(self): ...", "x = 1"),
)


def opened(tmp_path, started=None):
    root = tmp_path / "project"
    workspace = Workspace(str(root), lambda: sorted(map(str, root.iterdir())), [])
    started = time.time() + 10 if started is None else started
    return workspace, KnownAnswers(DiskCache(tmp_path / "cache"), workspace, started)


def stored(tmp_path):
    return StoredResults(DiskCache(tmp_path / "cache"), opened(tmp_path)[1])


def answers_of(workspace):
    return [
        *(workspace.definers("deal"), workspace.mentioners("deal"), workspace.heirs("Base")),
        *(workspace.has_property("size"), workspace.nicknamed("np"), workspace.names_like("deals")),
        *(workspace.occurs("deal", "code"), workspace.occurs("size", "stored")),
        workspace.top_level_words(f"{workspace.root}/a.py"),
    ]


def ask_everything(workspace):
    answers_of(workspace)
    return workspace.take_reads()


@pytest.fixture
def root(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def test_what_is_said_to_hold_is_what_a_search_would_find(tmp_path, root):
    rng = random.Random(0)
    spared = 0
    for _ in range(150):
        file = root / rng.choice(("a.py", "a.pyi", "b.py", "c.py"))
        file.write_text("\n".join(rng.sample(LINES, 2)) + "\n")
        if rng.random() < 0.1:
            file.unlink()
        workspace, known = opened(tmp_path)
        holding = {question: digest for question, (digest, _) in known.holding.items()}
        told, _ = opened(tmp_path)
        told.tell(known.holding)
        truth = ask_everything(workspace)
        assert answers_of(told) == answers_of(workspace)
        assert holding.items() <= truth.items()
        spared += len(holding)
        if rng.random() < 0.7:
            known.add(workspace.take_answers())
            known.save()
    assert spared > 300


def test_nothing_is_kept_if_a_file_was_edited_during_the_run(tmp_path, root):
    started = time.time()
    (root / "a.py").write_text("def deal(): ...")
    workspace, known = opened(tmp_path, started)
    ask_everything(workspace)
    known.add(workspace.take_answers())
    known.save()
    assert opened(tmp_path)[1].holding == {}


@pytest.mark.parametrize(("added", "holds"), [("shuffle", True), ("deal_all_cards", False)])
def test_a_new_definition_bears_only_on_the_names_that_are_like_it(tmp_path, root, added, holds):
    (root / "a.py").write_text("def deal_card(): ...")
    workspace, known = opened(tmp_path)
    assert workspace.names_like("deal_cards") == ["deal_card"]
    known.add(workspace.take_answers())
    known.save()
    (root / "a.py").write_text(f"def deal_card(): ...\ndef {added}(): ...")
    assert bool(opened(tmp_path)[1].holding) == holds


def test_what_many_results_read_is_stored_once_and_still_heeded(tmp_path, root):
    paths = [root / f"m{number}.py" for number in range(150)]
    for path in paths:
        path.write_text("x = 1")
    workspace, _ = opened(tmp_path)

    def read_all():
        workspace.note("gave up")
        return [workspace.read(str(path)) for path in paths]

    def one_result():
        workspace.remember("outer", lambda: workspace.remember("all", read_all))
        bundles = {}
        return workspace.take_reads(bundles), bundles

    (reads, bundles), again = one_result(), one_result()
    assert (len(reads), notes_in(reads), again) == (2, ["gave up"], (reads, {}))
    assert not stored(tmp_path).confirms(reads), "the bundle is not on the disk yet"
    stored(tmp_path).put("0" * 40, TaskResult(bundles=bundles))
    assert stored(tmp_path).confirms(reads)
    paths[70].write_text("x = 2")
    assert not stored(tmp_path).confirms(reads)


def test_a_worker_that_was_told_the_answers_reads_no_file(tmp_path, root):
    (root / "a.py").write_text("class Deck(Base): ...")
    workspace, _ = opened(tmp_path)
    heirs = workspace.heirs("Base")
    told = Workspace(str(root), pytest.fail, [])
    told.tell(workspace.take_answers())
    assert told.heirs("Base") == heirs == [(str(root / "a.py"), "Deck")]
    assert told.take_reads() == workspace.take_reads()


def test_an_edit_makes_only_one_part_of_a_table_again(root):
    for number in range(300):
        (root / f"m{number}.py").write_text(f"def f{number}(): ...")
    parts = {}

    def definers(name):
        def store(digest, make):
            return parts.get(digest) or parts.setdefault(digest, make())

        files = sorted(map(str, root.iterdir()))
        return Workspace(str(root), lambda: files, [], store=store).definers(name)

    assert (definers("f7"), len(parts)) == ([str(root / "m7.py")], 4)
    (root / "m8.py").write_text("def f7(): ...")
    assert (definers("f7"), len(parts)) == ([str(root / "m7.py"), str(root / "m8.py")], 5)
