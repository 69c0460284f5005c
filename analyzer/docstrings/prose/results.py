"""What a docstring promises about a function's result."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from keyword import iskeyword
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
from suite_static.analyzer.docstrings.prose.result_parts import Part, listed_keys, listed_places
from suite_static.analyzer.docstrings.prose.result_phrases import (
    described_class,
    described_type,
    named_places,
    offered_types,
)
from suite_static.analyzer.docstrings.types import (
    ANYTHING,
    DocType,
    read_type,
    split_outside_brackets,
)

_VERB = re.compile(
    r"(?:(?:This (?:function|method)|It) |\w{1,20} and )?(?P<verb>[Rr]eturn|[Yy]ield|Get)s? "
    r"(?=(?:an?|the|True|False|whether|all|each|list|tuple|dict|dictionary|iterator|generator"
    r"|number|string)\b)"
)
_GIVES_BACK = re.compile(
    r"Returns? (?:(?:\w+ ){2,4}(?:back |to (?:the|its) )"
    r"|(?:\w+ ){5,8}to (?:the|its|their) (?:beginning|start|original))"
)
_NOUN_PHRASE = re.compile(
    r"(?:(?:An?|The) )?(?i:(?:sorted )?(?:list|tuple|dict|dictionary|number) of|iterator over"
    r"|(?:dict|dictionary) (?:mapping|with|containing)|string representation)|True if|Whether "
)
_CLAUSE = re.compile(r"(?:(?:An?|The) )?\w+ of \w+ (?:is|are) ")
"""A sentence that only opens like a noun phrase: "List of names is sorted first"."""
_NOTHING = re.compile(
    r"\b(?:none(?:type)?|nothing|null|void|n/?a|noreturn|never"
    r"|no (?:\w+ )?return\w*|no (?:value|output|result)\w*"
    r"|not return|in[- ]?place)\b|(?-i:None)\b|^\W*$",
    re.I,
)
_NOT_NONE = re.compile(
    r"\b[Nn]ever (?:returns? )?None\b"
    r"|\b[Aa]n empty (?:list|dict|dictionary|string|tuple|set) (?:is returned )?(?:if|when)\b"
    r"|\bFalse,? (?:otherwise|if)\b|\b(?:[Oo]therwise|else),? (?:returns? )?False\b"
)
_NONE_WHEN = re.compile(
    r"(?:Returns? |(?!.*\b(?:each|mapping|yields?|values|to)\b)[^(]*\bor )None,? (?:if|when)\b"
)
_AN_EFFECT = re.compile(
    r"\b(?:rais|throw)\w+|(?:Error|Exception)\b|\b(?:print|display)(?:s|ed)\b"
    r"|\b(?:saved|written|stored|added) (?:to|in|as|at|on)\b"
    r"|^(?!Returns|Yields)(?:This|It|\w+s (?:an?|the|all|to|self))\b"
    r"|^(?:set|mark|add|update|write|save|remove) (?!of\b)"
    r"|^(?:(?!that|which|if|whether)\S+ ){1,5}(?:is|are|will be) "
    r"(?!returned)(?:\w+ed|set|written|shown|drawn|sent)\b",
    re.I,
)
_LATER_VALUE = re.compile(r".{0,30}(?:coroutine|awaitable|deferred|future)", re.I)
_IS_COROUTINE = re.compile(
    r"\|coro\||This (?:(?:function|method) )?is (?:an? )?(?:coroutine|awaitable)\b"
    r"|(?:An? )?(?:[Aa]sync(?:hronous)? )?[Cc]oroutine(?: that| which| to|:)"
    r"|Returns? an? (?:coroutine|awaitable)(?=$|,| that| which)"
)
_SHAPE = re.compile(r"\((?:[^()]*, ?)?(?:\d+|[A-Za-z]|[nN]_\w+|None) ?[,)]|.*\[\]")
_CONTAINER_AND_ITEMS = re.compile(r"\((list|set), ?([\w.]+)\)")
"""Besides a pair, "(list, Node)" may be a list of nodes."""
_LOST_ENTRY = re.compile(r"\w+(?:, \w+)*(?: \(.*\))? ?: ")
_TYPE_PREFIX = re.compile(r"\(([^()]{1,60})\) +\w|([\w.\[\]]{1,60})(?: --? |: )")
_LOOSE_READINGS = {
    "list": "range or deque or ndarray",
    "bool": "int or re.Match",
    "iterator": "range or collections.abc.MappingView",
}
"""What else the English word may mean."""
_NOUN_READINGS = {"number": "list", "list": "set"}
"""With no verb, "Number of rows" may head a list of such numbers, and "A list of" any listing."""
_WEAK_READINGS = {"list": "str or bytes or dict or iterator", "number": "list or dict"}
"""What one "gets" may be in any form: a listing as text, as a reply or page by page."""

Verb = Literal["returns", "yields"]


class PromisedResult(Struct, frozen=True):
    """One statement about what a function returns or yields."""

    verb: Verb
    source: Literal["type", "description", "sentence", "noun phrase"]
    """An entry's type, its description, "Return a list of", or a summary without a verb."""
    line: int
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
    name: str = ""
    places: tuple[PromisedResult, ...] = ()
    """Those of a tuple."""
    keys: tuple[Part, ...] = ()
    """Those of a dict."""

    def __str__(self) -> str:
        if not self.promises_value and self.type.vague:
            return f"{self.verb} no definite value"
        places = ", ".join(place.name or str(place.type) for place in self.places)
        what = f"({places})" if places else "a value" if self.type.vague else str(self.type)
        keys = f" with the keys {', '.join(key for key, _ in self.keys)}" if self.keys else ""
        return f"{self.verb} {what}{keys}"

    @property
    def is_entry(self) -> bool:
        return self.source in ("type", "description")


