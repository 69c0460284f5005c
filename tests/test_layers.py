"""Which part may import which, and what a rule may use."""

import ast
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from itertools import takewhile
from operator import eq
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "analyzer": {"analyzer"},
    "resolvers": {"analyzer", "resolvers"},
    "providers": {"providers"},
}
HOMES = {"libcst": "analyzer", "jedi": "resolvers", "openai": "providers", "anthropic": "providers"}
DISPATCHER = "resolvers.inference.core"
"""Its docstring says why the modules that it calls may call it back."""
# They start with nothing loaded: for `--help`, for a pytest run, or to shield what they import.
ENTRY_POINTS = (
    *("__init__", "__main__", "api", "cli.", "errors", "options.", "output.__init__"),
    *("pytest_plugin", "testing."),
)
# Each takes 10 ms or more to load, or is not always installed, and most runs do not need it.
LOADED_LATE = (
    *("analyzer.syntax.extraction.", "resolvers.external.jedi_tier", "judging.", "providers."),
    *("workflow.diff.", "agent.mcp", "mcp", "genai_prices", "markdown_it", "packaging", "yaml"),
    *("dotenv", "_winapi", "snowballstemmer", "rapidfuzz"),
)
PRIVATE_DIALECT = {
    *("Deed", "Breach", "Wanted", "Wish", "Hearing", "Trial", "Sieve", "FileSieve", "Shelf"),
    *("_Lane", "Ledger", "kids", "each"),
}


@cache
def trees():
    """Parse the source, by the dotted names that it is installed under."""
    found = {}
    for layer in (*MAY_IMPORT, "suite_static"):
        for path in (ROOT / layer).rglob("*.py"):
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            found[name.removeprefix("suite_static.")] = ast.parse(path.read_bytes())
    return found


def nodes_in(prefix):
    for name, tree in trees().items():
        if f"{name}.".startswith(prefix):
            yield from ((name, node) for node in ast.walk(tree))


def imports(prefix):
    for module, node in nodes_in(prefix):
        if isinstance(node, ast.Import):
            yield from ((module, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from ((module, f"{node.module}.{alias.name}") for alias in node.names)


def own_imports(prefix):
    """Yield each importer with the module of ours that it imports from."""
    for module, name in imports(prefix):
        if name.startswith("suite_static."):
            name = name.removeprefix("suite_static.")
            outer = name.rpartition(".")[0]
            choices = (name, f"{name}.__init__", outer, f"{outer}.__init__", "__init__")
            yield module, next(choice for choice in choices if choice in trees())


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    assert {name.split(".")[0] for _, name in own_imports(f"{layer}.")} == MAY_IMPORT[layer]


def test_each_library_is_used_in_one_layer():
    used = {(name.split(".")[0], module.split(".")[0]) for module, name in imports("")}
    assert {pair for pair in used if pair[0] in HOMES} == set(HOMES.items())


def test_no_two_packages_import_each_other():
    graph = defaultdict(set)
    for importer, imported in own_imports(""):
        first, second = importer.split(".")[:-1], imported.split(".")[:-1]
        depth = 1 + sum(takewhile(bool, map(eq, first, second)))
        if depth <= min(len(first), len(second)):
            graph[".".join(first[:depth])].add(".".join(second[:depth]))
    assert graph["analyzer.rules"] >= {"analyzer.semantics", "analyzer.docstrings"}
    TopologicalSorter(graph).prepare()


def test_no_modules_import_each_other_even_for_types_or_inside_functions():
    graph = defaultdict(set)
    for importer, imported in own_imports(""):
        # The top `__init__` has the version, and loads the public names when they are asked for.
        if imported not in ("__init__", DISPATCHER):
            graph[importer].add(imported)
    assert graph["pipeline"] and graph[DISPATCHER]
    TopologicalSorter(graph).prepare()


def test_imports_are_at_the_top():
    late = {
        (module, getattr(node, "module", alias.name).removeprefix("suite_static."))
        for module, function in nodes_in("")
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert late
    unexplained = [
        (module, name)
        for module, name in sorted(late)
        if not (module.startswith(ENTRY_POINTS) or name.startswith(LOADED_LATE))
    ]
    assert unexplained == []


def test_a_rule_sees_only_claims_and_summaries():
    imported = {
        name.split(".")[1]
        for module, name in own_imports("analyzer.rules.")
        if module != "analyzer.rules.rule"
    }
    assert imported <= {"claims", "doubts", "semantics", "rules", "inventory"}
    reaching = [
        (module, ast.unparse(node))
        for module, node in nodes_in("analyzer.rules.")
        if isinstance(node, ast.Attribute) and node.attr in ("parsed", "op", "children", "body")
    ]
    assert reaching == [("analyzer.rules.rule", "self.parsed")]


def test_a_rule_uses_no_regular_expression_and_no_raw_source():
    assert "re" not in {name.split(".")[0] for _, name in imports("analyzer.rules.")}
    raw = [
        (module, ast.unparse(node))
        for module, node in nodes_in("analyzer.rules.")
        if isinstance(node, ast.Attribute)
        and node.attr in ("source", "lines", "comments")
        and ast.unparse(node.value).endswith(("module", "source", "facts"))
    ]
    assert raw == []


def test_the_code_uses_the_usual_terms():
    names = {
        (module, getattr(node, field, None))
        for module, node in nodes_in("")
        for field in ("id", "name", "arg")
    }
    assert sorted({pair for pair in names if pair[1] in PRIVATE_DIALECT}) == []
