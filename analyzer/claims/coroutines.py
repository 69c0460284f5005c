"""Sentences that say that a function's result has to be awaited."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.sentences import own_sentences
from suite_static.analyzer.docstrings.parsed import ParsedText
from suite_static.analyzer.docstrings.types import read_type

# "This function is a coroutine", "Returns an awaitable that fires once"
_IS_COROUTINE = re.compile(
    r"\|coro\||This (?:(?:function|method) )?is (?:an? )?(?:coroutine|awaitable)\b"
    r"|(?P<loose>(?:An? )?(?:[Aa]sync(?:hronous)? )?[Cc]oroutine(?: that| which| to|:))"
    r"|Returns? an? (?:coroutine|awaitable)(?=$|,| that| which)"
)


class CoroutineClaim(Claim, frozen=True, kw_only=True):
    """The function is a coroutine, or its result is awaitable."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        if "oro" not in text.text and "waitable" not in text.text:
            return
        for sentence in own_sentences(text):
            if match := _IS_COROUTINE.match(sentence.text):
                yield cls(line=sentence.line, reading="prose" if match["loose"] else "structured")
        for entry in text.returns[:1]:
            names = [term.last_name.lower() for term in read_type(entry.type.text).terms]
            if names in (["coroutine"], ["awaitable"]):
                yield cls(line=entry.type.line)

    def describe(self) -> str:
        return "is a coroutine"
