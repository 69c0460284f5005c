"""A loopback model for the agents' own programs, which stream and call tools.

`decide` takes a request's text, and gives words or a pair of one of our tools and its arguments.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class AgentServer(ThreadingHTTPServer):
    """It is the programs' proxy too, and forwards nothing."""

    def __init__(self, decide):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.decide = decide
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_error(403)

    def do_POST(self):
        text = self.rfile.read(int(self.headers["content-length"])).decode()
        path = self.path.partition("?")[0]
        events_of = next((make for end, make in _PROTOCOLS.items() if path.endswith(end)), None)
        if events_of is None:
            return self.send_error(404)
        self.server.requests.append(text)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in events_of(self.server.decide(text), f"n{len(self.server.requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass


def _anthropic(step, identity):
    usage = {"input_tokens": 1, "output_tokens": 1}
    if isinstance(step, str):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
    else:
        name = f"mcp__suite-static__{step[0]}"
        block = {"type": "tool_use", "id": identity, "name": name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
    message = {"id": identity, "type": "message", "role": "assistant", "model": "m", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    reason = "end_turn" if isinstance(step, str) else "tool_use"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def _openai(step, identity):
    if isinstance(step, str):
        content = [{"type": "output_text", "text": step}]
        item = {"type": "message", "role": "assistant", "content": content}
    else:
        item = {"type": "function_call", "call_id": identity, "namespace": "mcp__suite_static"}
        item |= {"name": step[0], "arguments": json.dumps(step[1])}
    yield {"type": "response.created", "response": {"id": identity}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": identity}}


def _google(step, identity):
    if isinstance(step, str):
        part = {"text": step}
    else:
        part = {"functionCall": {"name": f"mcp_suite-static_{step[0]}", "args": step[1]}}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


_PROTOCOLS = {"/messages": _anthropic, "/responses": _openai, ":streamGenerateContent": _google}
