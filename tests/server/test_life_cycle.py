"""What the protocol demands at the start, at the end, and for a client with few capabilities."""

import subprocess
import sys

from support.editor import Editor
from support.trees import FAULTY


def test_requests_out_of_turn_get_the_protocols_errors(root):
    editor, game = Editor.in_process(), root / "game.py"
    assert editor.open(game, FAULTY).actions(game, 0)["code"] == -32002
    editor.start(root)
    assert editor.actions(game, 0) == editor.published == editor.messages == []
    assert editor.start(root)["code"] == -32600
    editor.ask("shutdown")
    assert editor.actions(game, 0)["code"] == -32600
    editor.tell("exit")
    editor.thread.join(60)
    editor.hang_up()
    assert not editor.thread.is_alive()


def test_the_server_ends_with_the_editors_process(root):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], **pipes) as parent,
        subprocess.Popen([sys.executable, "-m", "suite_static", "server"], **pipes) as server,
    ):
        editor, game = Editor(server.stdout, server.stdin), root / "game.py"
        editor.start(root, process_id=parent.pid)
        assert editor.open(game, FAULTY).rules(game) == ["wrong-default"]
        parent.stdin.close()
        assert server.wait(60) == 1


def test_a_client_that_takes_only_commands_gets_its_quick_fix_by_one(launch, root):
    editor, game = launch({"textDocument": {}}), root / "game.py"
    [found] = editor.open(game, FAULTY).diagnostics(game)
    fix, _ = editor.actions(game, found["range"]["start"]["line"])
    assert fix.keys() == {"title", "command", "arguments"}
    assert editor.ask("workspace/executeCommand", **fix) is None
    [request] = editor.requests
    assert editor.apply(request["params"]).rules(game) == []
    assert "has changed" in editor.ask("workspace/executeCommand", **fix)["message"]
