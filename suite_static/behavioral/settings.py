"""A setting comes from its argument, the environment, `.env` or its default, in that order."""

import math
import os
from collections.abc import Callable
from enum import Enum
from typing import Any

from suite_static.behavioral.errors import LLMAppTestError, LLMConfigurationError


class LLMProvider(Enum):
    """The `provider` argument. The strings "ollama" and "openrouter" are accepted too."""

    OPENAI = "openai"
    ANTHROPIC = "anthropic"


class Settings:
    """Reads the nearest `.env` without putting it in `os.environ`, where a scan would see it."""

    def __init__(self) -> None:
        from dotenv import dotenv_values, find_dotenv

        path = find_dotenv(usecwd=True)
        try:
            from_file = dotenv_values(path, encoding="utf-8-sig") if path else {}
        except (OSError, UnicodeDecodeError) as error:
            raise LLMConfigurationError(f"Cannot read {path}", reason=str(error)) from error
        self.variables = {name: value or "" for name, value in from_file.items()}
        self.variables.update(os.environ)

    def get(self, variable: str, given: Any = None, default: Any = None) -> Any:
        """Choose the value. An empty variable counts as unset."""
        if given is not None:
            return given
        return self.variables.get(variable, "").strip() or default

    def switch(self, variable: str, given: bool | None) -> bool:
        """Whether either the argument or the variable turns a feature on."""
        return bool(given) or self.get(variable, default="").lower() in ("true", "1")


def checked_number(
    name: str,
    value: Any,
    demand: str,
    holds: Callable[[float], bool],
    error: type[LLMAppTestError] = LLMConfigurationError,
) -> float:
    """Convert a setting to a finite number for which `holds` is true, or raise `error`."""
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (math.isfinite(number) and holds(number)):
        raise error(f"Invalid {name} value: {value}", reason=f"{name} must be {demand}")
    return number


def checked_count(
    name: str, value: Any, least: int = 1, error: type[LLMAppTestError] = LLMConfigurationError
) -> int:
    """Convert a setting to a whole number of at least `least`, or raise `error`."""
    demand = "positive and whole" if least == 1 else f"a whole number from {least} up"
    return int(checked_number(name, value, demand, lambda n: n >= least and n % 1 == 0, error))
