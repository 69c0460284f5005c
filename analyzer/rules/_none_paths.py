"""What the rules about a result that is sometimes None have in common."""

import re

from suite_static.analyzer.rules._result_claims import Promise, promises
from suite_static.analyzer.rules._returned import alternatives
from suite_static.analyzer.rules._stubs import invites_overriding
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.syntax.nodes import Node, is_none

_CONDITIONAL = re.compile(r"\b(?:if|when|unless|only|optional\w*|otherwise|any)\b|^object\b", re.I)
_ADMITS_NONE = re.compile(r"\b(?:none|nothing|null|in[- ]?place)\b", re.I)


def gives_a_value(function: Function) -> bool:
    """Tell whether some path returns more than None."""
    given = (each for site in function.flow.returns for each in alternatives(site.node))
    return not function.flow.yields and not all(map(_is_empty, given))


def empty_returns(function: Function) -> list[Node]:
    """List each bare `return`, and each `None` that is returned."""
    given = (each for site in function.flow.returns for each in alternatives(site.node))
    return [*filter(_is_empty, given)]


def firm_promise(subject: Subject) -> Promise | None:
    """Find a Returns entry that holds on every path, with no hint elsewhere that it may not."""
    made, claims = promises(subject), subject.claims
    if not made or invites_overriding(subject):
        return None
    if any(each.may_be_nothing for each in made):
        return None
    # "True if found" is a condition on the value, not on there being one.
    if any(_CONDITIONAL.search(each.text) and "False" not in each.text for each in made):
        return None
    if any(_ADMITS_NONE.search(each.text) for each in (claims.summary, *claims.prose)):
        return None
    others = [*(each.description for each in claims.parameters), *claims.prose]
    return None if any("return" in each.text.lower() for each in others) else made[0]


def _is_empty(node: Node) -> bool:
    return node.op == "return" or is_none(node)
