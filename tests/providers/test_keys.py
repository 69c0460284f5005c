import logging
import traceback

import pytest

from suite_static.providers.errors import FatalError, KeyProblem, ProviderError
from suite_static.providers.keys import find_credentials
from suite_static.providers.models import parse_model
from support.model_server import Completion, HttpError, ModelServer

KEY = "sk-canary-0123456789"


@pytest.mark.parametrize("provider", ["ollama", "openrouter", "anthropic"])
def test_nothing_of_the_openai_account_goes_to_another_provider(server, ask, monkeypatch, provider):
    for variable in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{variable}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Team: {KEY}\nauthorization: Bearer {KEY}")
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "its-own")
    ask(f"{provider}/m")
    sent = str(server.requests[0].headers)
    assert "its-own" in sent
    assert KEY not in sent


@pytest.mark.parametrize("status", [200, 400, 401, 403, 500])
def test_an_echoed_key_reaches_no_reply_error_or_log(server, ask, name, caplog, status):
    echo = f"{'x' * 290} {KEY} and sk-canary****6789" if status != 200 else KEY
    server.answer = Completion(echo) if status == 200 else HttpError(status, echo)
    with caplog.at_level(logging.DEBUG):
        try:
            seen = repr(ask(name, api_key=KEY, max_retries=0))
        except ProviderError as error:
            seen = "".join(traceback.format_exception(error))
    assert KEY in str(server.requests[0].headers)
    assert "sk-can" not in seen + caplog.text


@pytest.mark.parametrize("provider", ["openai", "anthropic", "openrouter"])
def test_only_a_hosted_service_needs_a_key(provider, ask):
    with pytest.raises(KeyProblem, match=f"set {provider.upper()}_API_KEY"):
        find_credentials(parse_model(f"{provider}/m"))
    assert ask(f"{provider}/m").text == "PASS"


def test_a_key_that_is_no_header_is_refused_unseen(server, ask):
    with pytest.raises(KeyProblem) as caught:
        ask("openai/m", api_key=f"{KEY}\nmore")
    assert KEY not in str(caught.value)
    assert server.requests == []


def test_neither_a_redirect_nor_a_proxy_gets_a_local_prompt(server, ask, name, monkeypatch):
    with ModelServer() as other:
        monkeypatch.setenv("HTTP_PROXY", other.url.removesuffix("/v1"))
        server.answer = HttpError(307, headers={"location": f"{other.url}/chat/completions"})
        with pytest.raises(FatalError, match="redirects"):
            ask(name)
    assert (len(server.requests), other.requests) == (1, [])
