"""What the words of a docstring say about a parameter, beyond its default and its choices."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from suite_static.analyzer.docstrings.markup import plain
from suite_static.analyzer.docstrings.parsed import NamedEntry, ParsedText
from suite_static.analyzer.docstrings.prose.sentences import (
    first_sentence,
    is_hedged,
    own_sentences,
    sentences,
)
from suite_static.analyzer.docstrings.prose.words import (
    has_word,
    is_misspelling,
    split_words,
    stem,
    stems,
)

_NO_EFFECT = re.compile(
    r"\b(?:(?:not|n't|never|no longer) (?:\w+ ){0,2}?(?:used?|need(?:ed)?|implemented|supported"
    r"|appli\w+|relevant|functional|handled|honou?red|respected|considered|taken into account)"
    r"|(?:no|any) (?:\w+ )?(?:effect|impact|influence)|deprecat\w+"
    r"|does(?: nothing|(?: not|n't) (?:do anything|matter))|no-?op|unused|obsolete|irrelevant"
    r"|meaningless|unimplemented|todo|not yet|hard.?(?:set|coded)|future (?:use|extension)"
    r"|only \S+ is (?:supported|allowed|accepted)"
    r"|(?:for|to (?:keep|maintain|preserve|ensure|match|satisfy|conform))\b.{0,40}?"
    r"(?:compat\w*|consisten\w*|conform\w*|\b(?:signature|interface|convention|API))"
    r"|(?P<of_anything>ignored|discarded|removed|reserved|placeholder|dummy|legacy|unsupported))\b",
    re.IGNORECASE,
)
_ITSELF = re.compile(
    r"\W*(?:(?:note|warning|currently|now|it|this|these|that|the|is|are|has|have|been|will|be|does"
    r"|but|and|of|kept|present|included|provided|accepted|retained|exists|just"
    r"|param\w*|arg\w*|keyword|option|value|flag|input|field|an?|optional|\w+ly|here)\W+)*",
    re.IGNORECASE,
)
"""What can stand before "ignored" when the parameter is what is ignored."""
_IT_IS = re.compile(r"\b(?:it|this) (?:is|will be) $")
_LIMIT = re.compile(r"(?:effect|gnored) (?:for|with|on|in) (?!now|this|the (?:mom|cur))|\bcases?,")
_CONDITION = re.compile(
    r"\b(?:if|when|unless|otherwise)\b(?! (?:given|passed|provided|set)\b)", re.I
)
_ONLY = re.compile(r"\b[Oo]nly\b")
_CLAUSE_END = re.compile(r"[,;:(]| - ")
_THE_REST = re.compile(
    r"\b(?:arguments?|parameters?|options?|keywords?|args|kwargs)\b", re.IGNORECASE
)
_EFFECT = re.compile(
    r"\b(?:whether|if (?:true|false|set|given)|how (?:many|much|long|often|far)|used (?:to|for|as)"
    r"|controls|determines|(?:maximum|minimum) number"
    r"|to (?:use|add|apply|include|exclude|keep|skip|wait|return|write|send|set))\b",
    re.IGNORECASE,
)
_HANDED_ON = re.compile(r"\b(?:pass(?:ed)?|forward(?:ed)?|sent|given|handed|supplied)\b", re.I)
_RETIRED = re.compile(
    r"\b(?:deprecated|stub|no-?op)\b|^(?:this (?:\w+ )?is )?(?:called|handle)", re.I
)
_MARKED_NAME = re.compile(r"(?<![\w`*:])(?::param(?:ref)?:)?(?:`{1,2}|\*{1,2}|C\{)(\w{1,80})[`*}]")
_AFTER_DOT = re.compile(r"(?<=\w)\.\w+")
_CALLED_A_PARAMETER = re.compile(
    r"\b[Tt]he (?:optional )?[`*]{1,2}(\w{1,80})[`*]{1,2} (?:argument|parameter)\b"
    r"(?! (?:of|to|in|on) )"
)
_TYPE_IN_WORDS = re.compile(
    r"(?:An?|The) instance of (?:an? )?(?P<one>(?::[a-z:]{1,20})?`[^`]{1,80}`)(?! or|,|'s)"
    r"|(?:(?:This|It) )?(?:[Cc]an|[Mm]ay|[Mm]ust) be (?:either )?"
    r"(?P<many>[^.:;]{1,120} or [^.:;]{1,60})(?:\.|$)"
)
_REFUSES = re.compile(r"\b(?:not (?:yet )?|no longer |un)(?:supported|implemented)|TypeError", re.I)
_ALLOWS_ONE = re.compile(r"\b(?:single|scalar|one value)\b")
_WITHDRAWN = re.compile(r"\b(?:removed|no longer|deprecated)\b", re.IGNORECASE)
_TEMPLATE = r"%(?:\([\w.]++\))?s|\$?\{\{? ?[\w.]*+ ?\}\}?|\$\w++"
_TEMPLATE_LINE = re.compile(rf"^[ \t]*+(?:{_TEMPLATE})\s*?$", re.MULTILINE)
_TEMPLATE_TEXT = re.compile(rf"{_TEMPLATE}|[A-Z]+_[A-Z_]+")
_LABELS = frozenset({
    "self", "none", "note", "notes", "example", "examples",
    "optional", "returns", "return", "raises", "see", "todo", "warning", "etc", "eg", "ie",
})  # fmt: skip
_NEGATIONS = frozenset({"no", "not", "non", "skip", "ignore", "disable", "without"})


class Mention(Struct, frozen=True, gc=False):
    """A name that a sentence outside the entries sets off as code."""

    name: str
    line: int
    is_called_parameter: bool
    """As in "the `colour` argument"."""
    is_remark: bool
    """It stands after the summary, in a sentence that states no effect."""

    def __str__(self) -> str:
        return f"speaks of `{self.name}`"


class Disclaimer(Struct, frozen=True, gc=False):
    """Words by which a parameter may have no effect."""

    name: str
    line: int
    words: str
    extent: Literal["always", "perhaps"]
    """`perhaps` if there is a condition, or the words may be about something else."""

    def __str__(self) -> str:
        return f'`{self.name}` is {self.extent} without effect: "{self.words}"'


def mentions(parsed: ParsedText) -> Iterator[Mention]:
    for sentence in own_sentences(parsed):
        called = _CALLED_A_PARAMETER.findall(sentence.written)
        for match in _MARKED_NAME.finditer(sentence.written):
            is_remark = sentence.passage != parsed.summary and not _EFFECT.search(sentence.text)
            yield Mention(match[1], sentence.line_of(match[0]), match[1] in called, is_remark)


def line_naming(parsed: ParsedText, name: str) -> int | None:
    """Find a sentence outside the entries that has a name as a word, marked or not."""
    found = (s for s in own_sentences(parsed) if has_word(_AFTER_DOT.sub("", s.text), name))
    return next((sentence.line_of(name) for sentence in found), None)


def disclaimer(parsed: ParsedText, name: str) -> Disclaimer | None:
    """Find the strongest words against a parameter's having an effect."""
    found = list(_disclaimers(parsed, name))
    return min(found, key=lambda claim: claim.extent, default=None)


