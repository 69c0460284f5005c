"""Where a module's string literals and comments are, and what each literal is given to."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import libcst as cst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider

from suite_static.analyzer.syntax.extraction.definitions import parse_module
from suite_static.analyzer.syntax.extraction.strings import split_literal

# These hand a part's value on, or hold it as one of several.
_CARRIERS = (
    *(cst.ConcatenatedString, cst.FormattedString, cst.BooleanOperation, cst.BinaryOperation),
    *(cst.Element, cst.List, cst.Tuple, cst.Set, cst.IfExp),
)
_LOOKUPS = ("get", "getenv", "setdefault", "pop", "getattr")


class TextSpan(NamedTuple):
    """The text between a literal's quotes or fields, or after a `#`, by offsets in the source."""

    start: int
    end: int
    kind: Literal["value", "docstring", "comment"]
    names: tuple[str, ...]
    """The variables, keywords and keys that receive the value, or are compared with it."""


def find_text(source: str) -> list[TextSpan]:
    """List the spans in source order.

    Raises:
        UnreadableFile: The source does not parse.
    """
    wrapper = MetadataWrapper(parse_module(source), unsafe_skip_copy=True)
    parents = wrapper.resolve(ParentNodeProvider)
    line_starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source))]
    spans = []
    for node, place in wrapper.resolve(PositionProvider).items():
        is_piece = type(node).__name__.endswith("StringText")  # of an f-string or a t-string
        if not (is_piece or isinstance(node, cst.SimpleString | cst.Comment)):
            continue
        written: str = node.value  # type: ignore[attr-defined]
        start = source.index(written, line_starts[place.start.line - 1] + place.start.column)
        end = start + len(written)
        if isinstance(node, cst.Comment):
            spans.append(TextSpan(start + 1, end, "comment", ()))
            continue
        if not is_piece:
            prefix, quote, _ = split_literal(written)
            start, end = start + len(prefix + quote), end - len(quote)
        kind: Literal["value", "docstring"]
        kind = "docstring" if isinstance(parents[node], cst.Expr) else "value"
        spans.append(TextSpan(start, end, kind, tuple(filter(None, _receivers(node, parents)))))
    return sorted(spans)


def _receivers(node: cst.CSTNode, parents: Mapping[cst.CSTNode, cst.CSTNode]) -> Iterator[str]:
    parent = parents.get(node)
    match parent:
        case cst.Assign():
            yield from (_name(target.target) for target in parent.targets)
        case cst.AnnAssign() | cst.NamedExpr() if node is parent.value:
            yield _name(parent.target)
        case cst.Param() if node is parent.default:
            yield parent.name.value
        case cst.DictElement() if node is parent.value:
            yield _name(parent.key)
        case cst.Comparison():
            yield _name(parent.comparisons[0].comparator)
        case cst.ComparisonTarget() if isinstance(comparison := parents[parent], cst.Comparison):
            yield _name(comparison.left)
        case cst.Arg() if isinstance(call := parents[parent], cst.Call):
            callee, place = _name(call.func), call.args.index(parent)
            if parent.keyword:
                yield parent.keyword.value
            if place and (callee in _LOOKUPS or _name(parent.keyword) == "default"):
                yield _name(call.args[place - 1].value)
                yield from _receivers(call, parents)
            elif len(call.args) == 1 and callee[:1].isupper():  # a wrapper, such as SecretStr
                yield from _receivers(call, parents)
        case cst.Attribute() if parent.attr.value == "encode":
            yield from _receivers(parents[parent], parents)
        case cst.List() | cst.Tuple() if isinstance(node, cst.Element):
            place = parent.elements.index(node)
            if place and (flag := _name(parent.elements[place - 1].value)).startswith("--"):
                yield flag
            yield from _receivers(parent, parents)
        case _ if isinstance(parent, _CARRIERS):
            yield from _receivers(parent, parents)


def _name(node: cst.CSTNode | None) -> str:
    match node:
        case cst.Name():
            return node.value
        case cst.Attribute():
            return node.attr.value
        case cst.SimpleString():
            return split_literal(node.value)[2]
        case cst.Subscript(slice=[cst.SubscriptElement(slice=cst.Index(value=key))]):
            return _name(key)
    return ""
