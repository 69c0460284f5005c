"""`--semantic-record`: tell a recording which test is running, and save it at the end."""

import json
from typing import Any

import msgspec
import pytest

from suite_static.testing.plugin.errors import our_work
from suite_static.testing.recording import Recording
from suite_static.testing.verdict_file import Recorded

_HANDOVER = "suite_static_verdicts"


class Recorder:
    def __init__(self, config: pytest.Config, recording: Recording, model: str | None) -> None:
        self._config, self._recording, self._model = config, recording, model
        self._passed: set[str] = set()
        self._summary: str | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._recording.test = nodeid

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.passed:
            self._passed.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        handed = json.loads(getattr(node, "workeroutput", {}).get(_HANDOVER, "{}"))
        for test, entries in msgspec.convert(handed, dict[str, list[Recorded]]).items():
            for entry in entries:
                self._recording.keep(entry, test)

    def pytest_sessionfinish(self) -> None:
        recording, option = self._recording, self._config.option
        if recording.replaying or option.collectonly:
            return
        used = {test: list(entries.values()) for test, entries in recording.used.items()}
        if hasattr(self._config, "workeroutput"):  # Under xdist, only the controller writes.
            self._config.workeroutput[_HANDOVER] = json.dumps(msgspec.to_builtins(used))
        elif used or recording.file:
            # A test that failed may have stopped before some of its questions.
            finished = {*self._passed, *(used if option.semantic else ())}
            with our_work():
                count = recording.save(finished, self._model)
            self._summary = f"suite-static: {recording.path} holds {count} verdict(s)"

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._summary:
            terminalreporter.write_line(self._summary)
