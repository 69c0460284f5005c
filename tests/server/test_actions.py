import pytest

from suite_static import scan
from suite_static.analyzer.doubts.general import LOOSE_PROSE
from support.model_server import ModelServer
from support.trees import FAULTY, write_tree

MODEL = "openai/gpt-6-luna"
MISSPELT = '''\
def deal(count):
    """Deal 🂡.

    :param cuont: How many 🂡.
    """
    return count
'''
DECORATED = "import functools\nclass Deck:\n" + "".join(
    f"\t{line}" for line in f"@staticmethod\n@functools.cache\n{FAULTY}".splitlines(True)
)
HANDS = 'def deal(cards):\n    """Return three hands."""\n    return [cards[::2], cards[1::2]]\n'
CLAIM = {
    "docstring_quote": "three hands",
    "code_quote": "return [cards[::2], cards[1::2]]",
    "explanation": "Two hands are dealt.",
    "category": "returns",
    "wrong_side": "docs",
    "repair": "two hands",
}


def actions_on_finding(editor, path, text):
    [found] = editor.open(path, text).diagnostics(path)
    return editor.actions(path, found["range"]["start"]["line"])


@pytest.mark.parametrize(
    ("text", "mended", "is_preferred"),
    [
        (MISSPELT, MISSPELT.replace("cuont", "count"), True),
        (FAULTY.replace("\n", "\r\n"), FAULTY.replace("\n", "\r\n").replace("to 3", "to 5"), False),
    ],
    ids=["safe", "unsafe"],
)
def test_a_quick_fix_mends_the_unsaved_text(editor, root, text, mended, is_preferred):
    game = root / "game.py"
    fix, _ = actions_on_finding(editor, game, text)
    assert fix["isPreferred"] == is_preferred == ("if the code is right" not in fix["title"])
    assert editor.apply(fix).rules(game) == []
    assert editor.texts[game] == mended


@pytest.mark.parametrize("text", [FAULTY, FAULTY.replace("\n", "\r\n"), DECORATED])
def test_the_suppression_is_one_that_a_scan_heeds(editor, root, text):
    game = root / "game.py"
    assert editor.apply(actions_on_finding(editor, game, text)[-1]).rules(game) == []
    assert editor.texts[game].count("\r") in (0, editor.texts[game].count("\n"))
    editor.save(game)
    report = scan(game, show_unused_suppressions=True)
    assert (report.summary.suppressed, report.summary.unused_suppressions) == (1, [])


def test_untrusted_text_cannot_be_suppressed(launch, root):
    actions = actions_on_finding(launch(untrusted=True), root / "game.py", FAULTY)
    assert [action["title"].split()[0] for action in actions] == ["Change"]


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    with ModelServer({"reasoning": "r", "disagreements": [CLAIM], "passed": False}) as server:
        yield server


def test_a_model_is_asked_only_by_the_command(launch, root, model):
    editor, game = launch(settings={"model": MODEL, "base-url": model.url}), root / "game.py"
    assert editor.open(game, HANDS).rules(game) == []
    [ask] = editor.save(game).actions(game, 0)
    assert model.requests == []
    editor.ask("workspace/executeCommand", **ask["command"])
    assert "1 failed" in editor.message()
    [found] = editor.diagnostics(game)
    assert (found["code"], editor.words(game, found["range"])) == ("model-returns", "three hands")
    assert editor.apply(editor.actions(game, 1)[0]).rules(game) == []
    assert editor.texts[game] == HANDS.replace("three", "two")
    assert len(model.requests) == 1


def test_a_scans_verdict_shows_until_the_function_changes(launch, root, model):
    game = write_tree(root, {"game.py": HANDS}) / "game.py"
    scan(root, model=MODEL, base_url=model.url)
    editor = launch(model=MODEL, base_url=model.url)
    [found] = editor.open(game, "\n\n" + HANDS).diagnostics(game)
    assert found["range"]["start"]["line"] == 3
    assert [editor.edit(game, HANDS).rules(game), editor.rules(game)] == [[], ["model-returns"]]
    assert editor.edit(game, HANDS.replace("2]", "3]")).actions(game, 1) == []
    assert (editor.rules(game), editor.published) == ([], [])
    assert len(model.requests) == 1


def test_the_project_cannot_name_a_model(launch, root, model, monkeypatch):
    monkeypatch.chdir(root)
    write_tree(root, {".env": f"SUITE_STATIC_MODEL={MODEL}\nSUITE_STATIC_BASE_URL={model.url}\n"})
    editor, game = launch(), root / "game.py"
    assert editor.open(game, HANDS).actions(game, 0) == []
    editor.ask("workspace/executeCommand", command="suite-static.judge", arguments=[game.as_uri()])
    assert "no model is named" in editor.message()
    assert model.requests == []


def test_a_suspicion_is_a_note_with_its_doubt_and_can_only_be_suppressed(editor, root):
    game = root / "game.py"
    [found] = editor.open(game, LOOSE_PROSE.example).diagnostics(game)
    assert (found["severity"], LOOSE_PROSE.words in found["message"]) == (3, True)
    [suppress] = editor.actions(game, found["range"]["start"]["line"])
    assert editor.apply(suppress).rules(game) == []


def test_with_fail_on_suspected_a_suspicion_is_a_warning(launch, root):
    editor, game = launch(settings={"fail-on": "suspected"}), root / "game.py"
    [found] = editor.open(game, LOOSE_PROSE.example).diagnostics(game)
    assert found["severity"] == 2


def test_a_finding_on_a_page_can_be_suppressed(editor, root):
    page, text = root / "README.md", "# Use\n\n```python\nimport game\ngame.deal(cuont=1)\n```\n"
    assert editor.apply(actions_on_finding(editor, page, text)[-1]).rules(page) == []
