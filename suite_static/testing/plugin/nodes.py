"""The files and items that `--semantic` collects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from suite_static.analyzer.results import FileError, FunctionResult
from suite_static.output.text_safety import visible
from suite_static.testing.plugin.listing import ListedDocument
from suite_static.testing.testers.output import account_of, as_text

Decide = Callable[["FunctionItem"], FunctionResult]


class SourceModule(pytest.File):
    """A Python file that is read, and never imported."""

    def __init__(
        self, *, file: str, content: list[ListedDocument] | FileError, decide: Decide, **rest: Any
    ) -> None:
        super().__init__(**rest)
        self._file, self._content, self._decide = file, content, decide

    def collect(self) -> Iterator[pytest.Item]:
        if isinstance(self._content, FileError):
            # A collection error would stop the run, and one bad file must cost only itself.
            yield UnreadableItem.from_parent(self, name="(file)", error=self._content)
            return
        seen: Counter[str] = Counter()
        for document in self._content:
            seen[document.name] += 1
            again = f"[{seen[document.name]}]" if seen[document.name] > 1 else ""
            yield FunctionItem.from_parent(
                self,
                name=document.name + again,
                file=self._file,
                document=document,
                decide=self._decide,
            )


class FunctionItem(pytest.Item):
    """One documented function or other text. Only a model's verdict makes it pass."""

    def __init__(self, *, file: str, document: ListedDocument, decide: Decide, **rest: Any) -> None:
        super().__init__(**rest)
        self.file, self.line, self.kind = file, document.line, document.kind
        self._decide = decide

    def runtest(self) -> None:
        result = self._decide(self)
        if result.status == "unjudged":
            pytest.skip("the static checks found nothing, and no model was asked")
        if any(finding.verified for finding in result.findings):
            _fail(account_of(result))
        if result.status != "pass":
            cause = account_of(result) if result.status == "fail" else result.reason
            _fail(f"{result.path}:{result.line}: {result.status}: {cause}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


class UnreadableItem(pytest.Item):
    def __init__(self, *, error: FileError, **rest: Any) -> None:
        super().__init__(**rest)
        self._error = error

    def runtest(self) -> None:
        error = self._error
        _fail(f"{error.path}:{error.line or 1}: not checked: {error.message}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self._error.line or 1) - 1, visible(self._error.path)


def _fail(text: str) -> None:
    pytest.fail(as_text(text), pytrace=False)
