"""`suite-static questions`: print what is still to be judged, for a coding agent to answer."""

import argparse

from suite_static.cli import arguments as shared
from suite_static.errors import UsageError
from suite_static.options import FLAGS, flag_of

_HOW_TO_ANSWER = (
    "Give your answers, one on each line, on the standard input of `suite-static answer`, run in "
    "this folder."
)
_ONLY_FOR_A_SCAN = {name for name, flag in FLAGS.items() if flag.group == "selection"}
_ONLY_FOR_A_SCAN |= {"baseline", "judge_failed", "judge_functions_only"}
_ONLY_FOR_A_SCAN -= {"diff", "exclude"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [PATH...]"
    parser.epilog = "Give the answers to `suite-static answer`. Nothing is sent anywhere."
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files and folders to scan (.)")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="this many (as text, what fits an agent's output)"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="text by default"
    )
    shared.add_output_argument(parser)
    choice = parser.add_argument_group("what is asked about")
    choice.add_argument("--audit", action="store_true", help="the surprises that `audit` finds")
    shared.add_options(choice, "selection")
    for name in ("baseline", "judge_failed", "judge_functions_only"):
        shared.add_option(choice, name)
    for name in ("max_depth", "max_prompt_tokens"):
        shared.add_option(choice, name)
    shared.add_engine_arguments(parser.add_argument_group("the run"))


def run(arguments: argparse.Namespace) -> int:
    from suite_static.agent.questions import ROOM, audit_questions, open_questions
    from suite_static.cli.output import is_stdout, progress_bar, tell, write_output

    is_text = arguments.format == "text"
    room = ROOM if is_text and arguments.limit is None and is_stdout(arguments.output) else None
    paths, chosen = arguments.paths or ["."], shared.chosen_options(arguments)
    if arguments.audit and (idle := sorted(filter(chosen.get, _ONLY_FOR_A_SCAN))):
        raise UsageError(f"{flag_of(idle[0])} cannot go with --audit")
    with progress_bar() as on_progress:
        ask = audit_questions if arguments.audit else open_questions
        found = ask(paths, chosen, room=room, on_progress=on_progress)
    for notice in found.notices:
        tell(notice)
    reporter = f"suite-static {'audit' if arguments.audit else 'scan'} --model agent"
    text = found.as_text(_HOW_TO_ANSWER, reporter) if is_text else found.as_json()
    write_output(text, arguments.output)
    return 3 if found.report.errors else 0
