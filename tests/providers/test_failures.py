import json
import time

import pytest

from suite_static.providers import errors
from suite_static.providers.failures import http_failure
from suite_static.providers.keys import Credentials
from suite_static.providers.models import parse_model
from support.model_server import HttpError, Raw


def raw(status, body):
    return Raw(json.dumps(body).encode(), status)


def google_quota(message, delay):
    details = [{"@type": "google.rpc.QuotaFailure"}, {"retryDelay": delay}]
    return [{"error": {"code": 429, "message": message, "details": details}}]


@pytest.mark.parametrize(
    ("status", "reason", "kind"),
    [
        (404, "No endpoints found matching your data policy", errors.NotFound),
        (404, "Your organization must be verified to use the model", errors.NotFound),
        (404, "model 'm' not found", errors.UnknownModel),
        (404, "model: m", errors.UnknownModel),
        (401, "This address is not on the allow-list", errors.KeyProblem),
        (402, "You can only afford 900 tokens", errors.QuotaSpent),
    ],
)
def test_the_servers_reason_is_shown(server, ask, name, status, reason, kind):
    server.answer = HttpError(status, reason)
    with pytest.raises(errors.FatalError, match=f"HTTP {status}: {reason}") as caught:
        ask(name)
    assert type(caught.value) is kind
    assert ("has no model" in str(caught.value)) == (kind is errors.UnknownModel)


@pytest.mark.parametrize("status", [200, 400])
def test_openrouter_passes_on_its_providers_reason(server, ask, status):
    error = {"code": 400, "message": "Provider returned error", "metadata": {"raw": "Bad schema"}}
    server.answer = raw(status, {"error": error})
    with pytest.raises(errors.RequestError, match="Provider returned error: Bad schema"):
        ask("openrouter/a/b")


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        (google_quota("Check your plan and billing details.", "34s"), 34),
        (google_quota("Please retry in 34.5s.", "34s"), 34.5),
        ({"error": {"message": "Please try again in 1m2.5s. Need more tokens?"}}, 62.5),
        ({"error": {"message": "Please try again in 250ms."}}, 0.25),
        ({"error": {"message": "Please retry after 20 seconds."}}, 20),
        ({"error": {"message": "Try again in 2 minutes"}}, 120),
        ({"error": {"message": "Try again in a while", "details": [None]}}, None),
    ],
)
def test_a_delay_in_the_body_is_read(body, seconds):
    error = http_failure(parse_model("openai/m"), Credentials("", ()), 429, body, {})
    assert (error.throttled, error.retry_after) == (True, seconds)


def test_a_quota_is_outlasted(server, ask):
    times = []
    answers = [raw(429, google_quota("Quota exceeded.", "0.2s")), "PASS"]
    server.answer = lambda received: times.append(time.monotonic()) or answers.pop(0)
    assert ask("openai/gemini", max_retries=1).text == "PASS"
    assert times[1] - times[0] >= 0.2