def _disclaimers(parsed: ParsedText, name: str) -> Iterator[Disclaimer]:
    own = [p for e in parsed.parameters if e.name == name for p in (e.type, e.description)]
    for passage in (*own, parsed.summary, *parsed.prose):
        for sentence in sentences(passage):
            text, line = sentence.text, sentence.line
            is_named = passage in own or has_word(text, name)
            if is_named and passage.section == "deprecated":
                yield Disclaimer(name, line, text, "always")
            for match in _NO_EFFECT.finditer(text):
                is_conditional = passage in own and _CONDITION.search(text)
                if is_conditional and match[0].lower().endswith(("ignored", "effect")):
                    continue  # "Ignored if ..." promises an effect in the other case.
                before, after = text[: match.start()], text[match.end() :]
                clause = re.sub(rf"\b{name}\b", "it", _CLAUSE_END.split(before)[-1][-200:])
                # "Gaps are ignored."
                is_about_data = (
                    match["of_anything"] and passage in own and not _IT_IS.search(clause)
                )
                if (is_named and _ITSELF.fullmatch(clause)) or name in after.split()[:2]:
                    is_limited = is_hedged(_ONLY.sub("", text)) or _LIMIT.search(text)
                    yield Disclaimer(name, line, text, "perhaps" if is_limited else "always")
                elif _THE_REST.search(clause) or (is_named and not is_about_data):
                    yield Disclaimer(name, line, text, "perhaps")
    # What is said of the whole function holds for each of its parameters.
    if _RETIRED.search(summary := first_sentence(parsed.summary)):
        yield Disclaimer(name, parsed.summary.line, summary, "perhaps")


