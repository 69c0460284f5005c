"""Measure model verdicts with no key: export requests, have a model answer them, score.

    verdicts.py export OUT mismatches [FILE]
    verdicts.py export OUT random PACKAGE VERSION [--count 100] [--seed 0]
    verdicts.py export OUT folder DIR
    verdicts.py score OUT

`export` writes packets such as OUT/evidence/a-01.txt, shuffled and unlabelled. For mismatches,
OUT/plain/ holds the same cases under a one-question prompt. Versions of one function are under
different letters, so a reader must see one letter of one folder, and never OUT/private/.

Answers go beside the packets, in any *.jsonl file: {"id": "...", "reply": {...}} on each line.
`score` prints the figures and writes each verdict to OUT/private/verdicts-*.json. An answer
fits only the prompt that it was given, so run both steps on the same version of suite-static.
"""

import argparse
import json
import random
import sys
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path

import verdicts_cases
from verdicts_cases import Case, scan_case

LARGEST_PACKET = 88_000
PLAIN = """\
Does this Python function do what its docstring says?
Reply with only this JSON: {"reasoning": "your reasons", "passed": true or false}"""
HEADING = """\
Answer each request below on its own, as if the instructions were its system message.
Write one line of JSON for each: {"id": "<the request's id>", "reply": <your JSON reply>}

######## INSTRUCTIONS

"""


def export(out: Path, cases: list[Case], seed: int, with_plain: bool) -> None:
    if any(out.glob("*/*.txt")):
        sys.exit(f"{out} already holds packets: name another folder")
    scratch = out / "private" / "requests.jsonl"
    scratch.parent.mkdir(parents=True, exist_ok=True)
    dice, system = random.Random(seed), ""
    families: dict[str, list[dict[str, str]]] = defaultdict(list)
    for case in cases:
        scan_case(case, "--export-requests", str(scratch))
        requests = {}
        for line in map(json.loads, scratch.read_text().splitlines()):
            system, requests[line["custom_id"]] = (m["content"] for m in line["body"]["messages"])
        if requests not in families[case.family]:
            families[case.family].append(requests)
    scratch.unlink(missing_ok=True)
    (out / "private" / "cases.json").write_text(json.dumps([*map(asdict, cases)], indent=1))
    for letter, requests in sorted(deal(families, dice).items()):
        shuffled = dice.sample(sorted(requests.items()), len(requests))
        write_packets(out / "evidence", letter, system, shuffled)
        if with_plain:
            write_packets(out / "plain", letter, PLAIN, shuffled)


def deal(families: dict[str, list[dict[str, str]]], dice: random.Random) -> dict[str, dict]:
    """Give each version of a function another letter, at random."""
    has_pairs = any(len(versions) > 1 for versions in families.values())
    letters: dict[str, dict[str, str]] = defaultdict(dict)
    for versions in families.values():
        choices = "abcdefgh"[: max(len(versions), 1 + has_pairs)]
        for letter, requests in zip(dice.sample(choices, len(versions)), versions, strict=True):
            letters[letter] |= requests
    return letters


def write_packets(folder: Path, letter: str, system: str, requests: list[tuple[str, str]]) -> None:
    folder.mkdir(exist_ok=True)
    head = HEADING + system
    packets: list[list[str]] = []
    for custom_id, user in requests:
        text = f"\n\n######## REQUEST {custom_id}\n\n{user}"
        if not packets or len(head) + sum(map(len, [*packets[-1], text])) > LARGEST_PACKET:
            packets.append([])
        packets[-1].append(text)
    for number, texts in enumerate(packets, 1):
        path = folder / f"{letter}-{number:02}.txt"
        path.write_text(head + "".join(texts) + "\n", encoding="utf-8")
        print(f"{path}: {len(texts)} requests")


def score(out: Path) -> dict:
    cases = [Case(**each) for each in json.loads((out / "private" / "cases.json").read_text())]
    figures = {}
    for prompt in ("evidence", "plain"):
        if lines := [*batch_results(out / prompt)]:
            results = out / "private" / f"results-{prompt}.jsonl"
            results.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
            verdicts = [scan_case(case, "--import-answers", str(results)) for case in cases]
            pairs = [(case, verdict or {}) for case, verdict in zip(cases, verdicts, strict=True)]
            details = [{"case": asdict(case), **verdict} for case, verdict in pairs]
            (out / "private" / f"verdicts-{prompt}.json").write_text(json.dumps(details, indent=1))
            labels = sorted({case.label for case in cases})
            figures[prompt] = {
                label: count([pair for pair in pairs if pair[0].label == label]) for label in labels
            }
    return figures or sys.exit(f"no answers (*.jsonl) beside the packets in {out}")


def batch_results(folder: Path):
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            if not line.strip():
                continue
            try:
                answer = json.loads(line)
                custom_id, reply = answer["id"], answer["reply"]
            except (ValueError, KeyError, TypeError):
                sys.exit(f'{path}:{number}: not a JSON object with "id" and "reply"')
            text = reply if isinstance(reply, str) else json.dumps(reply)
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            response = {"status_code": 200, "body": {"choices": [choice]}}
            yield {"custom_id": custom_id, "response": response, "error": None}


def count(pairs: list[tuple[Case, dict]]) -> dict:
    def failed_by(source: str) -> int:
        return sum(any(f["source"] == source for f in v.get("findings", ())) for _, v in pairs)

    failed = [case for case, verdict in pairs if verdict.get("status") == "fail"]
    return {
        "cases": len(pairs),
        "statuses": Counter(verdict.get("status", "absent") for _, verdict in pairs),
        "failed_share": round(len(failed) / len(pairs), 3),
        "failed_by_checks": failed_by("static"),
        "failed_by_model": failed_by("model"),
        "reasons": Counter(v["reason"].partition(":")[0][:50] for _, v in pairs if v.get("reason")),
        "warned": sum(bool(verdict.get("warnings")) for _, verdict in pairs),
        "failed_by_kind": Counter(case.kind for case in failed if case.kind),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=("export", "score"))
    parser.add_argument("out", type=lambda text: Path(text).resolve())
    parser.add_argument("source", nargs="*")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    match [given.step, *given.source]:
        case ["score"]:
            return print(json.dumps(score(given.out), indent=1))
        case ["export", "mismatches"]:
            cases = verdicts_cases.mismatches(verdicts_cases.HERE / "mismatches.jsonl")
        case ["export", "mismatches", file]:
            cases = verdicts_cases.mismatches(Path(file))
        case ["export", "random", package, version]:
            cases = verdicts_cases.sample(package, version, given.count, given.seed)
        case ["export", "folder", folder]:
            cases = verdicts_cases.folder(str(Path(folder).resolve()))
        case _:
            parser.error("see --help for the steps")
    export(given.out, cases, given.seed, with_plain=given.source[0] == "mismatches")


if __name__ == "__main__":
    main()
