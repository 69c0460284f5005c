"""Verdicts that the first release stored or exported. Its files are never written again."""

import shutil
from pathlib import Path

import pytest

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
