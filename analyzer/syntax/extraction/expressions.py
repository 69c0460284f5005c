"""libcst's expressions to nodes. Children are taken in source order, for the cursor's sake."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import libcst as cst

from suite_static.analyzer.syntax.extraction.cursor import Cursor
from suite_static.analyzer.syntax.extraction.strings import split_literal, string_value
from suite_static.analyzer.syntax.facts import Parameter, ParameterKind, UnreadableFile
from suite_static.analyzer.syntax.nodes import EMPTY, Node, Op

MAX_NESTING = 2500

# fmt: off
OPERATORS = {
    "Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/", "FloorDivide": "//",
    "Modulo": "%", "Power": "**", "LeftShift": "<<", "RightShift": ">>", "BitOr": "|",
    "BitAnd": "&", "BitXor": "^", "MatrixMultiply": "@", "And": "and", "Or": "or", "Plus": "+",
    "Minus": "-", "BitInvert": "~", "Not": "not", "LessThan": "<", "GreaterThan": ">",
    "LessThanEqual": "<=", "GreaterThanEqual": ">=", "Equal": "==", "NotEqual": "!=", "In": "in",
    "NotIn": "not in", "Is": "is", "IsNot": "is not",
}
# fmt: on
_CONSTANTS = frozenset({"None", "True", "False"})


class Expressions:
    """Lowers nodes. A libcst class is handled by the method that has its name."""

    def __init__(self, source: str) -> None:
        self.cursor = Cursor(source)
        self.deepest = 0
        self._depth = 0
        self._handlers: dict[type, Callable[[Any], Node]] = {}

    def lower(self, node: cst.CSTNode) -> Node:
        handler = self._handlers.get(type(node)) or self._find_handler(type(node))
        self._depth += 1
        if self._depth > self.deepest:
            self.deepest = self._depth
            if self._depth > MAX_NESTING:
                raise UnreadableFile(f"is nested more than {MAX_NESTING:,} levels deep")
        lowered = handler(node)
        self._depth -= 1
        return lowered

    def lower_all(self, nodes: Sequence[cst.CSTNode]) -> tuple[Node, ...]:
        return tuple([self.lower(node) for node in nodes])

    def present(self, *nodes: cst.CSTNode | None) -> tuple[Node, ...]:
        return tuple([self.lower(node) for node in nodes if node is not None])

    def optional(self, node: cst.CSTNode | None) -> Node:
        return EMPTY if node is None else self.lower(node)

    def group(self, op: Op, children: tuple[Node, ...], text: str = "") -> Node:
        return Node(op, (children and children[0].line) or self.cursor.line, text, children)

    def parameters(self, parameters: cst.Parameters) -> tuple[Parameter, ...]:
        groups: list[tuple[ParameterKind, Sequence[object]]] = [
            ("positional_only", parameters.posonly_params),
            ("positional", parameters.params),
            ("args", [parameters.star_arg]),
            ("keyword_only", parameters.kwonly_params),
            ("kwargs", [parameters.star_kwarg]),
        ]
        return tuple(
            Parameter(
                member.name.value,
                kind,
                self.cursor.word(member.name.value),
                self.lower(member.annotation.annotation) if member.annotation else None,
                self.lower(member.default) if member.default else None,
            )
            for kind, members in groups
            for member in members
            if type(member) is cst.Param
        )

    def _find_handler(self, kind: type) -> Callable[[Any], Node]:
        handler: Callable[[Any], Node] | None = getattr(self, kind.__name__, None)
        if handler is None:
            raise UnreadableFile(f"uses unsupported syntax ({kind.__name__})", self.cursor.line)
        self._handlers[kind] = handler
        return handler

    def Name(self, node: cst.Name) -> Node:
        name = node.value
        return Node("const" if name in _CONSTANTS else "name", self.cursor.word(name), name)

    def Attribute(self, node: cst.Attribute) -> Node:
        owner, name = self.lower(node.value), node.attr.value
        return Node("attr", self.cursor.word(name), name, (owner,), self.cursor.column)

    def Integer(self, node: cst.Integer) -> Node:
        return Node("number", self.cursor.literal(node.value), node.value)

    Float = Imaginary = Integer

    def Ellipsis(self, node: cst.Ellipsis) -> Node:
        return Node("const", self.cursor.literal("..."), "...")

    def SimpleString(self, node: cst.SimpleString) -> Node:
        literal = node.value
        is_bytes = literal[0] not in "'\"" and "b" in split_literal(literal)[0]
        line = self.cursor.literal(literal)
        return Node("bytes" if is_bytes else "str", line, string_value(literal))

    def ConcatenatedString(self, node: cst.ConcatenatedString) -> Node:
        parts = self.lower_all([*adjacent_strings(node)])
        if any(part.op == "fstring" for part in parts):
            flat = [
                child for part in parts for child in (part.children if part.op != "str" else [part])
            ]
            return Node("fstring", parts[0].line, "f", tuple(flat))
        return Node(parts[0].op, parts[0].line, "".join(part.text for part in parts))

    def FormattedString(self, node: cst.FormattedString) -> Node:
        line = self.cursor.literal(node.start)
        children = tuple(self._string_parts(node.parts))
        self.cursor.adjacent(node.end)
        return Node("fstring", line, "t" if "t" in node.start.lower() else "f", children)

    TemplatedString = FormattedString

    def _string_parts(self, parts: Sequence[Any]) -> Iterator[Node]:
        for part in parts:
            if not hasattr(part, "expression"):
                yield Node("str", self.cursor.adjacent(part.value), part.value)
                continue
            yield self.lower(part.expression)
            if part.format_spec:
                self.cursor.literal(":")
                yield from self._string_parts(part.format_spec)
            self.cursor.literal("}")

    def Call(self, node: cst.Call) -> Node:
        return self.group("call", (self.lower(node.func), *self.lower_all(node.args)))

    def Arg(self, node: cst.Arg) -> Node:
        if node.keyword:
            name = node.keyword.value
            return Node("keyword", self.cursor.word(name), name, (self.lower(node.value),))
        value = self.lower(node.value)
        return self.group("star", (value,), node.star) if node.star else value

    def Subscript(self, node: cst.Subscript) -> Node:
        owner = self.lower(node.value)
        keys = self.lower_all([element.slice for element in node.slice])
        return self.group(
            "index", (owner, keys[0] if len(keys) == 1 else self.group("tuple", keys))
        )

    def Index(self, node: cst.Index) -> Node:
        value = self.lower(node.value)
        return self.group("star", (value,), "*") if node.star else value

    def Slice(self, node: cst.Slice) -> Node:
        return self.group("slice", tuple(map(self.optional, (node.lower, node.upper, node.step))))

    def BinaryOperation(self, node: cst.BinaryOperation) -> Node:
        return self.group("binary", self.lower_all((node.left, node.right)), symbol(node.operator))

    def BooleanOperation(self, node: cst.BooleanOperation) -> Node:
        return self.group("bool", self.lower_all((node.left, node.right)), symbol(node.operator))

    def UnaryOperation(self, node: cst.UnaryOperation) -> Node:
        return self.group("unary", (self.lower(node.expression),), symbol(node.operator))

    def Comparison(self, node: cst.Comparison) -> Node:
        operands = self.lower_all([node.left, *(target.comparator for target in node.comparisons)])
        symbols = ",".join([symbol(target.operator) for target in node.comparisons])
        return self.group("compare", operands, symbols)

    def IfExp(self, node: cst.IfExp) -> Node:
        then, test, otherwise = self.lower_all((node.body, node.test, node.orelse))
        return Node("ternary", then.line, "", (test, then, otherwise))

    def List(self, node: cst.List) -> Node:
        return Node("list", self.cursor.literal("["), "", self.lower_all(node.elements))

    def Set(self, node: cst.Set) -> Node:
        return Node("set", self.cursor.literal("{"), "", self.lower_all(node.elements))

    def Dict(self, node: cst.Dict) -> Node:
        return Node("dict", self.cursor.literal("{"), "", self.lower_all(node.elements))

    def Tuple(self, node: cst.Tuple) -> Node:
        return self.group("tuple", self.lower_all(node.elements))

    def Element(self, node: cst.Element) -> Node:
        return self.lower(node.value)

    def StarredElement(self, node: cst.StarredElement) -> Node:
        return self.group("star", (self.lower(node.value),), "*")

    def DictElement(self, node: cst.DictElement | cst.DictComp) -> Node:
        return self.group("pair", self.lower_all((node.key, node.value)))

    def StarredDictElement(self, node: cst.StarredDictElement | cst.StarredDictComp) -> Node:
        return self.group("star", (self.lower(node.value),), "**")

    def ListComp(self, node: cst.ListComp) -> Node:
        return self._comprehension("list", self.lower(node.elt), node.for_in)

    def SetComp(self, node: cst.SetComp) -> Node:
        return self._comprehension("set", self.lower(node.elt), node.for_in)

    def GeneratorExp(self, node: cst.GeneratorExp) -> Node:
        return self._comprehension("generator", self.lower(node.elt), node.for_in)

    def DictComp(self, node: cst.DictComp) -> Node:
        return self._comprehension("dict", self.DictElement(node), node.for_in)

    def StarredDictComp(self, node: cst.StarredDictComp) -> Node:
        return self._comprehension("dict", self.StarredDictElement(node), node.for_in)

    def _comprehension(self, kind: str, element: Node, clause: cst.CompFor | None) -> Node:
        clauses = []
        while clause is not None:
            children = self.lower_all(
                [clause.target, clause.iter, *(test.test for test in clause.ifs)]
            )
            clauses.append(self.group("each", children, "async" if clause.asynchronous else ""))
            clause = clause.inner_for_in
        return Node("comprehension", element.line, kind, (*clauses, element))

    def Lambda(self, node: cst.Lambda) -> Node:
        line = self.cursor.word("lambda")
        parameters = [
            Node("param", param.line, param.name, (param.default,) if param.default else ())
            for param in self.parameters(node.params)
        ]
        return Node("lambda", line, "", (self.lower(node.body), *parameters))

    def Await(self, node: cst.Await) -> Node:
        return Node("await", self.cursor.word("await"), "", (self.lower(node.expression),))

    def Yield(self, node: cst.Yield) -> Node:
        line = self.cursor.word("yield")
        if isinstance(node.value, cst.From):
            return Node("yield_from", line, "", (self.lower(node.value.item),))
        return Node("yield", line, "", self.present(node.value))

    def NamedExpr(self, node: cst.NamedExpr) -> Node:
        return self.group("walrus", self.lower_all((node.target, node.value)))


def symbol(operator: cst.CSTNode) -> str:
    return OPERATORS[type(operator).__name__.removesuffix("Assign")]


def adjacent_strings(node: cst.BaseExpression) -> Iterator[cst.BaseExpression]:
    while type(node) is cst.ConcatenatedString:
        yield node.left
        node = node.right
    yield node
