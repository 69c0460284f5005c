"""The model's settings, the cost limit and batches, as a user meets them."""

import json
from pathlib import Path

import pytest

from suite_static import scan
from suite_static.cli import batch, main
from suite_static.providers import batch_jobs
from suite_static.providers.models import ModelSettings
from support.model_server import TOO_LONG, HttpError, cut_off, result_line

PASS = '{"reasoning": "fine", "passed": true}'
OPENAI = "openai/gpt-6-luna"


@pytest.fixture
def run(server, tmp_path, monkeypatch, capsys):
    Path("sums.py").write_text('def add(a, b):\n    """Add a to b."""\n    return a + b\n')
    server.answer = PASS
    monkeypatch.setenv("SUITE_STATIC_MODEL", OPENAI)
    monkeypatch.setenv("SUITE_STATIC_BASE_URL", server.url)
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(batch, "POLL_SECONDS", 0)

    def run(command):
        return main(command.split()), *capsys.readouterr()

    return run


def lines_of(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def test_flags_variables_and_keywords_reach_the_model(run, server, monkeypatch):
    run("scan sums.py --max-output-tokens 900 --effort low --temperature 0")
    for name, value in {"MAX_OUTPUT_TOKENS": "800", "EFFORT": "high", "TEMPERATURE": "0.5"}.items():
        monkeypatch.setenv(f"SUITE_STATIC_{name}", value)
    run("scan sums.py")
    scan("sums.py", max_output_tokens=700, effort="none", temperature=1)
    names = ("max_completion_tokens", "reasoning_effort", "temperature")
    sent = [tuple(received.body[name] for name in names) for received in server.requests]
    assert sent == [(900, "low", 0), (800, "high", 0.5), (700, "none", 1)]


@pytest.mark.parametrize(
    ("name", "value"),
    [("MAX_OUTPUT_TOKENS", "0"), ("EFFORT", "hard"), ("TEMPERATURE", "nan"), ("TEMPERATURE", "3")],
)
def test_a_wrong_setting_is_named(run, monkeypatch, name, value):
    monkeypatch.setenv(f"SUITE_STATIC_{name}", value)
    code, _, err = run("scan sums.py")
    assert code == 2
    assert f"SUITE_STATIC_{name} takes" in err


def test_a_verdict_is_reused_only_for_the_same_settings(run, server):
    choices = ["", "--max-output-tokens 900", "--effort low", "--effort high", "--temperature 0"]
    for flags in [*choices, *choices, "--max-output-tokens 4096"]:
        assert run(f"scan sums.py {flags}")[0] == 0
    assert len(server.requests) == len(choices)


def test_the_default_settings_are_keyed_as_released():
    assert json.dumps(ModelSettings().fingerprint) == "[4096, null]"


def test_a_setting_that_is_left_out_is_named(run, server):
    server.answer = [HttpError(400, "Unsupported parameter: 'reasoning_effort'"), PASS]
    code, _, err = run("scan sums.py --effort low")
    assert (code, "does not take --effort" in err) == (0, True)
    code, _, err = run("scan sums.py --model anthropic/m --effort low --temperature 0")
    assert (code, "--effort" in err, "does not take --temperature" in err) == (0, False, True)
    assert server.requests[-1].body["output_config"]["effort"] == "low"


def test_anthropic_keeps_its_schema_when_the_effort_is_refused(run, server):
    server.answer = [HttpError(400, "This model does not support the effort parameter."), PASS]
    code, _, err = run("scan sums.py --model anthropic/m --effort low")
    assert (code, "does not take --effort" in err) == (0, True)
    assert list(server.requests[-1].body["output_config"]) == ["format"]


@pytest.mark.parametrize(("first", "cap"), [(cut_off("{"), 2000), ("Fine.", 1000)])
def test_only_a_reply_that_was_cut_off_gets_more_room(run, server, first, cap):
    server.answer = [first, PASS]
    assert run("scan sums.py --max-output-tokens 1000")[0] == 0
    assert [received.body["max_completion_tokens"] for received in server.requests] == [1000, cap]


def test_max_cost_counts_the_cap_on_output(run, server):
    code, _, err = run("scan sums.py --max-cost 0.01 --max-output-tokens 100000")
    assert (code, "held back 1 request" in err, server.requests) == (3, True, [])


def test_max_cost_is_refused_where_the_price_is_unknown(run):
    address = "--model ollama/qwen3 --base-url https://llm.invalid/v1"
    code, _, err = run(f"scan sums.py {address} --max-cost 1 --export-requests requests.jsonl")
    assert (code, "is unknown at https://llm.invalid/v1" in err) == (2, True)


def answer_export(answer):
    [request] = lines_of("requests.jsonl")
    Path("answers.jsonl").write_text(json.dumps(result_line(request, answer)))


def test_a_batch_answer_is_imported_only_for_the_same_settings(run):
    run("scan sums.py --effort high --export-requests requests.jsonl")
    answer_export(PASS)
    code, _, err = run("scan sums.py --import-answers answers.jsonl")
    assert (code, "1 stale" in err) == (3, True)
    assert run("scan sums.py --effort high --import-answers answers.jsonl")[0] == 0


def test_a_batch_reply_that_was_cut_off_is_exported_again_with_more_room(run):
    run("scan sums.py --export-requests requests.jsonl")
    answer_export(cut_off("{"))
    run("scan sums.py --import-answers answers.jsonl --export-requests requests.jsonl")
    assert lines_of("requests.jsonl")[0]["body"]["max_completion_tokens"] == 8192
    answer_export(PASS)
    assert run("scan sums.py --import-answers answers.jsonl")[0] == 0


@pytest.fixture
def submit(run):
    def submit(votes=1):
        run(f"scan sums.py --votes {votes} --export-requests requests.jsonl")
        return run("batch submit requests.jsonl")[1].strip()

    return submit


def test_a_failed_batch_is_an_error_and_replaces_no_file(run, submit, server):
    server.batches.rejection = "Enqueued token limit reached"
    Path("answers.jsonl").write_text("earlier answers")
    code, _, err = run(f"batch collect {submit()} --wait --output answers.jsonl")
    assert (code, "Enqueued token limit reached" in err) == (3, True)
    assert Path("answers.jsonl").read_text() == "earlier answers"


def test_a_batch_with_no_answer_is_an_error_and_keeps_the_reasons(run, submit, server):
    server.answer = TOO_LONG
    code, out, err = run(f"batch collect {submit()}")
    assert (code, "too long" in out, "0 answered and 1 failed" in err) == (3, True, True)


def test_an_unfinished_batch_is_not_collected(run, submit, server):
    server.batches.finished = False
    code, out, err = run(f"batch collect {submit()}")
    assert (code, out, "has not finished" in err) == (3, "", True)


def test_an_outage_does_not_end_the_wait(run, submit, server, monkeypatch):
    batches, polls = server.batches, []
    batches.finished = False
    batch_id = submit()
    batches.outage = 1

    class Clock:
        def sleep(seconds):
            polls.append(seconds)
            batches.outage, batches.finished = (100, False) if len(polls) == 1 else (0, True)

    monkeypatch.setattr(batch, "time", Clock)
    code, out, err = run(f"batch collect {batch_id} --wait")
    assert (code, len(out.splitlines()), err.count("still waiting")) == (0, 1, 1)


@pytest.mark.parametrize("by", ["requests", "size"])
def test_a_large_export_is_split_into_batches(run, submit, name, monkeypatch, by):
    monkeypatch.setenv("SUITE_STATIC_MODEL", name)
    run("scan sums.py --export-requests one.jsonl")
    most = 2 if by == "requests" else Path("one.jsonl").stat().st_size * 5 // 2
    provider = name.partition("/")[0]
    monkeypatch.setitem(
        batch_jobs.LIMITS, provider, batch_jobs.LIMITS[provider]._replace(**{by: most})
    )
    batch_id = submit(votes=5)
    assert batch_id == "batch_1,batch_2,batch_3"
    assert run(f"batch status {batch_id}")[1].endswith(": 5 answered and 0 failed, of 5\n")
    assert run(f"batch collect {batch_id} --wait --output answers.jsonl")[0] == 0
    assert run("scan sums.py --votes 5 --import-answers answers.jsonl")[0] == 0


def test_the_ids_of_batches_that_started_survive_a_failed_submit(run, server, monkeypatch):
    monkeypatch.setitem(batch_jobs.LIMITS, "openai", batch_jobs.BatchLimit(1, 10**6))
    post = server.batches.post
    monkeypatch.setattr(
        server.batches, "post", lambda *sent: None if server.requests else post(*sent)
    )
    run("scan sums.py --votes 2 --export-requests requests.jsonl")
    code, out, err = run("batch submit requests.jsonl")
    assert (code, out, "submitted, as batch_1" in err) == (3, "", True)
