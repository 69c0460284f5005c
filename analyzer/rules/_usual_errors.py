"""The exceptions that Python's own syntax and simplest builtins raise."""

from suite_static.analyzer.syntax.nodes import Node

_TYPE = ("TypeError",)
_VALUE = ("TypeError", "ValueError", "OverflowError")
_LOOKUP = ("TypeError", "KeyError", "IndexError")
_ARITHMETIC = ("TypeError", "OverflowError")
_LOG_METHODS = "debug info warning error exception critical"

OF_SYNTAX: dict[str, tuple[str, ...]] = {
    "attr": ("AttributeError",),
    "index": _LOOKUP,
    "assert": ("AssertionError",),
    "fstring": _TYPE,
    **dict.fromkeys(("import", "from"), ("ModuleNotFoundError",)),
    **dict.fromkeys(("call", "star", "for", "each", "compare", "unary", "pair", "set"), _TYPE),
}


def _each(errors: tuple[str, ...], owner: str, names: str) -> dict[str, tuple[str, ...]]:
    return {f"{owner}.{name}".lstrip("."): errors for name in names.split()}


_OF_CALLS = {
    **_each((), "", "isinstance issubclass callable type id super object.__init__ hasattr print"),
    **_each((), "", "len abs bool str repr list tuple set frozenset sorted reversed enumerate"),
    **_each((), "", "sum any all iter"),
    **_each(_VALUE, "", "int float round min max range dict zip ord chr"),
    **_each((), "str", "lower upper title strip lstrip rstrip startswith endswith replace join"),
    **_each((), "str", "find count isdigit isalpha isalnum splitlines"),
    **_each(_VALUE, "str", "split rsplit partition rpartition index"),
    **_each((), "list", "append extend insert copy clear count reverse"),
    **_each(_VALUE, "list", "index remove"),
    **_each(("IndexError",), "list", "pop"),
    **_each((), "dict", "get keys values items setdefault copy clear"),
    **_each(("KeyError",), "", "dict.pop dict.popitem set.remove set.pop"),
    **_each((), "set", "add discard copy clear"),
    **_each((), "logging", _LOG_METHODS),
    **_each((), "logging.Logger", _LOG_METHODS),
    **_each(_VALUE, "math", "sqrt floor ceil exp isnan isinf isfinite"),
}


def errors_of_call(name: str) -> tuple[str, ...] | None:
    """List what a builtin raises besides TypeError. None means that it may raise anything."""
    return _OF_CALLS.get(name)


def errors_of_operator(node: Node) -> tuple[str, ...]:
    """List what arithmetic or an unpacking raises. Empty for any other node."""
    if node.op in ("binary", "augmented"):
        divides = node.text in ("/", "//", "%", "**")
        is_shift_or_array = node.text in ("<<", ">>", "@")
        return _ARITHMETIC + ("ZeroDivisionError",) * divides + _VALUE * is_shift_or_array
    targets = node.children[1:] if node.op == "assign" else node.children[:1]
    unpacks = node.op in ("assign", "for", "each") and any(
        each.op in ("tuple", "list") for each in targets
    )
    return _VALUE if unpacks else ()
