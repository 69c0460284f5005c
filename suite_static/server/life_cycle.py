"""What the protocol asks of a server's start and end, where pygls leaves it out."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

from lsprotocol import types as lsp
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest

_SECONDS_BETWEEN_LOOKS = 0.5


class StrictProtocol(LanguageServerProtocol):
    """Refuses requests before `initialize` and after `shutdown`, and drops notifications then."""

    is_initialized = False

    def handle_message(self, message: RPCMessage) -> None:
        if isinstance(message, RPCRequest) and (error := self._out_of_turn(message.method)):
            self._send_response(message.id, None, error)
        elif self.is_initialized or getattr(message, "method", "") in (lsp.INITIALIZE, lsp.EXIT):
            super().handle_message(message)

    def _out_of_turn(self, method: str) -> lsp.ResponseError | None:
        if self._shutdown:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "the server has shut down")
        if method == lsp.INITIALIZE and self.is_initialized:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "initialize came twice")
        if method != lsp.INITIALIZE and not self.is_initialized:
            return lsp.ResponseError(lsp.ErrorCodes.ServerNotInitialized, "send initialize first")
        return None


def end_with(process_id: int) -> None:
    """Exit when the editor's process has ended, though another may still hold our input open."""

    def watch() -> None:
        with suppress(ProcessLookupError):
            _wait_for(process_id)
        os._exit(1)  # The main thread is waiting for input. The worker ends when we do.

    Thread(target=watch, daemon=True).start()


def _wait_for(process_id: int) -> None:
    if sys.platform == "win32":  # There `os.kill` ends the process, whatever the signal.
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        return
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        with suppress(PermissionError):
            os.kill(process_id, 0)
        with suppress(OSError):  # One that has ended is listed until its parent collects it.
            if b") Z " in Path(f"/proc/{process_id}/stat").read_bytes():
                return
