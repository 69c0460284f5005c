"""What stands against the uncommitted change: the scan behind the hook."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from suite_static import pipeline
from suite_static.agent import asked
from suite_static.agent.questions import OpenQuestion
from suite_static.analyzer.results import Report
from suite_static.engine import Engine, display_path
from suite_static.errors import UsageError
from suite_static.judging.agent_model import AGENT
from suite_static.judging.rows import judge_rows
from suite_static.workflow.selection import no_python_file
from suite_static.workflow.settings import options_for


@dataclass(frozen=True)
class Review:
    report: Report = field(default_factory=Report)
    """With only what the change brought."""
    questions: list[OpenQuestion] = field(default_factory=list)
    """The first of those that are open. There may be more."""


def review_change(chosen: Mapping[str, Any]) -> Review:
    """Compare the working directory with HEAD, and add the agent's stored answers.

    The search for callers is slow, and brings no static finding. So it is left out if an edited
    function's own question is open, unless the agent has been answering since the last edit.
    """
    options = options_for(["."], {**chosen, "diff": "HEAD", "new_only": True, "model": AGENT})
    with Engine(replace(options, max_depth=0)) as engine:
        try:
            scan = pipeline.select(engine, ["."])
        except UsageError as error:
            if error.args == no_python_file(["."]).args:
                return Review()
            raise
        changed = list(scan.change.base.old) if scan.change else []
        if not (changed or scan.selection.targets):
            return Review()
        engine.options = options
        edited = max(map(os.path.getmtime, filter(os.path.exists, changed)), default=0)
        if asked.last_time(engine) < edited and (review := _reviewed(scan, changed)).questions:
            return review
        return _reviewed(pipeline.select(engine, ["."]), changed)


def _reviewed(scan: pipeline.Scan, changed: list[str]) -> Review:
    checks = pipeline.check(scan)
    judged = judge_rows(scan.engine, checks.rows, scan.change)
    report = pipeline.report(scan, checks, None)
    # A file that could not be read before the change, and that it did not touch, is no news.
    touched = {*map(display_path, changed), *(t.file.display for t in scan.selection.targets)}
    errors = [error for error in report.errors if error.path in touched]
    questions = [OpenQuestion.of(*pair) for pair in judged.unanswered]
    return Review(report.model_copy(update={"errors": errors}), questions)
