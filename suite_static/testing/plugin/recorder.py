"""`--semantic-record` and `--semantic-replay`, for function verdicts and text assertions."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import pytest

from suite_static.behavioral.recording import Case
from suite_static.errors import SuiteStaticError
from suite_static.judging.prompt.masking import mask
from suite_static.judging.verdicts.store import Stored, VerdictStore
from suite_static.providers.errors import RequestError
from suite_static.providers.models import DEFAULT_MODELS
from suite_static.providers.verdicts import Verdict
from suite_static.testing.plugin.activation import our_work
from suite_static.testing.plugin.verdict_file import (
    Entry,
    FunctionEntry,
    TextEntry,
    VerdictFile,
    read_verdicts,
    write_verdicts,
)
from suite_static.testing.testers.run_settings import Asked
from suite_static.workflow.files import check_writable

__tracebackhide__ = True

_BEFORE_ANY_TEST = "(collection)"
_HANDOVER = "suite_static_verdicts"


class ReplayMiss(SuiteStaticError, RequestError):
    """No verdict is recorded. As a `RequestError`, it costs only the function that it concerns."""


class Recorder:
    """Answers from the file and, when recording, gathers what this run's tests use."""

    def __init__(self, config: pytest.Config, path: Path, model: str | None) -> None:
        self._config, self._path, self._model = config, path, model
        self._replaying = config.option.semantic_mode == "replay"
        if not self._replaying:
            check_writable(path)
        self._file = read_verdicts(path)
        self._old = self._file.tests if self._file else {}
        self._known = {(e.model, e.key): e for entries in self._old.values() for e in entries}
        self._used: dict[str, dict[tuple[str, str], Entry]] = {}
        self._passed: set[str] = set()
        self._test = _BEFORE_ANY_TEST
        self._summary: str | None = None

    @property
    def model_to_replay(self) -> str | None:
        if not self._replaying:
            return None
        # With no file, every function must be a miss, not merely unjudged. Any name will do.
        return self._file.model if self._file else f"openai/{DEFAULT_MODELS['openai']}"

    def find(self, model: str, key: str, test: str | None = None) -> Entry | None:
        """Give the recorded entry, the test's own if it has one, or None to have a model asked.

        Raises:
            ReplayMiss: There is none, and this is a replay.
        """
        own = (e for e in self._old.get(test or self._test, ()) if (e.model, e.key) == (model, key))
        entry = next(own, None) or self._known.get((model, key))
        if entry is None and self._replaying:
            lack = f"has no verdict by {model} on this exact input" if self._file else "is missing"
            raise ReplayMiss(
                f"{self._path} {lack}. To record one, run the same command with --semantic-record "
                "in place of --semantic-replay, with a model and its key, and commit the file."
            )
        return entry

    def keep(self, entry: Entry, test: str | None = None) -> None:
        self._known.setdefault((entry.model, entry.key), entry)
        self._used.setdefault(test or self._test, {})[entry.model, entry.key] = entry

    def around(self, store: VerdictStore, questions: Mapping[str, list[Asked]]) -> VerdictStore:
        return _FunctionStore(self, store, questions)

    def lookup(self, case: Case) -> Verdict | None:
        entry = self.find(case.model, case.key)
        if not isinstance(entry, TextEntry):
            return None
        self.keep(entry)
        return Verdict(entry.passed, entry.reasoning)

    def record(self, case: Case, verdict: Verdict) -> None:
        self.keep(
            TextEntry(
                expected=mask(case.expected_behavior),
                requirement=case.requirement and mask(case.requirement),
                actual=mask(case.actual),
                model=case.model,
                key=case.key,
                passed=verdict.passed,
                reasoning=mask(verdict.reasoning),
            )
        )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._test = nodeid

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            self._passed.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        handed = json.loads(getattr(node, "workeroutput", {}).get(_HANDOVER, "{}"))
        for test, entries in msgspec.convert(handed, dict[str, list[Entry]]).items():
            for entry in entries:
                self.keep(entry, test)

    def pytest_sessionfinish(self) -> None:
        if self._replaying or self._config.option.collectonly:
            return
        used = {test: list(entries.values()) for test, entries in self._used.items()}
        if hasattr(self._config, "workeroutput"):  # Under xdist, only the controller writes.
            self._config.workeroutput[_HANDOVER] = json.dumps(msgspec.to_builtins(used))
            return
        if used or self._file:
            with our_work():
                self._write(read_verdicts(self._path) or VerdictFile())

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._summary:
            terminalreporter.write_line(self._summary)

    def _write(self, verdicts: VerdictFile) -> None:
        """Replace the entries of the tests that ran to their end, and keep the others'."""
        for test in {*self._passed, *self._used}:
            # A test that failed may have stopped before some of its questions.
            is_whole = test in self._passed or self._config.option.semantic
            kept = {} if is_whole else {(e.model, e.key): e for e in verdicts.tests.get(test, ())}
            verdicts.tests[test] = list((kept | self._used.get(test, {})).values())
        verdicts.model = self._model or verdicts.model
        write_verdicts(self._path, verdicts)
        count = sum(map(len, verdicts.tests.values()))
        self._summary = f"suite-static: {self._path} holds {count} verdict(s)"


class _FunctionStore:
    """The file first, then the usual store. The file's keys leave out the server's address."""

    def __init__(
        self, recorder: Recorder, store: VerdictStore, questions: Mapping[str, list[Asked]]
    ) -> None:
        self._recorder, self._store, self._questions = recorder, store, questions

    def get(self, key: str) -> Stored | None:
        asked = self._questions[key][0]
        entry = self._recorder.find(asked.model, asked.id, asked.test)
        if isinstance(entry, FunctionEntry):
            self._keep(key, entry.reply)
            text = entry.reply if isinstance(entry.reply, str) else json.dumps(entry.reply)
            return Stored(entry.model, text)
        if stored := self._store.get(key):
            self._keep(key, _readable(stored.text))
        return stored

    def put(self, key: str, reply: Stored) -> None:
        self._keep(key, _readable(reply.text))
        self._store.put(key, reply)

    def _keep(self, key: str, reply: dict[str, Any] | str) -> None:
        for asked in self._questions[key]:
            entry = FunctionEntry(asked.function, asked.model, asked.id, reply)
            self._recorder.keep(entry, asked.test)


def _readable(text: str) -> dict[str, Any] | str:
    """Give a JSON reply as an object, so that a diff shows it line by line."""
    with suppress(ValueError):
        if isinstance(reply := json.loads(text), dict):
            return reply
    return text
