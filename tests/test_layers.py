"""Which part may import which."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "analyzer": {"analyzer"},
    "resolvers": {"analyzer", "resolvers"},
    "providers": {"providers"},
}
HOMES = {"libcst": "analyzer", "jedi": "resolvers", "openai": "providers", "anthropic": "providers"}


def imports(layer):
    for path in (ROOT / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    ours = {name.split(".")[1] for name in imports(layer) if name.startswith("suite_static.")}
    assert ours == MAY_IMPORT[layer]


@pytest.mark.parametrize("layer", [*MAY_IMPORT, "suite_static"])
def test_each_library_is_used_in_one_layer(layer):
    used = {name.split(".")[0] for name in imports(layer)} & HOMES.keys()
    assert used == {library for library, home in HOMES.items() if home == layer}
