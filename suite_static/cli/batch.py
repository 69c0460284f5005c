"""`suite-static batch`: take exported requests to a provider's batch service, and back."""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from suite_static.cli.arguments import add_model_arguments, chosen_options
from suite_static.cli.output import tell, write_output
from suite_static.errors import SuiteStaticError, UsageError

if TYPE_CHECKING:
    from suite_static.providers.interface import BatchStatus
    from suite_static.providers.models import Model

POLL_SECONDS = 30.0
_MOST_FAILED_POLLS = 100
_COULD_NOT_CHECK = 3


def configure(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(title="steps", metavar="STEP", required=True)
    submit = steps.add_parser("submit", help="start a batch and print its id")
    submit.add_argument("requests", type=Path, metavar="FILE", help="from --export-requests")
    status = steps.add_parser("status", help="say how far a batch has come")
    collect = steps.add_parser("collect", help="download the answers, for --import-answers")
    collect.add_argument("--output", type=Path, metavar="FILE", help="write here, not to stdout")
    collect.add_argument("--wait", action="store_true", help="wait until the batch has finished")
    for command in (status, collect):
        command.add_argument("batch_id", metavar="ID", help="as printed by submit")
    for command, step in ((submit, _submit), (status, _status), (collect, _collect)):
        add_model_arguments(command)
        command.set_defaults(step=step)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.analyzer.results import AGENT
    from suite_static.judging.rounds import model_of
    from suite_static.options import make_options
    from suite_static.providers.errors import InvalidBatch, ProviderError

    options = make_options(chosen_options(arguments))
    if options.model in (None, AGENT):
        raise UsageError("name the model with --model PROVIDER/NAME or SUITE_STATIC_MODEL")
    try:
        code: int = arguments.step(model_of(options), arguments)
    except InvalidBatch as error:
        raise UsageError(str(error)) from error
    except ProviderError as error:
        raise SuiteStaticError(str(error)) from error
    return code


def _submit(model: Model, arguments: argparse.Namespace) -> int:
    from suite_static.output.wording import counted
    from suite_static.providers import batch_jobs

    lines = _requests_for(model, arguments.requests)
    started: list[str] = []
    for batch in batch_jobs.split(model, lines):
        try:
            started.append(batch_jobs.submit(model, batch))
        except BaseException:
            if started:  # These will be billed, so their ids must not be lost.
                tell(f"only the first requests were submitted, as {','.join(started)}")
            raise
    batch_id = ",".join(started)
    requests = counted(len(lines), "request")
    tell(f"submitted {requests}; `batch collect {batch_id}` fetches the answers")
    _print(batch_id)
    return 0


def _requests_for(model: Model, path: Path) -> list[dict[str, Any]]:
    from suite_static.judging.batches import read_lines

    lines = []
    for number, line in read_lines(path):
        body = line.get("body") or line.get("params") if isinstance(line, dict) else None
        if not isinstance(line, dict) or not isinstance(body, dict):
            raise UsageError(f"{path}:{number}: not a request written by --export-requests")
        if body.get("model") != model.name:
            raise UsageError(
                f"{path}:{number}: this request is for {body.get('model')}, not {model.name}: "
                "export and submit with the same --model"
            )
        lines.append(line)
    return lines


def _status(model: Model, arguments: argparse.Namespace) -> int:
    now = _progress(model, arguments.batch_id)
    _print(str(now))
    return 0 if now.finished else _COULD_NOT_CHECK


def _collect(model: Model, arguments: argparse.Namespace) -> int:
    from suite_static.judging.batches import json_lines
    from suite_static.output.wording import counted
    from suite_static.providers import batch_jobs

    batch_id = arguments.batch_id
    now = _wait_for(model, batch_id) if arguments.wait else _progress(model, batch_id)
    if not now.finished:
        raise SuiteStaticError(f"batch {batch_id} has not finished: it is {now.state}")
    parts = [batch_jobs.collect(model, part) for part in batch_id.split(",")]
    lines = [line for part in parts for line in part]
    if lines:
        write_output(json_lines(lines), arguments.output)
        tell(f"collected {counted(len(lines), 'result')} for `scan --import-answers`")
    if not (all(parts) and now.succeeded):
        raise SuiteStaticError(f"batch {batch_id} failed: it is {now}")
    if now.succeeded < now.total:
        tell(f"the batch is {now}")
    return 0


def _progress(model: Model, batch_id: str) -> BatchStatus:
    """Join the states of the batches that one file was split into."""
    from suite_static.providers import batch_jobs

    first, *rest = (batch_jobs.status(model, part) for part in batch_id.split(","))
    return sum(rest, first)


def _wait_for(model: Model, batch_id: str) -> BatchStatus:
    from suite_static.providers.errors import RetriesUsedUp

    now, failed_polls = _progress(model, batch_id), 0
    while not now.finished:
        time.sleep(POLL_SECONDS)
        try:
            now, failed_polls = _progress(model, batch_id), 0
        except RetriesUsedUp as error:  # An outage is short beside the day that a batch may take.
            failed_polls += 1
            if failed_polls >= _MOST_FAILED_POLLS:
                raise
            tell(f"still waiting: {error}")
    return now


def _print(text: str) -> None:
    from suite_static.output.text_safety import visible

    write_output(visible(text))
