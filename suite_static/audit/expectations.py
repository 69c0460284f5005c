"""Which capabilities some names and docstrings lead a reader to expect."""

import re
from collections.abc import Iterable
from functools import lru_cache

from suite_static.analyzer.claims.words import stems
from suite_static.analyzer.semantics.capabilities import CAPABILITIES, Capability

# "Never uses the network", "without starting a process"
_DENIAL = re.compile(r"(?:\b(?:no|not|never|without)|n't)\b[^.;:]*", re.IGNORECASE)
_STEMS = {kind: stems(row.words) for kind, row in CAPABILITIES.items()}


def expected_capabilities(texts: Iterable[str]) -> list[Capability]:
    said = frozenset[str]().union(*map(_affirmed, texts))
    return [kind for kind, words in _STEMS.items() if not said.isdisjoint(words)]


@lru_cache(maxsize=64)
def _affirmed(text: str) -> frozenset[str]:
    return frozenset(stems(_DENIAL.sub("", text)))
