"""The file of recorded verdicts: sorted JSON, filed by test, to be committed and reviewed."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from suite_static.errors import UsageError
from suite_static.workflow.files import write_file

VERSION = 1


class RecordedReply(Struct, tag="function", tag_field="kind"):
    function: str
    model: str
    key: str
    reply: dict[str, Any] | str
    """As the model gave it. Its quotations are checked against the code on each replay."""


class RecordedAssertion(Struct, tag="text", tag_field="kind", omit_defaults=True, kw_only=True):
    expected: str
    requirement: str | None = None
    actual: str
    model: str
    key: str
    passed: bool
    reasoning: str


Recorded = RecordedReply | RecordedAssertion


class VerdictFile(Struct):
    version: int = VERSION
    model: str | None = None
    """The model of the run that recorded it, for replays that name none."""
    tests: dict[str, list[Recorded]] = {}
    has_texts: bool = False
    """False in a file that may date from before classes, overrides and pages were judged."""


def read_verdicts(path: Path) -> VerdictFile | None:
    """Read the file, or give None if there is none.

    Raises:
        UsageError: It cannot be read, or is in a format that this version does not know.
    """
    try:
        content = json.loads(path.read_bytes())
        version = content.get("version") if isinstance(content, dict) else None
        if version == VERSION:
            return msgspec.convert(content, VerdictFile)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise UsageError(
            f"{path} is not a readable verdict file ({error}): mend it, or delete it and record"
        ) from error
    raise UsageError(
        f"{path} is in format {version!r}, and this suite-static reads verdict files in format "
        f"{VERSION}: upgrade it, or name another --semantic-file"
    )


def write_verdicts(path: Path, verdicts: VerdictFile) -> None:
    tests = {
        test: sorted(entries, key=_order)
        for test, entries in sorted(verdicts.tests.items())
        if entries
    }
    content = msgspec.to_builtins(VerdictFile(VERSION, verdicts.model, tests, verdicts.has_texts))
    text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
    write_file(path, text.encode("utf-8", "backslashreplace"))


def _order(entry: Recorded) -> tuple[str, ...]:
    subject = entry.function if isinstance(entry, RecordedReply) else entry.expected
    return subject, entry.model, entry.key
