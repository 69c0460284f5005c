"""`suite-static audit`: list what code can do, and what of that its words do not say."""

import argparse

from suite_static.cli import arguments as shared

_FORMATS = ("text", "json", "sarif", "html")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [PATH...]"
    parser.epilog = (
        "It always runs as --untrusted. It helps a reader, and proves no package safe. "
        "Exit codes: 0 no surprise; 1 a surprise; 2 bad usage; 3 a source file could not be read."
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders to read (.)")
    parser.add_argument("--diff", metavar="GIT_REF", help="show only what was gained since this")
    shared.add_option(parser, "exclude")
    parser.add_argument("--format", choices=_FORMATS, default="text", help="text by default")
    shared.add_output_argument(parser)
    judging = parser.add_argument_group("a judge's opinion (no code is sent unless one is named)")
    shared.add_options(judging, "model")
    for name in ("limit", "max_cost", "max_prompt_tokens", "max_output_tokens", "effort"):
        shared.add_option(judging, name)
    shared.add_engine_arguments(parser.add_argument_group("the run"))


def run(arguments: argparse.Namespace) -> int:
    from suite_static.audit.run import audit_report, examine
    from suite_static.cli.output import progress_bar, tell, wants_colour, write_output
    from suite_static.engine import Engine
    from suite_static.options import make_options
    from suite_static.output import render

    options = make_options({**shared.chosen_options(arguments), "untrusted": True})
    spending, notices = None, []
    with Engine(options) as engine, progress_bar() as on_progress:
        found = examine(engine, arguments.paths or ["."], on_progress)
        if options.model:
            from suite_static.audit.judging import judge_surprises

            judged = judge_surprises(engine, found, on_progress)
            spending, notices = judged.spending, judged.notices
    for notice in (*engine.notices, *notices):
        tell(notice)
    audit = audit_report(found, options.model, spending)
    colour = wants_colour(arguments.output)
    write_output(render(audit, arguments.format, colour=colour), arguments.output)
    return audit.exit_code
