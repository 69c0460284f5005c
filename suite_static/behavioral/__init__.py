"""Assertions on text that a model judges, and tools to make their expectations unambiguous."""

from suite_static.behavioral.assertion import BehavioralAssertion, SemanticAssertion
from suite_static.behavioral.errors import (
    BehavioralAssertionError,
    FormatViolationError,
    InvalidPromptError,
    LLMAppTestError,
    LLMConfigurationError,
    LLMConnectionError,
    RateLimiterConfigurationError,
    RetryConfigurationError,
    SemanticAssertionError,
    SplitVoteError,
)
from suite_static.behavioral.linting import SpecReport, lint_spec
from suite_static.behavioral.prompts import AsserterPromptConfigurator
from suite_static.behavioral.reliability import measure_reliability
from suite_static.behavioral.reliability_report import ReliabilityReport
from suite_static.behavioral.settings import LLMProvider

__all__ = [
    "AsserterPromptConfigurator",
    "BehavioralAssertion",
    "BehavioralAssertionError",
    "FormatViolationError",
    "InvalidPromptError",
    "LLMAppTestError",
    "LLMConfigurationError",
    "LLMConnectionError",
    "LLMProvider",
    "RateLimiterConfigurationError",
    "ReliabilityReport",
    "RetryConfigurationError",
    "SemanticAssertion",
    "SemanticAssertionError",
    "SpecReport",
    "SplitVoteError",
    "lint_spec",
    "measure_reliability",
]