def states_effect(parsed: ParsedText, entry: NamedEntry, is_option: bool) -> bool:
    """An option promises an effect by being described. For an input, it must be stated."""
    described = entry.description.text
    if is_option:
        return bool(described) and not described.lower().startswith("see ")
    return bool(_EFFECT.search(described)) or f"`{entry.name}`" in parsed.summary.text


def is_handed_on(entry: NamedEntry) -> bool:
    return bool(_HANDED_ON.search(entry.description.text))


def stated_type(entry: NamedEntry) -> tuple[str, int]:
    """Give the text and the line of an entry's type, which may open its description."""
    if entry.type:
        return entry.type.text, entry.type.line
    match = _TYPE_IN_WORDS.match(entry.description.text)
    return (match["one"] or match["many"], entry.description.line) if match else ("", 0)


def admits_refusal(entry: NamedEntry) -> bool:
    """Tell whether an entry says itself that some of what it lists is refused."""
    return bool(_REFUSES.search(entry.description.text))


def allows_one_item(entry: NamedEntry) -> bool:
    return bool(_ALLOWS_ONE.search(entry.description.text))


def speaks_of(entry: NamedEntry, word: str) -> bool:
    return has_word(plain(f"{entry.type.text} {entry.description.text}").lower(), word.lower())


def is_label(entry: NamedEntry) -> bool:
    """Tell whether an entry's name is a heading, or its type field under the wrong tag."""
    is_type_field = entry.name == "type" and " " not in entry.description.text
    return entry.name.lower() in _LABELS or is_type_field


def why_no_parameter(parsed: ParsedText, entry: NamedEntry) -> str | None:
    """Say why the text itself leaves it open whether an entry is for a present parameter."""
    name, described = entry.name, entry.description.text
    if _WITHDRAWN.search(described):
        return "the entry says that it is withdrawn"
    if any(f"{quote}{name}{quote}:" in parsed.text for quote in "'\""):
        return "the text shows it as a key"
    is_title = name.istitle() and name.isalpha() and len(name) > 3
    if name == "cls" or ((is_title or name in ("default", "defaults")) and not entry.type):
        return "the entry may be a heading, or stand for the receiver"
    template = _TEMPLATE_LINE.search(parsed.text)
    if _TEMPLATE_TEXT.fullmatch(described) or (
        template and has_word(parsed.text[template.end() :], name)
    ):
        return "a template fills in part of the text"
    return None


def is_misspelled(written: str, name: str) -> bool:
    """Compare the words that differ, as `min_length` is no misspelling of `max_length`."""
    lost, gained = ("".join(words) for words in _differing_words(written, name))
    return is_misspelling(lost, gained) and (len(lost) > 3 or lost == gained)


def fits(entry: NamedEntry, name: str) -> bool:
    """Tell whether an entry's words are as true under a new name, so that it needs no rewriting."""
    lost, gained = _differing_words(entry.name, name)
    old, new = "".join(lost), "".join(gained)
    if _usual_spelling(old) == _usual_spelling(new):
        return True
    said = set(split_words(plain(entry.description.text)))
    if _NEGATIONS & {*lost, *gained} or said & {*lost}:
        return False
    if stem(old) == stem(new):  # One thing, or several?
        return said >= {*gained}
    # Letters that are swapped or left out are a slip. Other letters can make another word.
    is_slip = is_misspelling(old, new) and (sorted(old) == sorted(new) or len(old) < len(new))
    return is_slip or set(map(stem, said)) >= stems(" ".join(gained) or name)


def _differing_words(first: str, second: str) -> tuple[list[str], list[str]]:
    old, new = split_words(first), split_words(second)
    return [word for word in old if word not in new], [word for word in new if word not in old]


def _usual_spelling(word: str) -> str:
    return word.replace("our", "or").replace("is", "iz").replace("tre", "ter")
