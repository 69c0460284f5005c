"""What a docstring says about its function's part in a design."""

import re

from suite_static.analyzer.claims.sentences import own_sentences
from suite_static.analyzer.docstrings.parsed import ParsedText

_FOR_SUBCLASSES = re.compile(
    r"\b(?:sub-?class|derived class|child class|inheriting class|implementations\b"
    r"|implement[eo]rs?\b|hook\b|abstract (?:method|base|class)"
    r"|(?:default|base|this) implementation"
    r"|(?:be|is|are|when|if|unless) (?:over-?(?:ridden|riden|written|loaded)|(?:re-?)?implemented)"
    r"(?! (?:as|using|with|via)\b)"
    r"|(?:over-?(?:ride|write|load)|(?:re-?)?implement) (?:this|it|me|to|in|if|for)\b)",
    re.IGNORECASE,
)


def invites_overriding(parsed: ParsedText) -> bool:
    """Tell whether the text speaks to those who write their own version of a method."""
    texts = [sentence.text for sentence in own_sentences(parsed)]
    texts += [entry.description.text for entry in (*parsed.returns, *parsed.yields)]
    texts += [entry.description.text for entry in parsed.raises]
    return any(map(_FOR_SUBCLASSES.search, texts))
