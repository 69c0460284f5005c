from functools import partial

import pytest

from suite_static.providers.client import Client
from suite_static.providers.interface import Request
from suite_static.providers.models import parse_model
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
    def ask(name, request=REQUEST, parse=None, **settings):
        async def go():
            async with Client(parse_model(name, server.url), **settings) as client:
                ask = partial(client.ask, request)
                return await (ask_until_readable(ask, parse) if parse else ask())

        return run_sync(go())

    return ask
