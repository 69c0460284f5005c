"""Which capabilities a function's names and docstrings lead a reader to expect."""

import re
from collections.abc import Iterator
from functools import lru_cache

from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.semantics.capabilities import CAPABILITIES, Capability
from suite_static.analyzer.semantics.scopes import Function, Module, Scope

# "Never uses the network", "without starting a process"
_DENIAL = re.compile(r"(?:\b(?:no|not|never|without)|n't)\b[^.;:]*", re.IGNORECASE)
# "This module holds ...", "A class for ...": a text calls its owner these, whatever it does.
_ITSELF = re.compile(r"\b(?:module|package|class|library|code)\b", re.IGNORECASE)
_STEMS = {kind: stems(row.words) for kind, row in CAPABILITIES.items()}


def expected_capabilities(scope: Scope) -> list[Capability]:
    said = frozenset[str]().union(*map(_affirmed, _texts_of(scope)))
    return [kind for kind, words in _STEMS.items() if not said.isdisjoint(words)]


def _texts_of(scope: Scope) -> Iterator[str]:
    """Yield its names and its docstring, and the opening paragraphs of what holds it."""
    yield scope.full_name
    if scope.facts.docstring:
        yield scope.facts.docstring.text
    if isinstance(scope, Function):
        yield " ".join(parameter.name for parameter in scope.parameters if not parameter.default)
    while not isinstance(scope, Module):
        scope = scope.parent
        if scope.facts.docstring:
            yield _ITSELF.sub("", scope.facts.docstring.text.strip().partition("\n\n")[0])


@lru_cache(maxsize=64)
def _affirmed(text: str) -> frozenset[str]:
    return frozenset(stems(_DENIAL.sub("", text)))
