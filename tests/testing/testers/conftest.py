import pytest

from support.model_fixtures import clean_model_settings, server

__all__ = ["clean_model_settings", "server"]


@pytest.fixture
def model(server, monkeypatch, tmp_path):
    """The loopback server as both providers, passing everything, with a cache of its own."""
    server.answer = {"reasoning": "It holds.", "passed": True}
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    for provider in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{provider}_API_KEY", "test-key")
        monkeypatch.setenv(f"{provider}_BASE_URL", server.url)
    return server
