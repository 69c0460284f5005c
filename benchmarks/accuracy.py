"""Print the accuracy figures of docs/figures.md.

accuracy.py [calls] [mismatches] [edits] [precision]
"""

import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import corpus
import drift
import score

HERE = Path(__file__).parent
EDITED = {
    "tuned on": "rich==13.9.4 falcon==3.1.3 pvlib==0.11.1 google-auth==2.23.0",
    "not tuned on": "udsoncan==1.26.1 datasketch==2.0.0 filterpy==2.0.0 humanfriendly==10.1 "
    "yasa==0.8.1 jams==0.3.5 py-trees==2.6.0 minimalmodbus==2.1.1",
}


def calls() -> None:
    print("Call graph, against calls that really happened")
    for truth in sorted((HERE / "calls").glob("*.jsonl")):
        graph = score.run(score.release(*truth.stem.rsplit("-", 1)), "graph", ".", "--show-how")
        for label, left_out in (("with guesses", None), ("without", "guess")):
            kept = {
                caller: [callee for callee, how in edges.items() if how != left_out]
                for caller, edges in graph.items()
            }
            with tempfile.TemporaryDirectory() as scratch:
                file = Path(scratch, "graph.json")
                file.write_text(json.dumps(kept))
                print(f"  {truth.stem:16} {label:13}", score.calls(str(truth), str(file)))
        tiers = Counter(how for edges in graph.values() for how in edges.values())
        shares = (
            f"{how} {tiers[how] / tiers.total():.1%}"
            for how in ("index", "override", "jedi", "guess")
        )
        print(f"  {truth.stem:16} {tiers.total()} edges:", ", ".join(shares))


def mismatches() -> None:
    print("Real mismatches, with no model")
    for rows in sorted(HERE.glob("mismatches*.jsonl")):
        print(f"  {rows.name}", json.dumps(score.mismatches(str(rows))))


def edits() -> None:
    for label, releases in EDITED.items():
        print(f"Seeded edits that are noticed, in packages that the rules were {label}")
        for kind, (noticed, made) in drift.drift(releases.split()).items():
            print(f"  {kind:18} {noticed / made:6.1%}  {noticed} of {made}")


def precision() -> None:
    """Scan the pinned corpus, and count what is reported by the labels on file."""
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for folder in corpus.members():
        for row in corpus.scanned(folder, ["."], ["default"]):
            for rule in (row["rule"], "all"):
                counts[row["outcome"], rule][corpus.label_of(row)] += 1
    print("Findings and suspicions on the pinned corpus (model-labelled)")
    for (outcome, rule), count in sorted(counts.items()):
        share = count["true"] / max(1, count["true"] + count["false"])
        shown = ", ".join(f"{count[label]} {label}" for label in ("true", "false", "unlabelled"))
        print(f"  {outcome:10} {rule:22} {share:6.1%}  {shown}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (calls, mismatches, edits, precision)}
    if not steps.keys() >= {*sys.argv[1:]}:
        sys.exit(__doc__)
    for name in sys.argv[1:] or steps:
        steps[name]()
