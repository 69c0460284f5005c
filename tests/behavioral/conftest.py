import pytest

from suite_static.cli import main
from support.model_fixtures import clean_model_settings, server

__all__ = ["clean_model_settings", "server"]


@pytest.fixture(autouse=True)
def loopback_providers(clean_model_settings, server, monkeypatch):
    for provider in ("OPENAI", "ANTHROPIC", "OPENROUTER"):
        monkeypatch.setenv(f"{provider}_BASE_URL", server.url)
        monkeypatch.setenv(f"{provider}_API_KEY", f"key-of-{provider}")
    monkeypatch.setenv("OLLAMA_HOST", server.url)


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            code = main(list(arguments))
        except SystemExit as stop:
            code = stop.code
        return code, "".join(capsys.readouterr())

    return run
