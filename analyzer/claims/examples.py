"""The code that a text shows, whether it is meant to work, and what it is said to give."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.history import is_history, speaks_of_the_past
from suite_static.analyzer.claims.sentences import sentences
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.docstrings.markup import open_brackets
from suite_static.analyzer.docstrings.parsed import Example, ParsedText

# ValueError: the width is negative
_ERROR_LINE = re.compile(r"(?:\w+\.)*([A-Z]\w*)(?::\s*(.*))?")
_SHOWN_ERROR = re.compile(r"Traceback|[\w.]*(?:Error|Exception)\b")
# pay(1)  # wrong
_ADMITS_ERROR = re.compile(
    r"#.*(?:error|raise|fail|wrong|\bbad\b|invalid|incorrect|\bold\b|before|deprecated|legacy"
    r"|instead of|(?:n't|not) (?:work|do|use|allowed|support|valid|exist)"
    r"|oops|forg[eo]t|type: ignore|❌)"
    r"|\braises\(|assertRaises|^\s*except\b.*(?:Type|Attribute|Name|Import|NotFound)Error",
    re.IGNORECASE | re.MULTILINE,
)
# "This does not work:"
_WARNS_OFF = re.compile(
    r"\b(?:instead of|rather than|avoid|wrong|incorrect|invalid|bad|mistake|broken|do not|don't"
    r"|won't|doesn't work|cannot|can't|not (?:work|allowed|valid|supported|possible)|fails?"
    r"|(?:will|would) raise|there would|pseudo\w*|equivalent|roughly|hypothetical|imagin\w+)\b"
    r"|an error\b|❌|^before\b",
    re.IGNORECASE,
)
# "To handle errors:", or pay(1)  # it doesn't wait
_OF_FAILURE = re.compile(r"(?i)#.*(?:n't|\bnot\b|exception)|\A.*\b(?:errors?|failure)\b")
# The heading "Anti-patterns"
_COUNTER_EXAMPLE = re.compile(
    r"(?im)^\W*(?:bad|wrong|incorrect|don't|failure|anti-?patterns?)\b|❌"
)
_PLACEHOLDER = frozenset({
    "my", "your", "some", "foo", "bar", "baz", "example", "xxx", "xyz", "something", "whatever",
})  # fmt: skip
_NAMED_KINDS = ("module", "package", "class", "function", "method", "feature", "plugin")
# pay(cart, ...), pay(<card>), !ls
_ELISION = re.compile(r"\.\.\.|…|<[\w -]+>|\{\{|(?m:^\s*[%!$]|\?$)|\\$")


class ExampleClaim(Claim, frozen=True, kw_only=True):
    """A block of Python, or one statement of a doctest, works as shown."""

    example: Example

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        return (cls(line=e.lines[0], example=e) for e in text.examples if e.is_python)

    def describe(self) -> str:
        return "example: " + self.example.source.partition("\n")[0]

    @property
    def is_wrapped(self) -> bool:
        """Its code with no prompt only goes on inside a bracket, which any reader will follow."""
        prompted = self.example.lines.index(self.example.unprompted)
        return open_brackets("".join(self.example.source.split("\n")[:prompted])) > 0


class ShownError(Struct, frozen=True):
    name: str
    message: str
    """Empty if the example leaves it open."""
    line: int


def is_shown_as_wrong(example: Example) -> bool:
    """Tell whether an example shows an error, or its comments or the words before it warn off."""
    if any(map(_SHOWN_ERROR.match, example.output)) or _ADMITS_ERROR.search(example.source):
        return True
    lead_in, titles = _lead_in(example), example.lead_in.section
    is_warned_off = _WARNS_OFF.search(lead_in) or _COUNTER_EXAMPLE.search(titles)
    return bool(is_warned_off) or speaks_of_the_past(lead_in) or is_history(titles)


def speaks_of_failure(example: Example) -> bool:
    """Tell whether its comments deny something, or the words before it bring up errors."""
    return bool(_OF_FAILURE.search(f"{_lead_in(example)}\n{example.source}"))


def _lead_in(example: Example) -> str:
    return " ".join(sentence.text for sentence in sentences(example.lead_in)[-2:])


def is_placeholder(name: str) -> bool:
    words = split_words(name)
    is_slot = words[1:] == ["name"] and (name[0].isupper() or words[0] in _NAMED_KINDS)
    is_slot = is_slot or (name.endswith("_X") and name[:-1].islower())  # `import_from_X`
    is_made_up = name.lower().startswith(("my", "your", "some", "other_", "another"))
    return is_slot or is_made_up or not _PLACEHOLDER.isdisjoint(words)


def is_abridged(example: Example) -> bool:
    """Tell whether code has gaps for the reader to fill, or is a shell's."""
    return bool(_ELISION.search(example.source))


def shown_error(example: Example) -> ShownError | None:
    output = example.output
    for place, text in enumerate(output):
        shown = _ERROR_LINE.fullmatch(text)
        if shown and (output[0].startswith("Traceback") or _SHOWN_ERROR.match(text)):
            message = " ".join([shown[2] or "", *output[place + 1 :]])
            is_open = "..." in message or "IGNORE_EXCEPTION_DETAIL" in example.source
            return ShownError(shown[1], "" if is_open else message, example.output_line + place)
    return None


def shows_value(example: Example) -> bool:
    """Tell whether a doctest's output is plain data: no error, gap or object's address."""
    text = " ".join(example.output)
    return bool(text) and not re.search(r"(?i)traceback|error|exception|raise|\.\.\.|^<", text)
