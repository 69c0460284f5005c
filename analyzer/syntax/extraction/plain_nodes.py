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


def _plain(cls: type[libcst.CSTNode]) -> type:
    fields = [
        (field.name, object, None if field.default is dataclasses.MISSING else field.default)
        for field in dataclasses.fields(cls)
    ]
    return msgspec.defstruct(cls.__name__, fields, eq=False, gc=False)


_PLAIN = {name: _plain(cls) for name, cls in _REAL.items()}


@contextmanager
def plain_nodes() -> Iterator[None]:
    """Within the block, `libcst.If` and the rest are structs with the same fields."""
    vars(libcst).update(_PLAIN)
    try:
        yield
    finally:
        vars(libcst).update(_REAL)
