"""The terms of a condition or an error message, so that a text can be compared with code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.claims.vocabulary import mentions
from suite_static.analyzer.claims.words import stems

Situation = Literal[
    "negative", "zero", "empty", "none", "absent", "present", "class", "bounds", "mismatch",
    "failure",
]  # fmt: skip

LONGEST = 1000
# "If it is empty, or if it is too long"
_NEXT_CASE = re.compile(
    r"[,;] or |,? or (?=if |when |the )|[.;] (?=If |When |Also |Or )| [-*] (?=[Ii]f )"
)
_STOP_WORDS = stems(
    "a an the if when is are was were be been being not no nor of to in on at by for from with and "
    "or that this it its as any some all one does do did has have had can cannot could will would "
    "must should may there than then which given provided passed specified supplied set raise "
    "error exception self cls got s t n r d f e value argument parameter input isinstance "
    "invalid valid bad wrong incorrect unsupported supported occurs fails either but use isn doesn "
    "don couldn upon also only because msg message none true false happen problem issue otherwise "
    "whatever case such"
)
_OUTCOMES = stems("ok success err error failed failure status returncode")
_SIZES = stems("size len length shape dim ndim dimension dimensional")
# What is wrong, as in "if the size is negative" or "unknown key".
_SITUATIONS: dict[Situation, str] = {
    "negative": r"negative|(?:less than|below) (?:0|zero)|positive|[<>]=? ?0(?![.\d])",
    "zero": r"\b(?:is|are|by|equals?) (?:0|zero)\b",
    "empty": r"\bempty\b|\bblank\b|\bno (?:items|elements)|there are no\b",
    "none": r"\b(?:is|are|be) none\b|\bneither\b|missing"
    r"|\bnot (?:been )?(?:set|given|provided|specif)|\bno \w+ \w+ (?:given|provided|specif)",
    "absent": r"(?:not|n't) (?:be |been |yet )?(?:found|exist|present|install|import|availab|defin"
    r"|contain|have|in\b(?! the \w+ form)|one of|among|part of|regist|known|recogni)|\bno \w|lacks"
    r"|missing|absent|un(?:known|recogni|defined|availab)|non-?exist|must be one of",
    "present": r"already|duplicate",
    "class": r"(?:\bnot|n't|must be) (?:none, |(?:an?|of) (?:\w+ )?)?(?:int|str|list|dict|number"
    r"|tuple|float|bool|callable|iterable|sequence|bytes)"
    r"|(?:\bnot|n't|must be) an? (?-i:(?:\w+\.){0,5}[A-Z])|\b(?:type|instance|subclass)s?\b",
    "bounds": r"out of (?:range|bounds)|outside|exceeds?|too (?:large|long|big|small|short)"
    r"|(?:greater|larger|less|more|smaller|fewer) than|between|at (?:least|most) \d|[<>]=? ?\w",
    "mismatch": r"\bsame\b|differ|match|equal|compatib|consistent|identical|agree",
    "failure": r"\bfail|(?:could ?n[o']t|can ?n?[o']t) be|unable|reject|refuse|unsuccess"
    r"|(?:error|problem|issue)s? (?:occur|happen)|(?:return|respond)\w* (?:with )?an error"
    r"|\bstatus\b",
}
_SITUATION_WORDS = stems(
    "negative positive zero empty found exist present missing unknown such absent outside "
    "exceed too greater larger less more smaller fewer between least most out range bounds "
    "reject refuse unable"
)


class Terms(Struct, frozen=True):
    """A bag of words: what a text or some code is about, and what it finds wrong there."""

    words: frozenset[str] = frozenset()
    """The stems of its content words."""
    situations: frozenset[Situation] = frozenset()

    def __or__(self, other: Terms) -> Terms:
        return Terms(self.words | other.words, self.situations | other.situations)

    def __and__(self, other: Terms) -> Terms:
        """Keep those that `other` has too, even if cut short or run together."""
        words = frozenset(word for word in self.words if mentions(other.words, word))
        return Terms(words, self.situations & other.situations)

    def __len__(self) -> int:
        return len(self.words) + len(self.situations)


@lru_cache(maxsize=1024)
def terms_of(text: str) -> Terms:
    text = text[:LONGEST]
    named = frozenset(name for name, said in _SITUATIONS.items() if re.search(said, text, re.I))
    words = content_words([text])
    return Terms(words - _SITUATION_WORDS if named else words, named)


def content_words(texts: Iterable[str]) -> frozenset[str]:
    found = stems(" ".join(texts)) - _STOP_WORDS
    return frozenset("size" if word in _SIZES else word for word in found)


def names_outcome(name: str) -> bool:
    """Tell whether a name in a test holds how something went: `ok`, `errors`, `returncode`."""
    return not _OUTCOMES.isdisjoint(stems(name))


def cases_of(condition: str) -> list[Terms]:
    """Read "if A, or if B" whole and case by case, since one line answers only one."""
    cases = [case for case in map(terms_of, _NEXT_CASE.split(condition)) if len(case) > 1]
    return [*dict.fromkeys([terms_of(condition), *cases])]
