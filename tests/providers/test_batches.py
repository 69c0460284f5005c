import pytest

from suite_static.providers import batch_jobs
from suite_static.providers.batch_files import read_result, request_line
from suite_static.providers.errors import InvalidBatch, RequestError
from suite_static.providers.interface import Request
from suite_static.providers.models import parse_model
from support.model_server import TOO_LONG, cut_off


def test_a_batch_is_submitted_watched_and_collected(server, name):
    model = parse_model(name, server.url)
    server.answer = ["FAIL: a\u2028b", TOO_LONG, cut_off("PASS")]
    server.batches.finished = False
    batch = batch_jobs.submit(model, [request_line(model, i, Request("s", i)) for i in "abc"])
    assert [received.user for received in server.requests] == ["a", "b", "c"]
    assert not batch_jobs.status(model, batch).finished

    server.batches.finished = True
    progress = batch_jobs.status(model, batch)
    assert (progress.finished, progress.succeeded, progress.failed, progress.total) == (
        True,
        2,
        1,
        3,
    )
    results = {r.custom_id: r for r in map(read_result, batch_jobs.collect(model, batch))}
    assert results["a"].reply.text == "FAIL: a\u2028b"
    assert "too long" in results["b"].error
    assert "cut off" in results["c"].reply.defect


def test_mistakes_are_named(server, name):
    model = parse_model(name, server.url)
    with pytest.raises(RequestError, match="has no batch 'lost'"):
        batch_jobs.status(model, "lost")
    with pytest.raises(InvalidBatch, match="batch format"):
        batch_jobs.split(model, [{"custom_id": "a"}])
    with pytest.raises(InvalidBatch, match="letters"):
        request_line(model, "a::b", Request("s", "u"))


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (
            {"response": None, "error": {"code": "batch_expired", "message": "Late"}},
            "batch_expired",
        ),
        ({"result": {"type": "expired"}}, "expired"),
        ({"response": {"status_code": 200, "body": {"choices": []}}}, "no reply"),
        ({"result": {"type": "succeeded", "message": 3}}, "no reply"),
    ],
)
def test_failed_results_have_no_reply(line, error):
    result = read_result({"custom_id": "a", **line})
    assert result.reply is None
    assert error in result.error


@pytest.mark.parametrize("line", [[], {"custom_id": 1}, {"custom_id": "a", "body": {}}])
def test_other_lines_are_refused(line):
    with pytest.raises(InvalidBatch):
        read_result(line)
