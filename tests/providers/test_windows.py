"""A prompt that the model did not see whole never gets a verdict."""

import json

import pytest

from suite_static.providers.errors import PromptTooLong, PromptTruncated
from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import ModelSettings
from suite_static.providers.verdicts import PLAIN_SCHEMA, parse_pass_fail
from support.model_server import Completion, Raw, cut_off

OVERFLOW = Raw(b'{"error": "the input length exceeds the context length"}', 400)


def words(count):
    return Request("", "word " * count)


@pytest.fixture
def ollama(server):
    server.ollama_version = "0.30.11"
    return server


def windows_asked(server):
    return [received.body["options"]["num_ctx"] for received in server.requests]


def test_ollama_is_asked_for_room_for_the_prompt_and_the_reply_with_truncation_off(ollama, ask):
    ollama.answer = Completion("PASS", input_tokens=4100, output_tokens=2)
    reply = ask("ollama/m", Request("Judge it.", "word " * 4000, PLAIN_SCHEMA))
    assert (reply.text, reply.usage, reply.defect) == ("PASS", Usage(4100, 2), None)
    [received] = ollama.requests
    assert received.path == "/api/chat"
    assert received.body["options"] == {"num_ctx": 12288, "num_predict": 4096, "temperature": 0.2}
    assert (received.body["truncate"], received.body["shift"]) == (False, False)
    assert (received.body["format"], received.system) == (PLAIN_SCHEMA, "Judge it.")


def test_a_larger_window_that_is_loaded_is_kept(ollama, ask):
    ollama.windows = {"m:latest": 40_000}
    ask("ollama/m")
    assert windows_asked(ollama) == [40_000]


def test_the_window_grows_for_a_second_ask(ollama, ask):
    ollama.answer = [cut_off("PA"), "PASS"]
    assert ask("ollama/m", parse=parse_pass_fail).passed
    assert windows_asked(ollama) == [8192, 12288]


def test_the_window_grows_once_when_our_count_was_too_low(ollama, ask):
    ollama.answer = [OVERFLOW, OVERFLOW, OVERFLOW, "PASS"]
    with pytest.raises(PromptTooLong, match="exceeds the context length"):
        ask("ollama/m", words(3000))
    assert ask("ollama/m", words(3000)).text == "PASS"
    assert windows_asked(ollama) == [8192, 20480] * 2


@pytest.mark.parametrize(("effort", "think"), [("none", False), ("high", "high")])
def test_effort_is_how_much_ollama_thinks(ollama, ask, effort, think):
    ask("ollama/m", settings=ModelSettings(effort=effort, temperature=0))
    body = ollama.requests[0].body
    assert (body["think"], body["options"]["temperature"]) == (think, 0)


def test_another_server_under_ollamas_name_gets_chat_completions(server, ask):
    ask("ollama/m")
    [received] = server.requests
    assert (received.path, received.body["temperature"]) == ("/v1/chat/completions", 0.2)


def test_an_ollama_that_ignores_the_request_for_no_truncation_is_noticed(ollama, ask):
    ollama.windows, ollama.answer = {"m:latest": 4096}, Completion("PASS", input_tokens=2050)
    with pytest.raises(PromptTruncated, match="4096 tokens"):
        ask("ollama/m", words(5000))


@pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic"])
@pytest.mark.parametrize(
    ("windows", "sent", "read", "written", "truncated"),
    [
        ({"m:latest": 300}, 1000, 300, 1, True),
        ({"m:latest": 4096}, 5000, 2050, 1, True),
        ({"m:latest": 4096}, 3700, 2048, 1, True),
        ({"m:latest": 3000}, 3100, 1502, 1, True),
        ({"m:latest": 4096}, 2000, 2050, 1, False),
        ({"m:latest": 4096, "other": 300}, 1000, 512, 1, False),
        ({}, 1000, 512, 1, True),
        ({}, 5000, 2050, 1, True),
        ({}, 1000, 100, 1, True),
        ({}, 2200, 500, 1, True),
        ({}, 1000, 850, 1, False),
        ({}, 2800, 2048, 1, True),
        ({}, 1000, 1024, 1, False),
    ],
)
def test_silent_truncation(server, ask, provider, windows, sent, read, written, truncated):
    server.windows = windows
    server.answer = Completion("PASS", input_tokens=read, output_tokens=written)
    if truncated:
        with pytest.raises(PromptTruncated):
            ask(f"{provider}/m", words(sent))
    else:
        assert ask(f"{provider}/m", words(sent)).text == "PASS"


@pytest.mark.parametrize("provider", ["ollama", "openai", "anthropic"])
def test_a_reply_that_pushed_the_prompt_out_of_the_window_is_no_verdict(server, ask, provider):
    server.windows = {"m:latest": 4096}
    server.answer = Completion("PASS", input_tokens=3900, output_tokens=400)
    with pytest.raises(PromptTruncated, match="4096 tokens"):
        ask(f"{provider}/m", words(3900))


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize("read", [300, 512])
@pytest.mark.parametrize(
    "text",
    [" " * 30_000, "-" * 16_000, "─" * 4000, "中华人民共和国" * 250, "государственный " * 280],
    ids=["spaces", "dashes", "rules", "chinese", "russian"],
)
def test_text_that_packs_into_few_tokens_is_not_taken_as_cut(server, ask, provider, read, text):
    server.answer = Completion("PASS", input_tokens=read)
    schema = {"description": "word " * 2000}
    assert ask(f"{provider}/m", Request("Judge it.", text, schema)).text == "PASS"


@pytest.mark.parametrize(
    "usage",
    [
        {"prompt_tokens": 50, "prompt_tokens_details": {"cached_tokens": 950}},
        {"prompt_tokens": 600, "prompt_tokens_details": {"cached_tokens": 400}},
        {"prompt_tokens": 50, "cache_read_input_tokens": 950},
    ],
)
def test_cached_tokens_that_are_counted_apart_were_read_too(server, ask, usage):
    body = {"choices": [{"message": {"content": "PASS"}}], "usage": usage}
    server.answer = Raw(json.dumps(body).encode())
    assert ask("openai/m", words(1000)).text == "PASS"
