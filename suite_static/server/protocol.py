"""The requests and notifications that the server answers."""

import io
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.workspace import TextDocument

from suite_static import __version__
from suite_static.errors import UsageError
from suite_static.server import OPTIONS
from suite_static.server.actions import JUDGE
from suite_static.server.life_cycle import StrictProtocol, end_with
from suite_static.server.session import Session
from suite_static.workflow.settings import options_for

_WATCHED = "**/{*.py,*.pyi,*.md,*.rst,*.json,pyproject.toml,setup.cfg,Makefile,.gitignore}"
_APPLY = "suite-static.apply"


class Server(LanguageServer):
    session: Session
    protocol: StrictProtocol


def serve(chosen: Mapping[str, Any], inbox: BinaryIO, outbox: BinaryIO) -> bool:
    """Serve one editor, and tell whether it said goodbye."""
    # pygls would end a line at a form feed too, and then apply every edit below it amiss.
    TextDocument.lines = property(_lines)  # type: ignore[assignment, method-assign]
    cells = lsp.NotebookDocumentFilterWithCells([lsp.NotebookCellLanguage("python")])
    notebooks = lsp.NotebookDocumentSyncOptions([cells])
    server = Server(
        "suite-static", __version__, notebook_document_sync=notebooks, protocol_cls=StrictProtocol
    )
    _add_life_cycle(server, chosen)
    _add_documents(server)
    _add_actions(server)
    try:
        server.start_io(inbox, outbox)
    finally:
        if hasattr(server, "session"):
            server.session.stop()
    return server.protocol._shutdown


def _lines(document: TextDocument) -> list[str]:
    return io.StringIO(document.source, newline="").readlines()


def _add_life_cycle(server: Server, chosen: Mapping[str, Any]) -> None:
    @server.feature(lsp.INITIALIZE)
    def initialize(parameters: lsp.InitializeParams) -> None:
        root = server.workspace.root_path
        try:
            settings = _editor_settings(parameters.initialization_options) | dict(chosen)
            options = options_for([], settings)
        except UsageError as error:
            raise JsonRpcInvalidParams(f"suite-static: {error}") from error
        with suppress(UsageError):  # The first check will say what is wrong with the project's.
            options = options_for([root] if root else [], settings)
        server.session = Session(server, options)
        server.protocol.is_initialized = True
        if parameters.process_id:
            end_with(parameters.process_id)

    @server.feature(lsp.INITIALIZED)
    def initialized(_: lsp.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            files = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher(_WATCHED)])
            watch = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
            server.client_register_capability(lsp.RegistrationParams([watch]))


def _editor_settings(given: object) -> dict[str, Any]:
    """Read `initializationOptions`, whose keys are spelt as flags or as library keywords."""
    pairs = given.items() if isinstance(given, dict) else ()
    settings = {name.replace("-", "_"): value for name, value in pairs}
    if unknown := sorted(settings.keys() - OPTIONS):
        raise UsageError(f"the server has no option {unknown[0]}. It has {', '.join(OPTIONS)}.")
    return settings


def _add_documents(server: Server) -> None:
    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def did_open(parameters: lsp.DidOpenTextDocumentParams) -> None:
        server.session.opened(parameters.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(parameters: lsp.DidChangeTextDocumentParams) -> None:
        server.session.edited(parameters.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(parameters: lsp.DidCloseTextDocumentParams) -> None:
        server.session.closed(parameters.text_document.uri)

    @server.feature(lsp.NOTEBOOK_DOCUMENT_DID_OPEN)
    def did_open_notebook(parameters: lsp.DidOpenNotebookDocumentParams) -> None:
        server.session.opened(parameters.notebook_document.uri)

    @server.feature(lsp.NOTEBOOK_DOCUMENT_DID_CHANGE)
    def did_change_notebook(parameters: lsp.DidChangeNotebookDocumentParams) -> None:
        server.session.edited(parameters.notebook_document.uri)

    @server.feature(lsp.NOTEBOOK_DOCUMENT_DID_CLOSE)
    def did_close_notebook(parameters: lsp.DidCloseNotebookDocumentParams) -> None:
        server.session.closed(parameters.notebook_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def did_save(_: lsp.DidSaveTextDocumentParams) -> None:
        server.session.disk_changed()

    @server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(_: lsp.DidChangeWatchedFilesParams) -> None:
        server.session.disk_changed()


def _add_actions(server: Server) -> None:
    @server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION)
    async def code_action(parameters: lsp.CodeActionParams) -> list[lsp.CodeAction | lsp.Command]:
        uri, kinds = parameters.text_document.uri, parameters.context.only
        offered = await server.session.actions(uri, parameters.range)
        actions = [action for action in offered if not kinds or action.kind in kinds]
        documents = server.client_capabilities.text_document
        if (
            documents
            and documents.code_action
            and documents.code_action.code_action_literal_support
        ):
            return [*actions]
        version = server.workspace.get_text_document(uri).version
        return [
            action.command
            or lsp.Command(action.title, _APPLY, arguments=[uri, version, action.edit])
            for action in actions
        ]

    @server.command(_APPLY)
    async def apply(uri: str, version: int, edit: lsp.WorkspaceEdit) -> None:
        """Make a quick fix for an editor that takes only commands."""
        if server.workspace.get_text_document(uri).version != version:
            raise JsonRpcInvalidParams("suite-static: the text has changed since this was offered")
        await server.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit))

    @server.command(JUDGE)
    async def judge(*arguments: Any) -> None:
        uri, qualname = (*arguments, None, None)[:2]
        await server.session.judge(str(uri), qualname)
