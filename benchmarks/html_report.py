"""Time the HTML page at 5,000 findings against the same page at 100.

Needs Chromium and Playwright, which `.ci/install-tools` installs.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from suite_static.analyzer.results import Finding, FunctionResult, Replacement, Report, Summary
from suite_static.output import render
from suite_static.output.html_views import Call, View

_RUNS = 5
_TIME_IN_PAGE = """() => {
  const timed = (action) => {
    const start = performance.now();
    action();
    document.body.getBoundingClientRect();  // forces layout
    return performance.now() - start;
  };
  const search = document.getElementById("search");
  const type = (text) => { search.value = text; search.dispatchEvent(new Event("input")); };
  const down = new KeyboardEvent("keydown", { key: "j", bubbles: true });
  return {
    open: performance.getEntriesByType("navigation")[0].loadEventStart,
    filter: timed(() => document.querySelector("[value=fix]").click()),
    "first search": timed(() => type("limit=")),
    "next search": timed(() => type("f7")),
    move: timed(() => document.body.dispatchEvent(down)),
  };
}"""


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


def milliseconds(browser: Browser, count: int) -> dict[str, float]:
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "report.html")
        file.write_text(page_of(count))
        for _ in range(_RUNS):
            with browser.new_page(offline=True) as page:
                page.goto(file.as_uri())
                runs.append(page.evaluate(_TIME_IN_PAGE))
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
