"""The keys that a project may read from a configuration file."""

from collections.abc import Iterable, Iterator

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.inventory import Listing, scopes_matching
from suite_static.analyzer.inventory.entry_points import all_flags
from suite_static.analyzer.inventory.origins import uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, Node, assigned, walk

_SIGNS = ("onfig", "ettings", "ptions", "CONFIG", "SETTINGS", "toml", "yaml", """tool["']""")
_FILLS_ATTRIBUTES = (r"setattr\(", "__dict__", "__getattr__", r"Namespace\(", r"vars\(", "extra ?=")


def key_of(name: str) -> str:
    """Give one spelling for a key, since most readers take dashes and underscores alike."""
    return name.lower().replace("-", "_")


def is_key(program: Program, name: str) -> bool:
    """Tell whether code has a name as a string, a field or a flag, in any of its spellings.

    That is how it would read a setting, or compute a variable or a flag from one.
    """
    key = key_of(name.strip("-_"))
    dashed = key.replace("_", "-")
    forms = dict.fromkeys((name, key, dashed, key.upper(), f"--{dashed}"))
    is_spelt = any(program.occurs(form, "string") for form in forms)
    return is_spelt or key in settings_of(program).offers


def is_field(program: Program, key: str) -> bool:
    """Tell whether a class or a module binds a name, or a function can get it by `**`."""
    for scope in _scopes_with(program, key):
        if not isinstance(scope, Function):
            if key in scope.flow.bindings:
                return True
        elif any(parameter.name == key for parameter in scope.parameters):
            # A library calls what is decorated, handed on or never called here.
            uses = [use.node for use in uses_of(program, scope)] or [EMPTY]
            is_spread = any(given.text == "**" for use in uses for given in use.arguments)
            if is_spread or scope.facts.decorators or any(use.op != "call" for use in uses):
                return True
    return False


def may_take(program: Program, key: str) -> bool:
    """Tell whether code may get a key that no string spells: as a field, or in a longer string."""
    if program.occurs(key.upper(), "product") or is_field(program, key):
        return True
    for scope in _scopes_with(program, key):
        nodes = [node for node in walk(scope.body) if has_word(node.text, key)]
        if any(node.op == "str" for node in nodes):
            return True
        if any(node.op == "attr" for node in nodes) and any(
            program.workspace.matching(sign, "product") for sign in _FILLS_ATTRIBUTES
        ):
            return True
    return False


def _scopes_with(program: Program, name: str) -> Iterable[Scope]:
    return scopes_matching(program, rf"{name}\b") if program.occurs(name, "product") else ()


def settings_of(program: Program) -> Listing:
    """List what configuring code looks up, the fields of its classes, and the flags.

    A table goes through merges and copies before it is read, so this errs on the wide side.
    """
    return program.remember(_read)


def _read(program: Program) -> Listing:
    offers = dict[str, Evidence]()
    for scope in scopes_matching(program, *_SIGNS):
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
        if method.parent is cls and any(sign in cls.name for sign in _SIGNS):
            yield from ((p.name, Evidence(cls, p.line)) for p in method.facts.parameters)
            yield from ((node.text, Evidence(cls, node.line)) for node, _ in method.flow.stores)
