"""The result of repeating one case, and the statistics in it."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field

from suite_static.providers.verdicts import Decision

_Z_95 = statistics.NormalDist().inv_cdf(0.975)


@dataclass
class Run:
    """One repetition: a verdict on each part, unless a violation or an error ended it."""

    verdicts: dict[str | None, Decision] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    violation: str | None = None
    error: str | None = None


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True)


class Tally(_Record):
    """Readable verdicts. `flip_rate` is the share on the rarer side, None with no verdict."""

    passed: int
    failed: int
    flip_rate: float | None
    flip_interval: tuple[float, float] | None
    fail_reasons: dict[str, int]

    @property
    def flipped(self) -> bool:
        """Whether both verdicts were given."""
        return bool(self.passed and self.failed)

    @classmethod
    def of(cls, verdicts: Sequence[Decision], **others: Any) -> Self:
        """Count the verdicts; `others` are the fields of a subclass."""
        reasons = [verdict.reasoning for verdict in verdicts if not verdict.passed]
        total, failed = len(verdicts), len(reasons)
        flips = min(failed, total - failed)
        return cls(
            passed=total - failed,
            failed=failed,
            flip_rate=flips / total if total else None,
            flip_interval=wilson_interval(flips, total) if total else None,
            fail_reasons=_by_frequency(reasons),
            **others,
        )


class RequirementTally(Tally):
    """The verdicts on one requirement."""

    requirement: str


class Latency(_Record):
    """Seconds for one reply, retries included."""

    median: float
    p95: float
    slowest: float


class ModelReliability(Tally):
    """One model's runs. `passed`, `failed`, `format_violations` and `errors` add up to them."""

    model: str
    format_violations: int
    errors: int
    problems: dict[str, int]
    latency: Latency | None
    requirements: list[RequirementTally]
    pass_reason: str | None = None


class ReliabilityReport(_Record):
    """How steadily each model judged one text against one expectation."""

    schema_version: Literal[1] = Field(default=1, alias="schema")
    expected_behavior: str
    runs: int
    models: list[ModelReliability]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pass_rate_gap(self) -> float:
        """The most lenient model's pass rate, less the strictest one's."""
        rates = self._pass_rates()
        return max(rates, default=0.0) - min(rates, default=0.0)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def models_disagree(self) -> bool:
        """Whether the usual verdicts differ, or the pass rates' intervals do not overlap."""
        judged = [model for model in self.models if model.passed + model.failed]
        bounds = [wilson_interval(model.passed, model.passed + model.failed) for model in judged]
        apart = any(low > high for low, _ in bounds for _, high in bounds)
        return apart or len({rate > 0.5 for rate in self._pass_rates()}) > 1

    @computed_field  # type: ignore[prop-decorator]
    @property
    def flipped_requirements(self) -> list[str]:
        """The requirements that got both verdicts, from one model or between several."""
        tallies = [tally for model in self.models for tally in model.requirements]
        met = {tally.requirement for tally in tallies if tally.passed}
        return list(
            dict.fromkeys(t.requirement for t in tallies if t.failed and t.requirement in met)
        )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> Literal["stable", "unstable", "incomplete"]:
        """Unstable if any verdicts differ; otherwise incomplete if a run gave none."""
        both_given = any(m.passed for m in self.models) and any(m.failed for m in self.models)
        if both_given or self.flipped_requirements:
            return "unstable"
        return "incomplete" if any(model.problems for model in self.models) else "stable"

    def _pass_rates(self) -> list[float]:
        return [m.passed / (m.passed + m.failed) for m in self.models if m.passed + m.failed]


def summarise(model: str, parts: Sequence[str | None], runs: Sequence[Run]) -> ModelReliability:
    """Count one model's runs. A run passes when each of its parts does."""
    complete = [run.verdicts for run in runs if len(run.verdicts) == len(parts)]
    overall = [min(verdicts.values(), key=lambda verdict: verdict.passed) for verdicts in complete]
    return ModelReliability.of(
        overall,
        model=model,
        format_violations=sum(run.violation is not None for run in runs),
        errors=sum(run.error is not None for run in runs),
        problems=_by_frequency(filter(None, (run.violation or run.error for run in runs))),
        latency=_latency(sorted(seconds for run in runs for seconds in run.seconds)),
        requirements=[
            RequirementTally.of([verdicts[part] for verdicts in complete], requirement=part)
            for part in parts
            if part is not None
        ],
    )


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    """Give Wilson's 95% interval for a proportion, which stays honest at and near zero."""
    square = _Z_95**2
    centre = (hits + square / 2) / (total + square)
    spread = _Z_95 * math.sqrt(hits * (total - hits) / total + square / 4) / (total + square)
    return (centre - spread if hits else 0.0, centre + spread if hits < total else 1.0)


def _by_frequency(texts: Iterable[str]) -> dict[str, int]:
    """Count each text, the commonest first."""
    return dict(Counter(texts).most_common())


def _latency(ordered: Sequence[float]) -> Latency | None:
    if not ordered:
        return None
    p95 = ordered[math.ceil(0.95 * len(ordered)) - 1]
    return Latency(median=statistics.median(ordered), p95=p95, slowest=ordered[-1])
