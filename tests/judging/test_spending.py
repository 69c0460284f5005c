import pytest

from suite_static.errors import UsageError
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.spending import CostMeter
from suite_static.providers.interface import Usage
from suite_static.providers.models import parse_model
from support.model_server import RESET, Completion

PASS = '{"reasoning": "fine", "passed": true}'
PROMPTS = [Prompt("s", f"u{n}") for n in range(20)]


def test_the_limit_counts_requests_in_flight(ask, server):
    server.answer = Completion(PASS, output_tokens=4096, delay=0.02)
    done = ask(PROMPTS, max_cost=0.01, concurrency=20)
    statuses = [each.status for each in done.judgements]
    assert 0.007 < done.spending.cost_usd <= 0.01
    assert statuses.count("pass") == len(server.requests) == 20 - statuses.count("error")
    assert "--max-cost" in done.notices[0]


def test_what_was_set_aside_and_not_spent_is_used_again(ask):
    done = ask(PROMPTS, max_cost=0.003, concurrency=20)
    assert {each.status for each in done.judgements} == {"pass"}


def test_an_unknown_bill_counts_in_full(ask, server):
    server.answer = RESET
    ask(PROMPTS, max_cost=0.005)
    assert len(server.requests) == 2


def test_a_limit_is_refused_when_the_price_is_unknown(ask, server):
    with pytest.raises(UsageError, match="price of openai/nameless is unknown"):
        ask(PROMPTS, model="openai/nameless", max_cost=5)
    assert server.requests == []


@pytest.mark.parametrize(("model", "cost"), [("openai/gpt-6-luna", None), ("ollama/m", 0)])
def test_a_server_that_counts_no_tokens_is_not_reported_as_free(model, cost):
    meter = CostMeter(parse_model(model))
    assert meter.spending().cost_usd == 0
    meter.record(Usage())  # a refused attempt, which is free
    meter.record(None)
    assert meter.spending().cost_usd == cost
