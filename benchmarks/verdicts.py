"""Measure model verdicts with no key: export requests, have a model answer them blind, score.

    verdicts.py export OUT KEY [FILE ...]             labelled sets; by default, both of ours
    verdicts.py export OUT KEY --release PACKAGE VERSION [--count 100] [--seed 0]
    verdicts.py export OUT KEY --folder DIR
    verdicts.py score OUT KEY [--run-tests]

`export` writes OUT/requests/instructions.txt and packets such as OUT/requests/a-01.txt, shuffled
and under opaque ids. Versions of one function are under different letters, so a reader must see one
letter only, and never the folder KEY. Answers go in OUT/answers/*.jsonl, one to a line:
{"id": "...", "reply": {...}}

`score` prints the figures, and writes the verdicts, repairs and tests to KEY. If answers ask for
definitions or misquote, it writes packets such as a-round2-01.txt: answer those and score again.
--run-tests runs third-party and model-written code; see verdicts_tests.py.
"""

import argparse
import json
import random
import secrets
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

import verdicts_cases
from verdicts_cases import Case
from verdicts_tests import Environment, try_tests

from suite_static import FunctionResult

LARGEST_PACKET = 80_000
ROUNDS = 4  # The first ask, a second round, and another ask after a misquotation in each.


@dataclass
class Outcome:
    case: Case
    result: FunctionResult | None = None
    requests: dict[str, str] = field(default_factory=dict)
    """The text of every request that it took, by opaque id."""
    system: str = ""
    waits_in: int = 0
    """The round whose answer is still to come."""
    tests: str = ""


def play(case: Case, salt: str, replies: dict[str, str], tests: Path | None = None) -> Outcome:
    """Go through the rounds as a user of batches would, for as long as there are replies."""
    outcome = Outcome(case)
    with tempfile.TemporaryDirectory() as folder:
        requests, answers = Path(folder, "requests.jsonl"), Path(folder, "answers.jsonl")
        for number in range(1, ROUNDS + 2):
            given = {"import_answers": answers, "write_tests": tests} if number > 1 else {}
            outcome.result, _ = case.scan(model="", export_requests=requests, **given)
            lines = list(map(json.loads, requests.read_text().splitlines()))
            for place, line in enumerate(lines):
                name = sha256(f"{salt} {case.place} {number} {place}".encode()).hexdigest()[:10]
                messages = (message["content"] for message in line["body"]["messages"])
                outcome.system, outcome.requests[name] = messages
                if name in replies:
                    with answers.open("a") as stream:
                        print(
                            json.dumps(result_line(line["custom_id"], replies[name])), file=stream
                        )
                else:
                    outcome.waits_in = number
            if outcome.waits_in or not lines:
                break
    return outcome


def result_line(custom_id: str, text: str) -> dict:
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return {"custom_id": custom_id, "response": {"status_code": 200, "body": {"choices": [choice]}}}


def export(out: Path, key: Path, cases: list[Case], seed: int) -> None:
    if (out / "requests").exists():
        sys.exit(f"{out} already holds packets: name another folder")
    salt = secrets.token_hex()
    letters = deal(cases, random.Random(seed))
    outcomes = [play(case, salt, {}) for case in cases]
    asked = {name: text for outcome in outcomes for name, text in outcome.requests.items()}
    for folder in (key, out / "requests", out / "answers"):
        folder.mkdir(parents=True, exist_ok=True)
    content = {"salt": salt, "letters": letters, "asked": asked, "cases": [*map(asdict, cases)]}
    (key / "key.json").write_text(json.dumps(content, indent=1))
    (out / "requests" / "instructions.txt").write_text(outcomes[0].system + "\n", encoding="utf-8")
    write_packets(out, outcomes, letters, {})


def deal(cases: list[Case], dice: random.Random) -> dict[str, str]:
    """Give each version of a function another letter, at random."""
    families: dict[str, dict[str, None]] = defaultdict(dict)
    for case in cases:
        families[case.family][case.place] = None
    least = min(2, max(map(len, families.values())))
    return {
        place: letter
        for places in families.values()
        for place, letter in zip(
            places, dice.sample("abcdefgh"[: max(len(places), least)], len(places)), strict=True
        )
    }


def write_packets(out: Path, outcomes: list[Outcome], letters: dict, replies: dict) -> None:
    waiting: dict[str, dict[str, str]] = defaultdict(dict)
    for outcome in (outcome for outcome in outcomes if outcome.waits_in):
        stem = letters[outcome.case.place] + f"-round{outcome.waits_in}" * (outcome.waits_in > 1)
        waiting[stem] |= {n: text for n, text in outcome.requests.items() if n not in replies}
    for stem, requests in sorted(waiting.items()):
        packets: list[list[str]] = []
        for name, user in sorted(requests.items()):  # The ids are random, so this shuffles.
            text = f"######## REQUEST {name}\n\n{user}\n\n"
            if not packets or sum(map(len, [*packets[-1], text])) > LARGEST_PACKET:
                packets.append([])
            packets[-1].append(text)
        for number, texts in enumerate(packets, 1):
            path = out / "requests" / f"{stem}-{number:02}.txt"
            path.write_text("".join(texts), encoding="utf-8")
            print(f"{path}: {len(texts)} requests to answer", file=sys.stderr)


