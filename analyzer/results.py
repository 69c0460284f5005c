"""The report, as the library returns it and as `--format json` writes it."""

from collections import Counter
from collections.abc import Sequence
from heapq import merge
from operator import attrgetter
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

Status = Literal["fail", "pass", "unjudged", "uncertain", "error"]
AGENT = "agent"
"""The name that stands for the user's coding agent, where a model is named."""


def encodable(text: str) -> str:
    """Spell out lone surrogates, which stand for undecodable bytes and which JSON cannot hold."""
    if text.isascii():
        return text
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    except UnicodeEncodeError:
        return text.encode("utf-8", "backslashreplace").decode("utf-8")


# Text that came from a file name, a scanned file or a model.
Text = Annotated[str, PlainSerializer(encodable, when_used="json")]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True, validate_by_name=True)


class Replacement(_Record):
    """Whole lines, without their ends, to put in place of others."""

    line: int
    """That of the first of `old`. With no `old`, the new lines go above it."""
    old: list[Text]
    new: list[Text]


class Finding(_Record):
    """One disagreement between a docstring and its code."""

    rule: str
    source: Literal["static", "model"]
    message: Text
    doc_line: int | None
    code_line: int | None
    doc_text: Text | None = None
    code_text: Text | None = None
    code_path: Text | None = None
    """The file of `code_line`, when it is not the function's own."""
    via: list[Text] = []
    """The callees that lead from the function to `code_line`, by dotted name."""
    verified: bool = True
    fingerprint: str = ""
    """Stays the same when lines move, code is reformatted or a model rewords its message."""
    fix: Literal["safe", "unsafe"] | None = None
    """Whether `--fix` can repair it, or only `--fix --unsafe-fixes`."""
    doc_quote: Text | None = None
    """The words of the docstring that a model quoted."""
    repair: Text | None = None
    """A model's new words for `doc_quote`."""
    test: Text | None = None
    """A model's pytest function that asserts the promise. Nothing has checked or run it."""
    doc_path: Text | None = None
    """The file of `doc_line`, when it is not the function's own."""
    doc_column: int | None = None
    """Where the wrong words start on `doc_line`: from 1, in characters."""
    doc_end_column: int | None = None
    """One past their last character."""
    wrong_side: Literal["code", "docs", "unclear"] = "unclear"
    doc_cell: int | None = None
    """In a notebook, the cell in which `doc_line` counts."""
    code_cell: int | None = None
    replacements: list[Replacement] = []
    """The repair, in line order. In a notebook, the lines count in `doc_cell`."""
    ignore_comment: Replacement | None = None
    """The comment that dismisses it, in the result's own file and cell."""
    doubt: Text | None = None
    """Why it is not proved, if it fails only because suspicions are made to."""
    predates_change: bool = False
    """An agent that was shown this very change said that the old code had it too."""


class Suspicion(Finding):
    """A disagreement that is not proved. It fails nothing."""

    doubt: Text
    """Why it may be none, in plain words."""


class FunctionResult(_Record):
    """What a scan concluded about one documented function."""

    path: Text
    qualname: Text
    line: int
    status: Status
    findings: list[Finding] = []
    reason: Text | None = None
    """Why the status is `error` or `uncertain`."""
    reasoning: Text | None = None
    """The model's own account."""
    votes: dict[str, int] | None = None
    warnings: list[Text] = []
    suggestions: list[Text] = []
    """Corner cases worth a unit test. They fail nothing."""
    selected_by: Text | None = None
    """Under `--diff`, the change that pulled this function in."""
    cell: int | None = None
    """In a notebook, the cell in which `line` counts: from 1, among cells of every kind."""
    suspicions: list[Suspicion] = []
    """They do not change `status`."""

    @property
    def position(self) -> tuple[str, int, int]:
        """What results are sorted by."""
        return self.path, self.cell or 0, self.line


