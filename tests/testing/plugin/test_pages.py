"""Run docs/pytest.md and docs/migration.md from top to bottom."""

import re
import shlex
from importlib import import_module

from support.tools import ROOT

PYTEST, MIGRATION = (
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("pytest.md", "migration.md")
)
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def answer(request):
    if "A greeting" in request.user:
        return "PASS"
    return {"reasoning": "Scripted.", "passed": "ranked()[0]" not in request.user}


def test_the_examples_do_what_the_pages_show(sandbox):
    sandbox.server.answer = answer
    blocks = BLOCK.findall(PYTEST + MIGRATION)
    assert 2 * len(blocks) == (PYTEST + MIGRATION).count("```") > 0
    for language, title, text in blocks:
        if title:
            sandbox.write({title: text})
        elif language == "python":
            exec(text, {})
        else:
            for step in re.split(r"^\$ pytest ", text, flags=re.MULTILINE)[1:]:
                words, _, shown = step.partition("\n")
                pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
                printed = sandbox.run(*shlex.split(words)).stdout.str() + "\n"
                assert re.fullmatch(pattern, printed, re.DOTALL), words


def test_each_name_to_import_is_where_the_page_says():
    rows = re.findall(r"^\| `.*` \| (`.*`) \| `(suite_static[\w.]*)` \|$", MIGRATION, re.MULTILINE)
    assert len(rows) == 7
    for names, module in rows:
        assert set(re.findall(r"\w+", names)) <= set(import_module(module).__all__)


def test_the_page_names_exactly_the_plugins_options(sandbox):
    option = re.compile(r"--semantic[\w-]*")
    offered = set(option.findall(sandbox.run("--help").stdout.str()))
    assert offered == set(option.findall(PYTEST))
