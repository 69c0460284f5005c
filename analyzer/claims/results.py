"""What a docstring says that a function returns or yields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from keyword import iskeyword
from typing import Literal

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.result_parts import Part, listed_keys, listed_names, listed_places
from suite_static.analyzer.claims.result_phrases import (
    described_class,
    described_type,
    named_places,
    offered_types,
)
from suite_static.analyzer.claims.sentences import (
    Sentence,
    first_sentence,
    is_hedged,
    own_sentences,
    sentences,
)
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.markup import LONGEST_HEAD, plain
from suite_static.analyzer.docstrings.outcomes import looks_like_type
from suite_static.analyzer.docstrings.parsed import ParsedText, Passage, ResultEntry
from suite_static.analyzer.docstrings.types import (
    ANYTHING,
    DocType,
    read_type,
    split_outside_brackets,
)

# "Returns a list", "Sort and return the rows", "Prepare the fit, return array of values"
_VERB = re.compile(
    r"(?:(?:This (?:function|method)|It) |\w{1,20} and "
    r"|(?:(?!that|which|if|when)[\w-]{1,20} ){1,12}?(?:and|\w{1,20},) (?=r))?"
    r"(?P<verb>[Rr]eturn|[Yy]ield|Get)s? (?=(?:an?|the|True|False|whether|all|each|list|tuple|dict"
    r"|dictionary|iterator|generator|number|string|array)\b)"
)
# "Return a borrowed row to the pool"
_GIVES_BACK = re.compile(
    r"Returns? (?:(?:\w+ ){2,4}(?:back |to (?:the|its) )"
    r"|(?:\w+ ){5,8}to (?:the|its|their) (?:beginning|start|original))"
)
# "List of port names", "True if it is open"
_NOUN_PHRASE = re.compile(
    r"(?:(?:An?|The) )?(?i:(?:sorted )?(?:list|tuple|dict|dictionary|number) of|iterator over"
    r"|(?:dict|dictionary) (?:mapping|with|containing)|string representation)|True if|Whether "
)
# "int: The size", "Optional[:class:`Page`]: The next page", as properties are written
_TYPED_SUMMARY = re.compile(
    r"((?:str|int|float|bool|bytes|list|dict|tuple|set)\b[^:]{0,60}|[A-Z]\w+\[.{1,150}?\]"
    r"|:class:`[^`]+`): +\S"
)
# "None", "No return value", "It works in place"
_NOTHING = re.compile(
    r"\b(?:none(?:type)?|nothing|null|void|n/?a|noreturn|never"
    r"|no (?:\w+ )?return\w*|no (?:value|output|result)\w*"
    r"|not return|in[- ]?place)\b|(?-i:None)\b|^\W*$",
    re.I,
)
# "Never returns None", "an empty list if there are none", "False otherwise"
_NOT_NONE = re.compile(
    r"\b[Nn]ever (?:returns? )?None\b"
    r"|\b[Aa]n empty (?:list|dict|dictionary|string|tuple|set) (?:is returned )?(?:if|when)\b"
    r"|\bFalse,? (?:otherwise|if)\b|\b(?:[Oo]therwise|else),? (?:returns? )?False\b"
)
# "The chart is shown on the screen", under a heading of Returns
_AN_EFFECT = re.compile(
    r"\b(?:rais|throw)\w+|(?:Error|Exception)\b|\b(?:print|display)(?:s|ed)\b"
    r"|\b(?:saved|written|stored|added) (?:to|in|as|at|on)\b"
    r"|^(?!Returns|Yields)(?:This|It|\w+s (?:an?|the|all|to|self))\b"
    r"|^(?:set|mark|add|update|write|save|remove) (?!of\b)"
    r"|^(?:(?!that|which|if|whether)\S+ ){1,5}(?:is|are|will be) "
    r"(?!returned)(?:\w+ed|set|written|shown|drawn|sent)\b",
    re.I,
)
# "A future that fires when it is done"
_LATER_VALUE = re.compile(r".{0,30}(?:coroutine|awaitable|deferred|future)", re.I)
# "(n, 2)", "str[]"
_SHAPE = re.compile(r"\((?:[^()]*, ?)?(?:\d+|[A-Za-z]|[nN]_\w+|None) ?[,)]|.*\[\]")
# "(list, Node)", which is a list of nodes as often as a pair
_CONTAINER_AND_ITEMS = re.compile(r"\((list|set), ?([\w.]+)\)")
# "size (int): How many", indented so that it was read as part of the entry above
_NESTED_ENTRY = re.compile(r"\w+(?:, \w+)*(?: \(.*\))? ?: ")
# "(int) The count", "int -- The count", "int. The count"
_TYPE_PREFIX = re.compile(r"\(([^()]{1,60})\) +\w|([\w.\[\]]{1,60})(?: --? |: |\. )")
_LOOSE_READINGS = {
    "list": "range or deque or ndarray",
    "bool": "int or re.Match",
    "iterator": "range or collections.abc.MappingView",
}
"""What else the English word may mean."""
_WEAK_READINGS = {"list": "set or str or bytes", "number": "list or dict"}
"""Without the verb "return", a listing may be in any form, and a number one for each item."""

Verb = Literal["returns", "yields"]
Form = Literal["type", "description", "sentence", "noun phrase"]
"""An entry's type, its description, "Return a list of", or a summary without a verb."""