@lru_cache(maxsize=8)
def promised_results(parsed: ParsedText) -> tuple[PromisedResult, ...]:
    """List the statements about the result, those of the sections first."""
    found = [_of_entries("returns", parsed.returns)] if parsed.returns else []
    found += [_of_entries("yields", parsed.yields)] if parsed.yields else []
    said = [*_of_prose(parsed)]
    # A written type settles what a looser word in the summary means.
    if found and found[0].source == "type" and not found[0].type.vague:
        said = [replace(promise, accepted=ANYTHING) for promise in said]
    return (*found, *said)


def mentions_other_results(parsed: ParsedText) -> bool:
    """Tell whether a parameter's entry, or a sentence after the first, speaks of returning."""
    texts = [f"{entry.name} {entry.description.text}" for entry in parsed.parameters]
    texts += [sentence.text for sentence in sentences(parsed.summary)[1:]]
    return any("return" in text.lower() for text in (*texts, *(p.text for p in parsed.prose)))


def mentions_none(parsed: ParsedText) -> bool:
    """Tell whether the text outside the entries hints at None as a result."""
    return any(p.text and _NOTHING.search(p.text) for p in (parsed.summary, *parsed.prose))


def explains_none(parsed: ParsedText) -> bool:
    """Tell whether a sentence outside the entries names None, other than to rule it out."""
    texts = (sentence.text for sentence in own_sentences(parsed))
    return any("None" in text and not _NOT_NONE.search(text) for text in texts)


def none_claim(parsed: ParsedText) -> int | None:
    """Find the line that says when the result is None."""
    if "None" not in parsed.text:
        return None
    said = [s for s in own_sentences(parsed) if s.text.startswith(("Return ", "Returns "))]
    said += sentences(parsed.returns[0].description)[:1] if len(parsed.returns) == 1 else ()
    return next((s.line_of("None") for s in said if _NONE_WHEN.match(s.text)), None)


def coroutine_claim(parsed: ParsedText) -> int | None:
    """Find the line that calls the function a coroutine, or its result awaitable."""
    if "oro" not in parsed.text and "waitable" not in parsed.text:
        return None
    lines = [s.line for s in own_sentences(parsed) if _IS_COROUTINE.match(s.text)]
    for entry in parsed.returns[:1]:
        names = [term.last_name.lower() for term in read_type(entry.type.text).terms]
        lines += [entry.type.line] if names in (["coroutine"], ["awaitable"]) else []
    return lines[0] if lines else None


