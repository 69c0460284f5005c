from dataclasses import replace

import pytest

from suite_static.providers.client import Client
from suite_static.providers.interface import Request
from suite_static.providers.models import ModelSettings, parse_model
from suite_static.providers.running import run_sync
from suite_static.providers.verdicts import ask_until_readable
from support.model_fixtures import clean_model_settings, server

__all__ = ["clean_model_settings", "server"]

REQUEST = Request("Judge it.", "The text.")


@pytest.fixture(params=["openai/gpt-6-luna", "anthropic/claude-haiku-5-5"])
def name(request):
    return request.param


@pytest.fixture
def ask(server):
    def ask(name, request=REQUEST, parse=None, settings=None, url=None, **keywords):
        model = replace(parse_model(name, url or server.url), settings=settings or ModelSettings())

        async def go():
            async with Client(model, **keywords) as client:
                if parse:
                    return await ask_until_readable(client.ask, request, parse)
                return await client.ask(request)

        return run_sync(go())

    return ask