class ResultClaim(Claim, frozen=True, kw_only=True):
    """One statement about what a function returns or yields."""

    verb: Verb
    form: Form
    type: DocType = ANYTHING
    accepted: DocType = ANYTHING
    """`type`, with whatever else the text offers or can be read to mean."""
    promises_value: bool = True
    """It says that something other than None comes back, at least at times."""
    allows_none: bool = False
    is_conditional: bool = False
    denies_none: bool = False
    """It says what comes back in place of None."""
    is_deferred: bool = False
    """It speaks of a coroutine or a future."""
    has_other_cases: bool = False
    """Another part of the docstring speaks of returning too."""
    name: str = ""
    """That of an entry such as `size : int`."""
    places: tuple[ResultClaim, ...] = ()
    """What it says of each item of a tuple."""
    order: tuple[str, ...] = ()
    """The words that it lists, as in "hours, minutes and seconds"."""
    keys: tuple[Part, ...] = ()
    """The keys that it gives a dict."""
    docstring: str = ""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[ResultClaim]:
        """Yield those of the sections first."""
        returns = text.returns or _typed_summary(text.summary)
        found = [_of_entries("returns", returns)] if returns else []
        found += [_of_entries("yields", text.yields)] if text.yields else []
        said = [*_of_prose(text)]
        # A written type settles what a looser word in the summary means.
        if found and found[0].form == "type" and not found[0].type.vague:
            said = [replace(claim, accepted=ANYTHING) for claim in said]
        if not found and not said:
            return
        others = [f"{entry.name} {entry.description.text}" for entry in text.parameters]
        others += [sentence.text for sentence in sentences(text.summary)[1:]]
        others += [passage.text for passage in text.prose]
        outside = [sentence.text for sentence in own_sentences(text) if sentence.text]
        names_none = any("None" in s and not _NOT_NONE.search(s) for s in outside)
        for claim in (*found, *said):
            yield replace(
                claim,
                reading="prose" if claim.form != "type" or claim.type.is_english else "structured",
                allows_none=claim.allows_none or any(map(_NOTHING.search, outside)),
                denies_none=claim.denies_none and not names_none,
                has_other_cases=any("return" in other.lower() for other in others),
                docstring=text.text,
            )

    def describe(self) -> str:
        if not self.promises_value and self.type.vague:
            return f"{self.verb} no definite value"
        places = ", ".join(place.name or place.quoted for place in self.places)
        what = f"({places})" if places else "a value" if self.type.vague else self.quoted
        keys = f" with the keys {', '.join(key for key, _ in self.keys)}" if self.keys else ""
        return f"{self.verb} {what}{keys}"

    @property
    def quoted(self) -> str:
        """The type in the docstring's own words."""
        return self.type.written or str(self.type)

    @property
    def is_entry(self) -> bool:
        return self.form in ("type", "description")

    @property
    def is_checkable(self) -> bool:
        """Some value could disagree with it. That is known without reading any other file."""
        return not self.accepted.vague and all(term.may_be_class for term in self.accepted.terms)

    def mentions(self, word: str) -> bool:
        return has_word(self.docstring, word)


def as_iterator(claim: ResultClaim) -> ResultClaim:
    """Say what a claim of yielding means for a function that is no generator."""
    iterator = replace(read_type("iterator"), written="values")
    reading: Reading = "structured" if claim.is_entry else "prose"
    return replace(
        _claim("yields", "type", claim.line, iterator), accepted=iterator, reading=reading
    )


def _typed_summary(summary: Passage) -> tuple[ResultEntry, ...]:
    match = _TYPED_SUMMARY.match(summary.text)
    if not match or not looks_like_type(match[1]):
        return ()
    written, rest = match[1], summary.text[match.end() - 1 :]
    parts = (Passage(text, (text,), (summary.line,)) for text in (written, rest))
    return (ResultEntry(summary.line, "", *parts),)


def _claim(verb: Verb, form: Form, line: int, stated: DocType = ANYTHING) -> ResultClaim:
    return ResultClaim(verb=verb, form=form, line=line, type=stated)


