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
_TOO_LONG_WORDS = re.compile(r"context[ _](length|window|size)|(prompt|input) is too long", re.I)
_GATEWAY_STATUSES = (502, 504, 524)  # The model may have run to the end behind the gateway.


def error_words(body: object) -> tuple[str, str]:
    """Find the codes and the message in an error body."""
    error = dig(body, "error") or body
    if not isinstance(error, dict):
        return "", "" if error is None else str(error)
    codes = (error.get("type"), error.get("code"), dig(error, "details", "error_code"))
    message = error.get("message") or error.get("detail") or ""
    return " ".join(str(code) for code in codes if code), str(message)


def http_failure(
    model: Model, credentials: Credentials, status: int, body: object, headers: Mapping[str, str]
) -> ProviderError:
    """Decide whether a failure is fatal, worth another attempt, or the end of one request."""
    codes, message = error_words(body)
    words = f"{codes} {message}"
    said = f"HTTP {status}: {credentials.quote(message)}".removesuffix(": ")
    if status == 402 or _QUOTA_CODE.search(codes) or (status == 400 and _QUOTA_WORDS.search(words)):
        return QuotaSpent(
            f"The quota or credit for {model} is spent: add credit or raise the limit, "
            "then run again."
        )
    if status in (408, 409, 429) or status >= 500:
        return TemporaryError(
            said,
            retry_after=_retry_after(headers),
            throttled=status in (429, 529),
            maybe_billed=status in _GATEWAY_STATUSES,
        )
    if status == 404 or _NO_MODEL_WORDS.search(words):
        return _unknown_model(model)
    if status == 401 or _BAD_KEY_WORDS.search(words):
        problem = "needs a key" if credentials.missing else "rejected the key"
        return KeyProblem(f"{model.endpoint} {problem}: set {key_variable(model)} to a valid one.")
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


def _unknown_model(model: Model) -> UnknownModel:
    if model.provider == "ollama":
        advice = f"check the name, or run `ollama pull {model.name}`"
    else:
        advice = "check the name" if model.hosted else "check the name and the base URL"
    return UnknownModel(f"{model.endpoint} has no model {model.name!r}: {advice}.")


def _retry_after(headers: Mapping[str, str]) -> float | None:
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
