"""What the summaries know of a function that a prompt does not show."""

from collections.abc import Iterable

from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.effects import changed_arguments, outside_effects
from suite_static.analyzer.semantics.exceptions import UNNAMED
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.raises import raises_of
from suite_static.analyzer.semantics.returns import returns_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.types import class_name, describe
from suite_static.analyzer.semantics.values import is_certain, union
from suite_static.judging.prompt.layout import quoted

_MOST_OF_A_KIND = 4
# These are what docstrings make promises about. The other capabilities are for an audit.
_EFFECTS = {"network": "the network", "files": "files", "processes": "processes"}


def facts_about(program: Program, function: Function) -> str | None:
    """Say in a sentence what it returns, raises and changes, or nothing if nothing is known."""
    wrapping = wrapping_of(program, function)
    if is_stub(function) or wrapping.is_opaque:
        return None
    values = union(result.values for _, result in returns_of(program, function))
    is_known = is_certain(values) and wrapping.keeps_result and function.name != "__init__"
    raised = (cls for statement in raises_of(program, function) for cls in statement.classes)
    effects = (effect.kind for effect in outside_effects(program, function))
    facts: dict[str, Iterable[str]] = {
        "yields" if function.flow.yields else "returns": [describe(values)] if is_known else [],
        "can raise": (class_name(cls) for cls in raised if cls != UNNAMED),
        "can change its argument": (effect.what for effect in changed_arguments(program, function)),
        "can act on": (_EFFECTS[kind] for kind in effects if kind in _EFFECTS),
    }
    distinct = {verb: list(dict.fromkeys(things)) for verb, things in facts.items()}
    clauses = [
        f"{verb} {' or '.join(things)}"
        for verb, things in distinct.items()
        if 0 < len(things) <= _MOST_OF_A_KIND
    ]
    return f"{quoted(function.qualname)} {'; '.join(clauses)}." if clauses else None
