"""Check chosen functions and have them judged, in two steps so that the second can be awaited."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from msgspec.structs import replace as replace_fields

from suite_static.analyzer.results import FunctionResult
from suite_static.engine import Engine, SourceFile
from suite_static.judging.prompt.prompts import Prompt
from suite_static.testing.testers import run_settings
from suite_static.workflow.baseline import read_baseline
from suite_static.workflow.check_run import CheckRun, ResultRow
from suite_static.workflow.selection import Selection

if TYPE_CHECKING:
    from suite_static.judging.rounds import Round
    from suite_static.judging.verdicts.store import VerdictStore


@dataclass
class Case:
    """A static result, and the prompt that asks for its verdict."""

    file: SourceFile
    result: FunctionResult
    prompt: Prompt
    row: ResultRow | None = None
    test: str | None = None


def check(engine: Engine, selection: Selection, lines: Mapping[str, Collection[int]]) -> CheckRun:
    """Run the static checks on the functions at these `def` lines, given by absolute path."""
    targets = [
        replace(target, request=replace_fields(target.request, lines=tuple(sorted(wanted))))
        for target in selection.targets
        if (wanted := lines.get(target.file.path))
    ]
    baseline = engine.options.baseline
    known = read_baseline(baseline) if baseline else []
    return CheckRun(engine, replace(selection, targets=targets), known, lambda done, total: None)


def cases_for(engine: Engine, rows: Sequence[ResultRow]) -> list[Case]:
    """Give each row the prompt that a scan would send."""
    from suite_static.judging.runner import build_prompts

    wanted = [(row.filter.target.file, row.result) for row in rows]
    prompts = build_prompts(engine, wanted, engine.options)
    return [
        Case(file, result, prompt, row)
        for (file, result), prompt, row in zip(wanted, prompts, rows, strict=True)
    ]


class Hearing:
    """Asks for the verdicts on some cases. It outlives the engine."""

    def __init__(self, engine: Engine, cases: Sequence[Case]) -> None:
        from suite_static.judging.runner import store_for

        self.cases = cases
        self._options = engine.options
        self._store: VerdictStore = store_for(engine, self._options)
        if recorder := run_settings.current().recorder:
            self._store = recorder.around(self._store, self._questions())

    async def hold(self, on_progress: Callable[[int, int], None] | None = None) -> Round:
        """Merge each verdict into its case's result, and into its row's."""
        from suite_static.judging.rounds import ask_model
        from suite_static.judging.runner import merged

        prompts = [case.prompt for case in self.cases]
        done = await ask_model(prompts, self._options, self._store, on_progress)
        for case, outcome in zip(self.cases, done.outcomes, strict=True):
            case.result = merged(case.file, case.result, case.prompt, outcome)
            if row := case.row:
                case.result = row.result = row.filter.judged_result(row.function, case.result)
        return done

    def _questions(self) -> dict[str, list[run_settings.Asked]]:
        from suite_static.judging.questions import Question
        from suite_static.judging.rounds import model_of

        model = model_of(self._options)
        questions = defaultdict(list)
        for case in self.cases:
            for vote in range(1, self._options.votes + 1):
                for each in (Question(case.prompt, vote), Question(case.prompt, vote, again=True)):
                    asked = run_settings.Asked(each.id, str(model), case.result.qualname, case.test)
                    questions[each.key(model)].append(asked)
        return questions
