import sys
from pathlib import Path

from suite_static.engine.installation import facts_sources
from support.trees import run

LIST_MODULES = """
import sys, {module}
for name, module in sys.modules.items():
    print(name, getattr(module, "__file__", None))
"""


def imported_by(module, folder):
    output = run([sys.executable, "-c", LIST_MODULES.format(module=module)], folder).stdout
    return dict(line.split(" ", 1) for line in output.splitlines())


def test_stored_facts_are_keyed_by_all_the_code_that_makes_them(tmp_path):
    modules = imported_by("suite_static.analyzer.syntax.extraction.definitions", tmp_path)
    used = {
        Path(file) for name, file in modules.items() if name.startswith("suite_static.analyzer")
    }
    assert used
    assert used <= set(facts_sources())


def test_a_worker_starts_without_the_heavy_libraries(tmp_path):
    modules = imported_by("suite_static.engine.worker", tmp_path)
    assert "msgspec" in modules
    assert not {"libcst", "jedi", "pydantic"} & modules.keys()


def test_the_hook_starts_without_what_only_rules_and_prompts_need(tmp_path):
    loaded = imported_by("suite_static.agent.hook", tmp_path)
    assert "suite_static.pipeline" in loaded
    slow = {"snowballstemmer", "rapidfuzz", "asyncio", "suite_static.resolvers.inference.core"}
    assert not slow & loaded.keys()
