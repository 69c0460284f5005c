"""The bindings in force at a point in a body, and how tests and joins change them."""

from collections.abc import Iterator

from suite_static.analyzer.semantics.conditions import conjuncts
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.syntax.nodes import Node, dotted, is_none

Names = dict[str, tuple[Binding, ...]]


def narrowed(names: Names, test: Node, holds: bool) -> Names:
    """Copy `names`, noting what `test` being `holds` says about the names that it tests."""
    result = dict(names)
    for subject, simple_test, truth in _implications(test, holds):
        name = dotted(subject.children[0] if subject.op == "walrus" else subject)
        if name is not None:
            earlier = result.get(name, ())
            result[name] = (Binding("narrowed", name, simple_test, earlier=earlier, holds=truth),)
    return result


def _implications(whole: Node, truth: bool) -> Iterator[tuple[Node, Node, bool]]:
    for test, holds in conjuncts(whole, truth):
        if test.op in ("name", "walrus"):
            yield test, test, holds
        elif test.op == "compare" and test.text in ("is", "is not") and is_none(test.children[1]):
            yield test.children[0], test, holds
        elif (
            test.op == "call" and len(test.children) == 3 and test.children[0].text == "isinstance"
        ):
            yield test.children[1], test, holds


def joined(first: Names, second: Names) -> Names:
    """Merge the bindings of two paths that meet."""
    result = {}
    for name in first | second:
        left, right = first.get(name), second.get(name)
        if left is right and left is not None:
            result[name] = left
        elif left is None or right is None:
            if kept := tuple(
                binding for binding in left or right or () if not _only_narrows(binding)
            ):
                result[name] = kept
        elif _opposites(left, right):
            if left[0].earlier:
                result[name] = left[0].earlier
        else:
            result[name] = tuple(dict.fromkeys(left + right))
    return result


def _only_narrows(binding: Binding) -> bool:
    while binding.kind in ("narrowed", "loop") and binding.earlier:
        binding = binding.earlier[0]
    return binding.kind == "narrowed"


def _opposites(left: tuple[Binding, ...], right: tuple[Binding, ...]) -> bool:
    return (
        len(left) == len(right) == 1
        and left[0].kind == right[0].kind == "narrowed"
        and left[0].node is right[0].node
        and left[0].holds != right[0].holds
        and left[0].earlier is right[0].earlier
    )
