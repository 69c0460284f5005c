"""Find what a function uses in place of an argument that was not given."""

from suite_static.analyzer.rules._parameters import starred
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, constant
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, dotted, is_none, walk


def fallbacks(program: Program, function: Function, name: str) -> list[tuple[object, Node]]:
    """List each value that replaces a `None` argument, with the expression that gives it."""
    found: list[Node] = []
    for node in walk(function.body):
        if node.op == "bool" and node.text == "or" and dotted(node.children[0]) == name:
            found += [node.children[1]] if _is_kept(function, node, name) else []
        elif (
            node.op in ("if", "ternary")
            and (missing := _means_missing(node.children[0], name)) is not None
        ):
            absent, present = node.children[1:] if missing else node.children[:0:-1]
            if node.op == "if":
                found += _assigned(absent, name)
            elif dotted(present) == name:
                found.append(absent)
    assignments = [each for each in function.flow.bindings[name] if each.kind == "assign"]
    # Any earlier assignment may have filled the gap in another way.
    if found and any(each.node.line < found[0].line - 3 for each in assignments):
        return []
    return [(_value(program, function, node), node) for node in found]


def keyword_fallback(function: Function, name: str) -> Node | None:
    """Find the one default in `kwargs.get(name, default)`, or in `pop` or `setdefault`."""
    keywords = starred(function, "kwargs")
    if keywords is None:
        return None
    readers = [f"{keywords.name}.{method}" for method in ("get", "pop", "setdefault")]
    calls = [
        site.node
        for site in function.flow.calls
        if dotted(site.node.children[0]) in readers
        and [child.text for child in site.node.children[1:2]] == [name]
    ]
    return calls[0].children[2] if len(calls) == 1 and len(calls[0].children) == 3 else None


def _means_missing(test: Node, name: str) -> bool | None:
    """Tell whether a test holds when the argument is `None`; None if it is about anything else."""
    if test.op == "unary" and test.text == "not" and dotted(test.children[0]) == name:
        return True
    if test.op == "compare" and dotted(test.children[0]) == name and is_none(test.children[1]):
        return test.text in ("is", "==")
    return False if dotted(test) == name else None


def _is_named(target: Node, name: str) -> bool:
    return target.op in ("name", "attr") and target.text.lstrip("_") == name


def _is_kept(function: Function, value: Node, name: str) -> bool:
    """Tell whether a value is stored under the parameter's own name."""
    flow = function.flow
    return any(each.node is value for each in flow.bindings[name]) or any(
        each.node is value and _is_named(target, name) for target, each in flow.stores
    )


def _assigned(block: Node, name: str) -> list[Node]:
    """List what a block gives to the name. One under a further condition stands for itself."""
    return [
        node.children[0] if node in block.children else node
        for node in walk(block)
        if node.op == "assign" and any(_is_named(target, name) for target in node.children[1:])
    ]


def _value(program: Program, function: Function, node: Node) -> object:
    """Evaluate a constant, a path joined from constants, or an environment variable's default."""
    if node.op != "call":
        # An instance's attribute is a setting, which its class only starts off.
        is_setting = (dotted(node) or "").startswith("self.") and not node.text.isupper()
        return NOT_CONSTANT if is_setting else constant(program, function, node)
    callee, *arguments = node.children
    written = dotted(callee) or ""
    if written.endswith(("environ.get", "getenv")) and len(arguments) == 2:
        return _value(program, function, arguments[1])
    if written in ("join", "path.join", "os.path.join") and arguments:
        texts = [each.text for each in arguments if each.op == "str"]
        return "/".join(texts) if len(texts) == len(arguments) else NOT_CONSTANT
    return NOT_CONSTANT
