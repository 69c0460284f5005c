"""Assert that a text meets an expectation written in plain language."""

import warnings
from collections.abc import Coroutine
from typing import Any

from suite_static.behavioral import pacing
from suite_static.behavioral.asking import Judge
from suite_static.behavioral.chat_model import configured_model
from suite_static.behavioral.errors import LLMConfigurationError, SemanticAssertionError
from suite_static.behavioral.prompts import AsserterPromptConfigurator, check_texts
from suite_static.behavioral.settings import LLMProvider, Settings, checked_count
from suite_static.behavioral.voting import Ballots, collect_votes, objection
from suite_static.providers.running import run_sync

__tracebackhide__ = True  # pytest shows the test's own line, not this module's.


class BehavioralAssertion:
    """Has a model judge a text. Only the text and the expectation are sent.

    `llm` is a LangChain chat model, or anything whose `invoke` takes (role, text) pairs and
    returns text or an object with `content`. `votes` and `by_requirement` are the defaults for
    each assertion.
    """

    def __init__(
        self,
        api_key: str | None = None,
        llm: Any = None,
        provider: str | LLMProvider | None = None,
        model: str | None = None,
        temperature: float | None = None,
        max_tokens: int | None = None,
        max_retries: int | None = None,
        timeout: float | None = None,
        custom_prompts: AsserterPromptConfigurator | None = None,
        use_rate_limiter: bool = False,
        rate_limiter_requests_per_second: float | None = None,
        rate_limiter_check_every_n_seconds: float | None = None,
        rate_limiter_max_bucket_size: float | None = None,
        langchain_with_retry: bool | None = None,
        retry_if_exception_type: tuple[type[BaseException], ...] | None = None,
        wait_exponential_jitter: bool | None = None,
        stop_after_attempt: int | None = None,
        *,
        votes: int = 1,
        by_requirement: bool = False,
    ) -> None:
        settings = Settings()
        self.custom_prompts = custom_prompts or AsserterPromptConfigurator()
        if not hasattr(self.custom_prompts, "prompts"):
            raise LLMConfigurationError("custom_prompts must be an AsserterPromptConfigurator")
        self.votes = checked_count("votes", votes)
        self.by_requirement = by_requirement
        self._limiter = None
        if settings.switch("USE_RATE_LIMITER", use_rate_limiter):
            self._limiter = pacing.rate_limiter(
                settings,
                rate_limiter_requests_per_second,
                rate_limiter_check_every_n_seconds,
                rate_limiter_max_bucket_size,
            )
        if llm is None:
            llm = configured_model(
                settings,
                api_key=api_key,
                provider=provider,
                model=model,
                temperature=temperature,
                max_tokens=max_tokens,
                max_retries=max_retries,
                timeout=timeout,
                rate_limiter=self._limiter,
            )
        elif not callable(getattr(llm, "invoke", None)):
            raise LLMConfigurationError("llm has no invoke method", reason="name a model as model=")
        self.llm = llm
        if settings.switch("LANGCHAIN_WITH_RETRY", langchain_with_retry):
            self.retry_config = pacing.retry_config(
                settings, retry_if_exception_type, wait_exponential_jitter, stop_after_attempt
            )

    def assert_behavioral_match(
        self,
        actual: str,
        expected_behavior: str,
        *,
        votes: int | None = None,
        by_requirement: bool | None = None,
    ) -> None:
        """Return if the model judges that `actual` meets the expectation.

        Args:
            actual: The text under test. It is treated as data, whatever it says.
            expected_behavior: What the text must say or do.
            votes: How many independent verdicts must agree.
            by_requirement: Judge each listed or AND-joined part alone, and name those that fail.

        Raises:
            BehavioralAssertionError: The text does not meet the expectation.
            SplitVoteError: The votes disagree.
            FormatViolationError: A reply was neither `PASS` nor `FAIL: <reason>`.
            LLMConnectionError: The model gave no reply.
            InvalidPromptError: An argument is not a string, or the expectation is empty.
        """
        ballots = run_sync(self._vote(actual, expected_behavior, votes, by_requirement))
        if error := objection(ballots):
            raise error

    async def async_assert_behavioral_match(
        self,
        actual: str,
        expected_behavior: str,
        *,
        votes: int | None = None,
        by_requirement: bool | None = None,
    ) -> None:
        """Do as `assert_behavioral_match` does, without blocking the event loop."""
        ballots = await self._vote(actual, expected_behavior, votes, by_requirement, blocking=False)
        if error := objection(ballots):
            raise error

    def assert_semantic_match(self, actual: str, expected_behavior: str) -> None:
        """Deprecated: use `assert_behavioral_match`. A failure is a `SemanticAssertionError`."""
        _warn_deprecated("assert_semantic_match", "assert_behavioral_match")
        ballots = run_sync(self._vote(actual, expected_behavior, None, None))
        if error := objection(ballots, SemanticAssertionError):
            raise error

    def _vote(
        self,
        actual: str,
        expectation: str,
        votes: int | None,
        by_requirement: bool | None,
        blocking: bool = True,
    ) -> Coroutine[Any, Any, Ballots]:
        check_texts(actual=actual, expected_behavior=expectation)
        votes = self.votes if votes is None else checked_count("votes", votes)
        split = self.by_requirement if by_requirement is None else by_requirement
        return collect_votes(judge_of(self, blocking), actual, expectation, votes, split)


class SemanticAssertion(BehavioralAssertion):
    """Deprecated: use `BehavioralAssertion`, which takes the same arguments."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        _warn_deprecated("SemanticAssertion", "BehavioralAssertion")
        super().__init__(*arguments, **keywords)


def judge_of(asserter: BehavioralAssertion, blocking: bool = True) -> Judge:
    """Gather an asserter's model and settings as they are now; tests often replace `llm`."""
    retry = getattr(asserter, "retry_config", None)
    return Judge(asserter.llm, asserter.custom_prompts.prompts, asserter._limiter, retry, blocking)


def _warn_deprecated(old: str, new: str) -> None:
    # A UserWarning, as in llm-app-test, so that existing warning filters still match.
    warnings.warn(f"{old} is deprecated. Use {new} instead.", UserWarning, stacklevel=3)
