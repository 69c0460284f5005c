import os
import signal
import subprocess

import pytest

from suite_static import scan
from suite_static.engine import process
from support.editor import Editor
from support.trees import COMMAND, FAULTY, snapshot, write_tree


def test_unsaved_text_is_marked_on_the_very_words_and_linked_to_the_code(editor, root):
    game, before = root / "game.py", snapshot(root)
    assert editor.open(game).diagnostics(game) == []
    [found] = editor.edit(game, FAULTY).diagnostics(game)
    assert (found["code"], found["source"]) == ("wrong-default", "suite-static")
    assert editor.words(game, found["range"]) == "3"
    [code] = found["relatedInformation"]
    assert code["location"]["uri"] == game.as_uri()
    assert editor.words(game, code["location"]["range"]) == "def deal(count=5):"
    assert editor.close(game).diagnostics(game) == []
    assert snapshot(root) == before


@pytest.mark.parametrize(
    ("name", "codec"), [("utf-16", "utf-16-le"), ("utf-8", "utf-8"), ("utf-32", "utf-32-le")]
)
def test_positions_are_right_after_any_text(launch, root, name, codec):
    editor, path = launch({"general": {"positionEncodings": [name]}}), root / "new.py"
    text = "# coding: latin-1\n\f# \u2028\n" + FAULTY.replace("How many", "Combien 🂡 é漢")
    [found] = editor.open(path, text.replace("\n", "\r\n")).diagnostics(path)
    assert editor.words(path, found["range"], codec) == "3"


def test_an_open_file_follows_unsaved_edits_to_what_it_uses(editor, root):
    game, limits = root / "game.py", root / "limits.py"
    assert editor.open(game).open(limits).rules(game) == []
    assert editor.edit(limits, "LIMIT = 4").rules(game) == ["wrong-default"]
    assert editor.close(limits).rules(game) == []


def test_a_finding_in_a_callee_links_to_its_file(editor, root):
    write_tree(root, {"piles.py": "def find():\n    return 'text'\n"})
    docstring = '"""Take.\n\n    Returns:\n        int: A card.\n    """'
    text = f"from piles import find\ndef take():\n    {docstring}\n    return find()\n"
    [found] = editor.open(root / "game.py", text).diagnostics(root / "game.py")
    [code] = found["relatedInformation"]
    assert code["location"]["uri"] == (root / "piles.py").as_uri()
    assert code["location"]["range"]["start"]["line"] == 1


