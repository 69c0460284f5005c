"""Say what a short expression does, in the terms of the promises' table."""

from collections.abc import Iterator
from dataclasses import dataclass

from suite_static.analyzer.rules._results import chosen_extreme
from suite_static.analyzer.rules._words import stems, stems_in_code
from suite_static.analyzer.semantics.constants import literal
from suite_static.analyzer.syntax.nodes import Node, dotted, walk


@dataclass(frozen=True)
class Deed:
    kind: str
    labels: tuple[str, ...]
    """Every promise of that kind which it keeps. The first is the plainest."""
    node: Node
    operands: tuple[Node, ...] = ()


_LIBRARIES = ("", "math", "statistics", "operator", "np", "numpy", "heapq", "torch")
_WRAPPERS = ("float", "int", "round", "bool", "list", "tuple", "str")
_CALLS = {
    name: (kind, tuple(labels.split()))
    for kind, labels, names in (
        ("operation", "sum", "sum fsum add"),
        ("operation", "product", "prod mul multiply"),
        ("operation", "difference", "sub subtract"),
        ("operation", "quotient", "truediv divide"),
        ("operation", "average", "mean fmean average"),
        ("operation", "median average", "median"),
        ("operation", "root", "sqrt"),
        ("operation", "largest", "max amax nanmax argmax nlargest"),
        ("operation", "smallest", "min amin nanmin argmin nsmallest"),
        ("case", "upper", "upper"),
        ("case", "lower", "lower casefold"),
        ("rounding", "up", "ceil"),
        ("rounding", "down", "floor"),
        ("affix", "prefix", "startswith"),
        ("affix", "suffix", "endswith"),
        ("trimming", "leading", "lstrip"),
        ("trimming", "trailing", "rstrip"),
        ("view", "keys", "keys"),
        ("view", "values", "values"),
        ("sets", "union", "union"),
        ("sets", "intersection", "intersection"),
        ("quantity", "all", "all"),
        ("quantity", "any", "any"),
    )
    for name in names.split()
}
_OPERATORS = {
    "+": ("operation", ("sum",)),
    "-": ("operation", ("difference",)),
    "*": ("operation", ("product",)),
    "/": ("operation", ("quotient", "average")),
    "//": ("operation", ("quotient", "average")),
    "%": ("operation", ("remainder",)),
    "**": ("operation", ("power",)),
    "|": ("sets", ("union",)),
    "&": ("sets", ("intersection",)),
}
_WITH_A_NUMBER = {
    ("*", 2): ("double", "product"),
    ("*", 3): ("triple", "product"),
    ("*", 0.5): ("half", "product", "quotient"),
    ("/", 2): ("half", "quotient", "average", "product"),
    ("//", 2): ("half", "quotient", "average"),
    ("**", 2): ("square", "power", "product"),
    ("**", 3): ("cube", "power", "product"),
    ("**", 0.5): ("root", "power"),
}
_WITH_ITSELF = {"*": ("square", "product", "power"), "+": ("double", "sum", "product")}
_TIMES = stems("date timestamp created updated modified mtime")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def deeds(node: Node) -> Iterator[Deed]:
    """Read the outermost operation, if its operands are plain values."""
    node = _core(node)
    if node.op == "binary":
        yield from _arithmetic(node)
    elif node.op == "call":
        yield from _call(node)
    elif node.op == "index":
        yield from _item(node)
    elif node.op == "compare" and len(node.children) == 2:
        yield from _comparison(node)
    elif node.op == "comprehension" and len(node.children) == 2:
        yield from _selection(*node.children)
    elif node.op == "ternary" and node.children[2].op in ("const", "number"):
        yield from deeds(node.children[1])
    elif node.op == "ternary" and (extreme := chosen_extreme(*node.children)):
        yield Deed(*_CALLS[extreme], node, node.children[1:])


