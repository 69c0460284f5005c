import pytest

from suite_static.providers.errors import UnreadableReply
from suite_static.providers.verdicts import (
    Decision,
    parse_json_object,
    parse_pass_fail,
    plain_verdict,
)

WRAPPINGS = ["{}", " {}\r\n", "```\n{}\n```", "```json\r\n{}\r\n```", "**{}**", "`{}`", "```{}```"]
WRAPPINGS += ["<think>PASS? FAIL: no.</think>\n```text\n{}\n```"]


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_harmless_wrapping_changes_nothing(wrapping):
    assert parse_pass_fail(wrapping.format("PASS")) == Decision(True, "")
    assert parse_pass_fail(wrapping.format("FAIL: no PASS here")) == Decision(False, "no PASS here")
    assert parse_json_object(wrapping.format('{"a": 1}')) == {"a": 1}


@pytest.mark.parametrize("text", ["**FAIL**: `x` is 2", "**FAIL:** `x` is 2", "Fail:\n`x` is 2"])
def test_spellings_of_a_failure(text):
    assert parse_pass_fail(text) == Decision(False, "`x` is 2")


@pytest.mark.parametrize(
    "text",
    [
        *("", "FAIL", "FAIL:", "PASSED?", "PASSABLE", "PASS, but no", "Not a PASS", "PASS/FAIL"),
        *("PASS\nFAIL: x", "FAIL: x\nPASS", "```FAIL\nPASS\n```", "```\nPASS\n```\nFAIL: x"),
        *("<think>PASS", "<think>PASS</think>", "<think></think>PASS</think>FAIL: x"),
    ],
)
def test_anything_ambiguous_is_unreadable(text):
    with pytest.raises(UnreadableReply):
        parse_pass_fail(text)


@pytest.mark.parametrize(
    "text",
    [
        *('{"passed": true', '[{"passed": true}]', '{"passed": true} {"passed": false}'),
        *('It says {"passed": true} but is wrong', '{"passed": false, "passed": true}'),
        *('{"passed": "true"}', '{"passed": 1}', '{"reasoning": "fine"}'),
        *('{"passed": true, "reasoning": 3}', pytest.param('{"a":' * 50_000, id="deep")),
    ],
)
def test_unreadable_json_verdicts(text):
    with pytest.raises(UnreadableReply):
        plain_verdict(parse_json_object(text))


def test_a_plain_verdict_may_quote_a_fence():
    text = '```json\n{"reasoning": "see ```x``` \\ud800", "passed": false}\n```'
    assert plain_verdict(parse_json_object(text)) == Decision(False, "see ```x``` \\ud800")


@pytest.mark.parametrize("field", ["explanation", "summary", "reasoning"])
def test_the_reason_is_read_under_each_of_its_names(field):
    assert plain_verdict({field: "Why.", "passed": False}) == Decision(False, "Why.")
