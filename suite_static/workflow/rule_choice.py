"""Turn `select` and `ignore` into the set of rules that apply."""

from collections.abc import Iterable
from functools import cache

from suite_static.analyzer.model_rules import MODEL_RULES, UNEXPLAINED
from suite_static.analyzer.rules import default_rule_names, rule_names
from suite_static.errors import UsageError, did_you_mean

_GROUPS = ("all", "default", "model")


@cache
def choosable_names() -> list[str]:
    """List every name that a rule choice or a suppression comment may use."""
    return [*_GROUPS, *rule_names(), *MODEL_RULES]


def check_names(names: Iterable[str], place: str) -> None:
    """Refuse a name that is no rule's, saying in which `place` it was written."""
    for name in names:
        if name not in choosable_names():
            hint = did_you_mean(name, choosable_names()) or " `suite-static rules` lists them."
            raise UsageError(f"{place}: unknown rule {name!r}.{hint}")


def expand(names: Iterable[str]) -> frozenset[str]:
    """Replace each group's name by its rules."""
    return frozenset(rule for name in names for rule in _members(name))


def turned_on_by(names: Iterable[str]) -> frozenset[str]:
    """Expand the names. A failure with no quotations could be of any kind, so each brings it."""
    rules = expand(names)
    return rules if rules.isdisjoint(MODEL_RULES) else rules | {UNEXPLAINED}


def selected_by(select: Iterable[str] | None) -> frozenset[str]:
    """Give the rules that a `select` turns on.

    A list of static rules alone leaves the model's rules on: whoever names a model wants its word.
    """
    rules = turned_on_by(("default",) if select is None else select)
    return rules.union(MODEL_RULES) if rules.isdisjoint(MODEL_RULES) else rules


@cache
def _members(name: str) -> tuple[str, ...]:
    match name:
        case "all":
            return (*rule_names(), *MODEL_RULES)
        case "default":
            return tuple(default_rule_names())
        case "model":
            return tuple(MODEL_RULES)
    return (name,)
