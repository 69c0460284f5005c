"""The baseline: known findings, in a sorted file that holds no line numbers."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import msgspec

from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.errors import UsageError
from suite_static.workflow.files import write_file

VERSION = 1
_FORMAT = "suite-static baseline"
_ONE_FAULT = {"never-raised", "wrong-exception"}
"""Which of the two reports a stale exception depends on how much of the code is understood."""
_LEAST_OVERLAP = 3


class KnownFinding(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    """One finding. `path` starts at the top of the repository, so any working directory will do."""

    path: str
    qualname: str
    rule: str
    subject: str
    """What a static finding is about, or the docstring's words that a model quoted."""
    fingerprint: str
    message: str
    code: str = ""
    """The code's words that a model quoted."""


class _File(msgspec.Struct):
    findings: list[KnownFinding]


class Baseline:
    """Matches a scan's findings to known entries, and remembers which entries were met."""

    def __init__(self, entries: Iterable[KnownFinding] = ()) -> None:
        self.unmet: set[KnownFinding] = set()
        self._by_function: dict[tuple[str, str], list[KnownFinding]] = defaultdict(list)
        self.add(entries)

    def add(self, entries: Iterable[KnownFinding]) -> None:
        for entry in sorted(set(entries)):
            self.unmet.add(entry)
            self._by_function[entry.path, entry.qualname].append(entry)

    def covers(self, found: KnownFinding) -> bool:
        known = self._by_function.get((found.path, found.qualname), ())
        # An unmet entry answers for one finding only, so that a second of its kind is new.
        spare = (entry for entry in known if entry in self.unmet and _same_kind(entry, found))
        met = [entry for entry in known if _same_claim(entry, found)] or [*islice(spare, 1)]
        self.unmet.difference_update(met)
        return bool(met)


def words(text: str | None) -> str:
    """Drop the spacing and punctuation, which formatters change."""
    return " ".join(re.findall(r"\w+", text or ""))


def _same_kind(known: KnownFinding, found: KnownFinding) -> bool:
    if known.rule in MODEL_RULES and found.rule in MODEL_RULES:
        return known.code == found.code
    rules = {known.rule, found.rule}
    return known.subject == found.subject and (len(rules) == 1 or rules == _ONE_FAULT)


def _same_claim(known: KnownFinding, found: KnownFinding) -> bool:
    """Say whether two verdicts quote the same text, however it is wrapped, or one quotes none."""
    if known.rule not in MODEL_RULES or found.rule not in MODEL_RULES:
        return False
    short, long = sorted((known.subject.split(), found.subject.split()), key=len)
    if any(long[start : start + len(short)] == short for start in range(len(long) + 1)):
        return True
    sizes = range(_LEAST_OVERLAP, len(short))
    return any(short[-n:] == long[:n] or long[-n:] == short[:n] for n in sizes)


def read_baseline(path: Path, data: bytes | None = None) -> list[KnownFinding]:
    """Read the entries of a file, or of `data` in its place."""
    try:
        document = json.loads(path.read_bytes() if data is None else data)
    except FileNotFoundError as error:
        raise UsageError(f"no baseline at {path}. Make one with --write-baseline.") from error
    except OSError as error:
        raise UsageError(f"cannot read the baseline {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"the baseline {path} is not valid JSON: {error}") from error
    if not isinstance(document, dict) or document.get("format") != _FORMAT:
        raise UsageError(f"{path} is not a baseline")
    if type(version := document.get("version")) is not int or version != VERSION:
        raise UsageError(
            f"the baseline {path} has version {version!r}, and this suite-static reads version "
            f"{VERSION}. Upgrade suite-static."
        )
    try:
        return msgspec.convert(document, _File).findings
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UsageError(f"the baseline {path} is damaged: {error}") from error


def entries_to_replace(path: Path) -> list[KnownFinding]:
    """Read the baseline that is about to be written, refusing one whose content would be lost."""
    if not (path.is_file() and path.stat().st_size):
        return []
    try:
        return read_baseline(path)
    except UsageError as error:
        advice = "--write-baseline leaves it as it is: mend it, or delete it to start again."
        raise UsageError(f"{error}\n{advice}") from error


def write_baseline(path: Path, entries: Iterable[KnownFinding]) -> None:
    findings = msgspec.to_builtins(sorted(set(entries)))
    document = {"format": _FORMAT, "version": VERSION, "findings": findings}
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    write_file(path, text.encode("utf-8", "backslashreplace"))
