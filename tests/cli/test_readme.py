import re
import shlex
import shutil

import pytest

from support.model_fixtures import server
from support.pages import BLOCK, check_console
from support.tools import ROOT

__all__ = ["server"]

BLOCKS = BLOCK.findall((ROOT / "README.md").read_text(encoding="utf-8"))


def blocks(language):
    found = [text for kind, _, text in BLOCKS if kind == language]
    assert found
    return found


@pytest.fixture
def sample(project):
    return shutil.copytree(ROOT / "fixtures" / "cards", project.root / "fixtures" / "cards")


def test_the_output_shown_is_real_and_nothing_is_imported(project, sample):
    for text in blocks("console"):
        check_console(text, lambda command: project.run(*shlex.split(command)[1:]).out)
    for text in blocks("python"):
        exec(text, {})
    assert not [*sample.rglob("imported.txt"), *sample.rglob("__pycache__")]


def test_the_listed_commands_run(project, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    server.answer = {"reasoning": "It works.", "passed": True}
    project.commit({"src/m.py": 'def f():\n    """Work."""\n'})
    commands = re.findall(r"(?m)^suite-static (.*)", "".join(blocks("sh")))
    assert {project.run(*shlex.split(each, comments=True)).code for each in commands} == {0}
    assert len(server.requests) == 1


def test_the_samples_prompt_shows_its_dependencies(project, sample):
    prompt = project.run("prompt", "fixtures/cards/cards/dealing.py::deal_cards").out
    assert re.findall(r"Dependency ([\d.]+): `(.*?)`", prompt) == [
        ("1", "cards.shuffling.shuffle_cards"),
        ("1.1", "random.Random.shuffle"),
        ("2", "cards.dealing.split_cards"),
    ]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)", text):
        assert (page.parent / target).exists(), target
