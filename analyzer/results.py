"""The report, as the library returns it and as `--format json` writes it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["fail", "pass", "unjudged", "uncertain", "error"]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True, validate_by_name=True)


class Finding(_Record):
    """One disagreement between a docstring and its code."""

    rule: str
    source: Literal["static", "model"]
    message: str
    doc_line: int | None
    code_line: int | None
    doc_text: str | None = None
    code_text: str | None = None
    code_path: str | None = None
    """The file of `code_line`, when it is not the function's own."""
    via: list[str] = []
    """The callees that lead from the function to `code_line`, by dotted name."""
    verified: bool = True
    fingerprint: str = ""
    """Stays the same when lines move, code is reformatted or a model rewords its message."""


class FunctionResult(_Record):
    """What a scan concluded about one documented function."""

    path: str
    qualname: str
    line: int
    status: Status
    findings: list[Finding] = []
    reason: str | None = None
    """Why the status is `error` or `uncertain`."""
    reasoning: str | None = None
    """The model's own account."""
    votes: dict[str, int] | None = None
    warnings: list[str] = []
    suggestions: list[str] = []
    """Corner cases worth a unit test. They fail nothing."""
    selected_by: str | None = None
    """Under `--diff`, the change that pulled this function in."""


class FileError(_Record):
    """A file that could not be checked."""

    path: str
    line: int | None = None
    message: str


class Spending(_Record):
    """What a model run used, and what stored verdicts saved."""

    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    reused: int = 0
    saved_usd: float | None = None


class Summary(_Record):
    """A scan's totals."""

    files: int = 0
    functions: int = 0
    statuses: dict[Status, int] = {}
    findings: int = 0
    errors: int = 0
    baselined: int = 0
    suppressed: int = 0
    hidden_by_settings: int = 0
    """Findings that the scanned tree's own rule choices hid."""
    excluded_files: int = 0
    """Files that the scanned tree's own settings or ignore files left out."""
    spending: Spending | None = None


class Report(_Record):
    """The result of a scan."""

    schema_version: Literal[1] = Field(default=1, alias="schema")
    model: str | None = None
    functions: list[FunctionResult] = []
    errors: list[FileError] = []
    summary: Summary = Summary()

    @property
    def failed(self) -> list[FunctionResult]:
        """The functions whose status is `fail`."""
        return [function for function in self.functions if function.status == "fail"]
