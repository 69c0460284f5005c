"""Fixtures for tests that talk to the loopback model server. Import them in a conftest."""

import os

import pytest

from suite_static.providers import retries
from support.model_server import ModelServer

_SETTINGS = (
    *("OPENAI_", "ANTHROPIC_", "OPENROUTER_", "OLLAMA_", "SUITE_STATIC_MODEL"),
    *("SUITE_STATIC_BASE_URL", "SUITE_STATIC_TIMEOUT", "LLM_", "RATE_LIMITER_"),
    *("USE_RATE_LIMITER", "LANGCHAIN_", "ASSERTER_"),
)


@pytest.fixture(autouse=True)
def clean_model_settings(monkeypatch, tmp_path):
    """Hide the developer's own keys and `.env`, and make back-off brief."""
    for name in [name for name in os.environ if name.startswith(_SETTINGS)]:
        monkeypatch.delenv(name)
    (tmp_path / ".env").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(retries, "FIRST_BACKOFF_SECONDS", 0.001)


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running
