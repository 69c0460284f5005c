"""Measure the CPU time of the HTML page at 5,000 findings against the same page at 100.

Needs Chromium and Playwright, which `.ci/install-tools` installs.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from suite_static.analyzer.results import Finding, FunctionResult, Replacement, Report, Summary
from suite_static.output import render
from suite_static.output.html_views import Call, View

_RUNS = 5
_ACTIONS = {
    "filter": "document.querySelector('[value=fix]').click()",
    "first search": "search.value = 'limit='; search.dispatchEvent(new Event('input'))",
    "next search": "search.value = 'f7'; search.dispatchEvent(new Event('input'))",
    "move": "document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'j', bubbles: true}))",
}


def page_of(count: int) -> str:
    lines = Replacement(
        line=3, old=["    limit: Defaults to 5."], new=["    limit: Defaults to 10."]
    )
    finding = Finding(
        rule="wrong-default",
        source="static",
        message="M",
        doc_line=3,
        code_line=1,
        replacements=[lines],
        ignore_comment=lines,
    )
    functions = [
        FunctionResult(path=f"m{n}.py", qualname=f"f{n}", line=1, status="fail", findings=[finding])
        for n in range(count)
    ]
    view = View(
        docstring=[
            (line, "    A line of the docstring, of usual length.") for line in range(2, 12)
        ],
        code=[(line, "    total = helper(items, limit=10)") for line in (1, *range(12, 31))],
        elsewhere=[[]],
        calls=[Call("", f"package.module.helper{n}", False) for n in range(5)],
    )
    report = Report(functions=functions, summary=Summary.counting(functions, [], files=count))
    return render(report, "html", views={(*f.position, "function"): view for f in functions})


def timings(page: Page, file: Path) -> Iterator[tuple[str, float]]:
    """Yield the milliseconds for which each action keeps the page's thread busy."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(file.as_uri())
    before = 0.0
    for action, script in {"open": "", **_ACTIONS}.items():
        page.evaluate(f"() => {{ {script}; return new Promise(requestAnimationFrame) }}")
        metrics = session.send("Performance.getMetrics")["metrics"]
        busy = 1000 * next(
            metric["value"] for metric in metrics if metric["name"] == "TaskDuration"
        )
        yield action, busy - before
        before = busy


def milliseconds(browser: Browser, count: int) -> dict[str, float]:
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "report.html")
        file.write_text(page_of(count))
        for _ in range(_RUNS):
            with browser.new_page(offline=True) as page:
                runs.append(dict(timings(page, file)))
    return {action: median(run[action] for run in runs) for action in runs[0]}


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        small, large = milliseconds(browser, 100), milliseconds(browser, 5_000)
    print(f"{'action':<14}{'100':>10}{'5,000':>10}{'ratio':>8}")
    for action, baseline in small.items():
        ratio = large[action] / baseline
        print(f"{action:<14}{baseline:>7.0f} ms{large[action]:>7.0f} ms{ratio:>8.1f}")


if __name__ == "__main__":
    main()
