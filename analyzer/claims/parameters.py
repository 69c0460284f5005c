"""The parameters that a text says there are."""

import re
from collections.abc import Iterator
from keyword import iskeyword
from typing import Literal, Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.history import is_withdrawn
from suite_static.analyzer.claims.sentences import own_sentences
from suite_static.analyzer.claims.words import (
    has_word,
    is_misspelling,
    resembles,
    split_words,
    stem,
    stems,
)
from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParameterSection, ParsedText
from suite_static.analyzer.docstrings.types import DocType, read_type

# "The `colour` argument paints it" and "Reads `file_path`", but not "the `colour` argument of `f`".
_IN_SENTENCE = re.compile(
    r"\b[Tt]he (?:optional )?[`*]{1,2}(\w{1,80})[`*]{1,2} (?:argument|parameter)\b"
    r"(?! (?:of|to|in|on) )"
    r"|(?<![\w`*:.])[`*]{1,2}+([a-z]{1,40}_[a-z]\w{0,80}+)[`*]{1,2}+"
    r"(?![\w(]| (?:arg|param|attr|key))"
)
# Where a heading may stand unseen: a line such as "%(common)s" or "{common}", a lone underline,
# or the directive of a second signature.
_LOST_HEADING = re.compile(
    r"^ *+(?:%(?:\([\w.]++\))?s|\$?\{\{? ?[\w.]*+ ?\}\}?|\$\w++|\n *+-{3,}+) *+$"
    r"|^ *+\.\. (?:py:)?function::",
    re.MULTILINE,
)
# "Return a function that takes:"
_GIVES_FUNCTION = re.compile(r"Returns? an? (?:\w+ )?(?:function|callable)\b")
_LABELS = frozenset({
    "self", "none", "note", "notes", "example", "examples", "where",
    "optional", "returns", "return", "raises", "see", "todo", "warning", "etc", "eg", "ie",
})  # fmt: skip
_NEGATIONS = frozenset({"no", "not", "non", "skip", "ignore", "disable", "without"})


class ParameterClaim(Claim, frozen=True, kw_only=True):
    """There is a parameter of this name."""

    name: str
    place: ParameterSection | Literal["sentence"]
    stars: str = ""
    type: DocType = read_type("")
    description: str = ""
    """For a name in a sentence, the whole text."""
    type_line: int = 0
    lines: tuple[int, ...] = ()
    """All the lines of its entry. Empty if the entry describes other names too."""
    source: tuple[ParsedText, NamedEntry] | None = None
    may_be_of_result: bool = False
    """The summary says that a function is returned, so it may be that function's."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        for entry in text.parameters or text.unheaded:
            # In "str: The message" a type stands where the name belongs.
            if not is_label(entry) or (_is_type(entry) and entry.description.line == entry.line):
                is_name = entry.name.isidentifier() and not _is_type(entry)
                is_plain = entry.section != "unheaded" and is_name
                below = entry.description.lines
                lines = {*entry.type.lines, *range(entry.line, max(below, default=entry.line) + 1)}
                yield cls(
                    line=entry.line,
                    reading="structured" if is_plain else "prose",
                    name=entry.name,
                    place=entry.section,
                    stars=entry.stars,
                    type=read_type(entry.type.text),
                    description=plain(entry.description.text),
                    type_line=entry.type.line,
                    lines=() if entry.shared else tuple(sorted(lines)),
                    source=(text, entry),
                    may_be_of_result=bool(_GIVES_FUNCTION.match(text.summary.text)),
                )
        for sentence in () if text.parameters else own_sentences(text):
            for match in _IN_SENTENCE.finditer(sentence.written):
                name = match[1] or match[2]
                line, whole = sentence.line_of(name), text.text
                yield cls(
                    line=line, reading="prose", name=name, place="sentence", description=whole
                )

    def describe(self) -> str:
        return f"{'names' if self.place == 'sentence' else 'parameter'} `{self.stars}{self.name}`"

    @property
    def may_be_other(self) -> bool:
        """It is withdrawn, or may be a heading, a key that is shown, or part of another section."""
        return bool(self.source and _may_be_other(*self.source))

    def is_misspelling_of(self, name: str) -> bool:
        """Compare the words that differ, as `min_length` is no misspelling of `max_length`."""
        lost, gained = ("".join(words) for words in _differing_words(self.name, name))
        return is_misspelling(lost, gained) and (len(lost) > 3 or lost == gained)

    def suggests(self, name: str) -> bool:
        """Tell whether more than its place points to a parameter: its spelling, or its words."""
        return resembles(self.name, name) or self.shares_word_with(name) or self.fits(name)

    def shares_word_with(self, name: str) -> bool:
        return any(len(word) > 2 for word in {*split_words(self.name)} & {*split_words(name)})

    def fits(self, name: str) -> bool:
        """Tell whether the entry's words are as true under a new name."""
        lost, gained = _differing_words(self.name, name)
        old, new = "".join(lost), "".join(gained)
        if _american(old) == _american(new):
            return True
        said = set(split_words(self.description))
        if _NEGATIONS & {*lost, *gained} or said & {*lost}:
            return False
        if stem(old) == stem(new):  # `file` and `files` differ, unless it speaks of "files".
            return said >= {*gained}
        # Letters that are swapped or left out are a slip. Other letters can make another word.
        is_slip = is_misspelling(old, new) and (sorted(old) == sorted(new) or len(old) < len(new))
        return is_slip or set(map(stem, said)) >= stems(" ".join(gained) or name)


def is_label(entry: NamedEntry) -> bool:
    """Tell whether an entry's name is a heading, a type, or its type field under the wrong tag."""
    is_type_field = entry.name == "type" and " " not in entry.description.text
    return entry.name.lower() in _LABELS or is_type_field or _is_type(entry)


def _is_type(entry: NamedEntry) -> bool:
    return not entry.type and entry.name in ("int", "str", "bool", "float", "bytes")


def _may_be_other(text: ParsedText, entry: NamedEntry) -> bool:
    name, heading = entry.name, _LOST_HEADING.search(text.text)
    is_title = name.istitle() and name.isalpha() and len(name) > 3
    return (
        name == "cls"
        or iskeyword(name)
        or is_withdrawn(entry.description.text)
        or ((is_title or name in ("default", "defaults")) and not entry.type)
        or any(f"{quote}{name}{quote}:" in text.text for quote in "'\"")
        or bool(heading and has_word(text.text[heading.end() :], name))
    )


def _differing_words(first: str, second: str) -> tuple[list[str], list[str]]:
    old, new = split_words(first), split_words(second)
    return [word for word in old if word not in new], [word for word in new if word not in old]


def _american(word: str) -> str:
    return word.replace("our", "or").replace("is", "iz").replace("tre", "ter")
