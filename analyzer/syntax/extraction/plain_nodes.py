"""Have libcst's parser build plain structs in place of its own node classes.

Those take half of a parse to construct. The parser looks each class up in the `libcst` module, so
that is where the structs go, for the whole process: this is for workers only.
"""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager

import libcst
import msgspec

# The parser's Python side insists on a real `Module`.
_REAL = {
    name: cls
    for name, cls in vars(libcst).items()
    if isinstance(cls, type) and issubclass(cls, libcst.CSTNode) and name != "Module"
    if not cls.__abstractmethods__
}
# Most of a tree is spacing and punctuation, which the cursor takes from the source.
_UNREAD = frozenset({
    "SimpleWhitespace", "ParenthesizedWhitespace", "TrailingWhitespace", "Newline", "EmptyLine",
    "Comment", "Comma", "Dot", "Colon", "Semicolon", "AssignEqual", "LeftParen", "RightParen",
    "LeftSquareBracket", "RightSquareBracket", "LeftCurlyBrace", "RightCurlyBrace",
})  # fmt: skip
_BUILD_NOTHING = "".format
"""It takes any keywords, and costs less to call than a function written in Python."""


def _plain(cls: type[libcst.CSTNode]) -> type:
    fields = [
        (field.name, object, None if field.default is dataclasses.MISSING else field.default)
        for field in dataclasses.fields(cls)
    ]
    return msgspec.defstruct(cls.__name__, fields, eq=False, gc=False)


_PLAIN = {name: _BUILD_NOTHING if name in _UNREAD else _plain(cls) for name, cls in _REAL.items()}


@contextmanager
def plain_nodes() -> Iterator[None]:
    """Within the block, `libcst.If` and the like are structs with the same fields."""
    vars(libcst).update(_PLAIN)
    try:
        yield
    finally:
        vars(libcst).update(_REAL)
