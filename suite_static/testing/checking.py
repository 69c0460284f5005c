"""Run the static checks on chosen functions."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from suite_static.engine import Engine
from suite_static.workflow.baseline import read_baseline
from suite_static.workflow.check_run import CheckRun
from suite_static.workflow.selection import Selection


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
