import json
import random
import re
from importlib import import_module
from pathlib import Path

import pytest

from suite_static.analyzer.model_rules import MODEL_RULES

ROOT = Path(__file__).parents[2]


@pytest.fixture
def driver(monkeypatch, tmp_path):
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("verdicts")


def test_versions_of_a_function_never_share_a_letter(driver):
    versions = ("faulty", "fixed")
    cases = [driver.Case(root, "m.py", f"f{n}", 1, f"f{n}") for n in range(40) for root in versions]
    letters = driver.deal(cases, random.Random(0))
    for letter in "ab":
        dealt = [case for case in cases if letters[case.place] == letter]
        assert len({case.family for case in dealt}) == len(dealt) == 40
        assert {case.root for case in dealt} == set(versions)


def test_answers_are_scored_through_both_rounds(driver, write, cards, reply, tmp_path):
    out, key = tmp_path / "out", tmp_path / "key"
    root = write(**cards | {"deck": cards["deck"] + "JOKERS = 2\n"})
    driver.export(out, key, driver.verdicts_cases.folder(str(root)), 0)
    asking = {"reasoning": "r", "needs": ["deck.JOKERS"], "passed": True}
    for packet, answer, failed in (("a-01", asking, 0), ("a-round2-01", reply(), 1)):
        [name] = re.findall(r"# REQUEST (\S+)", (out / "requests" / f"{packet}.txt").read_text())
        (out / "answers" / f"{packet}.jsonl").write_text(json.dumps({"id": name, "reply": answer}))
        counts = driver.score(out, key)["unlabelled"]
        assert (counts["failed by the model"], counts["unanswered"]) == (failed, 1 - failed)


def test_a_real_provider_is_measured_after_its_price_is_shown(
    driver, write, cards, reply, server, tmp_path, monkeypatch, capsys
):
    root = write(**cards)
    monkeypatch.setattr(driver.verdicts_cases, "release", lambda package, version: root)
    monkeypatch.setenv("SUITE_STATIC_BASE_URL", server.url)
    row = {"package": "p", "qualname": "deal_cards", "side": "code", "fixed_clean": False}
    row |= {"version": "1", "fixed_version": "2", "path": "game.py", "line": 6}
    (tmp_path / "set.jsonl").write_text(json.dumps(row))
    main, words = (
        import_module("verdicts_model").main,
        ["openai/gpt-6-luna", f"{tmp_path}/set.jsonl"],
    )
    with pytest.raises(SystemExit, match="Nothing was sent"):
        main(words)
    assert "1 requests, about $" in capsys.readouterr().out and not server.requests
    server.answer = reply()
    main([*words, "--yes"])
    assert "set: caught 1 of 1; wrongly flagged 0 of 0; unreadable" in capsys.readouterr().out


def test_the_manual_names_every_model_rule():
    manual = (ROOT / "docs" / "models.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`(model-\w+)`", manual)) == set(MODEL_RULES)
