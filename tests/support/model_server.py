"""A scriptable loopback server that speaks OpenAI's and Anthropic's protocols.

    with ModelServer([RATE_LIMIT, "PASS"]) as server:
        ...  # use server.url as any provider's base URL
    assert "def deal" in server.requests[0].user

An answer is a string, a dict (sent as JSON text), a Completion, a fault, a list of answers
(taken in order; the last repeats), or a function from the Received request to an answer.
"""

import json
import socket
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.model_answers import (
    BAD_KEY,
    EMPTY,
    GARBAGE,
    NO_MODEL,
    NO_QUOTA,
    RATE_LIMIT,
    REFUSAL,
    RESET,
    SERVER_ERROR,
    STALL,
    TOO_LONG,
    Completion,
    Drop,
    HttpError,
    Raw,
    Received,
    completion_body,
    cut_off,
    error_body,
    flaky,
)
from support.model_batches import Batches, received_from, result_line

__all__ = [
    "BAD_KEY",
    "EMPTY",
    "GARBAGE",
    "NO_MODEL",
    "NO_QUOTA",
    "RATE_LIMIT",
    "REFUSAL",
    "RESET",
    "SERVER_ERROR",
    "STALL",
    "TOO_LONG",
    "Completion",
    "Drop",
    "HttpError",
    "ModelServer",
    "Raw",
    "Received",
    "cut_off",
    "flaky",
    "received_from",
    "result_line",
]


class ModelServer(ThreadingHTTPServer):
    """`answer` may be replaced at any time. `windows` maps Ollama's models to context lengths.

    With an `ollama_version`, it speaks Ollama's own protocol too.
    """

    request_queue_size = 256

    def __init__(self, answer="PASS"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = answer
        self.requests = []
        self.in_flight = self.most_in_flight = 0
        self.windows = {}
        self.ollama_version = None
        self.thinking_levels = None
        self.batches = Batches(self)
        self.stopping = threading.Event()
        self.lock = threading.Lock()

    @property
    def answer(self):
        return self._answer

    @answer.setter
    def answer(self, answer):
        self._answer = list(answer) if isinstance(answer, list | tuple) else answer

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def answer_to(self, received):
        with self.lock:
            self.requests.append(received)
            answer = self.answer
            if isinstance(answer, list):
                answer = answer.pop(0) if len(answer) > 1 else answer[0]
        while callable(answer):
            answer = answer(received)
        answer = json.dumps(answer) if isinstance(answer, dict) else answer
        return Completion(answer) if isinstance(answer, str) else answer

    def count_in_flight(self, change):
        with self.lock:
            self.in_flight += change
            self.most_in_flight = max(self.most_in_flight, self.in_flight)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # The client gave up, as some tests mean it to.
            self.close_connection = True

    def do_GET(self):
        if self.path == "/api/ps":
            models = [{"name": n, "context_length": c} for n, c in self.server.windows.items()]
            self._send_json({"models": models})
        elif self.path == "/api/version" and self.server.ollama_version:
            self._send_json({"version": self.server.ollama_version})
        elif "/batches/" in self.path and self.server.batches.outage:
            self.server.batches.outage -= 1
            self._send(Raw(b"{}", 503))
        else:
            self._send_json(self.server.batches.get(self.path))

    def do_POST(self):
        length = int(self.headers["content-length"])
        data = self.rfile.read(length)
        if len(data) < length:
            raise ConnectionError
        if self.path.endswith(("/files", "/batches")):
            self._send_json(self.server.batches.post(self.path, data))
        elif self.path == "/api/show" and self.server.thinking_levels:
            self._send_json({"thinking": {"values": self.server.thinking_levels}})
        elif self.path.partition("?")[0].endswith(
            ("/chat/completions", "/v1/messages", "/api/chat")
        ):
            headers = {name.lower(): value for name, value in self.headers.items()}
            self._reply(Received(self.path, headers, json.loads(data)))
        else:
            self._send_json(None)

    def _reply(self, received):
        self.server.count_in_flight(1)
        try:
            answer = self.server.answer_to(received)
            self.server.stopping.wait(getattr(answer, "delay", getattr(answer, "seconds", 0)))
        finally:
            self.server.count_in_flight(-1)
        match answer:
            case Completion():
                self._send_json(completion_body(received, answer))
            case HttpError():
                body = json.dumps(error_body(received.anthropic, answer)).encode()
                self._send(Raw(body, answer.status), answer.headers)
            case Raw():
                self._send(answer)
            case Drop():
                linger = struct.pack("ii", 1, 0)
                self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
                self.connection.close()
                self.close_connection = True
            case _:
                raise TypeError(f"not an answer: {answer!r}")

    def _send_json(self, value):
        if value is None:
            self._send(Raw(b'{"error": {"message": "Not found."}}', 404))
        elif isinstance(value, list):
            lines = "".join(json.dumps(line) + "\n" for line in value)
            self._send(Raw(lines.encode(), content_type="application/binary"))
        else:
            self._send(Raw(json.dumps(value).encode()))

    def _send(self, raw, headers=None):
        self.send_response(raw.status)
        sizes = {"content-type": raw.content_type, "content-length": len(raw.data)}
        for name, value in {**sizes, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(raw.data)

    def log_message(self, *arguments):
        pass
