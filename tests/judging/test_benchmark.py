import json
import random
import re
from importlib import import_module
from pathlib import Path

import pytest

from suite_static.model_rules import MODEL_RULES

ROOT = Path(__file__).parents[2]


@pytest.fixture
def driver(monkeypatch, tmp_path):
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return import_module("verdicts")


def test_versions_of_a_function_never_share_a_letter(driver):
    families = {n: [{f"{n}-faulty": ""}, {f"{n}-fixed": ""}] for n in range(40)}
    for requests in driver.deal(families, random.Random(0)).values():
        names, labels = zip(*(each.split("-") for each in requests), strict=True)
        assert len(set(names)) == len(names) == 40
        assert set(labels) == {"faulty", "fixed"}


def test_answers_to_a_packet_are_scored_through_an_import(driver, write, cards, reply, tmp_path):
    out = tmp_path / "out"
    driver.export(out, driver.verdicts_cases.folder(str(write(**cards))), 0, with_plain=False)
    [custom_id] = re.findall(r"# REQUEST (\S+)", (out / "evidence" / "a-01.txt").read_text())
    answer = {"id": custom_id, "reply": json.loads(reply())}
    (out / "evidence" / "a-01.jsonl").write_text(json.dumps(answer))
    assert driver.score(out)["evidence"]["unlabelled"]["failed_by_model"] == 1


def test_the_manual_names_every_model_rule():
    manual = (ROOT / "docs" / "models.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`(model-\w+)`", manual)) == set(MODEL_RULES)
