"""A small editor that talks to the language server, for tests and benchmarks."""

import json
import os
import queue
import re
import threading
from itertools import count
from pathlib import Path

PATIENCE = 120
_LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}


class Editor:
    """Speaks the protocol over two pipes. What the server sends unasked is kept in lists."""

    def __init__(self, inbox, outbox):
        self._outbox = outbox
        self._received = queue.SimpleQueue()
        self._numbers = count(1)
        self.texts, self.versions = {}, {}
        self.published, self.messages, self.requests = [], [], []
        threading.Thread(target=self._listen, args=(inbox,), daemon=True).start()

    @classmethod
    def in_process(cls, **chosen):
        from suite_static.server.protocol import serve

        (from_server, to_editor), (from_editor, to_server) = os.pipe(), os.pipe()

        def run():
            with open(from_editor, "rb") as inbox, open(to_editor, "wb") as outbox:
                serve(chosen, inbox, outbox)

        editor = cls(os.fdopen(from_server, "rb"), os.fdopen(to_server, "wb"))
        editor.thread = threading.Thread(target=run, daemon=True)
        editor.thread.start()
        return editor

    def start(self, root, capabilities=None, settings=None, process_id=None):
        parameters = {"rootUri": root.as_uri(), "initializationOptions": settings}
        able = {"textDocument": {"codeAction": _LITERALS}} | (capabilities or {})
        answer = self.ask("initialize", processId=process_id, capabilities=able, **parameters)
        self.tell("initialized")
        return answer

    def stop(self):
        self.ask("shutdown")
        self.tell("exit")

    def hang_up(self):
        self._outbox.close()

    def open(self, path, text=None):
        self.texts[path] = path.read_bytes().decode() if text is None else text
        self.versions[path] = next(self._numbers)
        document = self._document(path) | {"languageId": "python", "text": self.texts[path]}
        self.tell("textDocument/didOpen", textDocument=document)
        return self

    def edit(self, path, text):
        self.texts[path], self.versions[path] = text, next(self._numbers)
        changes = [{"text": text}]
        self.tell(
            "textDocument/didChange", textDocument=self._document(path), contentChanges=changes
        )
        return self

    def save(self, path):
        path.write_bytes(self.texts[path].encode())
        self.tell("textDocument/didSave", textDocument={"uri": path.as_uri()})
        return self

    def close(self, path):
        self.tell("textDocument/didClose", textDocument={"uri": path.as_uri()})
        return self

    def diagnostics(self, path):
        """Wait for the next diagnostics of a file."""
        while True:
            for place, sent in enumerate(self.published):
                if sent["uri"] == path.as_uri():
                    return self.published.pop(place)["diagnostics"]
            self._receive()

    def rules(self, path):
        return [diagnostic.get("code") for diagnostic in self.diagnostics(path)]

    def message(self):
        while not self.messages:
            self._receive()
        return self.messages.pop(0)

    def actions(self, path, line):
        """Ask what can be done on a line, counted from 0. The server first checks what waits."""
        place = {"line": line, "character": 0}
        parameters = {"range": {"start": place, "end": place}, "context": {"diagnostics": []}}
        return self.ask(
            "textDocument/codeAction", textDocument={"uri": path.as_uri()}, **parameters
        )

    def apply(self, action):
        [(uri, [edit])] = action["edit"]["changes"].items()
        [path] = [path for path in self.texts if path.as_uri() == uri]
        start, end = self._offsets(path, edit["range"])
        return self.edit(path, self.texts[path][:start] + edit["newText"] + self.texts[path][end:])

    def words(self, path, span, encoding="utf-16-le"):
        return self.texts[path][slice(*self._offsets(path, span, encoding))]

    def ask(self, method, **parameters):
        number = next(self._numbers)
        self._send({"id": number, "method": method, "params": parameters or None})
        while (message := self._receive()).get("id") != number or "method" in message:
            pass
        return message.get("error") or message["result"]

    def tell(self, method, **parameters):
        self._send({"method": method, "params": None if method == "exit" else parameters})

    def _offsets(self, path, span, encoding="utf-16-le"):
        lines, width = re.findall(r".*\n?", self.texts[path]), len("a".encode(encoding))
        for place in (span["start"], span["end"]):
            before = lines[place["line"]].encode(encoding)[: place["character"] * width]
            yield sum(map(len, lines[: place["line"]])) + len(before.decode(encoding))

    def _document(self, path: Path):
        return {"uri": path.as_uri(), "version": self.versions[path]}

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._outbox.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._outbox.flush()

    def _receive(self):
        message = self._received.get(timeout=PATIENCE)
        assert message, "the server has gone"
        match message.get("method"):
            case "textDocument/publishDiagnostics":
                self.published.append(message["params"])
            case "window/showMessage":
                self.messages.append(message["params"]["message"])
            case str():
                self.requests.append(message)
                result = {"applied": True} if message["method"] == "workspace/applyEdit" else None
                self._send({"id": message["id"], "result": result})
        return message

    def _listen(self, inbox):
        with inbox:
            while header := inbox.readline():
                while inbox.readline().strip():
                    pass
                self._received.put(json.loads(inbox.read(int(header.split()[1]))))
        self._received.put(None)
