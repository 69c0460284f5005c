import json

import pytest

from suite_static.judging.prompt.prompts import Prompt
from support.model_server import BAD_KEY, EMPTY, REFUSAL, cut_off

PASS = '{"reasoning": "fine", "passed": true}'
FAIL = '{"reasoning": "wrong", "passed": false}'


@pytest.mark.parametrize("passed", [True, False])
def test_found_quotations_fail_whatever_passed_says(prompt, ask, server, reply, passed):
    server.answer = reply(passed, input="deal_cards([1])")
    [outcome] = ask([prompt]).judgements
    [finding] = outcome.findings
    assert (outcome.status, finding.rule, finding.verified) == ("fail", "model-returns", True)
    assert (finding.doc_line, finding.code_line, finding.code_path) == (9, 3, None)
    assert "deal_cards([1])" in finding.message


def test_evidence_in_a_dependency_names_its_file(prompt, ask, server, reply):
    server.answer = reply(code_quote="shuffle_cards(cards)", code_in="1")
    [finding] = ask([prompt]).judgements[0].findings
    assert finding.code_path.endswith("deck.py")
    assert (finding.code_line, finding.via) == (4, ["deck.shuffle_cards"])


def test_an_example_may_be_quoted_against_itself(prompts_of, ask, server, reply):
    prompts = prompts_of(m='@d\ndef f():\n    """>>> a = f()\n    >>> b.go()"""\n')
    for category, status in (("behavior", "uncertain"), ("example", "fail")):
        server.answer = reply(category=category, docstring_quote="b.go()", code_quote="a = f()")
        [outcome] = ask(prompts).judgements
        assert outcome.status == status
    assert (outcome.findings[0].doc_line, outcome.findings[0].code_line) == (4, 2)


@pytest.mark.parametrize("category", ["omission", "Style", "validation", "imprecise"])
def test_harmless_remarks_pass_whatever_passed_says(prompt, ask, server, reply, category):
    server.answer = reply(passed=False, category=category)
    assert ask([prompt]).judgements[0].status == "pass"


@pytest.mark.parametrize(
    "category",
    ["contradiction", "", None, 7, "unknown argument", "incorrect validation", "not steering"],
)
@pytest.mark.parametrize("passed", [True, False])
def test_a_strange_category_excuses_nothing(prompt, ask, server, reply, category, passed):
    server.answer = reply(passed, category=category)
    assert ask([prompt]).judgements[0].status == "fail"


def test_quoted_faults_under_another_key_still_fail(prompt, ask, server, reply):
    server.answer = reply(passed=True).replace('"disagreements"', '"issues"')
    [finding] = ask([prompt]).judgements[0].findings
    assert (finding.rule, finding.doc_line) == ("model-returns", 9)


@pytest.mark.parametrize("listed", [["two hands"], [{"problem": "two hands"}], {"a": "two hands"}])
@pytest.mark.parametrize(("passed", "status"), [(True, "uncertain"), (False, "fail")])
def test_a_list_under_another_key_is_no_pass(prompt, ask, server, listed, passed, status):
    harmless = [{"category": "style"}]
    server.answer = {
        "reasoning": "r",
        "disagreements": harmless,
        "faults": listed,
        "passed": passed,
    }
    assert ask([prompt]).judgements[0].status == status


def test_other_keys_that_list_nothing_are_ignored(prompt, ask, server):
    server.answer = json.loads(PASS) | {"faults": [], "confidence": "high"}
    assert ask([prompt]).judgements[0].status == "pass"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({}, ("unclear", None, None)),
        ({"wrong_side": "Docstring", "repair": "two", "test": ""}, ("docs", "two", None)),
        (
            {"wrong_side": "code", "repair": None, "test": "def t(): 1"},
            ("code", None, "def t(): 1"),
        ),
        ({"wrong_side": ["both"], "repair": {}, "test": 3}, ("unclear", None, None)),
    ],
)
def test_a_finding_keeps_the_side_the_repair_and_the_test(prompt, ask, server, reply, given, kept):
    server.answer = reply(**given)
    [finding] = ask([prompt]).judgements[0].findings
    assert (finding.wrong_side, finding.repair, finding.test) == kept


@pytest.mark.parametrize("answer", [FAIL, "FAIL: wrong"])
@pytest.mark.parametrize("verdict", ["json", "pass-fail"])
def test_a_bare_failure_is_unverified(prompts_of, cards, ask, server, verdict, answer):
    server.answer = answer
    [finding] = ask(prompts_of(verdict=verdict, **cards)).judgements[0].findings
    assert (finding.verified, finding.doc_line, finding.code_line) == (False, None, None)
    assert finding.message == "wrong"


@pytest.mark.parametrize("invented", [{"code_quote": "HANDS = 4"}, {"docstring_quote": "four"}])
def test_invented_evidence_is_asked_again(prompt, ask, server, reply, invented):
    for second, status in ((reply(**invented), "uncertain"), (reply(), "fail"), (PASS, "pass")):
        server.answer, server.requests = [reply(True, **invented), second], []
        assert ask([prompt]).judgements[0].status == status
        assert ["earlier answer" in each.user for each in server.requests] == [False, True]


@pytest.mark.parametrize(
    "answer",
    [EMPTY, cut_off(PASS), "PASS", "{}", '{"passed": true, "disagreements": ["x"]}'],
)
def test_an_unreadable_reply_is_asked_twice_and_never_passes(prompt, ask, server, answer):
    server.answer = answer
    [outcome] = ask([prompt]).judgements
    assert (outcome.status, len(server.requests)) == ("error", 2)


def test_a_refusal_is_not_asked_again(prompt, ask, server):
    server.answer = REFUSAL
    assert (ask([prompt]).judgements[0].status, len(server.requests)) == ("error", 1)
    assert '"reasoning"' not in json.dumps(server.requests[0].body).replace("\\", "")


@pytest.mark.parametrize("passed", [True, False])
def test_a_reply_that_cannot_tell_is_uncertain(prompt, ask, server, reply, passed):
    server.answer = reply(passed, category="unknown", explanation="It depends on the deck.")
    [outcome] = ask([prompt]).judgements
    assert outcome.status == "uncertain" and "It depends on the deck." in outcome.reason


def test_suggestions_fail_nothing(prompt, ask, server):
    server.answer = json.loads(PASS) | {"disagreements": [], "untested_cases": ["no cards"]}
    [outcome] = ask([prompt]).judgements
    assert (outcome.status, outcome.suggestions) == ("pass", ("no cards",))


@pytest.mark.parametrize(
    ("answers", "status", "votes"),
    [
        ([PASS], "pass", {"pass": 3}),
        ([FAIL], "fail", {"fail": 3}),
        ([FAIL, PASS], "uncertain", {"fail": 1, "pass": 2}),
        ([PASS, PASS, EMPTY], "error", {"error": 1, "pass": 2}),
    ],
)
def test_votes(prompt, ask, server, answers, status, votes):
    server.answer = answers
    [outcome] = ask([prompt], votes=3, concurrency=1).judgements
    assert (outcome.status, outcome.votes) == (status, votes)
    assert len(outcome.findings) == (status == "fail")


def test_a_rejected_key_keeps_the_verdicts_so_far(ask, server):
    server.answer = [PASS, BAD_KEY]
    done = ask([Prompt("s", f"u{n}") for n in range(5)], concurrency=1)
    assert [each.status for each in done.judgements] == ["pass", *["error"] * 4]
    assert len(server.requests) == 2 and len(done.notices) == 1