def _of_entries(verb: Verb, entries: tuple[ResultEntry, ...]) -> PromisedResult:
    first, text = entries[0], " ".join(map(_entry_text, entries))
    if len(entries) == 1 and "," not in first.name:
        promise = _qualified(_of_entry(verb, first), text)
    else:
        # They are alternatives, the places of a sequence or the keys of a dict.
        whole = reduce(DocType.__or__, (_result_type(entry.type.text) for entry in entries))
        promise = PromisedResult(
            verb, "type", first.line, whole, whole | read_type("array or iterator or dict")
        )
        promise = _qualified(replace(promise, places=_places(verb, entries)), text)
    is_typed = promise.source == "type" and any(promise.type.kinds - {"none"})
    is_effect = not is_typed and _AN_EFFECT.search(text)
    return replace(promise, promises_value=False) if is_effect else promise


def _of_entry(verb: Verb, entry: ResultEntry) -> PromisedResult:
    phrase, line = first_sentence(entry.description), entry.type.line or entry.description.line
    phrase = phrase[opening.end() :] if (opening := _VERB.match(phrase)) else phrase
    written = entry.type.text or _type_in_description(entry.description)
    stated = _result_type(written) if written else described_class(phrase, entry.description.text)
    promise = PromisedResult(verb, "type", line or entry.line, name=entry.name)
    if not stated.vague:
        promise = replace(promise, type=_with_details(stated, phrase))
    elif not _SHAPE.match(written):
        described = described_type(plain(written[:LONGEST_HEAD]) or phrase)
        promise = replace(promise, source="description", type=described)
    if any(map(_LOST_ENTRY.match, entry.description.parts[1:])):
        promise = replace(promise, accepted=promise.type | read_type("tuple"))
    return _with_parts(promise, phrase, entry.description)


def _of_prose(parsed: ParsedText) -> Iterator[PromisedResult]:
    """Read the summary's opening, or else the one later sentence that speaks of the result."""
    summary = sentences(parsed.summary)
    text = plain(parsed.summary.text[:LONGEST_HEAD])
    if summary and _VERB.match(text):
        yield from _of_sentence(summary[0], text)
    elif summary and _NOUN_PHRASE.match(text) and not _CLAUSE.match(text):
        described = described_type(summary[0].text)
        promise = PromisedResult("returns", "noun phrase", summary[0].line, described)
        also = (read_type(_NOUN_READINGS[k]) for k in described.kinds if k in _NOUN_READINGS)
        yield replace(_qualified(promise, text, *also), promises_value=False)
    elif parsed.text.lower().count("return") == 1:
        for sentence in own_sentences(parsed):
            if sentence.text.startswith("Returns ") and not sentence.passage.section:
                yield from _of_sentence(sentence, plain(sentence.passage.text[sentence.start :]))


def _of_sentence(sentence: Sentence, text: str) -> Iterator[PromisedResult]:
    if _GIVES_BACK.match(text) or not (opening := _VERB.match(sentence.text)):
        return
    verb, phrase = opening["verb"].lower(), sentence.text[opening.end() :]
    if verb == "yield":
        # "Yields a list" only means "gives".
        if phrase.startswith(("each ", "all ")) or text.startswith("Yield the "):
            yield _qualified(PromisedResult("yields", "sentence", sentence.line), text)
        return
    described = described_type(phrase)
    described = described_class(phrase, sentence.written) if described.vague else described
    promise = PromisedResult("returns", "sentence", sentence.line, described)
    weak = [_WEAK_READINGS.get(kind or "", "dict") for kind in described.kinds if verb == "get"]
    if verb == "return" or weak:
        promise = _with_parts(promise, phrase, sentence.passage)
        promise = _qualified(promise, text, *map(read_type, weak))
        # To "get" may only be to fetch and keep.
        yield replace(promise, promises_value=False) if weak else promise


