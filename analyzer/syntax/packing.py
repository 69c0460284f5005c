"""Bodies to bytes and back, however deep they are."""

from msgspec import Raw
from msgspec.msgpack import Decoder, encode

from suite_static.analyzer.syntax.nodes import Node, Op, walk

# From Python 3.12 on, C code has a small fixed recursion limit, so deep trees are stored flat.
_DEEPEST_NESTED = 60

_decode_nested = Decoder(Node).decode
_decode_flat = Decoder(dict[str, list[tuple[Op, int, str, int, int]]]).decode
_FLAT_MARK = encode({"flat": []})[0]


def pack(body: Node, depth: int) -> Raw:
    """Encode a tree that is at most `depth` levels deep."""
    if depth <= _DEEPEST_NESTED:
        return Raw(encode(body))
    rows = [(node.op, node.line, node.text, len(node.children), node.offset) for node in walk(body)]
    return Raw(encode({"flat": rows}))


def unpack(packed: Raw) -> Node:
    if memoryview(packed)[0] != _FLAT_MARK:
        return _decode_nested(packed)
    built: list[Node] = []
    for op, line, text, count, offset in reversed(_decode_flat(packed)["flat"]):
        built.append(Node(op, line, text, tuple([built.pop() for _ in range(count)]), offset))
    return built[0]
