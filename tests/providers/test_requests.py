import subprocess
import sys

import pytest

from suite_static.providers.errors import InvalidModel, RequestError
from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import ModelSettings, parse_model
from suite_static.providers.verdicts import PLAIN_SCHEMA
from support.model_server import Completion, HttpError

FULL = Request("Judge it.", "The text.", PLAIN_SCHEMA)


def test_text_and_usage_come_back_with_cached_tokens_included(server, ask, name):
    server.answer = Completion("PASS", input_tokens=100, output_tokens=7, cached_tokens=60)
    reply = ask(name, FULL)
    assert (reply.text, reply.usage, reply.defect) == ("PASS", Usage(100, 7, 60), None)
    assert (server.requests[0].system, server.requests[0].user) == ("Judge it.", "The text.")


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("openai/gpt-6-luna", {"max_completion_tokens": 4096}),
        ("openai/gpt-oss-20b", {"max_tokens": 4096}),
        ("anthropic/claude-haiku-5-5", {"max_tokens": 4096}),
    ],
)
def test_each_model_gets_the_parameters_that_it_takes(server, ask, model, expected):
    ask(model, FULL)
    body = server.requests[0].body
    assert {k: v for k, v in body.items() if "tokens" in k or k == "temperature"} == expected


def test_schemas_and_cache_marks(server, ask):
    ask("openai/gpt-6-luna", FULL)
    ask(
        "anthropic/claude-haiku-5-5",
        Request("s", "u", PLAIN_SCHEMA),
        settings=ModelSettings(64_000),
    )
    openai, anthropic = (received.body for received in server.requests)
    assert openai["response_format"]["json_schema"]["schema"] == PLAIN_SCHEMA
    assert anthropic["output_config"]["format"]["schema"] == PLAIN_SCHEMA
    assert anthropic["system"][0]["cache_control"] == {"type": "ephemeral"}


@pytest.mark.parametrize(
    ("model", "words", "explicit", "marked"),
    [
        ("openai/gpt-6-luna", 500, True, False),
        ("openai/gpt-5.6-sol", 1100, True, True),
        ("openai/gpt-5.5", 1100, False, False),
        ("openai/llama", 1100, False, False),
    ],
)
def test_only_a_prefix_that_will_be_read_is_written_to_a_paid_cache(
    server, ask, model, words, explicit, marked
):
    ask(model, Request("word " * words, "The text."))
    [received] = server.requests
    assert (received.body.get("prompt_cache_options") == {"mode": "explicit"}) == explicit
    system, user = (str(message) for message in received.body["messages"])
    assert ("breakpoint" in system, "breakpoint" in user) == (marked, False)
    assert received.system == "word " * words


@pytest.mark.parametrize("parameter", ["prompt_cache_options", "prompt_cache_breakpoint"])
def test_a_gateway_may_refuse_the_cache_options(server, ask, parameter):
    server.answer = [HttpError(400, f"Unknown parameter: {parameter}"), "PASS"]
    assert ask("openai/gpt-6-luna", Request("word " * 1100, "u")).text == "PASS"
    assert "prompt_cache" not in str(server.requests[1].body)


def test_refused_parameters_are_dropped_without_using_up_retries(server, ask):
    refused = ("temperature", "response_format", "max_tokens")
    server.answer = [*(HttpError(400, f"Unsupported parameter: '{p}'") for p in refused), "PASS"]
    assert ask("openai/local", FULL, settings=ModelSettings(99, 0.0), max_retries=0).text == "PASS"
    assert server.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}
    assert '"passed"' in server.requests[-1].system


def test_the_output_cap_is_never_dropped(server, ask):
    server.answer = HttpError(400, "max_tokens and max_completion_tokens are unsupported")
    with pytest.raises(RequestError, match="HTTP 400"):
        ask("openai/local")
    assert len(server.requests) == 2


def test_lone_surrogates_are_sent_and_read_as_text(server, ask, name):
    server.answer = "FAIL: \ud800"
    assert ask(name, Request("s", "a\udcffb")).text == "FAIL: \\ud800"
    assert server.requests[0].user == "a\\udcffb"


@pytest.mark.parametrize(
    ("spec", "url", "variables", "endpoint"),
    [
        ("openrouter/meta/llama", None, {}, "https://openrouter.ai/api/v1"),
        ("openai/m", None, {"OPENAI_BASE_URL": "http://h/v1/"}, "http://h/v1"),
        ("ollama/m", None, {"OPENAI_BASE_URL": "http://h/v1"}, "http://127.0.0.1:11434/v1"),
        ("ollama/m", None, {"OLLAMA_HOST": "box"}, "http://box:11434/v1"),
        ("ollama/m", None, {"OLLAMA_HOST": ":99"}, "http://127.0.0.1:99/v1"),
        ("openai/m", None, {"OPENAI_API_BASE": "http://h/v1"}, "http://h/v1"),
        ("anthropic/m", None, {"ANTHROPIC_API_URL": "http://h"}, "http://h"),
        (
            "openai/m",
            None,
            {"OPENAI_API_BASE": "http://g", "OPENAI_BASE_URL": "http://h"},
            "http://h",
        ),
        ("anthropic/m", "http://h:1/v1", {}, "http://h:1"),
        ("openai/m", "https://me:secret@h/v1?key=secret", {}, "https://h/v1"),
    ],
)
def test_addresses(spec, url, variables, endpoint):
    model = parse_model(spec, url, variables)
    assert (str(model), model.endpoint) == (spec, endpoint)
    assert "secret" not in repr(model)


@pytest.mark.parametrize(
    ("spec", "url"),
    [
        ("gpt-4o", None),
        ("openai/", None),
        ("x/y", None),
        ("openai/m", "h:80"),
        ("ollama/m", "http://h:x"),
    ],
)
def test_malformed_models(spec, url):
    with pytest.raises(InvalidModel):
        parse_model(spec, url)


def test_no_sdk_is_imported_before_a_request():
    code = (
        "import sys, suite_static.behavioral\n"
        "from suite_static.providers import batch_files, batch_jobs, client, prices\n"
        "print({'openai', 'anthropic', 'httpx2', 'genai_prices'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
