import asyncio
import socket
import time

import pytest

from suite_static.providers import errors
from suite_static.providers.client import Client
from suite_static.providers.interface import Request, Usage
from suite_static.providers.limiter import Limiter
from suite_static.providers.models import parse_model
from suite_static.providers.timeouts import AdaptiveTimeout
from suite_static.providers.verdicts import ask_until_readable, parse_pass_fail
from support import model_server as script
from support.model_server import Completion, HttpError, Raw


class RecordingMeter:
    def __init__(self, allowed=100):
        self.allowed = allowed
        self.settled = []

    async def reserve(self, request):
        self.allowed -= 1
        if self.allowed < 0:
            raise errors.RequestError("over the limit")

    def settle(self, request, usage):
        self.settled.append(usage)


def ask_many(model, count, **settings):
    async def go():
        async with Client(model, **settings) as client:
            requests = (Request("s", str(n)) for n in range(count))
            asks = (ask_until_readable(client.ask, sent, parse_pass_fail) for sent in requests)
            return await asyncio.gather(*asks, return_exceptions=True)

    return asyncio.run(go())


def test_temporary_failures_are_retried_and_every_attempt_is_metered(server, ask, name):
    faults = [script.RATE_LIMIT, script.SERVER_ERROR, script.RESET, script.GARBAGE]
    server.answer = [*faults, Completion("PASS", input_tokens=5, output_tokens=1)]
    meter = RecordingMeter()
    assert ask(name, meter=meter).text == "PASS"
    assert meter.settled == [Usage(), Usage(), None, None, Usage(5, 1)]


def test_a_meter_can_prevent_a_retry(server, ask):
    server.answer = script.RESET
    with pytest.raises(errors.RequestError, match="over the limit"):
        ask("ollama/m", meter=RecordingMeter(allowed=2))
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "body",
    [b"", b"null", b"[]", b'"PASS"', b"{}", b'{"choices": [null]}', b"[" * 100_000],
    ids=lambda body: repr(body[:20]),
)
def test_a_body_of_the_wrong_shape_is_never_a_reply(server, ask, name, body):
    server.answer = Raw(body)
    with pytest.raises(errors.RetriesUsedUp, match=r"2 attempts: .* not a reply"):
        ask(name, max_retries=1)


def test_a_stall_times_out(server, ask, name, monkeypatch):
    monkeypatch.setenv("SUITE_STATIC_TIMEOUT", "0.1")
    server.answer = script.STALL
    with pytest.raises(errors.RetriesUsedUp, match="timed out"):
        ask(name, max_retries=1)


def test_a_wrong_time_out_is_explained(ask, monkeypatch):
    monkeypatch.setenv("SUITE_STATIC_TIMEOUT", "soon")
    with pytest.raises(errors.FatalError, match="number of seconds"):
        ask("ollama/m")


def test_retry_after_is_obeyed(server, ask):
    times = []
    answers = [HttpError(429, headers={"retry-after": "0.2"}), "PASS"]
    server.answer = lambda received: times.append(time.monotonic()) or answers.pop(0)
    ask("ollama/m")
    assert times[1] - times[0] >= 0.2


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (script.BAD_KEY, errors.KeyProblem),
        (script.NO_MODEL, errors.UnknownModel),
        (script.NO_QUOTA, errors.QuotaSpent),
        (HttpError(402), errors.QuotaSpent),
        (HttpError(400, "Your credit balance is too low"), errors.QuotaSpent),
        (HttpError(429, headers={"retry-after": "3600"}), errors.QuotaSpent),
        (Raw(b'{"error": {"code": 402, "message": "No credit"}}'), errors.QuotaSpent),
        (script.TOO_LONG, errors.PromptTooLong),
        (HttpError(422), errors.RequestError),
    ],
)
def test_lasting_failures_are_not_retried(server, ask, name, answer, kind):
    server.answer = answer
    with pytest.raises(errors.ProviderError) as caught:
        ask(name)
    assert type(caught.value) is kind
    assert len(server.requests) == 1


def test_a_fatal_error_ends_stalled_and_waiting_requests_and_keeps_results(server):
    server.answer = ["PASS", script.STALL, script.BAD_KEY]
    meter = RecordingMeter()
    results = ask_many(parse_model("ollama/m", server.url), 50, concurrency=2, meter=meter)
    assert sum(isinstance(result, errors.KeyProblem) for result in results) == 49
    assert len(server.requests) == len(meter.settled) == 3


def test_a_server_that_never_answers_is_fatal():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        results = ask_many(parse_model("ollama/m", url), 5)
    assert {type(result) for result in results} == {errors.Unreachable}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (script.EMPTY, "empty"),
        (script.cut_off("PASS"), "cut off"),
        ("Looks fine", "Looks fine"),
    ],
)
def test_an_unreadable_reply_is_asked_for_once_more(server, ask, name, answer, cause):
    server.answer = [answer, answer, answer, "PASS"]
    with pytest.raises(errors.UnreadableReply, match=cause):
        ask(name, parse=parse_pass_fail)
    assert ask(name, parse=parse_pass_fail).passed
    assert len(server.requests) == 4


def test_no_answer_is_lost_or_mixed_up_on_a_flaky_server(server):
    server.answer = script.flaky(lambda received: f"FAIL: {received.user}")
    results = ask_many(parse_model("ollama/m", server.url), 100, concurrency=8, max_retries=20)
    assert [result.reasoning for result in results] == [str(n) for n in range(100)]
    assert 1 < server.most_in_flight <= 8


def test_the_limit_halves_once_for_each_burst_and_recovers():
    async def go():
        limiter = Limiter(8)
        async with limiter.slot() as first, limiter.slot() as second:
            limiter.throttled(first, 0)
            limiter.throttled(second, 0)
        assert limiter.limit == 4
        for _ in range(100):
            limiter.succeeded()
        assert limiter.limit == 8

    asyncio.run(go())


def test_only_the_default_time_out_shrinks_to_fit_a_fast_server():
    default, chosen = (AdaptiveTimeout(parse_model("openai/m"), seconds) for seconds in (None, 60))
    assert default.seconds(retries=0) == 120
    for _ in range(10):
        default.observe(2)
        chosen.observe(2)
    assert [default.seconds(retries) for retries in range(4)] == [20, 40, 80, 120]
    assert chosen.seconds(retries=0) == 60


def test_a_stalled_request_does_not_use_up_a_shrunken_limit():
    async def go():
        limiter = Limiter(2)
        async with limiter.slot() as stalled:
            limiter.throttled(stalled, 0)
            async with asyncio.timeout(30), limiter.slot():
                with pytest.raises(TimeoutError):
                    async with asyncio.timeout(0.01), limiter.slot():
                        pass

    asyncio.run(go())


def test_a_refused_request_is_not_repeated(server, ask, name):
    server.answer = [script.REFUSAL, "PASS"]
    with pytest.raises(errors.UnreadableReply, match="refused"):
        ask(name, parse=parse_pass_fail)
    assert len(server.requests) == 1


@pytest.mark.parametrize("content", ['"content": [], ', '"content": null, ', ""])
def test_a_refusal_gives_its_category_and_explanation(server, ask, content):
    details = '"stop_details": {"category": "reasoning_extraction", "explanation": "Not that."}'
    usage = '"usage": {"input_tokens": 1}'
    server.answer = script.Raw(
        f'{{{content}"stop_reason": "refusal", {details}, {usage}}}'.encode()
    )
    with pytest.raises(errors.UnreadableReply, match=r"refused.*: reasoning_extraction: Not that"):
        ask("anthropic/m", Request("", "word " * 99), parse=parse_pass_fail)
