"""Keep one review up to date on a GitHub pull request."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import httpx2

from suite_static.analyzer.results import Report
from suite_static.output.review import Suggestion, review_of

_PAGE_LENGTH = 100
_SECONDS_TO_WAIT = 30
_WITHDRAWN = "suite-static no longer suggests this."

Json = dict[str, Any]


class NotPosted(Exception):
    """The review could not be posted. The message says why."""


def post_review(report: Report, name: str) -> None:
    """Review the pull request of this GitHub Actions job, or update the review called `name`."""
    try:
        event = json.loads(Path(_variable("GITHUB_EVENT_PATH")).read_bytes())
    except (OSError, ValueError) as error:
        raise NotPosted(f"GITHUB_EVENT_PATH cannot be read: {error}") from error
    if not (pull := event.get("pull_request")):
        raise NotPosted("this job is not for a pull request")
    headers = {
        "Authorization": f"Bearer {_variable('GITHUB_TOKEN')}",
        "Accept": "application/vnd.github+json",
    }
    try:
        with httpx2.Client(
            base_url=_variable("GITHUB_API_URL"), headers=headers, timeout=_SECONDS_TO_WAIT
        ) as client:
            _PullRequest(client, _variable("GITHUB_REPOSITORY"), pull, name).review(report)
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        cause = ": the token needs `pull-requests: write`, which a fork's lacks" * (status == 403)
        raise NotPosted(f"GitHub answered {status}{cause}") from error
    except (httpx2.HTTPError, json.JSONDecodeError) as error:
        raise NotPosted(f"GitHub gave no answer ({type(error).__name__})") from error


def _variable(name: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    raise NotPosted(f"{name} is not set")


class _PullRequest:
    def __init__(self, client: httpx2.Client, repository: str, pull: Json, name: str) -> None:
        self._client = client
        self._pulls = f"repos/{repository}/pulls"
        self._url = f"{self._pulls}/{pull['number']}"
        self._commit = {"commit_id": pull["head"]["sha"]}
        self._mark = f"<!-- suite-static {hashlib.sha256(name.encode()).hexdigest()[:8]} "
        # An app's token, such as a job's own, is refused here. What it writes is a bot's.
        user = client.get("user")
        self._author = ("login", user.json()["login"]) if user.is_success else ("type", "Bot")

    def review(self, report: Report) -> None:
        patches = {file["filename"]: file.get("patch", "") for file in self._list("files")}
        summary, suggestions = review_of(report, patches)
        body = self._marked("summary", summary)
        if earlier := self._own("reviews").get("summary"):
            self._update_comments(suggestions)
            if earlier["body"] != body:
                self._send("PUT", f"{self._url}/reviews/{earlier['id']}", {"body": body})
        elif report.summary.findings or report.summary.suspicions:
            comments = [self._comment(suggestion) for suggestion in suggestions]
            review = {"event": "COMMENT", "body": body, "comments": comments}
            self._send("POST", f"{self._url}/reviews", review | self._commit)

    def _update_comments(self, suggestions: list[Suggestion]) -> None:
        earlier = self._own("comments")
        for suggestion in suggestions:
            if not earlier.pop(suggestion.key, None):
                self._send(
                    "POST", f"{self._url}/comments", self._comment(suggestion) | self._commit
                )
        # Reworded and not deleted, since people may have replied.
        for comment in earlier.values():
            self._send("PATCH", f"{self._pulls}/comments/{comment['id']}", {"body": _WITHDRAWN})

    def _comment(self, suggestion: Suggestion) -> Json:
        key, path, lines, body = suggestion
        start = {"start_line": lines[0], "start_side": "RIGHT"} if len(lines) > 1 else {}
        place = {"path": path, "line": lines[-1], "side": "RIGHT", **start}
        return {"body": self._marked(key, body), **place}

    def _marked(self, key: str, body: str) -> str:
        return f"{self._mark}{key} -->\n{body}"

    def _own(self, kind: str) -> dict[str, Json]:
        """Find what earlier runs wrote, by key. Anyone can copy a mark, so the author counts."""
        field, value = self._author
        return {
            marked[1]: item
            for item in self._list(kind)
            if (item["user"] or {}).get(field) == value
            and (marked := re.match(rf"{self._mark}(\w+) -->", item["body"] or ""))
        }

    def _list(self, kind: str) -> Iterator[Json]:
        for page in count(1):
            query = {"per_page": _PAGE_LENGTH, "page": page}
            items = self._client.get(f"{self._url}/{kind}", params=query).raise_for_status().json()
            yield from items
            if len(items) < _PAGE_LENGTH:
                return

    def _send(self, method: str, url: str, content: Json) -> None:
        self._client.request(method, url, json=content).raise_for_status()
