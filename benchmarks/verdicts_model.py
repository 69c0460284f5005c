"""Measure your own model on the labelled sets. It shows the price and asks before it sends."""

import argparse
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import verdicts_cases
from verdicts_cases import Case

from suite_static import SuiteStaticError, pipeline
from suite_static.engine import Engine
from suite_static.options import make_options


def show_price(cases: list[Case], model: str) -> None:
    estimates = []
    for case in cases:
        with Engine(make_options(case.choices | {"model": model})) as engine:
            estimates.append(
                pipeline.estimate(pipeline.select(engine, [Path(case.root, case.path)]))[0]
            )
    costs = [estimate.cost_usd for estimate in estimates]
    price = "at an unknown price" if None in costs else f"about ${sum(costs):.2f}"
    requests = sum(estimate.requests for estimate in estimates)
    print(f"{model}: {requests} requests, {price}. Second rounds and reasoning cost extra.")


def measure(cases: list[Case], model: str, concurrency: int) -> str:
    with ThreadPoolExecutor(concurrency) as pool:
        scans = list(pool.map(lambda case: case.scan(model=model), cases))
    counts: dict[str, Counter] = defaultdict(Counter)
    for case, (result, _) in zip(cases, scans, strict=True):
        name, label = case.group.split(": ")
        is_flagged = any(finding.source == "model" for finding in result.findings)
        counts[name].update({label: 1, f"{label} flagged": int(is_flagged)})
        counts[name]["unreadable"] += bool(result.reason) and not is_flagged
    lines = [
        f"{name}: caught {n['faulty flagged']} of {n['faulty']}; wrongly flagged "
        f"{n['fixed flagged']} of {n['fixed']}; unreadable or undecided {n['unreadable']}"
        for name, n in counts.items()
    ]
    reasons = Counter(result.reason for result, _ in scans if result.reason)
    lines += [f"  {number} times: {reason!r}" for reason, number in reasons.most_common(3)]
    costs = [report.summary.spending.cost_usd for _, report in scans]
    lines.append("dollars: unknown" if None in costs else f"dollars: {sum(costs):.4f}")
    return "\n".join([*lines, "A flag on a fixed version can be another real fault: read it."])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", metavar="PROVIDER/NAME")
    parser.add_argument("files", type=Path, nargs="*", default=verdicts_cases.LABELLED)
    parser.add_argument("--concurrency", type=int, default=4)
    parser.add_argument("--yes", action="store_true", help="do not ask")
    given = parser.parse_args(arguments)
    cases = [case for file in given.files for case in verdicts_cases.labelled(file)]
    try:
        show_price(cases, given.model)
        if not (given.yes or (sys.stdin.isatty() and input("Send them? [y/N] ").lower() == "y")):
            sys.exit(
                "Nothing was sent. To go ahead unasked, give make YES=1, or this script --yes."
            )
        print(measure(cases, given.model, given.concurrency))
    except SuiteStaticError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