def _entry_text(entry: ResultEntry) -> str:
    return plain(f"{entry.type.text} {entry.description.text}"[: 4 * LONGEST_HEAD]).strip()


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
        return read | read_type("dict")  # They may be its keys.
    if container := _CONTAINER_AND_ITEMS.fullmatch(bare):
        return read | read_type(f"{container[1]}[{container[2]}]")
    is_pair = len(split_outside_brackets(bare, commas_only=True)) > 1 and len(read.terms) > 1
    return read | read_type("tuple") if is_pair else read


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
    return replace(written, terms=said) if term.kind and said[0].kind == term.kind else written


def _with_parts(promise: PromisedResult, phrase: str, passage: Passage) -> PromisedResult:
    if promise.type.kinds != {"tuple"}:
        return replace(promise, keys=tuple(listed_keys(passage)))
    place = PromisedResult(promise.verb, "type", promise.line)
    places = [replace(place, name=name) for name in named_places(phrase)]
    # Indentation is lost, so a bullet may belong to an inner list.
    bullets = (
        replace(place, name=name, line=line, is_conditional=True)
        for name, line in listed_places(passage)
    )
    return replace(promise, places=tuple(places or bullets))


def _places(verb: Verb, entries: tuple[ResultEntry, ...]) -> tuple[PromisedResult, ...]:
    """Read entries as the places of one tuple, unless they may be alternatives or a whole."""
    places = []
    if len(entries) > 2 and entries[0].type.text.lower() == "tuple" and entries[1].name:
        entries = entries if entries[0].name else entries[1:]  # The first names the whole.
    for entry in entries:
        names, text = entry.name.split(","), _entry_text(entry)
        stated = _result_type(entry.type.text) if len(names) == 1 else ANYTHING
        place = _qualified(PromisedResult(verb, "type", entry.line, stated), text)
        place = replace(place, is_conditional=is_hedged(text) or text.startswith("or "))
        places += [replace(place, name=name.strip("()[] ")) for name in names]
    # A line that was wrapped, or a remark, is read as an entry without a name.
    is_named = {p.name.isidentifier() and not iskeyword(p.name) for p in places}
    is_even = is_named == {True} or all(
        not e.name and looks_like_type(e.type.text) for e in entries
    )
    is_typed = len(entries) == 1 or all(entry.type for entry in entries)
    is_whole = not any(_LOST_ENTRY.match(row) for e in entries for row in e.description.parts)
    return tuple(places) if is_even and is_typed and is_whole else ()


def _qualified(promise: PromisedResult, text: str, *also: DocType) -> PromisedResult:
    """Add what the rest of the text says: other types, None and conditions."""
    stated, text = promise.type, text[: 4 * LONGEST_HEAD]
    readings = [stated if promise.accepted.vague else promise.accepted, *also]
    if promise.source != "type":
        readings += [read_type(_LOOSE_READINGS[k]) for k in stated.kinds if k in _LOOSE_READINGS]
        # A sentence may speak of one of several results, and its "set" is any collection.
        readings += [] if "tuple" in stated.kinds else [read_type("tuple")]
        readings += [ANYTHING] if "set" in stated.kinds else []
    is_open = any(term.name.lower() in ("none", "nonetype", "any") for term in stated.terms)
    allows_none = is_open or stated.optional or bool(_NOTHING.search(text))
    is_typed = promise.source == "type" and any(stated.kinds) and not is_open
    denial = _NOT_NONE.search(text)
    return replace(
        promise,
        accepted=reduce(DocType.__or__, readings)
        | (DocType() if stated.vague else offered_types(text, stated)),
        promises_value=is_typed or not allows_none,
        allows_none=allows_none,
        # "True if found" is a condition on the value, not on there being one.
        is_conditional=(is_hedged(text) or has_word(text, "any")) and "False" not in text,
        denies_none=bool(denial and text.count("None") == denial[0].count("None") and not is_open),
        is_deferred=bool(_LATER_VALUE.match(text)),
    )
