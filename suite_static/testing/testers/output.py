"""What a tester gives back."""

from collections import deque
from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from suite_static.analyzer.results import Finding, FunctionResult
from suite_static.errors import SuiteStaticError
from suite_static.output import wording
from suite_static.output.next_steps import details
from suite_static.output.text_safety import visible

__tracebackhide__ = True

recent_failures: deque[tuple[str, str]] = deque(maxlen=50)
"""The subject and reasoning of each, for the pytest plugin: pytest cuts a long `repr` short."""


class NoVerdictError(SuiteStaticError, RuntimeError):
    """A model was named, and no usable verdict came."""


class SuiteOutput(BaseModel):
    """A verdict, whose truth value is `passed`."""

    reasoning: str
    passed: bool
    judged: bool = True
    """False when no model was asked, so that only the static checks decided."""
    findings: list[Finding] = Field(default=[], repr=False)

    def __bool__(self) -> bool:
        if not self.passed and all(self.reasoning != known for _, known in list(recent_failures)):
            recent_failures.append(("The function", self.reasoning))
        return self.passed


def output_of(label: str, results: Sequence[FunctionResult], judged: bool) -> SuiteOutput:
    """Join the results for one target.

    Raises:
        NoVerdictError: A verdict is missing, or nothing failed and one is in doubt.
    """
    failed = [result for result in results if result.status == "fail"]
    # A static finding makes the status `fail` even where the model's verdict never came.
    missing = [result for result in results if result.reason and not (failed and result.reasoning)]
    if missing:
        lines = [f"no verdict on {label}: {missing[0].reason}", *map(account_of, failed)]
        raise NoVerdictError(as_text("\n".join(lines)))
    accounts = [account_of(result) for result in failed or results]
    reasoning = "\n\n".join(filter(None, accounts))
    if not judged and not failed:
        reasoning = "The static checks found nothing, and no model was asked."
    if failed:
        recent_failures.append((label, reasoning))
    findings = [finding for result in failed for finding in result.findings]
    return SuiteOutput(reasoning=reasoning, passed=not failed, judged=judged, findings=findings)


def account_of(result: FunctionResult) -> str:
    """Give each finding with its two lines, then the model's own words."""
    return "\n".join(_account(result))


def as_text(text: str) -> str:
    """Make scanned or model-written text safe for a terminal and a CI log."""
    rows = visible(text, keep="\n\t").split("\n")
    return "\n".join(f"| {row}" if row.lstrip().startswith("::") else row for row in rows)


def _account(result: FunctionResult) -> Iterator[str]:
    quoted = [finding for finding in result.findings if finding.verified]
    name = wording.name_of(result)
    for finding in quoted:
        path = wording.in_cell(result.path, result.cell)
        yield f"{path}:{result.line}: {name}: {finding.rule}: {finding.message}"
        yield from (f"    {line}" for line in details(result, finding))
    bare = next((finding.message for finding in result.findings if not finding.verified), None)
    if words := result.reasoning or bare:
        yield f"The model: {words}" if quoted else words
