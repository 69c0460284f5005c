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
    parser.usage = "%(prog)s [options] [PATH...]"
    parser.epilog = (
        "Exit codes: 0 nothing failed; 1 a function failed; 2 bad usage or settings; "
        "3 something could not be checked."
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders to scan (.)")
    shared.add_options(parser.add_argument_group("what is checked"), "selection")
    upkeep = parser.add_argument_group("baselines and fixes")
    shared.add_options(upkeep, "upkeep")
    upkeep.add_argument(
        "--show-fixes",
        action="store_true",
        help="print the repairs as a diff; without --fix, nothing is written",
    )
    shared.add_report_arguments(parser.add_argument_group("the report"))
    judging = parser.add_argument_group("model verdicts (no code is sent unless one is named)")
    shared.add_options(judging, "model", "prompt", "judging")
    judging.add_argument("--estimate", action="store_true", help="price the run and send nothing")
    shared.add_engine_arguments(parser.add_argument_group("the run"))


def run(arguments: argparse.Namespace) -> int:
    from suite_static import pipeline
    from suite_static.cli.output import progress_bar, tell, write_output
    from suite_static.engine import Engine
    from suite_static.workflow.files import check_distinct
    from suite_static.workflow.settings import options_for

    _refuse_conflicts(arguments)
    arguments.paths = arguments.paths or ([] if arguments.dependents else ["."])
    options = options_for(arguments.paths, shared.chosen_options(arguments))
    with Engine(options) as engine, progress_bar() as on_progress:
        scan = pipeline.select(engine, arguments.paths, on_progress)
        for baseline in scan.selection.baselines:
            check_distinct(arguments.output, {"the baseline": baseline})
        if arguments.estimate:
            text, code = _estimate(scan, arguments.format)
        else:
            report = pipeline.run(scan, preview_fixes=arguments.show_fixes)
            text, code = _rendered(engine, scan, report, arguments), report.exit_code
    for notice in scan.notices:
        tell(notice)
    if arguments.show_fixes and not arguments.estimate:
        _show(scan.fixes, arguments)
    write_output(text, arguments.output)
    return code


def _refuse_conflicts(arguments: argparse.Namespace) -> None:
    from suite_static.errors import UsageError
    from suite_static.workflow.files import check_distinct

    names = ("baseline", "write_baseline", "export_requests", "import_answers", "write_tests")
    files = {f"--{name.replace('_', '-')}": getattr(arguments, name) for name in names}
    check_distinct(arguments.output, files)
    writes = arguments.fix, arguments.fix_only, arguments.write_baseline, arguments.write_tests
    if arguments.estimate and any(writes):
        raise UsageError("--estimate changes nothing: leave out --fix and the --write options")
    if arguments.estimate and arguments.format not in ("text", "json"):
        raise UsageError("--estimate is given as text or json")


def _estimate(scan: Scan, format: str) -> tuple[str, int]:
    import json
    from dataclasses import asdict

    from suite_static import pipeline

    estimate, left_out = pipeline.estimate(scan)
    scan.notices += [f"{error.path} is not counted: {error.message}" for error in left_out]
    code = 3 if left_out else 0
    if format == "json":
        return json.dumps({"schema": 1, "estimate": asdict(estimate)}, indent=2), code
    return estimate.describe(), code


def _rendered(engine: Engine, scan: Scan, report: Report, arguments: argparse.Namespace) -> str:
    from suite_static.analyzer.results import AGENT
    from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES
    from suite_static.cli.output import wants_colour
    from suite_static.output import render
    from suite_static.output.wording import passed_over
    from suite_static.workflow.selection import no_python_file

    # A named file is scanned whatever its suffix, but a data file is no reason to report success.
    named = [Path(path) for path in arguments.paths]
    could_be_python = any(
        path.is_dir() or path.suffix.startswith(".py") or path.suffix.lower() in SCANNED_SUFFIXES
        for path in named
    )
    if named and not (could_be_python or report.results or any(map(_is_script, named))):
        raise no_python_file(arguments.paths)
    if arguments.format in ("concise", "junit") and (remark := passed_over(report)):
        scan.notices.append(remark)  # These formats have no place for it.
    if report.model == AGENT and arguments.format in ("text", "concise"):
        from suite_static.agent.quoting import with_harmless_findings

        report = with_harmless_findings(report)  # The skill has the agent read this.
    views = None
    if arguments.format == "html":
        from suite_static.output.html_views import collect_views

        files = [target.file for target in scan.selection.targets]
        views = collect_views(engine, files, report, engine.options.max_depth)
    colour = wants_colour(arguments.output)
    return render(
        report, arguments.format, colour=colour, suggestions=engine.options.suggestions, views=views
    )


def _is_script(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(2) == b"#!"


def _show(fixes: list[FixedFile], arguments: argparse.Namespace) -> None:
    from suite_static.cli.output import is_stdout, tell, write_output
    from suite_static.output.text_safety import visible

    lines = (line for fixed in fixes for line in fixed.diff())
    diff = "".join("\t".join(map(visible, line.split("\t"))) + "\n" for line in lines)
    if not diff:
        tell("there is nothing to fix" + ("" if arguments.unsafe_fixes else " safely"))
    elif arguments.format == "text" or not is_stdout(arguments.output):
        write_output(diff + "\n")
    else:
        tell(f"fixes:\n{diff}")  # stdout must stay one valid document
