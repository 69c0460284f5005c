"""One call of a tester: find the target, check it, and choose what a model is asked."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from suite_static.analyzer.results import FunctionResult
from suite_static.engine import Engine, SourceFile
from suite_static.errors import SuiteStaticError, UsageError
from suite_static.judging.prompt.context import LARGEST_PROMPT
from suite_static.judging.prompt.layout import size_of
from suite_static.judging.prompt.masking import mask_text, without_comments
from suite_static.judging.prompt.prompts import Prompt, digest
from suite_static.judging.prompt.steering import addressed_line
from suite_static.options import Options
from suite_static.testing.checking import check
from suite_static.testing.definitions import DescribeRequest, Description
from suite_static.testing.pending import Case, PendingVerdicts, case_of, cases_for
from suite_static.testing.testers import templates
from suite_static.testing.testers.info import FunctionInfo
from suite_static.testing.testers.locating import Target, find
from suite_static.testing.testers.output import SuiteOutput, output_of
from suite_static.workflow.check_run import ResultRow

__tracebackhide__ = True

# Some servers ignore the schema that goes with a request.
_REPLY_FORMAT = 'Reply with only this JSON: {"explanation": "why", "passed": true or false}'
# Testers that run at once take turns with one warm worker, instead of starting one each.
_preparing = threading.Lock()


class Templates(NamedTuple):
    system: str = templates.DEFAULT_SYSTEM_PROMPT
    prompt: str = templates.DEFAULT_PROMPT_TEMPLATE
    dependency: str = templates.DEFAULT_DEPENDENCY_TEMPLATE


@dataclass(frozen=True)
class PreparedCall:
    label: str
    rows: list[ResultRow]
    pending: PendingVerdicts | None

    def output(self) -> SuiteOutput:
        whole = (
            [case.topic.result for case in self.pending.cases if not case.row]
            if self.pending
            else []
        )
        results = [*(row.result for row in self.rows), *whole]
        return output_of(self.label, results, judged=self.pending is not None)


def prepare(target: object, options: Options, wording: Templates) -> PreparedCall:
    """Do everything that needs no model.

    Raises:
        UsageError: The target has no source or no docstring.
        SuiteStaticError: The checks could not finish.
    """
    with _preparing, Engine(options) as engine:
        found = find(engine, target)
        lines = _lines_to_check(found)
        if not lines and not found.chosen[0].is_documented:
            raise UsageError(f"{found.label} has no docstring, so there is nothing to check")
        checks = check(engine, found.selection, {found.selection.targets[0].file.path: lines})
        if checks.errors:
            raise SuiteStaticError(f"{found.label} was not checked: {checks.errors[0].message}")
        rows = [row for row in checks.rows if row.function.kind == "function"]
        cases = _cases(engine, found, rows, wording) if options.model else []
        if not cases:
            return PreparedCall(found.label, rows, None)
        file = cases[0].topic.file
        reopen = partial(_engine_with, options, file, engine.read(file))
        return PreparedCall(found.label, rows, PendingVerdicts(engine, cases, reopen))


@contextmanager
def _engine_with(options: Options, file: SourceFile, source: bytes) -> Iterator[Engine]:
    with _preparing, Engine(options) as engine:
        engine.add_source(file.path, source, file.root)  # It may be a notebook's, in no file.
        yield engine


def _lines_to_check(found: Target) -> set[int]:
    classes = [listed for listed in found.chosen if listed.is_class]
    return {
        listed.line
        for listed in found.listed
        if listed.is_documented and not listed.is_class
        if listed in found.chosen or any(cls.holds(listed.line) for cls in classes)
    }


def _cases(engine: Engine, found: Target, rows: list[ResultRow], wording: Templates) -> list[Case]:
    file, first = found.selection.targets[0].file, found.chosen[0]

    def prompt_at(line: int) -> Prompt:
        return _from_templates(found.described(engine, DescribeRequest(line, depth)), wording)

    depth = engine.options.max_depth
    if first.is_class and first.is_documented:
        result = FunctionResult(
            path=file.display, qualname=first.qualname, line=first.line, status="unjudged"
        )
        return [case_of(file, result, prompt_at(first.line))]
    rows = [row for row in rows if row.filter.wants_verdict(row.function)]
    if wording == Templates():
        return cases_for(engine, rows)
    return [case_of(file, row.result, prompt_at(row.result.line), row) for row in rows]


def _from_templates(described: Description, wording: Templates) -> Prompt:
    info = FunctionInfo.model_validate(described, from_attributes=True)
    if wording == Templates():  # Only the caller's own wording brings the comments along.
        info = _uncommented(info)
    user = f"{templates.format_prompt(info, wording.prompt, wording.dependency)}\n\n{_REPLY_FORMAT}"
    if (size := size_of(user)) > LARGEST_PROMPT:
        limit = f"about {size:,} tokens against a limit of {LARGEST_PROMPT:,}"
        return Prompt(problem=f"too large to judge: {limit} (lower max_depth)")
    # The caller's own wording is meant for the judge, so only the code is searched.
    addressed, pending = [], [described]
    for part in pending:
        pending += part.dependencies
        if (row := addressed_line(f"{part.source}{part.docstring or ''}")) is not None:
            addressed.append((part.source_file, part.start_line + row))
    own = [text for text, default in zip(wording, Templates(), strict=True) if text != default]
    code = [part.source for part in pending if part is described or part.is_project_code]
    return Prompt(
        mask_text(wording.system),
        user,
        addressed=tuple(addressed),
        code_digest=digest(own, described.docstring, code)[:24],
    )


def _uncommented(info: FunctionInfo) -> FunctionInfo:
    dependencies = [*map(_uncommented, info.dependencies)]
    source = without_comments(info.source or "")
    return info.model_copy(update={"source": source, "dependencies": dependencies})
