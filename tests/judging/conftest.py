import json
from textwrap import dedent

import pytest

from suite_static.judging.prompt.context import PromptRequest, PromptSubject, prompts_for
from suite_static.judging.rounds import ask_model
from suite_static.judging.verdicts.store import NoStore
from suite_static.options import Options
from suite_static.providers.running import run_sync
from support.model_server import ModelServer
from support.projects import make_project

GAME = '''\
from deck import shuffle_cards

HANDS = 2


def deal_cards(cards):
    """Shuffle the cards and deal them.

    Returns the *three* hands, which
    are not sorted.
    """
    # a private remark
    shuffle_cards(cards)  # and another
    return split_cards(cards, HANDS)


def split_cards(cards, count):
    return [cards[start::count] for start in range(count)]
'''
DECK = """\
import random


def shuffle_cards(cards):
    random.shuffle(cards)
"""


@pytest.fixture
def write(tmp_path):
    def write(**sources):
        root = tmp_path / "project"
        root.mkdir(exist_ok=True)
        (root / "pyproject.toml").touch()
        for name, source in sources.items():
            (root / f"{name}.py").write_text(dedent(source), encoding="utf-8")
        return root

    return write


@pytest.fixture
def prompts_of(write):
    """Build the prompts of the first module given, in this process."""

    def prompts_of(
        *, depth=2, tokens=4000, verdict="json", needs=(), cases_as_tests=False, **sources
    ):
        root = write()
        project = make_project(root, {f"{name}.py": text for name, text in sources.items()})
        project.use_jedi = False
        module = project.open(str(root / f"{next(iter(sources))}.py"))
        subjects = tuple(
            PromptSubject(each.line, each.qualname, needs=tuple(needs))
            for each in module.documented
        )
        request = PromptRequest(subjects, verdict, depth, tokens, cases_as_tests)
        return prompts_for(project, module, request)

    return prompts_of


@pytest.fixture
def cards():
    return {"game": GAME, "deck": DECK}


@pytest.fixture
def prompt(prompts_of, cards):
    return prompts_of(**cards)[0]


@pytest.fixture
def reply():
    """Write a reply with one disagreement, by default a true one about `deal_cards`."""

    def reply(passed=False, **changes):
        claim = {
            "docstring_quote": "Returns the three hands",
            "code_quote": "HANDS = 2",
            "explanation": "Two hands are dealt.",
            "category": "returns",
        }
        listed = [claim | changes]
        return json.dumps({"reasoning": "r", "disagreements": listed, "passed": passed})

    return reply


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")
    monkeypatch.setattr("suite_static.providers.retries.FIRST_BACKOFF_SECONDS", 0.001)
    with ModelServer({"reasoning": "fine", "passed": True}) as server:
        yield server


@pytest.fixture
def ask(server):
    def ask(prompts, store=None, model="openai/gpt-6-luna", **options):
        chosen = Options(model=model, base_url=server.url, **options)
        return run_sync(ask_model(prompts, chosen, store or NoStore()))

    return ask
