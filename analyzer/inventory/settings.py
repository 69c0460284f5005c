"""The keys that a project may read from a configuration file."""

import re
from collections.abc import Iterable, Iterator

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.inventory import (
    Listing,
    any_module_matches,
    modules_matching,
    scopes_matching,
    written_in,
)
from suite_static.analyzer.inventory.entry_points import all_flags
from suite_static.analyzer.inventory.origins import uses_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import EMPTY, assigned, walk

_SIGNS = ("onfig", "ettings", "ptions", "CONFIG", "SETTINGS", "toml", "yaml", """tool["']""")
# table["key"], table.get("key"), parser.getint("section", "key"), {"key": 1} and "key" in table
_LOOKUP = re.compile(
    r"""(?:\[|(?:get\w*|pop|setdefault)\()["']([\w-]+)["']"""
    r"""|(?<=["']), ["']([\w-]+)["']\)"""
    r"""|["']([\w-]+)["'](?::| in | not in )"""
)
_KEY = re.compile(r"[a-z]\w*(?<!_)")
_FILLS_ATTRIBUTES = (r"setattr\(", "__dict__", "__getattr__", r"Namespace\(", r"vars\(", "extra ?=")


def key_of(name: str) -> str:
    """Give one spelling for a key, since most readers take dashes and underscores alike."""
    return name.lower().replace("-", "_")


def is_phrase(name: str) -> bool:
    """Tell a name of several words from one word, which any program may use."""
    return "_" in key_of(name).strip("_")


def is_key(program: Program, name: str) -> bool:
    """Tell whether code has a name as a string, a field or a flag, in any of its spellings.

    That is how it would read a setting, or compute a variable or a flag from one.
    """
    key = key_of(name.strip("-_"))
    dashed = key.replace("_", "-")
    forms = dict.fromkeys((name, key, dashed, key.upper(), f"--{dashed}"))
    if any(program.occurs(form, "string") for form in forms):
        return True
    # Most of the rest are nowhere in the code, and a search is cheaper than the listing.
    is_written = any(program.occurs(form, "text") for form in (name, key, dashed, key.upper()))
    return (is_written or key.startswith("no_")) and key in settings_of(program).offers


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
        is_attribute = any(node.op == "attr" for node in nodes)
        if is_attribute and any_module_matches(program, *_FILLS_ATTRIBUTES):
            return True
    return False


def _scopes_with(program: Program, name: str) -> Iterable[Scope]:
    return (
        scopes_matching(program, rf"{name}\b(?<!\w{name})")
        if program.occurs(name, "product")
        else ()
    )


def settings_of(program: Program) -> Listing:
    """List what configuring code looks up, the fields of its classes, and the flags.

    A table goes through merges and copies before it is read, so this errs on the wide side.
    """
    return program.remember(_read)


def _read(program: Program) -> Listing:
    offers = dict[str, Evidence]()
    for module in modules_matching(program, *_SIGNS):
        for key, line in (*written_in(module, '"', _LOOKUP), *written_in(module, "'", _LOOKUP)):
            offers.setdefault(key_of(key), line)
        for cls in module.definitions:
            for name, line in _fields(cls) if isinstance(cls, Class) else ():
                offers.setdefault(key_of(name), line)
    for flag, evidence in all_flags(program).offers.items():
        offers.setdefault(key_of(flag.lstrip("-")), evidence)
    return Listing({key: line for key, line in offers.items() if _KEY.fullmatch(key)})


def _fields(cls: Class) -> Iterator[tuple[str, Evidence]]:
    """Yield what a table can fill by `**` or `setattr`: fields, and a constructor's parameters."""
    for target in filter(None, (assigned(statement)[0] for statement in cls.body.children)):
        yield target.text, Evidence(cls, target.line)
    for method in cls.module.named.get("__init__", ()):
        if method.parent is cls and any(sign in cls.name for sign in _SIGNS):
            yield from ((p.name, Evidence(cls, p.line)) for p in method.facts.parameters)
            yield from ((node.text, Evidence(cls, node.line)) for node, _ in method.flow.stores)
