"""Whether a definition stands for others: as a stub, a hook's default or an interface."""

from suite_static.analyzer.claims.words import split_words, stems
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_UNFINISHED = "implement abstract subclass override overridden"
_HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head")
_SENDING = ("send", "write", "reply", "respond", "response", "emit")
_INTERFACE_WORDS = {"base", "abstract", "abc", "interface", "null", "dummy", "fake", "mock"}


def is_stub(function: Function) -> bool:
    """Tell whether a body only stands in for the real one."""
    if function.is_overload or any("abstract" in name for name in function.decorator_names):
        return True
    return all(map(_is_filler, function.body.children)) or any(
        stems(_UNFINISHED) & stems(node.text)
        for site in function.flow.raises
        if site.inside is None
        for node in walk(site.node)
    )


def is_trivial(function: Function) -> bool:
    """Tell whether a body does no work: it gives back a constant or a name, warns or raises."""
    never_returns = not function.flow.returns and not function.flow.falls_off_end
    return never_returns or all(map(_does_no_work, function.body.children))


def speaks_for_overrides(program: Program, function: Function) -> bool:
    """Tell whether a docstring is the contract of other bodies: a stub's, or a hook's default."""
    return is_stub(function) or (is_trivial(function) and bool(program.overrides(function)))


def may_send_reply(function: Function) -> bool:
    """Tell whether a function looks like a test, or a handler that sends what it "returns"."""
    first, *others = [w for w in split_words(function.name) if w not in ("on", "do")] or [""]
    calls = function.flow.calls
    if first in ("test", "return") or (first in _HTTP_METHODS and not others):
        return bool(calls)
    return any(word in _SENDING for s in calls[-1:] for word in split_words(s.node.callee.text))


def is_interface(cls: Class) -> bool:
    """Tell, by its name or by its having only stubs, whether a class stands for other classes."""
    is_named = not _INTERFACE_WORDS.isdisjoint(split_words(cls.name))
    return is_named or (bool(cls.methods) and all(map(is_stub, cls.methods)))


def is_protocol(cls: Class) -> bool:
    bases = (base.value if base.op == "index" else base for base in cls.facts.bases)
    return any(base.text == "Protocol" for base in bases)


def _is_filler(statement: Node) -> bool:
    if statement.op == "return":
        return all(child.text in ("None", "NotImplemented") for child in statement.children)
    return statement.op in ("pass", "const", "str", "delete")


def _does_no_work(statement: Node) -> bool:
    if statement.op == "return" and statement.children:
        return literal(statement.value) is not NOT_CONSTANT or bool(dotted(statement.value))
    return _is_filler(statement) or statement.callee.text in ("warn", "warning")
