"""The keys that a project may read from a configuration file."""

import re
from collections.abc import Iterator

from suite_static.analyzer.inventory import Listing, scopes_matching
from suite_static.analyzer.inventory.entry_points import all_flags
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import Node, assigned, walk

_CONFIGURES = re.compile(r"""[Cc]onfig|[Ss]ettings|[Oo]ptions|CONFIG|SETTINGS|toml|yaml|tool["']""")


def key_of(name: str) -> str:
    """Give one spelling for a key, since most readers take dashes and underscores alike."""
    return name.lower().replace("-", "_")


def settings_of(program: Program) -> Listing:
    """List what configuring code looks up, the fields of its classes, and the flags.

    A table goes through merges and copies before it is read, so this errs on the wide side.
    """
    return program.remember(_read)


def _read(program: Program) -> Listing:
    offers = dict[str, Evidence]()
    for scope in scopes_matching(program, _CONFIGURES.pattern):
        for key in (
            key
            for node in walk(scope.body)
            if node.children
            for key in _keys(node)
            if key.op == "str"
        ):
            offers.setdefault(key_of(key.text), Evidence(scope, key.line))
        for cls in scope.module.definitions if scope is scope.module else ():
            for name, evidence in _fields(cls) if isinstance(cls, Class) else ():
                offers.setdefault(key_of(name), evidence)
    for flag, evidence in all_flags(program).offers.items():
        offers.setdefault(key_of(flag.lstrip("-")), evidence)
    return Listing({key: line for key, line in offers.items() if key.isidentifier()})


def _keys(node: Node) -> tuple[Node, ...]:
    """Pick the key out of `table["key"]`, `table.get("key")`, `{"key": 1}` or `"key" in table`."""
    if node.op == "index":
        return node.children[1:]
    if node.op == "pair" or (node.op == "compare" and node.text.endswith("in")):
        return node.children[:1]
    is_lookup = node.op == "call" and node.callee.text.startswith(("get", "pop", "setdefault"))
    return (
        node.arguments[: 1 if node.callee.text in ("pop", "setdefault") else 2] if is_lookup else ()
    )


def _fields(cls: Class) -> Iterator[tuple[str, Evidence]]:
    """Yield what a table can fill by `**` or `setattr`: fields, and a constructor's parameters."""
    for target in filter(None, (assigned(statement)[0] for statement in cls.body.children)):
        yield target.text, Evidence(cls, target.line)
    for method in cls.module.named.get("__init__", ()):
        if method.parent is cls and _CONFIGURES.search(cls.name):
            yield from ((p.name, Evidence(cls, p.line)) for p in method.facts.parameters)
            yield from ((node.text, Evidence(cls, node.line)) for node, _ in method.flow.stores)