def read_replies(folder: Path) -> dict[str, str]:
    replies = {}
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            try:
                if line.strip():
                    reply = (answer := json.loads(line))["reply"]
                    replies[answer["id"]] = reply if isinstance(reply, str) else json.dumps(reply)
            except (ValueError, KeyError, TypeError):
                sys.exit(f'{path}:{number}: not a JSON object with "id" and "reply"')
    return replies or sys.exit(f"no answers (*.jsonl) in {folder}")


def score(out: Path, key: Path, run_tests: bool = False) -> dict:
    content, replies = json.loads((key / "key.json").read_text()), read_replies(out / "answers")
    outcomes, files = [], []
    for number, case in enumerate(Case(**fields) for fields in content["cases"]):
        files.append(key / "tests" / f"test_{number:03}.py")
        files[-1].unlink(missing_ok=True)
        outcomes.append(play(case, content["salt"], replies, files[-1]))
    write_packets(out, [o for o in outcomes if o.waits_in > 1], content["letters"], replies)
    if run_tests:
        with tempfile.TemporaryDirectory() as folder:
            environment = Environment(Path(folder))
            for outcome, file in zip(outcomes, files, strict=True):
                case = outcome.case
                if findings_of(outcome) and (case.side == "code" or case.group.endswith("fixed")):
                    outcome.tests = try_tests(environment, case, file)
    write_details(key, outcomes, files)
    asked = ((name, text) for outcome in outcomes for name, text in outcome.requests.items())
    changed = sum(content["asked"].get(name, text) != text for name, text in asked)
    return figures(outcomes) | {"requests that have changed since the export": changed}


def findings_of(outcome: Outcome) -> list:
    return [finding for finding in outcome.result.findings if finding.source == "model"]


def figures(outcomes: list[Outcome]) -> dict:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.case.group].append(outcome)
    return {name: count(name, group) for name, group in sorted(groups.items())}


def count(name: str, outcomes: list[Outcome]) -> dict:
    flagged = [outcome for outcome in outcomes if findings_of(outcome)]
    counts = {
        "functions": len(outcomes),
        "failed by the model": len(flagged),
        "statuses, with the checks": Counter(outcome.result.status for outcome in outcomes),
        "unanswered": sum(bool(outcome.waits_in) for outcome in outcomes),
        "second rounds": sum("\nAsked for: " in "".join(o.requests.values()) for o in outcomes),
        "warned": sum(bool(outcome.result.warnings) for outcome in outcomes),
        "tests": Counter(outcome.tests for outcome in outcomes if outcome.tests),
    }
    if not name.endswith("faulty"):
        return counts | {"flagged": [f"{o.case.place} {o.tests}".strip() for o in flagged]}
    sides = [(f.wrong_side, o.case.side) for o in flagged for f in findings_of(o)]
    return counts | {
        "wrong_side": Counter(
            "unclear" if said == "unclear" else "agrees" if said == changed else "disagrees"
            for said, changed in sides
        ),
        "repairs": sum(bool(f.fix) for outcome in flagged for f in findings_of(outcome)),
        "missed": [outcome.case.place for outcome in outcomes if not findings_of(outcome)],
    }


def write_details(key: Path, outcomes: list[Outcome], files: list[Path]) -> None:
    """Write every verdict, and each repair beside its code, for reading one by one."""
    details, repairs = [], []
    for outcome, file in zip(outcomes, files, strict=True):
        run = {"test_file": file.name, "tests": outcome.tests}
        details.append({"case": asdict(outcome.case), **run, **outcome.result.model_dump()})
        if edits := [f"- {f.doc_quote}\n+ {f.repair}" for f in findings_of(outcome) if f.fix]:
            repairs.append(
                "\n\n".join(["######## REPAIRS", *edits, [*outcome.requests.values()][-1]])
            )
    (key / "verdicts.json").write_text(json.dumps(details, indent=1))
    (key / "repairs.txt").write_text("\n\n".join(repairs), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=("export", "score"))
    parser.add_argument("out", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("files", type=Path, nargs="*", default=verdicts_cases.LABELLED)
    parser.add_argument("--release", nargs=2)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--run-tests", action="store_true")
    given = parser.parse_args()
    if given.step == "score":
        return print(json.dumps(score(given.out, given.key.resolve(), given.run_tests), indent=1))
    if given.release:
        cases = verdicts_cases.sample(*given.release, given.count, given.seed)
    elif given.folder:
        cases = verdicts_cases.folder(str(given.folder.resolve()))
    else:
        cases = [case for file in given.files for case in verdicts_cases.labelled(file)]
    export(given.out, given.key, cases, given.seed)


if __name__ == "__main__":
    main()