def _core(node: Node) -> Node:
    """Look through what only tidies or locates the result, and spell `not n % 2` out."""
    node = unwrapped(node)
    receiver = node.children[0].children[:1] if called(node) == "strip" else ()
    if receiver and called(receiver[0]) in ("upper", "lower"):
        node = receiver[0]
    if (
        called(node) == "index"
        and len(node.children) == 2
        and called(node.children[1]) in ("min", "max")
    ):
        node = node.children[1]
    if (node.op, node.text) == ("unary", "not") and node.children[0].text == "%":
        node = Node("compare", node.line, "==", (node.children[0], Node("number", node.line, "0")))
    return node


def unwrapped(node: Node) -> Node:
    while node.op == "call" and dotted(node.children[0]) in _WRAPPERS and len(node.children) > 1:
        node = node.children[1]
    return node


def is_value(node: Node) -> bool:
    return unwrapped(node).op == "number" or dotted(unwrapped(node)) is not None


def called(node: Node) -> str:
    """Give the last word of what a node calls, or nothing if it is no call."""
    return node.children[0].text if node.op == "call" else ""


def keyword(call: Node, name: str) -> Node | None:
    return next(
        (k.children[0] for k in call.children[1:] if k.op == "keyword" and k.text == name), None
    )


def _arithmetic(node: Node) -> Iterator[Deed]:
    left, right = operands = tuple(map(unwrapped, node.children))
    if node.text in ("/", "//") and (summed := _averaged(left, right)):
        of_a_pair = ("half", "median") if len(summed) == 2 else ()
        yield Deed("operation", ("average", "quotient", *of_a_pair), node, summed)
    elif node.text == "+" and right.op == "binary" and right.text == "/":
        if is_value(left) and is_value(right.children[0]) and literal(right.children[1]) == 2:
            yield Deed("operation", ("sum", "half", "quotient"), node, (left, right.children[0]))
    elif node.text in ("+", "*") and (left.op, left.text) == ("binary", node.text):
        if (
            all(map(is_value, (*left.children, right)))
            and len({*map(dotted, (*left.children, right))}) == 3
        ):
            yield Deed(*_OPERATORS[node.text], node, (*left.children, right))
    elif node.text in _OPERATORS and is_value(left) and is_value(right):
        kind, labels = _OPERATORS[node.text]
        number = literal(left if node.text == "*" and left.op == "number" else right)
        if dotted(left) and dotted(left) == dotted(right):
            labels = _WITH_ITSELF.get(node.text, labels)
        elif isinstance(number, int | float):
            # Multiplying by a fraction is dividing.
            scales = node.text in ("*", "/") and number % 1 != 0
            labels = _WITH_A_NUMBER.get(
                (node.text, number), labels + ("product", "quotient") * scales
            )
        yield Deed(kind, labels, node, operands)
        if node.text in ("+", "-"):
            yield Deed("step", _OPERATORS[node.text][1], node, operands)


def _averaged(total: Node, count: Node) -> tuple[Node, ...]:
    if called(total) == "sum" and called(count) == "len" and len(total.children) == 2:
        return total.children[1:] if is_value(total.children[1]) else ()
    is_pair = total.op == "binary" and total.text == "+" and all(map(is_value, total.children))
    return total.children if is_pair and literal(count) == 2 else ()


def _call(node: Node) -> Iterator[Deed]:
    callee, name = node.children[0], called(node)
    if name not in _CALLS:
        return
    kind, labels = _CALLS[name]
    operands = [each for each in node.children[1:] if each.op != "keyword"]
    if (dotted(callee) or "?.").rpartition(".")[0] not in _LIBRARIES:
        if kind == "operation" and operands:
            return
        operands.insert(0, callee.children[0])
    if kind in ("operation", "view") and not all(map(_is_collection, operands)):
        return
    if kind == "quantity" and (len(operands) != 1 or any(k.op == "keyword" for k in node.children)):
        return  # Along an axis, the result is one answer for each item.
    if operands and has_plain_key(node):
        yield Deed(kind, labels, node, tuple(operands))
        key = keyword(node, "key")
        if name in ("min", "max") and key and stems_in_code([key]) & _TIMES:
            yield Deed("time", ("latest" if name == "max" else "earliest",), node, tuple(operands))


