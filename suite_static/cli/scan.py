"""`suite-static scan`: check every documented function under some paths."""

from __future__ import annotations

import argparse
from pathlib import Path

from suite_static.cli import arguments as shared

TYPE_CHECKING = False
if TYPE_CHECKING:
    from suite_static.analyzer.results import Report
    from suite_static.engine import Engine
    from suite_static.pipeline import Scan
    from suite_static.workflow.fixes import FixedFile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] PATH..."
    parser.epilog = (
        "Exit codes: 0 nothing failed; 1 a function failed; 2 bad usage or settings; "
        "3 something could not be checked."
    )
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files and folders to scan")
    _add_selection(parser.add_argument_group("what is checked"))
    _add_upkeep(parser.add_argument_group("baselines and fixes"))
    shared.add_report_arguments(parser.add_argument_group("the report"))
    _add_judging(parser.add_argument_group("model verdicts (no code is sent unless one is named)"))
    shared.add_engine_arguments(parser.add_argument_group("the run"))


def _add_selection(group: argparse._ActionsContainer) -> None:
    for flag, metavar, text in (
        ("--only", "QUALNAME", "check only this function, such as Deck.deal or 'Deck.*'"),
        ("--select", "RULES", "turn on just these rules: names, or all, default or model"),
        ("--ignore", "RULES", "turn off these rules"),
        ("--exclude", "PATTERN", "leave out these paths, written as in .gitignore"),
    ):
        group.add_argument(flag, action="append", metavar=metavar, help=f"{text} (repeatable)")
    group.add_argument(
        "--force-exclude", action="store_true", help="apply excludes to named files too"
    )
    group.add_argument(
        "--diff",
        metavar="GIT_REF",
        help="check what changed since this ref, and the functions that depend on it",
    )
    group.add_argument("--shard", metavar="I/N", help="check part I of N; `merge` joins the parts")


def _add_upkeep(group: argparse._ActionsContainer) -> None:
    for flag, text in (
        ("--baseline", "report only findings that this file does not list"),
        ("--write-baseline", "record the present findings as known"),
    ):
        group.add_argument(flag, type=Path, metavar="FILE", help=text)
    for flag, text in (
        ("--fix", "repair docstrings where there is exactly one way to"),
        ("--unsafe-fixes", "include repairs where the code may be the wrong side"),
        ("--show-fixes", "print the repairs as a diff; without --fix, nothing is written"),
        ("--show-unused-suppressions", "list the ignore comments that hide nothing"),
    ):
        group.add_argument(flag, action="store_true", help=text)


def _add_judging(group: argparse._ActionsContainer) -> None:
    shared.add_model_arguments(group)
    shared.add_prompt_arguments(group)
    for flag, kind, metavar, text in (
        ("--votes", int, "N", "independent verdicts for each function (1)"),
        ("--concurrency", int, "N", "requests in flight (8)"),
        ("--max-cost", float, "USD", "stop before spending more than this"),
        ("--export-requests", Path, "FILE", "write the requests as the provider's batch file"),
        ("--import-answers", Path, "FILE", "read the provider's batch results"),
    ):
        group.add_argument(flag, type=kind, metavar=metavar, help=text)
    for flag, text in (
        ("--estimate", "price the run and send nothing"),
        ("--judge-failed", "also send the functions that a static check failed"),
    ):
        group.add_argument(flag, action="store_true", help=text)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.cli.output import progress_bar, tell, write_output
    from suite_static.engine import Engine
    from suite_static.pipeline import Scan
    from suite_static.workflow.settings import options_for

    _refuse_conflicts(arguments)
    options = options_for(arguments.paths, shared.chosen_options(arguments))
    with Engine(options) as engine, progress_bar() as on_progress:
        scan = Scan(engine, arguments.paths, on_progress)
        wants_fixes = arguments.fix or arguments.show_fixes
        fixes = scan.fix(write=arguments.fix) if wants_fixes else []
        if arguments.estimate:
            text, code = _estimate(scan, arguments.format)
        else:
            report = scan.report(fixes if arguments.fix else [])
            text, code = _rendered(engine, scan, report, arguments), report.exit_code
    for notice in scan.notices:
        tell(notice)
    if arguments.show_fixes:
        _show(fixes, arguments)
    write_output(text, arguments.output)
    return code


def _refuse_conflicts(arguments: argparse.Namespace) -> None:
    from suite_static.cli.output import check_output
    from suite_static.errors import UsageError
    from suite_static.workflow.files import check_distinct

    check_output(arguments.output)
    names = ("baseline", "write_baseline", "export_requests", "import_answers")
    files = {f"--{name.replace('_', '-')}": getattr(arguments, name) for name in names}
    check_distinct(arguments.output, files)
    if arguments.estimate and (arguments.fix or arguments.write_baseline):
        raise UsageError("--estimate changes nothing: leave out --fix and --write-baseline")
    if arguments.estimate and arguments.format not in ("text", "json"):
        raise UsageError("--estimate is given as text or json")


def _estimate(scan: Scan, format: str) -> tuple[str, int]:
    import json
    from dataclasses import asdict

    estimate, left_out = scan.estimate()
    scan.notices += [f"{each.path} is not counted: {each.message}" for each in left_out]
    code = 3 if left_out else 0
    if format == "json":
        return json.dumps({"schema": 1, "estimate": asdict(estimate)}, indent=2), code
    return estimate.describe(), code


def _rendered(engine: Engine, scan: Scan, report: Report, arguments: argparse.Namespace) -> str:
    from suite_static.cli.output import wants_colour
    from suite_static.output import render
    from suite_static.workflow.selection import no_python_file

    # A named file is scanned whatever its suffix, but a README is no reason to report success.
    named = [Path(path) for path in arguments.paths]
    could_be_python = any(path.is_dir() or path.suffix.startswith(".py") for path in named)
    if not (could_be_python or report.functions or any(map(_is_script, named))):
        raise no_python_file(arguments.paths)
    views = None
    if arguments.format == "html":
        from suite_static.output.html_views import collect_views

        views = collect_views(engine, scan.files, report, engine.options.max_depth)
    colour = wants_colour(arguments.output)
    return render(
        report, arguments.format, colour=colour, suggestions=arguments.suggestions, views=views
    )


def _is_script(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(2) == b"#!"


def _show(fixes: list[FixedFile], arguments: argparse.Namespace) -> None:
    from suite_static.cli.output import is_stdout, tell, write_output
    from suite_static.output.text_safety import visible

    lines = (line for each in fixes for line in each.diff())
    diff = "".join("\t".join(map(visible, line.split("\t"))) + "\n" for line in lines)
    if not diff:
        tell("there is nothing to fix" + ("" if arguments.unsafe_fixes else " safely"))
    elif arguments.format == "text" or not is_stdout(arguments.output):
        write_output(diff + "\n")
    else:
        tell(f"fixes:\n{diff}")  # stdout must stay one valid document
