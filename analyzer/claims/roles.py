"""What a docstring says about its function's part in a design."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.sentences import own_sentences, sentences
from suite_static.analyzer.docstrings.parsed import ParsedText

# "Subclasses may narrow this.", "The default implementation does nothing.", "Override it to log."
_FOR_SUBCLASSES = re.compile(
    r"\b(?:sub-?class|derived class|child class|inheriting class|implementations\b"
    r"|implement[eo]rs?\b|hook\b|abstract (?:method|base|class)"
    r"|(?:default|base|this) implementation"
    r"|(?:be|is|are|when|if|unless) (?:over-?(?:ridden|riden|written|loaded)|(?:re-?)?implemented)"
    r"(?! (?:as|using|with|via)\b)"
    r"|(?:over-?(?:ride|write|load)|(?:re-?)?implement) (?:this|it|me|to|in|if|for)\b)",
    re.IGNORECASE,
)


class OverrideClaim(Claim, frozen=True, kw_only=True):
    """The text speaks to those who write their own version of a method."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        described = [entry.description for entry in (*text.returns, *text.yields)]
        described += [entry.description for entry in text.raises]
        for sentence in (*own_sentences(text), *(s for d in described for s in sentences(d))):
            if _FOR_SUBCLASSES.search(sentence.text):
                yield cls(line=sentence.line, reading="prose")
                return

    def describe(self) -> str:
        return "speaks for subclasses"
