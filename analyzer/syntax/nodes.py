"""The plain, serialisable form in which facts hold expressions and statements.

Expressions (`a?` may be absent; `a|empty` keeps its place):

    op             text                    children
    name           identifier
    attr           attribute               object
    str, bytes     the value (bytes as Latin-1)
    number         as written
    const          None, True, False, ...
    fstring        "f" or "t"              str parts and expressions
    call                                   callee, *(expression | keyword | star)
    keyword        name                    value
    star           "*" or "**"             value
    index                                  object, key
    slice                                  lower|empty, upper|empty, step|empty
    binary, bool   "+", "and", ...         left, right
    unary          "-", "not", ...         operand
    compare        "is not"; a chain "<,<" operands
    ternary                                test, then, otherwise
    list, tuple, set                       *(expression | star)
    dict                                   *(pair | star)
    pair                                   key, value
    comprehension  list|set|dict|generator *each, element (a pair for dict)
    each           "" or "async"           target, iterable, *conditions
    lambda                                 body, *param
    param          name                    default?
    await, yield_from                      value
    yield                                  value?
    walrus                                 name, value

Statements (an expression is its own statement):

    block                                  *statements
    assign                                 value, *targets
    annotated                              target, annotation, value?
    augmented      "+", ...                target, value
    return                                 value?
    raise                                  exception?, cause?
    assert                                 test, message?
    delete                                 target
    pass, break, continue
    global, nonlocal                       *name
    if, while                              test, block, else-block (`elif` is an `if` inside it)
    for            "" or "async"           target, iterable, block, else-block
    with           "" or "async"           *item, block
    item                                   manager, target?
    try                                    block, *handler, else-block, finally-block
    handler        bound name or ""        type|empty, block
    match                                  subject, *case
    case                                   pattern, guard|empty, block
    pattern        value|class|or|as|other value; class then patterns; patterns
    capture        name or "_"
    import         "a.b"                   name given by `as`?
    from           "..pkg"                 *alias
    alias          imported name or "*"    name given by `as`?
    def, class     name                    (`offset` is its place in the module's definitions)
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

# fmt: off
Op = Literal[
    "empty", "name", "attr", "str", "bytes", "number", "const", "fstring", "call", "keyword",
    "star", "index", "slice", "binary", "bool", "unary", "compare", "ternary", "list", "tuple",
    "set", "dict", "pair", "comprehension", "each", "lambda", "param", "await", "yield",
    "yield_from", "walrus", "block", "assign", "annotated", "augmented", "return", "raise",
    "assert", "delete", "pass", "break", "continue", "global", "nonlocal", "if", "while", "for",
    "with", "item", "try", "handler", "match", "case", "pattern", "capture", "import", "from",
    "alias", "def", "class",
]
# fmt: on


class Node(Struct, array_like=True, omit_defaults=True, gc=False, eq=False):
    """One expression or statement. Nodes compare and hash by identity."""

    op: Op
    line: int
    text: str = ""
    children: tuple[Node, ...] = ()
    offset: int = 0
    """For `attr`, the column of the attribute's name; `line` is that name's line."""

    @property
    def callee(self) -> Node:
        """What a `call` calls. Any other node stands for itself, as a bare decorator does."""
        return self.children[0] if self.op == "call" else self

    @property
    def arguments(self) -> tuple[Node, ...]:
        """Those of a `call`, with their `keyword` and `star` nodes."""
        return self.children[1:] if self.op == "call" else ()

    @property
    def passed(self) -> list[Node]:
        """The same, with each keyword's value in its place."""
        return [given.value if given.op == "keyword" else given for given in self.arguments]

    @property
    def awaited(self) -> Node:
        """What an `await` waits for. Any other node stands for itself."""
        return self.children[0] if self.op == "await" else self

    @property
    def value(self) -> Node:
        """What is returned, raised, yielded, awaited, assigned or passed, or whose attribute or
        item is read. `EMPTY` if there is none."""
        return self.children[0] if self.children else EMPTY

    @property
    def test(self) -> Node:
        """That of an `if`, `while`, `ternary` or `assert`; the type that a `handler` catches."""
        return self.children[0]

    @property
    def body(self) -> Node:
        """The first block of a compound statement."""
        return next(child for child in self.children if child.op == "block")

    @property
    def orelse(self) -> Node:
        """The `else` of an `if`, `ternary`, loop or `try`."""
        return self.children[-2 if self.op == "try" else -1]

    @property
    def handlers(self) -> tuple[Node, ...]:
        return self.children[1:-2] if self.op == "try" else ()


EMPTY = Node("empty", 0)
_HOLD_BLOCKS = frozenset({"block", "if", "while", "for", "with", "try", "handler", "match", "case"})


def walk(root: Node) -> Iterator[Node]:
    """Yield `root` and all below it, parents first. Nested definitions keep their own bodies."""
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        if node.children:
            stack.extend(node.children[::-1])


def blocks_in(root: Node) -> Iterator[Node]:
    """Yield the blocks as `walk` does, without going into expressions."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.op == "block":
            yield node
        stack += [child for child in node.children[::-1] if child.op in _HOLD_BLOCKS]


def dotted(node: Node) -> str | None:
    """Return "a.b.c" for a name or a chain of attributes on one, and None for anything else."""
    parts = []
    while node.op == "attr":
        parts.append(node.text)
        node = node.children[0]
    return ".".join([node.text, *reversed(parts)]) if node.op == "name" else None


def is_none(node: Node) -> bool:
    return node.op == "const" and node.text == "None"


def assigned(statement: Node) -> tuple[Node | None, Node | None]:
    """Give the first target of an `assign` or `annotated` statement, and its value."""
    if statement.op == "annotated":
        return statement.children[0], next(iter(statement.children[2:]), None)
    return (statement.children[1], statement.value) if statement.op == "assign" else (None, None)


def entries(node: Node) -> dict[str, Node]:
    """Give the values under a dict display's literal keys, or a call's keywords."""
    if node.op == "dict":
        pairs = (pair.children for pair in node.children if pair.op == "pair")
        return {key.text: value for key, value in pairs if key.op == "str"}
    return {given.text: given.value for given in node.arguments if given.op == "keyword"}
