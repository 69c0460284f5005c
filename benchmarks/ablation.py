"""Turn off each doubt and each pattern of the readers in turn, and list what changes no result.

A doubt *decides* where a contradiction would have another outcome without it. A pattern is turned
off for the texts that it matched: that changes *reports* (findings and suspicions), or only
*answers* (a claim that agrees with the code is no longer checked), or nothing.
"""

import argparse
from collections import Counter, defaultdict

import ablation_job
import corpus

from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.rules import rule_names
from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES
from suite_static.engine import Engine
from suite_static.options import make_options


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("names", nargs="*", help="only the members whose names start so")
    parser.add_argument("--select", default="", metavar="RULES", help="only these rules")
    parser.add_argument("--doubts-only", action="store_true", help="costs one scan")
    args = parser.parse_args()
    request = args.select.replace(",", " ").split() or rule_names(), not args.doubts_only
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    samples: dict[str, str] = {}
    for folder in corpus.members(args.names):
        with corpus.inside(folder) as options, Engine(make_options(options)) as engine:
            files = engine.discover(["."], suffixes=SCANNED_SUFFIXES).files
            for file, events in engine.map(ablation_job.ablate, ((f, request) for f in files)):
                if not isinstance(events, list):
                    print(f"error: {file.path}: {events.message}")
                    continue
                for event in events:
                    counts[event.name][event.effect] += 1
                    if event.effect == "decides":
                        place = folder.name, file.display, event.line, event.rule
                        counts[event.name][corpus.LABELS.get(place, "")] += 1
                    if event.effect in ("decides", "reports"):
                        samples.setdefault(event.name, f"{folder.name}/{file.display}:{event.line}")

    def table(title: str, names: set[str], columns: tuple[str, ...]) -> None:
        print(f"\n{title:60}", *(f"{column:>11}" for column in columns))
        for name in sorted(names, key=lambda n: ([bool(counts[n][c]) for c in columns], n)):
            cells = (f"{counts[name][column]:11}" for column in columns)
            print(f"{name:60}", *cells, "", samples.get(name, ""))
        idle = sum(not counts[name][columns[0]] for name in names)
        print(f"{idle} of {len(names)} change no finding and no suspicion")

    values = (v for module in ablation_job.modules_in("doubts") for v in vars(module).values())
    doubts = {value.name for value in values if isinstance(value, Doubt)}
    table("doubt", doubts, ("decides", "true", "false", "with others", "unsettled"))
    if not args.doubts_only:
        patterns = set(ablation_job.patterns().values())
        table("pattern", patterns, ("reports", "answers", "tried", "matched"))


if __name__ == "__main__":
    main()
