"""Models for `reliability` and `lint-spec`, which have no default model and read no `.env`."""

import os

from suite_static.behavioral.asking import Judge
from suite_static.behavioral.assertion import BehavioralAssertion, judge_of
from suite_static.behavioral.chat_model import ChatModel
from suite_static.behavioral.errors import LLMConfigurationError
from suite_static.providers.errors import InvalidModel
from suite_static.providers.models import parse_model
from suite_static.providers.retries import DEFAULT_RETRIES


def judge_for(model: str | BehavioralAssertion, base_url: str | None) -> Judge:
    """Take `PROVIDER/NAME` with the default prompts, or an asserter with all of its settings."""
    if isinstance(model, BehavioralAssertion):
        return judge_of(model)
    if not isinstance(model, str):
        raise LLMConfigurationError(
            f"A {type(model).__name__} is not a model",
            reason="give PROVIDER/NAME, or BehavioralAssertion(llm=...)",
        )
    try:
        target = parse_model(model, base_url or os.environ.get("SUITE_STATIC_BASE_URL"))
    except InvalidModel as error:
        raise LLMConfigurationError(str(error)) from error
    return Judge(ChatModel(target, max_retries=DEFAULT_RETRIES))
