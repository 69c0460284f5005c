"""Catch the ways to ask for a scan that cannot do what was meant."""

from collections.abc import Iterator

from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import display_path
from suite_static.errors import UsageError, did_you_mean
from suite_static.options import Options
from suite_static.workflow.baseline import entries_to_replace
from suite_static.workflow.check_run import CheckRun
from suite_static.workflow.files import check_distinct, check_writable
from suite_static.workflow.selection import Selection, no_python_file


def refuse_conflicts(options: Options) -> None:
    if options.fix and options.untrusted:
        raise UsageError("--fix writes into the scanned tree, which --untrusted forbids")
    if options.fix and options.shard:
        raise UsageError("--fix cannot go with --shard: the shards would not scan the same files")
    for path in filter(None, (options.write_baseline, options.export_requests)):
        check_writable(path)
        check_distinct(path, {"--import-answers": options.import_answers})
    if options.write_baseline:
        entries_to_replace(options.write_baseline)
    baselines = {"--baseline": options.baseline, "--write-baseline": options.write_baseline}
    check_distinct(options.export_requests, baselines)


def refuse_bare_prose(options: Options, selection: Selection, checks: CheckRun) -> None:
    """Pages with no code in or beside them are a wrong path, unless a hook chose them."""
    found = selection.found
    paths = [*(file.path for file in found.files), *found.hidden_by_tree, *found.hidden_by_user]
    is_narrowed = options.force_exclude or options.shard or options.only or options.diff
    has_more = checks.rows or checks.errors or found.errors or found.passed_over
    if paths and all(map(is_page, paths)) and not (has_more or is_narrowed):
        error = no_python_file(sorted(map(display_path, found.named)))
        raise UsageError(f"{error}, and no page with code or references")


def warnings(options: Options, selection: Selection, checks: CheckRun) -> Iterator[str]:
    for file_filter in checks.filters:
        yield from file_filter.warnings()
    files = [file_filter.checked for file_filter in checks.filters]
    for name in options.only if not options.shard and options.diff is None else ():
        if not any(name.rpartition("::")[2] in checked.matched for checked in files):
            others = {qualname for checked in files for qualname in checked.passed_over}
            yield f"--only {name} matches no documented function.{did_you_mean(name, others)}"
    if checks.rows and not (options.model or any(t.request.rules for t in selection.targets)):
        yield "no static rule is on and no model is named: nothing was checked"
