"""Measure the questions about one-line edits, and the whole loop with an agent as the judge.

    careless_edits.py prepare OUT      a checkout for each edit, and where the ranking puts it
    careless_edits.py score OUT        after an agent has been through the checkouts

Each row of `careless-edits.jsonl` replaces a few characters on one line of a release. `breaks`
lists the texts that the edit makes false, and is empty for a harmless one. The checkouts have
opaque names, so that the agent, which gets only them and the skill, cannot tell which is which.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from score import release, rows

from suite_static.judging.prompt.layout import size_of

EDITS = Path(__file__).with_name("careless-edits.jsonl")
COMMAND = Path(sys.executable).with_name("suite-static")


def checkout(out: Path, edit: dict) -> Path:
    return out / sha256(json.dumps(edit, sort_keys=True).encode()).hexdigest()[:8]


def run(folder: Path, *words: str) -> str:
    command = [COMMAND, *words, "--diff", "HEAD", "--new-only"]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True).stdout


def make(folder: Path, edit: dict) -> None:
    shutil.copytree(release(edit["package"], edit["version"]), folder)
    git = ["git", "-C", str(folder), "-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release"]):
        subprocess.run([*git, *words], check=True)
    file = folder / edit["path"]
    lines = file.read_bytes().split(b"\n")
    old, new = edit["old"].encode(), edit["new"].encode()
    if old not in lines[edit["line"] - 1]:
        sys.exit(f"not on its line: {edit}")
    lines[edit["line"] - 1] = lines[edit["line"] - 1].replace(old, new, 1)
    file.write_bytes(b"\n".join(lines))


def failed(folder: Path) -> dict[str, str]:
    """Give the status of each text that is failed or in doubt, beyond what the release had."""
    report = json.loads(run(folder, "scan", "--model", "agent", "--format", "json"))
    results = (*report["functions"], *report["documents"])
    return {r["qualname"]: r["status"] for r in results if r["status"] in ("fail", "uncertain")}


def prepare(out: Path) -> dict:
    places, counts, tokens = Counter(), [], []
    for edit in rows(str(EDITS)):
        if not (folder := checkout(out, edit)).exists():
            make(folder, edit)
        listed = json.loads(run(folder, "questions", "--format", "json"))
        names = [question["qualname"] for question in listed["questions"]]
        texts = [listed["instructions"], *(question["prompt"] for question in listed["questions"])]
        counts.append(len(names))
        tokens.append(sum(map(size_of, texts)) * bool(names))
        if edit["breaks"]:
            place = next((n for n, name in enumerate(names, 1) if name in edit["breaks"]), 0)
            is_static = place != 1 and "fail" in failed(folder).values()
            places["found statically" if is_static else str(place or "not asked")] += 1
            if place != 1 and not is_static:
                print(folder.name, edit["breaks"], names[:5], file=sys.stderr)
    return {
        "place of the question that matters": dict(sorted(places.items())),
        "questions, median and most": [statistics.median(counts), max(counts)],
        "tokens, median and most": [statistics.median(tokens), max(tokens)],
    }


def score(out: Path) -> dict:
    counts = {"careless": Counter(), "harmless": Counter()}
    for edit in rows(str(EDITS)):
        statuses = failed(folder := checkout(out, edit))
        failures = {name for name, status in statuses.items() if status == "fail"}
        outcome = "failed" if failures else "uncertain" if statuses else "passed"
        if edit["breaks"] and failures and failures.isdisjoint(edit["breaks"]):
            outcome = "failed on another text"
        counts["careless" if edit["breaks"] else "harmless"][outcome] += 1
        if outcome != ("failed" if edit["breaks"] else "passed"):
            print(folder.name, edit, statuses, file=sys.stderr)
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("prepare", "score"))
    parser.add_argument("out", type=Path)
    given = parser.parse_args()
    print(json.dumps({"prepare": prepare, "score": score}[given.step](given.out), indent=1))
