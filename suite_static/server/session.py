"""One editor's session: what is open, what waits to be checked, and what was last shown."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from suite_static.analyzer.syntax.formats import is_notebook
from suite_static.engine.sources import absolute_path
from suite_static.errors import SuiteStaticError, UsageError
from suite_static.options import Options
from suite_static.server.actions import actions_at
from suite_static.server.checker import Checked, Checker, ask_model
from suite_static.server.diagnostics import Diagnostics
from suite_static.server.notebooks import in_cell, notebook_text

# Finding stored verdicts means building every prompt, which is too slow for each keystroke.
_PAUSE_BEFORE_VERDICTS = 0.5
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


@dataclass
class _OpenFile:
    uri: str
    path: str
    tried: str | None = None
    """The last text that was given to the checker."""
    checked: Checked | None = None
    """The last answer, which is for an earlier text while this one does not parse."""
    parts: dict[str, Diagnostics] = field(default_factory=dict)
    """That answer by URI: the file's own or, for a notebook, each cell's."""
    shown: dict[str, list[lsp.Diagnostic]] = field(default_factory=dict)


class Session:
    """Checks run one by one beside the event loop, always on the newest text."""

    def __init__(self, server: LanguageServer, options: Options) -> None:
        self._server = server
        self._checker = Checker(options)
        self._thread = ThreadPoolExecutor(1)
        self._open: dict[str, _OpenFile] = {}
        self._waiting: dict[str, None] = {}
        """URIs, the most urgent first."""
        self._disk_changed = False
        self._running: asyncio.Task[None] | None = None
        self._last_problem = ""
        self._last_edit = 0.0

    def stop(self) -> None:
        self._open.clear()
        self._checker.stop()
        self._thread.shutdown(cancel_futures=True)
        self._checker.stop()  # A check that was just starting has had time to start a worker.

    def opened(self, uri: str) -> None:
        path, notebook = to_fs_path(uri), self._notebook(uri)
        # A notebook that is open as JSON has none of the lines that findings name.
        if path and is_notebook(path) == (notebook is not None):
            self._open[uri] = _OpenFile(uri, absolute_path(path))
            self.edited(uri)

    def edited(self, uri: str) -> None:
        self._last_edit = time.monotonic()
        self._waiting = {uri: None} | self._waiting
        self._wake()

    def closed(self, uri: str) -> None:
        if file := self._open.pop(uri, None):
            self._thread.submit(self._checker.close, file.path)
            for part in file.shown:
                self._publish(part, [], None)
            self._check_all()

    def disk_changed(self) -> None:
        self._disk_changed, self._last_problem = True, ""
        self._check_all()

    async def actions(self, uri: str, place: lsp.Range) -> list[lsp.CodeAction]:
        notebook = self._server.workspace.get_notebook_document(cell_uri=uri)
        home = notebook.uri if notebook else uri
        if await self._current(home) and (part := self._open[home].parts.get(uri)):
            return await self._call(lambda: [*actions_at(self._checker, part, place)])
        return []

    async def judge(self, uri: str, qualname: str | None) -> None:
        """Ask the user's model about one function of an open file, or about all of them."""
        try:
            if not (checked := await self._current(uri)):
                raise UsageError("only a file that is open, and parses, can be judged")
            results = [r for r in checked.judgeable if qualname in (None, r.qualname)]
            texts = await self._call(self._checker.texts) | {checked.file: checked.text}
            options = self._checker.options
            sentences = await asyncio.to_thread(ask_model, options, texts, checked.file, results)
        except SuiteStaticError as error:
            self._tell(str(error), lsp.MessageType.Error)
        else:
            self._tell("\n".join(sentences), lsp.MessageType.Info)
            self._check_all()

    async def _current(self, uri: str) -> Checked | None:
        """Wait for the answer on the file's present text."""
        if (file := self._open.get(uri)) and file.tried != self._text(uri) and self._running:
            await asyncio.shield(self._running)
        if (file := self._open.get(uri)) and file.checked and file.checked.text == self._text(uri):
            return file.checked
        return None

    def _check_all(self) -> None:
        self._waiting |= dict.fromkeys(self._open)
        self._wake()

    def _wake(self) -> None:
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._waiting:
            try:
                await self._step()
            except Exception as error:
                self._report(error)

    async def _step(self) -> None:
        if self._disk_changed:
            self._disk_changed = False
            await self._call(self._checker.refresh)
        uri = next(iter(self._waiting))
        file = self._open.get(uri)
        is_typing = time.monotonic() < self._last_edit + _PAUSE_BEFORE_VERDICTS
        if self._checker.options.model and is_typing and file and file.tried == self._text(uri):
            return await asyncio.sleep(0.01)
        del self._waiting[uri]
        if file:
            await self._check(file)

    async def _check(self, file: _OpenFile) -> None:
        text, cells = self._text(file.uri), self._cells(file.uri)
        version = None if cells else self._server.workspace.get_text_document(file.uri).version
        with_verdicts = file.tried in (None, text)
        checked = await self._call(self._checker.check, file.path, text, with_verdicts)
        is_new, file.tried = text != file.tried, text
        if checked is None or self._open.get(file.uri) is not file:
            return
        codec = self._server.workspace.position_codec
        file.checked = checked
        file.parts = {
            uri: Diagnostics(uri, in_cell(checked, number, source), codec, [*cells])
            for number, (uri, source) in enumerate(cells.items(), 1)
            if source is not None
        }
        if not is_notebook(file.path):
            file.parts = {file.uri: Diagnostics(file.uri, checked, codec)}
        before, file.shown = file.shown, {uri: [*part.all()] for uri, part in file.parts.items()}
        for uri in before | file.shown:
            if is_new or file.shown.get(uri) != before.get(uri):
                self._publish(uri, file.shown.get(uri, []), version)
        if self._checker.options.model and not with_verdicts:
            self._waiting[file.uri] = None
        if is_new:  # The worker answers at once for those that did not read this file.
            self._waiting |= {uri: None for uri in self._open if uri != file.uri}

    async def _call(
        self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        return await asyncio.wrap_future(self._thread.submit(function, *arguments))

    def _text(self, uri: str) -> str:
        if self._notebook(uri):
            return notebook_text([*self._cells(uri).values()])
        return self._server.workspace.get_text_document(uri).source

    def _notebook(self, uri: str) -> lsp.NotebookDocument | None:
        return self._server.workspace.get_notebook_document(notebook_uri=uri)

    def _cells(self, uri: str) -> dict[str, str | None]:
        """Give a notebook's cells by URI, with the source of those that are Python."""
        notebook, document_at = self._notebook(uri), self._server.workspace.get_text_document
        documents = [document_at(cell.document) for cell in notebook.cells] if notebook else []
        return {d.uri: d.source if d.language_id == "python" else None for d in documents}

    def _publish(self, uri: str, shown: list[lsp.Diagnostic], version: int | None) -> None:
        parameters = lsp.PublishDiagnosticsParams(uri, shown, version)
        self._server.text_document_publish_diagnostics(parameters)

    def _report(self, error: Exception) -> None:
        """Tell of a problem once between saves, though every keystroke meets it."""
        is_known = isinstance(error, SuiteStaticError | OSError)
        problem = str(error) if is_known else f"internal error: {error!r}"
        if problem != self._last_problem and self._open:
            self._last_problem = problem
            self._tell(problem, lsp.MessageType.Error)
            if not is_known:
                logging.error("internal error", exc_info=error)

    def _tell(self, text: str, kind: lsp.MessageType) -> None:
        self._server.window_show_message(lsp.ShowMessageParams(kind, f"suite-static: {text}"))
