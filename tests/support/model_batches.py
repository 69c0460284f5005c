"""The file and batch endpoints of the loopback model server."""

import json
import re

from support.model_answers import Completion, HttpError, Received, completion_body, error_body


def result_line(request_line, answer):
    """Answer one line of either batch format with a string, a Completion or an HttpError."""
    received = received_from(request_line)
    answer = Completion(answer) if isinstance(answer, str) else answer
    failed = isinstance(answer, HttpError)
    body = error_body(received.anthropic, answer) if failed else completion_body(received, answer)
    line = {"custom_id": request_line["custom_id"]}
    if received.anthropic:
        kind, key = ("errored", "error") if failed else ("succeeded", "message")
        return {**line, "result": {"type": kind, key: body}}
    response = {"status_code": answer.status if failed else 200, "request_id": "r", "body": body}
    return {**line, "id": "batch_req_1", "response": response, "error": None}


def received_from(request_line):
    if "params" in request_line:
        return Received("/v1/messages", {}, request_line["params"])
    return Received(request_line["url"], {}, request_line["body"])


class Batches:
    """Answers every request on submission. Set `finished` to False to keep batches running.

    `outage` is how many look-ups are still to fail. With a `rejection`, OpenAI's batches fail.
    """

    def __init__(self, server):
        self.finished = True
        self.outage = 0
        self.rejection = None
        self._server = server
        self._files = {}
        self._results = {}

    def post(self, path, data):
        if path.endswith("/files"):
            lines = re.findall(rb"^\{.*\}(?=\r?$)", data, re.M)
            return {"id": self._store(map(json.loads, lines)), "object": "file"}
        body = json.loads(data)
        lines = body.get("requests") or self._files[body["input_file_id"]]
        batch_id = f"batch_{len(self._results) + 1}"
        self._results[batch_id] = [
            result_line(line, self._server.answer_to(received_from(line))) for line in lines
        ]
        return self.get(f"{path}/{batch_id}")

    def get(self, path):
        """Return an object, a list of JSON lines, or None for an unknown path."""
        if file := re.search(r"/files/([^/]+)/content$", path):
            return self._files.get(file[1])
        batch = re.search(r"/batches/([^/]+)(/results)?$", path)
        if not batch or batch[1] not in self._results:
            return None
        if batch[2]:
            return self._results[batch[1]]
        describe = self._anthropic_batch if "/messages/" in path else self._openai_batch
        return {"id": batch[1], **describe(batch[1], self._results[batch[1]])}

    def _openai_batch(self, batch_id, results):
        if self.rejection:
            return {"status": "failed", "errors": {"data": [{"message": self.rejection}]}}
        done = results if self.finished else []
        good = [line for line in done if line["response"]["status_code"] == 200]
        bad = [line for line in done if line not in good]
        return {
            "status": "completed" if self.finished else "in_progress",
            "request_counts": {"completed": len(good), "failed": len(bad), "total": len(results)},
            "output_file_id": self._store(good) if good else None,
            "error_file_id": self._store(bad) if bad else None,
        }

    def _anthropic_batch(self, batch_id, results):
        kinds = [line["result"]["type"] if self.finished else "processing" for line in results]
        names = ("succeeded", "errored", "processing", "expired", "canceled")
        url = f"{self._server.url}/messages/batches/{batch_id}/results"
        return {
            "processing_status": "ended" if self.finished else "in_progress",
            "request_counts": {name: kinds.count(name) for name in names},
            "results_url": url if self.finished else None,
        }

    def _store(self, lines):
        file_id = f"file_{len(self._files) + 1}"
        self._files[file_id] = list(lines)
        return file_id
