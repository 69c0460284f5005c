import pytest

from support.editor import Editor
from support.trees import write_tree

GAME = '''\
from limits import LIMIT


def deal(count=LIMIT):
    """Deal cards.

    Args:
        count: How many. Defaults to 3.
    """
    return count
'''


@pytest.fixture
def root(tmp_path):
    files = {"pyproject.toml": "", "game.py": GAME, "limits.py": "LIMIT = 3\n"}
    return write_tree(tmp_path / "a project", files)


@pytest.fixture
def launch(root):
    """Start a server in this process. The test fails if it shows a message that nobody read."""
    editors = []

    def launch(capabilities=None, settings=None, **chosen):
        editors.append(Editor.in_process(**chosen))
        editors[-1].answer = editors[-1].start(root, capabilities, settings)
        return editors[-1]

    yield launch
    for editor in editors:
        editor.stop()
        editor.thread.join(60)
        editor.hang_up()
        assert (editor.messages, editor.thread.is_alive()) == ([], False)


@pytest.fixture
def editor(launch):
    return launch()
