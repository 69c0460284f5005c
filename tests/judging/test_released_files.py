"""Verdicts that earlier releases stored or exported. Their files are never written again."""

import shutil
from pathlib import Path

import pytest

from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.verdicts.migration import former_ids
from suite_static.judging.verdicts.questions import Question
from support.command import project

__all__ = ["project"]

RELEASED = Path(__file__).parents[2] / "fixtures" / "released" / "verdicts"
STATUSES = {"total": "fail", "draw": "pass", "label": "pass", "Basket.add": "pass"}


@pytest.fixture(autouse=True)
def shop(project):
    shutil.copytree(RELEASED, project.root, dirs_exist_ok=True)


def statuses(done):
    return {name: function["status"] for name, function in done.functions.items()}


def test_its_store_answers_until_the_code_shown_changes(project, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    shutil.copytree(RELEASED / "store", tmp_path / "cache" / "verdicts")
    words = ("--model", "openai/gpt-6-luna", "--export-requests", "left.jsonl")
    done = project.scan(*words, path="shop.py")
    assert (statuses(done), done.summary["spending"]["reused"]) == (STATUSES, 5)
    project.write({"rates.py": (RELEASED / "rates.py").read_text().replace("1.2", "1")})
    assert statuses(project.scan(*words, path="shop.py")) == STATUSES | {"total": "unjudged"}


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_the_answers_to_its_batch_are_imported(project, provider):
    done = project.scan("--import-answers", f"{provider}-answers.jsonl", path="shop.py")
    assert (statuses(done), done.err) == (STATUSES, "")


@pytest.mark.parametrize("model", ["openai/gpt-6-luna", "anthropic/claude-sonnet-5"])
def test_its_requests_are_submitted(project, server, model):
    requests = f"{model.partition('/')[0]}-requests.jsonl"
    done = project.run("batch", "submit", requests, "--model", model, "--base-url", server.url)
    assert (done.code, len(server.requests)) == (0, 4)


SECOND = STATUSES | {"": "pass"}


def second_statuses(done):
    return statuses(done) | {"": done.json["documents"][0]["status"]}


def test_the_second_releases_store_is_migrated(project, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    shutil.copy(RELEASED / "second" / "guide.md", ".")
    store = shutil.copytree(RELEASED / "second" / "store", tmp_path / "cache" / "verdicts")
    words = ("scan", "shop.py", "guide.md", "--format", "json", "--model", "openai/gpt-6-luna")
    for _ in range(2):
        done = project.run(*words, "--export-requests", "left.jsonl")
        assert (second_statuses(done), done.summary["spending"]["reused"]) == (SECOND, 6)
        for folder in store.glob("[0-9a-f]?"):
            shutil.rmtree(folder)


def test_the_answers_to_the_second_releases_batch_are_imported(project):
    shutil.copy(RELEASED / "second" / "guide.md", ".")
    words = ("scan", "shop.py", "guide.md", "--format", "json")
    done = project.run(*words, "--import-answers", "second/answers.jsonl")
    assert second_statuses(done) == SECOND and "stale" not in done.err


def test_no_old_request_is_built_for_a_store_without_old_verdicts(project, server, monkeypatch):
    def fail(*arguments):
        raise AssertionError

    monkeypatch.setattr("suite_static.judging.verdicts.store.former_ids", fail)
    monkeypatch.setattr("suite_static.judging.prompting.first_release_digests", print)
    server.answer = {"passed": True}
    done = project.scan("--model", "openai/x", "--base-url", server.url, path="shop.py")
    assert set(statuses(done).values()) == {"pass"}


def test_an_effect_that_the_second_release_did_not_know_loses_no_verdict():
    def ids(*notes):
        user = "\n\n".join(f"Not shown, by static analysis: `f` {note}." for note in notes)
        return former_ids(Question(Prompt("", user, "json")))

    then = ids("returns None", "returns int; can act on files")[0]
    assert then in ids("returns None; can act on the network", "returns int; can act on files")
    assert then not in ids("returns str; can act on the network", "returns int; can act on files")
