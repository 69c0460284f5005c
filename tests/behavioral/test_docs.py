import re
import shlex
from pathlib import Path

from suite_static.behavioral import lint_spec

PAGE = (Path(__file__).parents[2] / "docs" / "expectations.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.S | re.M)


def test_the_snippets_run(server):
    exec("\n".join(blocks("python")), {})
    assert len(server.requests) == 1 + 6 + 2 * 5


def test_the_commands_print_what_the_page_shows(server, command):
    verdicts = ["FAIL: only one step is given"] * 14 + ["PASS"] * 586
    server.answer = [*verdicts, "Calling 112 is a response step."]
    for line, shown in zip(blocks("sh"), blocks("text"), strict=True):
        code, out = command(*shlex.split(line)[1:])
        assert code == 1
        assert set(shown.splitlines()) <= set(out.splitlines())


def test_the_lint_agrees_with_the_guide():
    rows = PAGE.partition("| Habit |")[2].partition("\n\n")[0].splitlines()[2:]
    assert rows
    for _, _, loose, tight, _ in (row.split("|") for row in rows):
        assert lint_spec(loose).findings
        assert lint_spec(tight).findings == []