class DocumentResult(FunctionResult):
    """What a scan concluded about a text that is no function's docstring.

    `qualname` names the class, function or variable that holds the text. It is empty for a module
    or a page.
    """

    kind: Literal["class", "module", "attribute", "help", "schema", "page"]


def kind_of(result: FunctionResult) -> str:
    return result.kind if isinstance(result, DocumentResult) else "function"


class FileError(_Record):
    """A file that could not be checked."""

    path: Text
    line: int | None = None
    message: Text


class BaselineEntry(_Record):
    """A known finding, as a baseline records it."""

    path: Text
    qualname: Text
    rule: str
    fingerprint: str
    message: Text


class UnusedSuppression(_Record):
    """An ignore comment that hides nothing."""

    path: Text
    line: int
    rule: Text | None
    reason: Text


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
    """Those with code: modules, stubs and notebooks."""
    pages: int = 0
    functions: int = 0
    documents: int = 0
    statuses: dict[Status, int] = {}
    """Those of the functions."""
    findings: int = 0
    suspicions: int = 0
    errors: int = 0
    baselined: int = 0
    preexisting: int = 0
    """Findings that `--new-only` hid, because the base commit had them."""
    suppressed: int = 0
    hidden_by_settings: int = 0
    """Findings that the scanned tree's own rule choices hid."""
    excluded_files: int = 0
    """Files that the scanned tree's own settings or ignore files left out."""
    vendored_files: int = 0
    """Files of vendored code and test fixtures, which a walk does not check."""
    passed_over: list[Text] = []
    """What was taken for generated, in a tree that is untrusted or that git could not read."""
    fixed: int = 0
    """Findings that `--fix` repaired."""
    baseline_fixed: list[BaselineEntry] = []
    """Baseline entries whose finding is gone."""
    unused_suppressions: list[UnusedSuppression] = []
    spending: Spending | None = None

    @classmethod
    def counting(
        cls, functions: Sequence[FunctionResult], errors: Sequence[FileError], **rest: Any
    ) -> Self:
        """Count what the results show, documents included, and take the other totals as given."""
        seen = Counter(result.status for result in functions if kind_of(result) == "function")
        return cls(
            functions=seen.total(),
            documents=len(functions) - seen.total(),
            statuses={status: seen[status] for status in get_args(Status)},
            findings=sum(len(result.findings) for result in functions),
            suspicions=sum(len(result.suspicions) for result in functions),
            errors=len(errors),
            **rest,
        )


class Shard(_Record):
    """Which part of a split scan a report holds."""

    index: int = Field(ge=1)
    count: int = Field(ge=1)
    scan: str
    """A digest of the files and options, equal in all the shards of one scan."""


class Report(_Record):
    """The result of a scan."""

    schema_version: Literal[1] = Field(default=1, alias="schema")
    model: Text | None = None
    functions: list[FunctionResult] = []
    documents: list[DocumentResult] = []
    errors: list[FileError] = []
    summary: Summary = Summary()
    shard: Shard | None = None
    working_folder: Text | None = None
    """Where relative paths start, from the top of the git repository. None outside one."""

    @property
    def results(self) -> list[FunctionResult]:
        """The functions and the documents together, by path and line."""
        return list(merge(self.functions, self.documents, key=attrgetter("position")))

    @property
    def failed(self) -> list[FunctionResult]:
        """The functions and documents whose status is `fail`."""
        return [result for result in self.results if result.status == "fail"]

    @property
    def exit_code(self) -> int:
        """1 if anything failed; otherwise 3 if anything could not be checked; otherwise 0."""
        statuses = {result.status for result in (*self.functions, *self.documents)}
        if "fail" in statuses:
            return 1
        return 3 if statuses & {"error", "uncertain"} or self.errors else 0


def report_of(results: Sequence[FunctionResult], **rest: Any) -> Report:
    """Make a report that has each result in the list for its kind."""
    documents = [result for result in results if isinstance(result, DocumentResult)]
    functions = [result for result in results if not isinstance(result, DocumentResult)]
    return Report(functions=functions, documents=documents, **rest)
