"""Real replies from the server that `run` starts. The model is too small to be right, so these
tests check what is sent and read, never the quality of a verdict."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from suite_static.behavioral import BehavioralAssertion, measure_reliability
from suite_static.providers.client import Client
from suite_static.providers.errors import PromptTooLong, PromptTruncated, UnknownModel
from suite_static.providers.interface import Request
from suite_static.providers.models import ModelSettings, parse_model
from suite_static.providers.running import run_sync
from suite_static.providers.tokens import most_input_tokens
from suite_static.providers.verdicts import parse_json_object, plain_verdict

pytestmark = pytest.mark.live
every_provider = pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic"])

# Read on import, before the fixtures that keep ordinary tests away from real servers.
HOST = os.environ.get("OLLAMA_HOST")


@pytest.fixture
def url():
    assert HOST, "start these tests with `make test-live`"
    return f"http://{HOST}/v1"


def ask(name, url, request, cap=4096, effort=None):
    model = replace(parse_model(name, url), settings=ModelSettings(cap, 0, effort))

    async def go():
        async with Client(model) as client:
            return await client.ask(request)

    return run_sync(go())


@every_provider
def test_a_reply_has_text_and_usage_and_obeys_the_output_cap(provider, url):
    request = Request("You are a storyteller.", "Tell a long story about a dog.")
    reply = ask(f"{provider}/tiny", url, request, cap=8)
    assert reply.text.strip()
    assert 0 < reply.usage.input_tokens <= most_input_tokens(request)
    assert 0 < reply.usage.output_tokens <= 8
    assert ("cut off" in (reply.defect or "")) == (reply.usage.output_tokens == 8)


def test_a_schema_is_enforced(url):
    schema = {
        "type": "object",
        "properties": {"passed": {"type": "boolean"}},
        "required": ["passed"],
        "additionalProperties": False,
    }
    reply = ask("ollama/tiny", url, Request("Answer in JSON.", "Is 1 + 1 = 2?", schema), 50)
    assert plain_verdict(parse_json_object(reply.text)).passed in (True, False)


@every_provider
def test_an_unknown_model_is_fatal(provider, url):
    with pytest.raises(UnknownModel, match="has no model 'absent'"):
        ask(f"{provider}/absent", url, Request("", "Hello"))


LONG = Request("Be brief.", "one two three " * 200)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_silently_truncated_prompt_is_noticed(provider, url):
    with pytest.raises(PromptTruncated, match="300 tokens"):
        ask(f"{provider}/narrow", url, LONG, cap=4)


def test_ollama_is_asked_for_a_window_that_holds_the_prompt(url):
    assert ask("ollama/narrow", url, LONG, cap=4).usage.input_tokens > 600


def test_a_prompt_longer_than_the_model_can_take_is_refused(url):
    with pytest.raises(PromptTooLong, match="HTTP 400"):
        ask("ollama/tiny", url, Request("", "one two three " * 3000), cap=4)


def test_an_effort_is_left_out_for_a_model_that_cannot_reason(url):
    assert ask("ollama/tiny", url, Request("", "Hello"), cap=4, effort="low").text


def test_text_assertions_get_replies(url, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", HOST)
    asserter = BehavioralAssertion(model="ollama/tiny", max_tokens=24, timeout=300)
    (result,) = measure_reliability("Hello, Alice!", "Greets Alice", asserter, runs=2).models
    assert result.errors == 0
    assert result.passed + result.failed + result.format_violations == 2


def test_a_scan_reaches_the_model(url, tmp_path):
    (tmp_path / "sums.py").write_text('def add(a, b):\n    """Add a to b."""\n    return a + b\n')
    options = ["--model", "ollama/terse", "--base-url", url, "--verdict", "pass-fail"]
    options += ["--format", "json", "--no-cache"]
    command = [sys.executable, "-m", "suite_static", "scan", "sums.py", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    report = json.loads(done.stdout)
    assert report["functions"][0]["status"] != "unjudged"
    assert report["summary"]["spending"]["output_tokens"] > 0
