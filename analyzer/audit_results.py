"""The result of an audit. It is a `Report`, so that every format can show it."""

from typing import Literal

from pydantic import BaseModel

from suite_static.analyzer.results import Report, Text

# The gravest comes first, and an audit ranks by this order.
AUDIT_RULES = {
    "runs-decoded-data": "Data is decoded or downloaded, and then run.",
    "runs-at-install": "Installing the package, or then starting Python, uses a capability.",
    "runs-at-import": "Importing a module uses a capability.",
    "unexpected-capability": "A function can do what no name or docstring leads one to expect.",
}
When = Literal["install", "import", "script", "call"]


class Use(BaseModel):
    """A line that uses a capability, and the shortest chain of calls to it."""

    path: Text
    line: int
    qualname: Text
    """The function in which the chain starts. Empty for a module's own statements."""
    capability: str
    via: list[Text]
    """The callees that lead from there to the line, by dotted name."""
    what: Text
    """The outside function that is called, or the secret that is read."""
    code: Text
    when: When
    start_path: Text
    start_line: int


class Surprise(Use):
    rule: str
    message: Text
    also: list[Text]
    """Other lines, as "path:line", that the same start reaches for the same capability."""
    verdict: Literal["confirmed", "explained", "undecided"] | None = None
    """A judge's opinion. It never removes the surprise."""
    reason: Text | None = None


class NotAnalysed(BaseModel):
    path: Text
    line: int | None = None
    kind: Literal["unreadable", "compiled", "other-code", "passed-over", "unresolved"]
    reason: Text
    lines: list[int] = []
    """Those of the calls that could not be resolved."""


class Audit(Report):
    """`functions` holds the same surprises and capabilities, in the shape of a scan's results."""

    surprises: list[Surprise]
    capabilities: list[Use]
    not_analysed: list[NotAnalysed]
