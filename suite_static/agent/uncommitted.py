"""What stands against the uncommitted change: the scan behind the hook.

The hook needs to know only that a question is open. Prompts and the search for callers cost more
than all the rest and bring no static finding, so each is left out once that is known.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from suite_static import pipeline
from suite_static.agent import asked
from suite_static.analyzer.results import AGENT, FunctionResult, Report
from suite_static.engine import Engine, display_path
from suite_static.errors import UsageError
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.prompt.steering import addressed_line
from suite_static.workflow.check_run import CheckRun
from suite_static.workflow.diff.comparison import Change
from suite_static.workflow.selection import no_python_file
from suite_static.workflow.settings import options_for


@dataclass(frozen=True)
class Review:
    report: Report = field(default_factory=Report)
    """With only what the change brought."""
    unanswered: list[FunctionResult] = field(default_factory=list)
    """What the first open questions are about. There may be more."""
    edits: str = ""
    """A digest that any further edit changes."""


def review_change(chosen: Mapping[str, Any]) -> Review:
    """Compare the working directory with HEAD, and add the agent's stored answers."""
    options = options_for(["."], {**chosen, "diff": "HEAD", "new_only": True, "model": AGENT})
    with Engine(replace(options, max_depth=0)) as engine:
        try:
            scan = pipeline.select(engine, ["."])
        except UsageError as error:
            if error.args == no_python_file(["."]).args:
                return Review()
            raise
        if not (scan.change and (scan.change.base.old or scan.selection.targets)):
            return Review()
        engine.options, base = options, scan.change.base
        times = {path: os.path.getmtime(path) for path in base.old if os.path.exists(path)}
        checks, unanswered = pipeline.check(scan), []
        # After the agent has asked about this very tree, any caller may have an answer.
        if asked.last_time(engine) < max(times.values(), default=0):
            unanswered = [*_never_asked(engine, checks, scan.change)] or _judged(scan, checks)
        if not unanswered:
            scan = pipeline.select(engine, ["."])
            unanswered = _judged(scan, checks := pipeline.check(scan))
        report = pipeline.report(scan, checks, None)
    # A file that could not be read before the change, and that it did not touch, is no news.
    touched = {*map(display_path, base.old), *(t.file.display for t in scan.selection.targets)}
    errors = [error for error in report.errors if error.path in touched]
    edits = digest(sorted(base.old), times)
    return Review(report.model_copy(update={"errors": errors}), unanswered, edits)


def _judged(scan: pipeline.Scan, checks: CheckRun) -> list[FunctionResult]:
    from suite_static.judging.rows import judge_rows

    return [
        topic.result for topic, _ in judge_rows(scan.engine, checks.rows, scan.change).unanswered
    ]


def _never_asked(engine: Engine, checks: CheckRun, change: Change) -> Iterator[FunctionResult]:
    """Yield the edited functions that want a verdict, unless the change may have an answer."""
    places = {(row.filter.target.file.path, row.result.qualname) for row in checks.rows}
    notes = asked.notes(engine)
    if any((q.path, q.qualname) in places for note in notes for q in note.questions.values()):
        return
    for row in checks.rows:
        file, line = row.filter.target.file, row.function.line
        is_edited = (file.path, line) in change.parts.functions
        if is_edited and row.result.status == "unjudged" and row.filter.wants_verdict(row.function):
            later = (found.line - 1 for found in row.filter.checked.documents if found.line > line)
            text = engine.read(file).splitlines()[line - 1 : min(later, default=None)]
            if addressed_line(b"\n".join(text).decode(errors="replace")) is None:
                yield row.result
