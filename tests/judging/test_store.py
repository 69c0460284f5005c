import json
import os

import pytest

from suite_static.errors import UsageError
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.verdicts.store import FolderStore
from support.model_server import EMPTY

PROMPTS = [Prompt("s", f"u{n}") for n in range(3)]


@pytest.fixture
def store(tmp_path):
    return FolderStore(tmp_path / "verdicts")


def test_a_second_run_sends_nothing_even_from_a_moved_store(ask, server, store, monkeypatch):
    first = ask(PROMPTS + PROMPTS, store)
    monkeypatch.delenv("OPENAI_API_KEY")
    second = ask(PROMPTS, FolderStore(store.folder.rename(store.folder.with_name("moved"))))
    assert len(server.requests) == second.spending.reused == 3
    assert second.spending.saved_usd == first.spending.cost_usd > 0


def test_another_model_or_vote_asks_again(ask, server, store):
    ask(PROMPTS, store)
    ask(PROMPTS, store, votes=2)
    ask(PROMPTS, store, model="openai/other")
    assert len(server.requests) == 9


def test_stored_evidence_follows_a_moved_function(prompts_of, cards, ask, server, store, reply):
    server.answer = reply()
    ask(prompts_of(**cards), store)
    moved = prompts_of(**cards | {"game": "\n" * 10 + cards["game"]})
    [finding] = ask(moved, store).judgements[0].findings
    assert (finding.doc_line, finding.code_line, len(server.requests)) == (19, 13, 1)


def test_each_verdict_is_stored_as_it_arrives(ask, server, store):
    good, seen = server.answer, []

    def answer(received):
        seen.append(len([*store.folder.rglob("*.json")]))
        return good

    server.answer = answer
    ask([Prompt("s", f"u{n}") for n in range(6)], store, concurrency=1)
    assert seen[-1] >= 4


def test_errors_are_not_stored(ask, server, store):
    good, server.answer = server.answer, EMPTY
    assert ask(PROMPTS[:1], store).judgements[0].status == "error"
    server.answer = good
    assert ask(PROMPTS[:1], store).judgements[0].status == "pass"


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"version": 1}', '{"version":1,"model":"","text":""}']
)
def test_a_damaged_entry_is_asked_again(ask, server, store, damage):
    ask(PROMPTS[:1], store)
    next(store.folder.rglob("*.json")).write_text(damage)
    assert ask(PROMPTS[:1], store).judgements[0].status == "pass"
    assert len(server.requests) == 2


def test_a_newer_entry_is_refused(ask, store):
    ask(PROMPTS, store)
    next(store.folder.rglob("*.json")).write_text(json.dumps({"version": 3}))
    with pytest.raises(UsageError, match="format 3"):
        ask(PROMPTS, store)


def test_a_store_that_cannot_be_written_costs_no_verdict(ask, store):
    store.folder.write_text("in the way")
    done = ask(PROMPTS, store)
    assert {each.status for each in done.judgements} == {"pass"}
    assert "could not be stored" in done.notices[0]


def test_a_verdict_outlives_the_wording_and_names_its_version(
    prompts_of, cards, ask, server, store, monkeypatch
):
    ask(prompts_of(**cards), store)
    monkeypatch.setattr(instructions, "EVIDENCE", "Better words.")
    assert ask(prompts_of(**cards), store).spending.reused == len(server.requests) == 1
    [entry] = store.folder.rglob("*.json")
    assert json.loads(entry.read_text())["prompt_version"] == instructions.VERSION


def test_only_old_verdicts_beyond_the_limit_are_dropped(ask, server, store, monkeypatch):
    prompts = [Prompt("s", f"u{n}") for n in range(6)]
    ask(prompts[:5], store)
    for path in (path for path in store.folder.rglob("*") if path.is_file()):
        os.utime(path, (0, 0))
    monkeypatch.setattr("suite_static.judging.verdicts.store.MOST_VERDICTS", 2)
    later = FolderStore(store.folder)
    assert ask([*prompts[:3], prompts[5]], later).spending.reused == 3
    assert len([*store.folder.rglob("*.json")]) == 4
    assert ask(prompts, later).spending.reused == 4
