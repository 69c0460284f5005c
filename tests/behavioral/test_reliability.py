import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from suite_static.behavioral import BehavioralAssertion, LLMConfigurationError, measure_reliability
from support.model_server import NO_QUOTA

CASE = ("Call for help.", "warning signs AND response steps")
FLAGS = ("reliability", "--actual", CASE[0], "--expected", CASE[1], "--model", "ollama/a")


def test_a_split_of_586_to_14_is_unstable(server):
    server.answer = ["FAIL: one step only"] * 14 + ["PASS"] * 586 + ["One step is given."]
    report = measure_reliability(*CASE, "openai/gpt-6-luna", runs=600)
    (result,) = report.models
    assert (report.status, result.passed, result.failed) == ("unstable", 586, 14)
    assert result.flip_rate == 14 / 600
    assert result.flip_interval == pytest.approx((0.01395, 0.03878), abs=1e-5)
    assert result.fail_reasons == {"one step only": 14}
    assert result.pass_reason == "One step is given."
    assert 0 < result.latency.median <= result.latency.p95 <= result.latency.slowest


def test_a_stable_case_still_has_an_upper_bound(server, command):
    code, out = command(*FLAGS)
    assert (code, len(server.requests)) == (0, 20)
    assert "0.00% (95% interval 0.00% to 16.11%)" in out


def test_models_that_disagree(server, command):
    server.answer = lambda sent: "PASS" if sent.body["model"] == "a" else "FAIL: strict"
    code, out = command(*FLAGS, "--model", "anthropic/b", "--runs", "3", "--format", "json")
    report = json.loads(out)
    assert (code, report["schema"], report["status"]) == (1, 1, "unstable")
    assert (report["models_disagree"], report["pass_rate_gap"]) == (True, 1)


def test_the_requirement_that_flips_is_named(server, command):
    server.answer = ["PASS", "PASS", "PASS", "FAIL: just \x1b one"]
    flags = ("--runs", "2", "--concurrency", "1", "--by-requirement", "--no-explain")
    code, out = command(*FLAGS, *flags)
    assert (code, len(server.requests)) == (1, 4)
    assert "requirement 1 (2 passed, 0 failed): warning signs" in out
    assert "Flipped: response steps" in out
    assert "\x1b" not in out


def test_runs_with_no_verdict_are_counted_and_never_stable(server, command):
    server.answer = ["PASS", "Maybe", NO_QUOTA]
    code, out = command(*FLAGS, "--runs", "10", "--concurrency", "1")
    assert (code, len(server.requests)) == (3, 3)
    assert "1 passed, 0 failed" in out
    assert "1 format violations, 8 errors" in out


def test_an_asserter_can_be_the_model():
    asserter = BehavioralAssertion(llm=Mock(invoke=Mock(side_effect=["FAIL: a", "FAIL: b"])))
    report = measure_reliability(*CASE, asserter, runs=2)
    assert (report.status, report.models[0].fail_reasons) == ("stable", {"a": 1, "b": 1})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_saved_give_the_same_prompt(server, command, encoding):
    Path("actual.txt").write_bytes(f"{CASE[0]}\r\n".encode(encoding))
    command(*FLAGS, "--runs", "1")
    command("reliability", "--actual-file", "actual.txt", *FLAGS[3:], "--runs", "1")
    assert server.requests[0].user == server.requests[1].user


def test_a_key_alone_sends_nothing(server, command):
    with pytest.raises(LLMConfigurationError):
        measure_reliability(*CASE)
    assert command(*FLAGS[:-2])[0] == 2
    assert server.requests == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [(("--runs", "0"), "runs must be"), (("--model", "gpt"), "is not a model")],
)
def test_bad_usage(server, command, flags, message):
    code, out = command(*FLAGS, *flags)
    assert (code, server.requests) == (2, [])
    assert message in out
