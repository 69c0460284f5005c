"""An HTTP failure, as one of our errors. Both protocols fail in much the same words."""

import math
import re
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime

from suite_static.providers.bodies import dig
from suite_static.providers.errors import (
    FatalError,
    KeyProblem,
    NotFound,
    PromptTooLong,
    ProviderError,
    QuotaSpent,
    RequestError,
    TemporaryError,
    UnknownModel,
)
from suite_static.providers.keys import Credentials, key_variable
from suite_static.providers.models import Model

_QUOTA_CODE = re.compile(r"insufficient_quota|billing|credit_balance|(spend|usage)_limit")
_QUOTA_WORDS = re.compile(r"credit balance|spend(ing)? limit|API usage limit", re.I)
_BAD_KEY_WORDS = re.compile(r"invalid_api_key|API key not valid", re.I)
_NO_MODEL_WORDS = re.compile(r"model_not_found|not a valid model|(invalid|unknown) model", re.I)
_MISSING_MODEL_WORDS = re.compile(r"\bmodel: |\bmodels?\b.{0,200}not (found|exist)", re.I)
_DELAY_WORDS = re.compile(r"(?:retry|try again) (?:in|after) ((?:[\d.]+ ?[a-z]+ ?){1,3})", re.I)
_DURATION = re.compile(r"(\d+(?:\.\d+)?) ?(ms|millis|[hms])", re.I)
_UNIT_SECONDS = {"ms": 0.001, "millis": 0.001, "s": 1, "m": 60, "h": 3600}
_TOO_LONG_WORDS = re.compile(r"context[ _](length|window|size)|(prompt|input) is too long", re.I)
_GATEWAY_STATUSES = (502, 504, 524)  # The model may have run to the end behind the gateway.


def error_words(body: object) -> tuple[str, str]:
    """Find the codes and the message in an error body."""
    error = _error_in(body)
    if not isinstance(error, dict):
        return "", "" if error is None else str(error)
    codes = (error.get("type"), error.get("code"), dig(error, "details", "error_code"))
    # OpenRouter's own message says only that its provider failed.
    messages = (error.get("message") or error.get("detail"), dig(error, "metadata", "raw"))
    return " ".join(map(str, filter(None, codes))), ": ".join(map(str, filter(None, messages)))


def blamed_parameter(body: object) -> str:
    """Give the parameter that an error body names apart from its message, if any."""
    return str(dig(_error_in(body), "param") or "").replace(".", "_")


def _error_in(body: object) -> object:
    first = body[0] if isinstance(body, list) and body else body  # Gemini sends a list of one.
    return dig(first, "error") or first


def http_failure(
    model: Model, credentials: Credentials, status: int, body: object, headers: Mapping[str, str]
) -> ProviderError:
    """Decide whether a failure is fatal, worth another attempt, or the end of one request."""
    codes, message = error_words(body)
    words = f"{codes} {message}"
    said = f"HTTP {status}: {credentials.quote(message)}".removesuffix(": ")
    if status == 402 or _QUOTA_CODE.search(codes) or (status == 400 and _QUOTA_WORDS.search(words)):
        return QuotaSpent(
            f"The quota or credit for {model} is spent ({said}): "
            "add credit or raise the limit, then run again."
        )
    if status in (408, 409, 429) or status >= 500:
        delay = _delay_in_headers(headers)
        return TemporaryError(
            said,
            retry_after=_delay_in_body(body, message) if delay is None else delay,
            throttled=status in (429, 529),
            maybe_billed=status in _GATEWAY_STATUSES,
        )
    if _NO_MODEL_WORDS.search(words) or (status == 404 and _MISSING_MODEL_WORDS.search(words)):
        return _unknown_model(model, said)
    if status == 404:
        advice = "the model's name" if model.hosted else "the base URL and the model's name"
        return NotFound(f"{model.endpoint} refused the request ({said}): check {advice}.", said)
    if status == 401 or _BAD_KEY_WORDS.search(words):
        problem = "needs a key" if credentials.missing else "rejected the key"
        return KeyProblem(
            f"{model.endpoint} {problem} ({said}): set {key_variable(model)} to a valid one."
        )
    # OpenRouter also answers 403 when its moderation flags one prompt.
    if status == 403 and "flagged" not in message:
        return KeyProblem(
            f"{model.endpoint} denied access to {model.name} ({said}): "
            f"check {key_variable(model)} and what that key may use."
        )
    if 300 <= status < 400:
        return FatalError(f"{model.endpoint} redirects elsewhere: give the final base URL.")
    if status == 413 or _TOO_LONG_WORDS.search(words):
        return PromptTooLong(f"the prompt is too long for {model} ({said})")
    return RequestError(f"the server refused the request ({said})")


def _unknown_model(model: Model, said: str) -> UnknownModel:
    if model.provider == "ollama":
        advice = f"check the name, or run `ollama pull {model.name}`"
    else:
        advice = "check the name" if model.hosted else "check the name and the base URL"
    return UnknownModel(f"{model.endpoint} has no model {model.name!r} ({said}): {advice}.", said)


def _delay_in_body(body: object, message: str) -> float | None:
    """Read "try again in 1m2.5s", and Google's `retryDelay`, which is rounded down."""
    details = dig(_error_in(body), "details")
    stated = _DELAY_WORDS.findall(message)
    if isinstance(details, list):
        stated += [str(dig(detail, "retryDelay")) for detail in details]
    delays = (
        sum(float(number) * _UNIT_SECONDS[unit.lower()] for number, unit in _DURATION.findall(text))
        for text in stated
    )
    return max(delays, default=0) or None


def _delay_in_headers(headers: Mapping[str, str]) -> float | None:
    stated = headers.get("retry-after", "")
    readers: tuple[Callable[[], float], ...] = (
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(stated),
        lambda: parsedate_to_datetime(stated).timestamp() - time.time(),
    )
    for read in readers:
        try:
            seconds = read()
        except (ValueError, OverflowError):
            continue
        if math.isfinite(seconds):
            return max(seconds, 0.0)
    return None