def test_changes_on_the_disk_are_seen_when_the_editor_reports_one_or_saves(launch, root):
    editor = launch({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
    game = root / "game.py"
    assert editor.open(game).rules(game) == []
    assert [request["method"] for request in editor.requests] == ["client/registerCapability"]
    write_tree(root, {"limits.py": "LIMIT = 4\n"})
    editor.tell("workspace/didChangeWatchedFiles", changes=[])
    assert editor.rules(game) == ["wrong-default"]
    (root / "limits.py").unlink()
    write_tree(root, {"limits/__init__.py": "LIMIT = 3\n"})
    assert editor.save(game).rules(game) == []


def test_while_text_does_not_parse_the_last_good_answer_stands(editor, root):
    game, limits = root / "game.py", root / "limits.py"
    editor.open(limits, "LIMIT = 4").diagnostics(limits)
    assert editor.open(game).rules(game) == ["wrong-default"]
    text = editor.texts[game]
    assert editor.edit(limits, "LIMIT = (").actions(limits, 0) == []
    assert editor.edit(game, text + "def (").actions(game, 7) == []
    assert editor.published == []
    assert editor.edit(game, text + "\n").rules(game) == ["wrong-default"]


def test_the_projects_settings_and_baseline_apply(editor, root):
    game = write_tree(root, {"game.py": FAULTY}) / "game.py"

    def rules_with(setting):
        write_tree(root, {"pyproject.toml": f"[tool.suite-static]\n{setting}\n"})
        return editor.save(game).rules(game)

    scan(root, write_baseline=root / "known.json")
    assert editor.open(game).rules(game) == ["wrong-default"]
    for setting in ('ignore = ["wrong-default"]', 'baseline = "known.json"', 'exclude = ["g*.py"]'):
        assert rules_with(setting) == []
        assert rules_with("") == ["wrong-default"]


def test_bad_settings_are_reported_once_and_can_be_mended(editor, root):
    game = root / "game.py"
    write_tree(root, {"pyproject.toml": '[tool.suite-static]\nignore = ["no-such"]\n'})
    assert "no-such" in editor.open(game, FAULTY).message()
    editor.edit(game, FAULTY + "\n").actions(game, 0)
    write_tree(root, {"pyproject.toml": ""})
    assert editor.save(game).rules(game) == ["wrong-default"]


def test_the_editors_own_settings_apply_and_a_wrong_one_is_refused(launch, root):
    game = root / "game.py"
    assert launch(settings={"ignore": ["wrong-default"]}).open(game, FAULTY).rules(game) == []
    assert "no option fix" in launch(settings={"fix": True}).answer["message"]


def test_installed_code_and_text_in_no_file_are_left_alone(editor, root):
    document = {"uri": "untitled:1", "version": 1, "languageId": "python", "text": FAULTY}
    editor.tell("textDocument/didOpen", textDocument=document)
    library = root / ".venv/lib/site-packages/library.py"
    assert editor.open(library, FAULTY).rules(library) == []
    assert editor.published == []


def test_it_outlives_a_killed_worker(launch, root, monkeypatch):
    workers, start = [], process._launch
    monkeypatch.setattr(process, "_launch", lambda end: workers.append(start(end)) or workers[-1])
    process.spare.dismiss()
    editor, game, limits = launch(), root / "game.py", root / "limits.py"
    editor.open(limits, "LIMIT = 4").diagnostics(limits)
    assert editor.open(game).rules(game) == ["wrong-default"]
    os.kill(workers[-1].pid, signal.SIGKILL)
    assert editor.edit(game, editor.texts[game] + "\n").rules(game) == ["wrong-default"]
    assert len(workers) == 2


def test_text_that_cannot_be_analysed_is_no_pass(editor, root):
    game = root / "game.py"
    [found] = editor.open(game, "#" * 11_000_000).diagnostics(game)
    assert found["message"].startswith("not checked: ")
    assert editor.edit(game, FAULTY).rules(game) == ["wrong-default"]


def test_the_command_runs_nothing_and_stores_no_unsaved_text(root, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    write_tree(root, dict.fromkeys(["pygls.py", "attrs.py", "sitecustomize.py", "json.py"], trap))
    cache, game = tmp_path / "cache", root / "game.py"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    server = subprocess.Popen([COMMAND, "server", "--cache-dir", cache], cwd=root, **pipes)
    editor = Editor(server.stdout, server.stdin)
    editor.start(root)
    text = f"import pygls\n{trap}{FAULTY}".replace("Deal cards", "A private draft")
    assert editor.open(game, text).rules(game) == ["wrong-default"]
    editor.stop()
    assert (server.wait(60), server.stderr.read()) == (0, b"")
    assert not (tmp_path / "ran").exists()
    assert not any(b"private draft" in file.read_bytes() for file in cache.rglob("*/*/*"))


def test_the_command_ends_when_its_editor_goes(root):
    assert subprocess.run([COMMAND, "server", "--stdio"], input=b"", timeout=120).returncode == 1


def test_an_edit_to_a_part_lands_right_below_a_form_feed(editor, root):
    game = root / "game.py"
    assert editor.open(game, "\f\n# \u2028\n" + FAULTY).rules(game) == ["wrong-default"]
    span = {"start": {"line": 2, "character": 15}, "end": {"line": 2, "character": 16}}
    document, changes = {"uri": game.as_uri(), "version": 99}, [{"range": span, "text": "3"}]
    editor.tell("textDocument/didChange", textDocument=document, contentChanges=changes)
    assert editor.rules(game) == []


def test_a_page_follows_the_code_that_it_shows(editor, root):
    page, game = root / "README.md", root / "game.py"
    assert editor.open(page, "Use:\n\n```python\nfrom game import deal\n```\n").rules(page) == []
    editor.open(game, "def deals():\n    pass\n")
    [found] = editor.diagnostics(page)
    assert (found["code"], editor.words(page, found["range"])) == ("broken-example", "deal")


def test_an_inherited_docstring_is_marked_on_the_override(editor, root):
    base = 'class Deck:\n    def top(self):\n        """:rtype: int"""\n        return 1\n'
    game = write_tree(root, {"decks.py": base}) / "game.py"
    text = "from decks import Deck\nclass Odd(Deck):\n    def top(self):\n        return 'ace'\n"
    [found] = editor.open(game, text).diagnostics(game)
    assert editor.words(game, found["range"]) == "def top(self):"
    places = [related["location"]["uri"] for related in found["relatedInformation"]]
    assert places == [game.as_uri(), (root / "decks.py").as_uri()]


def test_a_notebook_is_checked_whole_and_shown_by_cell(editor, root):
    uri, cells = (root / "demo.ipynb").as_uri(), [root / f"cell{n}" for n in range(3)]
    sources = ["SIZE = 5\n", "Some *words*", FAULTY.replace("=5", "=SIZE")]
    editor.texts |= dict(zip(cells, sources, strict=True))
    documents = [
        {"uri": cell.as_uri(), "version": 1, "languageId": language, "text": editor.texts[cell]}
        for cell, language in zip(cells, ["python", "markdown", "python"], strict=True)
    ]
    listed = [{"kind": 2 - n % 2, "document": cell.as_uri()} for n, cell in enumerate(cells)]
    notebook = {"uri": uri, "notebookType": "jupyter-notebook", "version": 1, "cells": listed}
    editor.tell("notebookDocument/didOpen", notebookDocument=notebook, cellTextDocuments=documents)
    [found] = editor.diagnostics(cells[2])
    assert editor.words(cells[2], found["range"]) == "3"
    [suppress] = editor.actions(cells[2], 4)
    assert [*suppress["edit"]["changes"]] == [cells[2].as_uri()]
    edit = {"document": {"uri": cells[0].as_uri(), "version": 2}, "changes": [{"text": "SIZE = 3"}]}
    change, notebook = {"cells": {"textContent": [edit]}}, {"uri": uri, "version": 2}
    editor.tell("notebookDocument/didChange", notebookDocument=notebook, change=change)
    assert editor.rules(cells[2]) == []
