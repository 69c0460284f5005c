"""Whether an example is meant to work, and what it is said to raise."""

import re
from pathlib import PurePath

from msgspec import Struct

from suite_static.analyzer.docstrings.claims import Example
from suite_static.analyzer.docstrings.prose.sentences import sentences
from suite_static.analyzer.docstrings.prose.words import split_words

_ERROR_LINE = re.compile(r"(?:\w+\.)*([A-Z]\w*)(?::\s*(.*))?")
_SHOWN_ERROR = re.compile(r"Traceback|[\w.]*(?:Error|Exception)\b")
_ADMITS_ERROR = re.compile(
    r"#.*(?:error|exception|raise|fail|wrong|\bbad\b|invalid|incorrect|n't|\bnot\b|\bold\b|before"
    r"|deprecated|legacy|instead of|type: ignore|❌)"
    r"|\braises\(|assertRaises|^\s*except\b.*(?:Type|Attribute|Name|Import|NotFound)Error",
    re.IGNORECASE | re.MULTILINE,
)
_WARNS_OFF = re.compile(
    r"\b(?:instead of|rather than|avoid|wrong|incorrect|invalid|bad|mistake|broken|do not|don't"
    r"|won't|doesn't work|cannot|can't|not (?:work|allowed|valid|supported|possible)|errors?|fails?"
    r"|(?:will|would) raise|pseudo\w*|equivalent|roughly|hypothetical|imagin\w+)\b|❌|^before\b",
    re.IGNORECASE,
)
_PAST = re.compile(
    r"\b(?:no longer|previous(?:ly)?|former(?:ly)?|used to be|old(?:er)?|deprecat\w+|legacy|removed"
    r"|renamed|replace[sd]|moved|superseded|prior to|(?:before|until) (?:version|\w* ?v?\d))\b",
    re.IGNORECASE,
)
_HISTORY = re.compile(
    r"\b(?:change ?logs?|changes|history|news(?:fragments)?|releases?(?! process)|relnotes"
    r"|what ?(?:s|is) ?new|migrat\w+|upgrad\w+|porting|deprecat\w+|removed|removals|legacy"
    r"|version ?(?:changed|removed)|breaking|incompatib\w+|announce\w*|blog|posts"
    r"|roadmap|proposals?|rfcs?|adrs?|todo)\b"
)
_VERSION = re.compile(r"(?i)\W*(?:version |v)?\d+\.\d+\.\d|\W*(?:version |v)\d+\.\d")
_PLACEHOLDER = frozenset({
    "my", "your", "some", "foo", "bar", "baz", "example", "xxx", "xyz", "something", "whatever",
})  # fmt: skip
_ELISION = re.compile(r"\.\.\.|…|<[\w -]+>|\{\{|(?m:^\s*[%!$]|\?$)")


class ShownError(Struct, frozen=True):
    name: str
    message: str
    """Empty if the example leaves it open."""
    line: int


def is_shown_as_wrong(example: Example) -> bool:
    """Tell whether an example shows an error, or its comments or the words before it warn off."""
    if shows_error(example) or _ADMITS_ERROR.search(example.source):
        return True
    lead_in = " ".join(sentence.text for sentence in sentences(example.lead_in)[-2:])
    return bool(_WARNS_OFF.search(lead_in)) or is_of_the_past(lead_in, example.lead_in.section)


def is_of_the_past(sentence: str, section: str = "") -> bool:
    """Tell whether words speak of what a project once had, by themselves or by their heading."""
    return bool(_PAST.search(sentence)) or is_history(section)


def is_history(title: str) -> bool:
    """Tell whether a heading or a path is that of a changelog, a migration guide or a plan."""
    words = " ".join(split_words(title))
    return bool(_HISTORY.search(words) or _VERSION.match(PurePath(title).name))


def is_placeholder(name: str) -> bool:
    words = split_words(name)
    return not _PLACEHOLDER.isdisjoint(words) or name.lower().startswith(("my", "your"))


def is_abridged(example: Example) -> bool:
    """Tell whether code has gaps for the reader to fill, or is a shell's."""
    return bool(_ELISION.search(example.source))


def shows_error(example: Example) -> bool:
    return any(map(_SHOWN_ERROR.match, example.output))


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