def _of_entries(verb: Verb, entries: tuple[ResultEntry, ...]) -> ResultClaim:
    first, text = entries[0], " ".join(map(_entry_text, entries))
    if len(entries) == 1 and "," not in first.name:
        claim = _qualified(_of_entry(verb, first), text)
    else:
        # They are alternatives, the places of a sequence or the keys of a dict.
        whole = reduce(DocType.__or__, (_result_type(entry.type.text) for entry in entries))
        claim = _claim(verb, "type", first.line, whole)
        claim = replace(claim, accepted=whole | read_type("array or iterator or dict"))
        claim = _qualified(replace(claim, places=_places(verb, entries)), text)
    is_typed = claim.form == "type" and any(claim.type.kinds - {"none"})
    is_effect = not is_typed and _AN_EFFECT.search(text)
    return replace(claim, promises_value=False) if is_effect else claim


def _of_entry(verb: Verb, entry: ResultEntry) -> ResultClaim:
    phrase, line = first_sentence(entry.description), entry.type.line or entry.description.line
    phrase = phrase[opening.end() :] if (opening := _VERB.match(phrase)) else phrase
    written = entry.type.text or _type_in_description(entry.description)
    stated = _result_type(written) if written else described_class(phrase, entry.description.text)
    claim = replace(_claim(verb, "type", line or entry.line), name=entry.name)
    is_name = stated.terms and not any(term.may_be_class for term in stated.terms)
    if is_name and not stated.vague and not _SHAPE.match(phrase):
        # A lone lower-case word is the result's name, so only the description gives a type.
        claim = replace(claim, form="description", type=described_type(phrase))
    elif not stated.vague:
        claim = replace(claim, type=_with_details(stated, phrase))
    elif not _SHAPE.match(written):
        described = described_type(plain(written[:LONGEST_HEAD]) or phrase)
        claim = replace(claim, form="description", type=described)
    if any(map(_NESTED_ENTRY.match, entry.description.parts[1:])):
        claim = replace(claim, accepted=claim.type | read_type("tuple"))
    return _with_parts(claim, phrase, entry.description)


def _of_prose(parsed: ParsedText) -> Iterator[ResultClaim]:
    """Read the summary's opening, or else the one later sentence that speaks of the result."""
    summary = sentences(parsed.summary)
    text = plain(parsed.summary.text[:LONGEST_HEAD])
    if summary and _VERB.match(text):
        yield from _of_sentence(summary[0], text)
    elif summary and _NOUN_PHRASE.match(text):
        described = described_type(summary[0].text)
        yield _weakly(_claim("returns", "noun phrase", summary[0].line, described), text)
    elif parsed.text.lower().count("return") == 1:
        for sentence in own_sentences(parsed):
            if sentence.text.startswith("Returns ") and not sentence.passage.section:
                yield from _of_sentence(sentence, plain(sentence.passage.text[sentence.start :]))


def _of_sentence(sentence: Sentence, text: str) -> Iterator[ResultClaim]:
    if _GIVES_BACK.match(text) or not (opening := _VERB.match(sentence.text)):
        return
    verb, phrase = opening["verb"].lower(), sentence.text[opening.end() :]
    if verb == "yield":
        # "Yields a list" only means "gives".
        if phrase.startswith(("each ", "all ")) or text.startswith("Yield the "):
            yield _qualified(_claim("yields", "sentence", sentence.line), text)
        return
    described = described_type(phrase)
    described = described_class(phrase, sentence.written) if described.vague else described
    claim = _claim("returns", "sentence", sentence.line, described)
    claim = _with_parts(claim, phrase, sentence.passage)
    if verb == "return":
        yield _qualified(claim, text)
    elif not described.vague:
        # To "get" may only be to fetch and keep, and what one gets may be a reply or its pages.
        yield _weakly(claim, text, read_type("dict or iterator"))


def _weakly(claim: ResultClaim, text: str, *also: DocType) -> ResultClaim:
    readings = (read_type(_WEAK_READINGS[k]) for k in claim.type.kinds if k in _WEAK_READINGS)
    return replace(_qualified(claim, text, *also, *readings), promises_value=False)


def _entry_text(entry: ResultEntry) -> str:
    name = entry.name if _NOTHING.fullmatch(entry.name) else ""  # "Nothing : A window opens"
    return plain(f"{name} {entry.type.text} {entry.description.text}"[: 4 * LONGEST_HEAD]).strip()


def _result_type(text: str) -> DocType:
    """Read a type in which "str, int" may mean either of the two, or a pair."""
    bare = plain(text[:LONGEST_HEAD])
    # "(n, 2)" is the shape of an array, and "(str, None)" is a choice.
    if _SHAPE.match(bare) and "array" not in bare:
        return ANYTHING
    read = read_type(text)
    if any(term.is_plural for term in read.terms):
        return ANYTHING
    if read.choices and bare.startswith("{"):
        return _widened(read, "dict")  # They may be its keys.
    if container := _CONTAINER_AND_ITEMS.fullmatch(bare):
        return _widened(read, f"{container[1]}[{container[2]}]")
    is_pair = len(split_outside_brackets(bare, commas_only=True)) > 1 and len(read.terms) > 1
    return _widened(read, "tuple") if is_pair else read