def _is_collection(node: Node) -> bool:
    if node.op == "comprehension":
        return dotted(node.children[-1]) is not None
    if called(node) == "values" and node.children[0].children:
        return is_value(node.children[0].children[0])
    return is_value(node)


def has_plain_key(call: Node) -> bool:
    """Tell whether a call's `key`, if any, only picks a part of each item, so keeps the order."""
    key = keyword(call, "key")
    if key is None or dotted(key) in ("len", "abs", "str.lower", "str.casefold"):
        return not any(each.op == "star" for each in call.children)
    if key.op == "lambda":
        parts = ("name", "attr", "index", "str", "number")
        return all(n.op in parts or called(n) in ("len", "lower") for n in walk(key.children[0]))
    return called(key) in ("itemgetter", "attrgetter") or (key.op, key.text) == ("attr", "get")


def sort_direction(call: Node) -> str | None:
    """Say which way a call of `sorted` or `sort` orders, if its arguments settle that."""
    is_sort = dotted(call.children[0]) == "sorted" or (
        called(call) == "sort" and call.children[0].children
    )
    names = {each.text for each in call.children[1:] if each.op == "keyword"}
    placed = len(call.children) - 1 - len(names)
    if not is_sort or placed != (called(call) == "sorted") or names - {"key", "reverse"}:
        return None
    reverse = keyword(call, "reverse")
    setting = literal(reverse) if reverse else False
    if not isinstance(setting, bool) or not has_plain_key(call):
        return None
    return "descending" if setting else "ascending"


def _item(node: Node) -> Iterator[Deed]:
    holder, place = node.children[0], literal(node.children[1])
    if place not in (0, 1, -1):
        return
    if holder.op == "call" and place != 1 and (direction := sort_direction(holder)):
        is_largest = (direction == "ascending") == (place == -1)
        yield Deed(*_CALLS["max" if is_largest else "min"], node, holder.children[1:2])
    elif holder.op == "name" or (holder.op == "attr" and place != 1):
        yield Deed("place", ({0: "first", 1: "second", -1: "last"}[place],), node, (holder,))


def _selection(each: Node, element: Node) -> Iterator[Deed]:
    """Read `[x for x in items if test]`."""
    target, items, *tests = each.children
    if len(tests) == 1 and element.op == "name" and dotted(target) == element.text:
        for deed in deeds(tests[0]):
            if deed.kind in ("parity", "sign") and dotted(deed.operands[0]) == element.text:
                yield Deed("selection", deed.labels, tests[0], (items,))


def _comparison(node: Node) -> Iterator[Deed]:
    (left, right), sign = node.children, node.text
    if left.op == "number":
        left, right, sign = right, left, _MIRRORED.get(sign, sign)
    number = literal(right)
    if left.op == "binary" and sign in ("==", "!=") and number in (0, 1):
        if (left.text, literal(left.children[1])) in (("%", 2), ("&", 1)) and is_value(
            left.children[0]
        ):
            is_even = (sign == "==") == (number == 0)
            yield Deed("parity", ("even" if is_even else "odd",), node, left.children[:1])
    elif called(left) == "len" and number == 0 and sign in ("==", "!=", ">"):
        yield Deed("emptiness", ("empty" if sign == "==" else "filled",), node, left.children[1:])
    elif sign in _MIRRORED and is_value(left) and is_value(right):
        if number == 0:
            yield Deed("sign", ("positive" if sign[0] == ">" else "negative",), node, (left,))
        yield Deed("comparison", ("greater" if sign[0] == ">" else "less",), node, (left, right))
