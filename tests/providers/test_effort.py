"""An effort that the model does not take is replaced or left out, and the user is told."""

import json
from dataclasses import replace

import pytest

from suite_static.providers.client import Client
from suite_static.providers.errors import RequestError
from suite_static.providers.interface import Request
from suite_static.providers.models import ModelSettings, parse_model
from suite_static.providers.running import run_sync
from support.model_server import Raw

LEVELS = ["low", "medium", "high"]


def notices(server, name, effort):
    model = replace(parse_model(name, server.url), settings=ModelSettings(effort=effort))

    async def go():
        async with Client(model) as client:
            assert (await client.ask(Request("s", "u"))).text == "PASS"
            return client.notices

    return run_sync(go())


def refusal(body):
    return Raw(json.dumps(body).encode(), 400)


@pytest.mark.parametrize("name", ["openai/m", "anthropic/m"])
@pytest.mark.parametrize(
    "error",
    [
        {"detail": [{"loc": ["body", "reasoning_effort"], "msg": "Input should be 'low'"}]},
        {"error": {"message": 'level "max" not supported, valid levels: low, high'}},
        {"error": {"message": "Unsupported value: 'max' is not supported with this model."}},
        {"error": {"message": "Bad value.", "param": "reasoning.effort"}},
    ],
)
def test_a_refused_effort_is_left_out(server, name, error):
    server.answer = [refusal(error), "PASS"]
    assert notices(server, name, "max") == [
        f"{name} does not take --effort max, so it was left out"
    ]
    assert ["effort" in str(received.body) for received in server.requests] == [True, False]


def test_another_complaint_is_not_blamed_on_the_effort(server):
    server.answer = refusal({"error": {"message": "Unsupported role; max of 2", "param": "n"}})
    with pytest.raises(RequestError, match="Unsupported role"):
        notices(server, "openai/m", "max")
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("levels", "effort", "think", "instead"),
    [
        (LEVELS, "high", "high", None),
        (LEVELS, "none", "low", "low was sent"),
        (LEVELS, "xhigh", None, "it was left out"),
        ([False, True], "none", False, None),
        ([False, True], "high", True, "thinking was turned on"),
        ([True], "none", None, "it was left out"),
    ],
)
def test_ollama_is_sent_only_a_level_that_the_model_lists(server, levels, effort, think, instead):
    server.ollama_version, server.thinking_levels = "0.30.11", levels
    said = [f"ollama/m does not take --effort {effort}, so {instead}"] if instead else []
    assert notices(server, "ollama/m", effort) == said
    assert server.requests[0].body.get("think") == think


def test_a_model_that_lists_no_levels_and_thinks_when_told_not_to_is_noticed(server):
    server.ollama_version = "0.24.0"
    server.answer = Raw(b'{"done": true, "message": {"content": "PASS", "thinking": "Hm."}}')
    [notice] = notices(server, "ollama/m", "none")
    assert notice.endswith("it reasoned all the same")