def _widened(stated: DocType, other: str) -> DocType:
    return replace(stated | read_type(other), written=stated.written)


def _type_in_description(description: Passage) -> str:
    """Find the type in ":return: str" or ":return: (int) The count"; "Token" may be English."""
    text = plain(description.text[:LONGEST_HEAD])
    if prefix := _TYPE_PREFIX.match(text):
        if prefix[1] and _SHAPE.match(text):
            return ""
        text = prefix[1] or prefix[2]
    elif not looks_like_type(text) or " " in text.partition("[")[0]:
        return ""
    elif text != description.text:
        return text
    return text if read_type(text).terms and all(read_type(text).kinds) else ""


def _with_details(written: DocType, phrase: str) -> DocType:
    """Take the length of a bare `tuple`, or the items of a bare `list`, from the description."""
    (term, *others), said = written.terms or (None,), described_type(phrase).terms
    if term is None or others or term.arguments or term.length or len(said) != 1:
        return written
    is_detailed = said[0].length or any(not item.vague for item in said[0].arguments)
    is_same = term.kind and said[0].kind == term.kind
    return replace(written, terms=said, written="") if is_same and is_detailed else written


def _with_parts(claim: ResultClaim, phrase: str, passage: Passage) -> ResultClaim:
    claim = replace(claim, order=listed_names(phrase))
    if claim.type.kinds != {"tuple"}:
        return replace(claim, keys=tuple(listed_keys(passage)))
    place = _claim(claim.verb, "type", claim.line)
    places = [replace(place, name=name) for name in named_places(phrase)]
    # Indentation is lost, so a bullet may belong to an inner list.
    bullets = (
        replace(place, name=name, line=line, is_conditional=True)
        for name, line in listed_places(passage)
    )
    return replace(claim, places=tuple(places or bullets))


def _places(verb: Verb, entries: tuple[ResultEntry, ...]) -> tuple[ResultClaim, ...]:
    """Read entries as the places of one tuple, unless they may be alternatives or a whole."""
    places = []
    if len(entries) > 2 and entries[0].type.text.lower() == "tuple" and entries[1].name:
        entries = entries if entries[0].name else entries[1:]  # The first names the whole.
    for entry in entries:
        names, text = entry.name.split(","), _entry_text(entry)
        stated = _result_type(entry.type.text) if len(names) == 1 else ANYTHING
        place = _qualified(_claim(verb, "type", entry.line, stated), text)
        place = replace(place, is_conditional=is_hedged(text) or text.startswith("or "))
        places += [replace(place, name=name.strip("()[] ")) for name in names]
    # A line that was wrapped, or a remark, is read as an entry without a name.
    is_named = {p.name.isidentifier() and not iskeyword(p.name) for p in places}
    is_even = is_named == {True} or all(
        not e.name and looks_like_type(e.type.text) for e in entries
    )
    is_typed = len(entries) == 1 or all(entry.type for entry in entries)
    is_whole = not any(_NESTED_ENTRY.match(row) for e in entries for row in e.description.parts)
    return tuple(places) if is_even and is_typed and is_whole else ()


def _qualified(claim: ResultClaim, text: str, *also: DocType) -> ResultClaim:
    """Add what the rest of the text says: other types, None and conditions."""
    stated, text = claim.type, text[: 4 * LONGEST_HEAD]
    readings = [stated if claim.accepted.vague else claim.accepted, *also]
    if claim.form != "type":
        readings += [read_type(_LOOSE_READINGS[k]) for k in stated.kinds if k in _LOOSE_READINGS]
        # A sentence may speak of one of several results, and its "set" is any collection.
        readings += [] if "tuple" in stated.kinds else [read_type("tuple")]
        readings += [ANYTHING] if "set" in stated.kinds else []
    is_open = any(term.name.lower() in ("none", "nonetype", "any") for term in stated.terms)
    allows_none = is_open or stated.optional or bool(_NOTHING.search(text))
    is_typed = claim.form == "type" and any(stated.kinds) and not is_open
    denial = _NOT_NONE.search(text)
    return replace(
        claim,
        accepted=reduce(DocType.__or__, readings)
        | (DocType() if stated.vague else offered_types(text, stated)),
        promises_value=is_typed or not allows_none,
        allows_none=allows_none,
        # "True if found, else False" is a condition on the value, not on there being one.
        is_conditional=(is_hedged(text) or has_word(text, "any"))
        and not ("False" in text and "True" in text),
        denies_none=bool(denial and text.count("None") == denial[0].count("None") and not is_open),
        is_deferred=bool(_LATER_VALUE.match(text)),
    )
