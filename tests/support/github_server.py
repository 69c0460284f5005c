"""A loopback stand-in for the part of GitHub's REST API that reviews a pull request."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

BOT = {"login": "github-actions[bot]", "type": "Bot"}
TOKEN = "the-token"


class GitHub:
    """Pull request 7 of o/r. It refuses what GitHub does: a comment outside a hunk, a long body."""

    def __init__(self):
        self.files, self.reviews, self.comments, self.writes = [], [], [], []
        self.may_write, self.user = True, BOT

    def answer(self, method, path, query, content):
        if path == "/user":
            return (403, {}) if self.user == BOT else (200, self.user)
        kind, number = re.fullmatch(r"/repos/o/r/pulls/(?:7/)?(\w+)(?:/(\d+))?", path).groups()
        items = getattr(self, kind)
        if method == "GET":
            size = min(int(query.get("per_page", 30)), 100)
            return 200, items[(int(query.get("page", 1)) - 1) * size :][:size]
        if not self.may_write:
            return 403, {"message": "Resource not accessible by integration"}
        comments = [content] if (method, kind) == ("POST", "comments") else content.get("comments")
        if len(content["body"]) > 65_536 or not all(map(self._is_in_diff, comments or ())):
            return 422, {"message": "Unprocessable Entity"}
        self.writes.append((method, kind))
        if number:
            items[int(number)]["body"] = content["body"]
            return 200, {}
        assert content["commit_id"] == "c0ffee"
        for listed, new in (
            (self.reviews, [content] * (kind == "reviews")),
            (self.comments, comments),
        ):
            for item in new:
                listed.append(item | {"id": len(listed), "user": self.user})
        return 200, {}

    def _is_in_diff(self, comment):
        patch = next((f["patch"] for f in self.files if f["filename"] == comment["path"]), "")
        first, last = comment.get("start_line"), comment["line"]
        return first != last and any(
            int(start) <= (first or last) <= last < int(start) + int(length or 1)
            for start, length in re.findall(r"(?m)^@@ \S+ \+(\d+),?(\d*)", patch)
        )


@contextmanager
def serving(folder):
    """Yield the stand-in, and the variables that a job on its pull request has."""
    github = GitHub()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            url, size = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
            request = url.path, dict(parse_qsl(url.query)), json.loads(self.rfile.read(size) or "0")
            is_known = self.headers["Authorization"] == f"Bearer {TOKEN}"
            status, content = github.answer(self.command, *request) if is_known else (401, {})
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

        do_GET = do_POST = do_PUT = do_PATCH = respond

        def log_message(self, *_):
            pass

    event = folder / "event.json"
    event.write_text(json.dumps({"pull_request": {"number": 7, "head": {"sha": "c0ffee"}}}))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield (
            github,
            {
                "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
                "GITHUB_EVENT_PATH": str(event),
                "GITHUB_REPOSITORY": "o/r",
                "GITHUB_TOKEN": TOKEN,
                "NO_PROXY": "127.0.0.1",
                "no_proxy": "127.0.0.1",
            },
        )
        server.shutdown()
