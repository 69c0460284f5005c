"""The default `asserter.llm`, as programs written for llm-app-test use it."""

from pathlib import Path
from types import SimpleNamespace as Message

import pytest

from suite_static.behavioral import BehavioralAssertion, InvalidPromptError

MESSAGES = [
    Message(type="system", content="Be brief."),
    Message(type="human", content=[{"type": "text", "text": "Hello"}]),
]


@pytest.mark.parametrize(
    ("provider", "variable"), [("openai", "OPENAI_API_BASE"), ("anthropic", "ANTHROPIC_API_URL")]
)
def test_langchains_gateway_variables_are_obeyed(server, provider, variable):
    Path(".env").write_text(f"{variable}={server.url}\n")
    asserter = BehavioralAssertion(api_key="test-key", provider=provider)
    assert asserter.llm.target.on_loopback
    asserter.assert_behavioral_match("Hello", "A greeting")
    assert len(server.requests) == 1


@pytest.fixture
def asserter(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    return lambda **settings: BehavioralAssertion(api_key="test-key", **settings)


@pytest.mark.parametrize(
    "messages",
    [
        MESSAGES,
        Message(to_messages=lambda: MESSAGES),
        [("system", "Be brief."), "Hello"],
        [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello"}],
    ],
)
def test_invoke_takes_each_form_of_message(asserter, server, messages):
    assert asserter().llm.invoke(messages).content == "PASS"
    assert (server.requests[0].system, server.requests[0].user) == ("Be brief.", "Hello")


def test_invoke_refuses_what_is_no_message(asserter):
    with pytest.raises(InvalidPromptError, match="int is not a message"):
        asserter().llm.invoke([3])


def test_the_rate_limiter_is_the_models_and_paces_invoke(asserter, monkeypatch):
    assert asserter().llm.rate_limiter is None
    llm = asserter(use_rate_limiter=True, rate_limiter_requests_per_second=7).llm
    limiter, taken = llm.rate_limiter, []
    assert (limiter.requests_per_second, limiter.max_bucket_size) == (7, 1)
    monkeypatch.setattr(limiter, "take", lambda now: taken.append(now) or 0)
    llm.invoke("Hello")
    assert len(taken) == 1


@pytest.mark.parametrize(("model", "temperature"), [("gpt-4o", 0), ("gpt-6-luna", None)])
def test_a_temperature_goes_only_to_a_model_that_takes_one(asserter, server, model, temperature):
    asserter(model=model, max_tokens=99).assert_behavioral_match("Hello", "A greeting")
    body = server.requests[0].body
    assert (body.get("temperature"), body["max_completion_tokens"]) == (temperature, 99)
