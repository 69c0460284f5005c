"""Judge the functions of a scan, or price doing so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from suite_static.analyzer.results import FunctionResult, Spending
from suite_static.options import Options


@dataclass(frozen=True)
class Judged:
    results: list[FunctionResult]
    spending: Spending | None = None
    notices: list[str] = field(default_factory=list)
    """Sentences for stderr: why a run stopped, what was exported, which answers were stale."""


@dataclass(frozen=True)
class Estimate:
    model: str | None
    functions: int
    requests: int
    reused: int
    """Requests that the store already answers; they are in no other figure."""
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """None when the model's price is unknown."""
    batch_cost_usd: float | None


def judge(
    engine: Any,
    wanted: Sequence[tuple[Any, FunctionResult]],
    options: Options,
    on_progress: Callable[[int, int], None] | None = None,
) -> Judged:
    """Merge verdicts into static results. `on_progress` takes requests done and in all."""
    raise NotImplementedError


def estimate(
    engine: Any, wanted: Sequence[tuple[Any, FunctionResult]], options: Options
) -> Estimate:
    """Price what `judge` would send, with no key and no network."""
    raise NotImplementedError
