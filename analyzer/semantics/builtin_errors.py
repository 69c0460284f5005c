"""The exceptions of Python's own syntax and simplest functions, which typeshed does not list."""

from suite_static.analyzer.syntax.nodes import Node

_TYPE = ("TypeError",)
_VALUE = ("TypeError", "ValueError", "OverflowError")
_ARITHMETIC = ("TypeError", "OverflowError")

_OF_SYNTAX: dict[str, tuple[str, ...]] = {
    "attr": ("AttributeError",),
    "index": ("TypeError", "KeyError", "IndexError"),
    "assert": ("AssertionError",),
    **dict.fromkeys(("import", "from"), ("ModuleNotFoundError",)),
    **dict.fromkeys(("call", "star", "compare", "unary", "pair", "set", "fstring"), _TYPE),
}
_OF_FUNCTIONS = {
    _TYPE: "isinstance issubclass callable type id super object hasattr print len abs bool repr "
    "list tuple set frozenset sorted reversed enumerate sum any all iter hash vars dir slice str",
    _VALUE: "int float complex round min max range dict zip ord chr format",
    ("AttributeError",): "getattr",
    ("StopIteration",): "next",
}
_OF_METHODS = {
    _TYPE: "lower upper title strip lstrip rstrip startswith endswith join find count isdigit "
    "isalpha isalnum splitlines split rsplit partition rpartition append extend copy clear reverse "
    "keys values items setdefault discard",
    _VALUE: "index",
    ("KeyError", "IndexError"): "pop popitem",
}
_OF_KNOWN_OBJECTS = {
    "remove": ("ValueError", "KeyError"),
    "encode": ("TypeError", "UnicodeEncodeError", "LookupError"),
    "decode": ("TypeError", "UnicodeDecodeError", "LookupError"),
    **dict.fromkeys(("format", "format_map"), (*_VALUE, "KeyError", "IndexError")),
    **dict.fromkeys(("rindex", "fromhex", "maketrans", "update", "translate"), _VALUE),
}
"""Methods whose names other classes use too."""
_CONTAINERS = ("str", "bytes", "list", "tuple", "dict", "set", "frozenset", "object")
_QUIET_MODULES = ("logging", "warnings")


def errors_of_call(name: str, arguments: int) -> tuple[str, ...] | None:
    """List what a function or method raises. None means that it may raise anything.

    A method of an unknown object, ".strip", is taken for that of the builtin which has the name.
    """
    owner, dot, member = name.rpartition(".")
    if name.partition(".")[0] in _QUIET_MODULES or name == "typing.cast":
        return ()
    if owner not in ("", *_CONTAINERS) or (name == "str" and arguments > 1):
        return None
    table = _OF_METHODS if dot else _OF_FUNCTIONS
    found = next((errors for errors, names in table.items() if member in names.split()), None)
    if owner and found is None:
        return _OF_KNOWN_OBJECTS.get(member, _TYPE)
    return found


def errors_of_syntax(node: Node, with_arrays: bool) -> tuple[str, ...]:
    """List what an operation raises. Arrays add a ValueError, for shapes that do not fit."""
    if node.op in ("binary", "augmented"):
        divides = node.text in ("/", "//", "%", "**")
        is_shift_or_array = with_arrays or node.text in ("<<", ">>", "@")
        return _ARITHMETIC + ("ZeroDivisionError",) * divides + _VALUE * is_shift_or_array
    if node.op in ("assign", "for", "each"):
        targets = node.children[1:] if node.op == "assign" else node.children[:1]
        unpacks = any(target.op in ("tuple", "list") for target in targets)
        return _VALUE if unpacks else () if node.op == "assign" else _TYPE
    return _OF_SYNTAX.get(node.op, ())
