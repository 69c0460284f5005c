"""Record verdicts, on functions and on texts alike, and replay them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from suite_static.errors import SuiteStaticError
from suite_static.providers.errors import RequestError
from suite_static.testing.verdict_file import Recorded, VerdictFile, read_verdicts, write_verdicts

__tracebackhide__ = True


class ReplayMiss(SuiteStaticError, RequestError):
    """No verdict is recorded. As a `RequestError`, it costs only the function that it concerns."""


class Recording:
    """Answers from the file, and gathers what this run's tests use."""

    def __init__(self, path: Path, *, replaying: bool) -> None:
        self.path, self.replaying = path, replaying
        self.file = read_verdicts(path)
        self.test = "(collection)"
        """The test that is running."""
        self.used: dict[str, dict[tuple[str, str], Recorded]] = {}
        self._by_test = self.file.tests if self.file else {}
        self._known = _by_name([entry for part in self._by_test.values() for entry in part])

    def find(self, model: str, keys: Sequence[str], test: str | None = None) -> Recorded | None:
        """Give the entry under any key, the test's own if it has one, or None to ask a model.

        Raises:
            ReplayMiss: There is none, and this is a replay.
        """
        tables = _by_name(self._by_test.get(test or self.test, [])), self._known
        found = (table.get((model, key)) for table in tables for key in keys)
        entry = next(filter(None, found), None)
        if entry is None and self.replaying:
            lack = f"has no verdict by {model} on this exact input" if self.file else "is missing"
            raise ReplayMiss(
                f"{self.path} {lack}. To record one, run the same command with --semantic-record "
                "in place of --semantic-replay, with a model and its key, and commit the file."
            )
        return entry

    def holds(self, model: str, key: str) -> bool:
        return (model, key) in self._known

    def has_test(self, test: str) -> bool:
        return test in self._by_test

    def keep(self, entry: Recorded, test: str | None = None) -> None:
        self._known.setdefault((entry.model, entry.key), entry)
        self.used.setdefault(test or self.test, {})[entry.model, entry.key] = entry

    def save(self, finished: Collection[str], model: str | None) -> int:
        """Replace the entries of the tests that ran to their end, keep the rest, and count all."""
        verdicts = read_verdicts(self.path) or VerdictFile(has_texts=True)
        for test in {*finished, *self.used}:
            kept = {} if test in finished else _by_name(verdicts.tests.get(test, []))
            verdicts.tests[test] = list((kept | self.used.get(test, {})).values())
        verdicts.model = model or verdicts.model
        write_verdicts(self.path, verdicts)
        return sum(map(len, verdicts.tests.values()))


def _by_name(entries: list[Recorded]) -> dict[tuple[str, str], Recorded]:
    return {(entry.model, entry.key): entry for entry in entries}
