"""The exceptions of text assertions, under the names that llm-app-test gave them."""

from typing import Any

from suite_static.errors import SuiteStaticError
from suite_static.output.text_safety import visible


class LLMAppTestError(SuiteStaticError):
    """The root of these exceptions."""

    _prefix = ""

    def __init__(
        self, message: str, reason: str | None = None, details: dict[str, Any] | None = None
    ) -> None:
        self.message = self._prefix + message
        self.reason = reason
        self.details = details or {}
        super().__init__(self.message)

    def __str__(self) -> str:
        parts = (("", self.message), ("Reason: ", self.reason), ("Details: ", self.details))
        text = " - ".join(f"{label}{value}" for label, value in parts if value)
        return "\n".join(map(visible, text.split("\n")))


class BehavioralAssertionError(LLMAppTestError, AssertionError):
    """The model judged that the text does not meet the expectation."""

    _prefix = "Behavioral assertion failed: "


class SemanticAssertionError(BehavioralAssertionError):
    """The same failure, through the deprecated `assert_semantic_match`."""

    _prefix = "Semantic assertion failed: Behavioral assertion failed: "


class SplitVoteError(LLMAppTestError):
    """The votes disagreed. Not an AssertionError, so a test that expects a failure fails too."""

    _prefix = "Split vote: "


class FormatViolationError(LLMAppTestError, RuntimeError):
    """The reply was neither `PASS` nor `FAIL: <reason>`."""

    _prefix = "Format Non-compliance Detected: "


class LLMConfigurationError(LLMAppTestError):
    """An argument or an environment variable is wrong, or the key is missing."""

    _prefix = "LLM configuration error: "


class LLMConnectionError(LLMAppTestError):
    """The model gave no reply."""

    _prefix = "LLM connection error: "


class InvalidPromptError(LLMAppTestError):
    """A custom prompt, the text or the expectation cannot be used."""

    _prefix = "Invalid prompt error: "


class RateLimiterConfigurationError(LLMAppTestError):
    """A setting of the rate limiter is wrong."""

    _prefix = "Rate limiter configuration error: "


class RetryConfigurationError(LLMAppTestError):
    """A retry setting is wrong."""

    _prefix = "Retry configuration error: "
