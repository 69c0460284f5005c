"""What a docstring promises about a function's result."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.claims import Claims, Passage, ResultClaim
from suite_static.analyzer.docstrings.markup import LONGEST_HEAD, plain
from suite_static.analyzer.docstrings.outcomes import looks_like_type
from suite_static.analyzer.docstrings.prose.result_phrases import (
    described_class,
    described_type,
    listed_keys,
    named_places,
)
from suite_static.analyzer.docstrings.prose.sentences import (
    Sentence,
    first_sentence,
    is_hedged,
    own_sentences,
    sentences,
)
from suite_static.analyzer.docstrings.prose.types import (
    ANYTHING,
    DocType,
    TypeTerm,
    read_type,
    split_outside_brackets,
)
from suite_static.analyzer.docstrings.prose.words import has_word

_VERB = re.compile(
    r"(?:(?:This (?:function|method)|It) |\w{1,20} and )?(?P<verb>[Rr]eturn|[Yy]ield|Get)s? "
    r"(?=(?:an?|the|True|False|whether|all|each|list|tuple|dict|dictionary|iterator|generator"
    r"|number)\b)"
)
_GIVES_BACK = re.compile(
    r"Returns? (?:(?:\w+ ){2,4}(?:back |to (?:the|its) )|(?:\w+ ){5,8}to the (?:beginning|start))"
)
_NOUN_PHRASE = re.compile(
    r"(?:(?:An?|The) )?(?i:(?:sorted )?(?:list|tuple|dict|dictionary|number) of|iterator over"
    r"|(?:dict|dictionary) (?:mapping|with|containing))|True if|Whether "
)
_NOTHING = re.compile(
    r"\b(?:none(?:type)?|nothing|null|void|n/?a|noreturn|never|no (?:return|value|output|result)\w*"
    r"|not return|in[- ]?place)\b|(?-i:None)\b|^\W*$",
    re.I,
)
_NOT_NONE = re.compile(
    r"\b[Nn]ever (?:returns? )?None\b"
    r"|\b[Aa]n empty (?:list|dict|dictionary|string|tuple|set) (?:is returned )?(?:if|when)\b"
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
_BEFORE_OFFER = re.compile(
    r"\b(?:(?:or|otherwise|else|either|instead)\b"
    r"|(?:if|when|unless|case)\b[^.]*(?:[,:]|\b(?:then|returns?|be|becomes)\b))(?:\W+\w+){0,4}\W*$",
    re.I,
)
_AFTER_OFFER = re.compile(
    r"(?:[^\w.]+\w+){0,8}?\W+(?:if|when|unless|otherwise|depending|returned)\b"
)
_HAS_CASES = re.compile(r"\b(?:or|otherwise|else|if|when|unless|case|depending|instead)\b", re.I)
_OPEN_TYPES = ("none", "nonetype", "any")
_TABLES = ("ndarray", "DataFrame", "Series")
_LATER_VALUE = re.compile(r".{0,30}(?:coroutine|awaitable|deferred|future)", re.I)
_IS_COROUTINE = re.compile(
    r"\|coro\||This (?:(?:function|method) )?is (?:an? )?(?:coroutine|awaitable)\b"
    r"|(?:An? )?(?:[Aa]sync(?:hronous)? )?[Cc]oroutine(?: that| which| to|:)"
    r"|Returns? an? (?:coroutine|awaitable)(?=$|,| that| which)"
)
_SHAPE = re.compile(r"\((?:[^()]*, ?)?(?:\d+|[A-Za-z]|[nN]_\w+|None) ?[,)]|.*\[\]")
_LOST_ENTRY = re.compile(r"\w+(?:, \w+)*(?: \(.*\))? ?: ")
_LOOSE_READINGS = {
    "list": "range or deque or ndarray",
    "bool": "int or re.Match",
    "iterator": "range or collections.abc.MappingView",
}
"""What else the English word may mean."""


class Place(Struct, frozen=True):
    """One documented place of a tuple."""

    name: str
    type: DocType
    line: int
    is_optional: bool = False
    offered: tuple[TypeTerm, ...] = ()

    @property
    def promise(self) -> "PromisedResult":
        accepted = _joined(self.type, DocType(self.offered))
        return PromisedResult("returns", "type", self.line, self.type, accepted)


class PromisedResult(Struct, frozen=True):
    """One statement about what a function returns or yields."""

    verb: Literal["returns", "yields"]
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
    places: tuple[Place, ...] = ()
    keys: tuple[tuple[str, int], ...] = ()
    """Those of a dict, each with its line."""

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
def promised_results(claims: Claims) -> tuple[PromisedResult, ...]:
    """List the statements about the result, those of the sections first."""
    found = [_of_entries("returns", claims.returns)] if claims.returns else []
    found += [_of_entries("yields", claims.yields)] if claims.yields else []
    return (*found, *_of_prose(claims))


def other_result_notes(claims: Claims) -> Iterator[tuple[str, str]]:
    """Yield what else the text says of returning: the parameter's name, if any, and the words."""
    for entry in claims.parameters:
        if "return" in f"{entry.name} {entry.description.text}".lower():
            yield entry.name, entry.description.text
    for passage in (claims.summary, *claims.prose):
        for sentence in sentences(passage):
            is_opening = passage is claims.summary and not sentence.start
            if "return" in sentence.text.lower() and not is_opening:
                yield "", sentence.text


def mentions_none(claims: Claims) -> bool:
    """Tell whether the text outside the entries hints at None as a result."""
    return any(p.text and _NOTHING.search(p.text) for p in (claims.summary, *claims.prose))


def coroutine_claim(claims: Claims) -> int | None:
    """Find the line that calls the function a coroutine, or its result awaitable."""
    if "oro" not in claims.text and "waitable" not in claims.text:
        return None
    lines = [s.line for s in own_sentences(claims) if _IS_COROUTINE.match(s.text)]
    for entry in claims.returns[:1]:
        names = [term.last_name.lower() for term in read_type(entry.type.text).terms]
        lines += [entry.type.line] if names in (["coroutine"], ["awaitable"]) else []
    return lines[0] if lines else None


def _of_entries(
    verb: Literal["returns", "yields"], entries: tuple[ResultClaim, ...]
) -> PromisedResult:
    first, text = entries[0], " ".join(map(_entry_text, entries))
    line = first.type.line or first.description.line or first.line
    phrase = first_sentence(first.description)
    phrase = phrase[opening.end() :] if (opening := _VERB.match(phrase)) else phrase
    if len(entries) > 1 or "," in first.name:
        promise = PromisedResult(verb, "type", first.line, places=_places(entries))
        types = [_result_type(entry.type.text) for entry in entries]
        if not any(documented.vague for documented in types):
            # They are alternatives, the places of a sequence or the keys of a dict.
            terms = tuple(term for documented in types for term in documented.terms)
            whole = DocType(terms, sum((documented.choices for documented in types), ()))
            accepted = _joined(whole, read_type("array or dict"))
            promise = replace(promise, type=whole, accepted=accepted)
    elif first.type or _is_only_a_type(first):
        written = _result_type((first.type or first.description).text)
        promise = PromisedResult(verb, "type", line, _with_details(written, phrase))
        if any(map(_LOST_ENTRY.match, first.description.parts[1:])):
            promise = replace(promise, accepted=_joined(promise.type, read_type("tuple")))
    elif not (named := described_class(phrase, first.description.text)).vague:
        promise = PromisedResult(verb, "type", line, named)
    else:
        promise = PromisedResult(verb, "description", line, described_type(phrase))
    if len(entries) == 1 and not promise.places:
        promise = _with_parts(promise, phrase, first.description)
    promise = _qualified(promise, text)
    is_plain = promise.source == "type" and any(promise.type.kinds - {"none"})
    return (
        promise
        if is_plain or not _AN_EFFECT.search(text)
        else replace(promise, promises_value=False)
    )


def _of_prose(claims: Claims) -> Iterator[PromisedResult]:
    """Read the summary's opening, or else the one later sentence that speaks of the result."""
    summary = sentences(claims.summary)
    text = plain(claims.summary.text[:LONGEST_HEAD])
    if summary and _VERB.match(text):
        yield from () if _GIVES_BACK.match(text) else _of_sentence(summary[0], text)
    elif summary and _NOUN_PHRASE.match(text):
        promise = PromisedResult("returns", "noun phrase", summary[0].line)
        promise = _qualified(replace(promise, type=described_type(summary[0].text)), text)
        yield replace(promise, promises_value=False)
    elif claims.text.lower().count("return") == 1:
        for sentence in own_sentences(claims):
            if sentence.text.startswith("Returns ") and not sentence.passage.section:
                yield from _of_sentence(sentence, plain(sentence.passage.text[sentence.start :]))


def _of_sentence(sentence: Sentence, text: str) -> Iterator[PromisedResult]:
    if not (opening := _VERB.match(sentence.text)):
        return
    verb, phrase = opening["verb"].lower(), sentence.text[opening.end() :]
    if verb == "yield":
        yield _qualified(PromisedResult("yields", "sentence", sentence.line), text)
        return
    described = described_type(phrase)
    described = described_class(phrase, sentence.written) if described.vague else described
    promise = PromisedResult("returns", "sentence", sentence.line, described)
    promise = _qualified(_with_parts(promise, phrase, sentence.passage), text)
    if verb == "return":
        yield promise
    elif not described.vague:
        # What one gets may be a listing in any form: as text, as a reply, page by page.
        forms = read_type(
            "str or bytes or dict or iterator" if "list" in described.kinds else "dict or list"
        )
        yield replace(promise, accepted=_joined(promise.accepted, forms))


def _entry_text(entry: ResultClaim) -> str:
    return plain(f"{entry.type.text} {entry.description.text}"[: 4 * LONGEST_HEAD]).strip()


def _result_type(text: str) -> DocType:
    """Read a type in which "str, int" may mean either of the two, or a pair."""
    bare = plain(text[:LONGEST_HEAD])
    # "(n, 2)" is the shape of an array, and "(str, None)" is a choice.
    if _SHAPE.match(bare) and not bare.endswith("array"):
        return ANYTHING
    read = read_type(text)
    if read.ambiguous or any(term.is_plural for term in read.terms):
        return ANYTHING
    is_pair = len(split_outside_brackets(bare, commas_only=True)) > 1 and len(read.terms) > 1
    return _joined(read, read_type("tuple")) if is_pair else read


def _is_only_a_type(entry: ResultClaim) -> bool:
    """Tell ":return: str" from ":return: Token", which may be plain English unless it is marked."""
    described = plain(entry.description.text[:LONGEST_HEAD])
    if not looks_like_type(described) or " " in described.partition("[")[0]:
        return False
    return described != entry.description.text or all(read_type(described).kinds)


def _with_details(written: DocType, phrase: str) -> DocType:
    """Take the length of a bare `tuple`, or the items of a bare `list`, from the description."""
    (term, *others), said = written.terms or (None,), described_type(phrase).terms
    if term is None or others or term.arguments or term.length or len(said) != 1:
        return written
    return replace(written, terms=said) if term.kind and said[0].kind == term.kind else written


def _with_parts(promise: PromisedResult, phrase: str, passage: Passage) -> PromisedResult:
    names = named_places(phrase) if promise.type.kinds == {"tuple"} else ()
    keys = [
        (key, next(n for n, row in zip(passage.lines, passage.parts, strict=True) if key in row))
        for key in listed_keys(passage.parts)
    ]
    places = tuple(Place(name, ANYTHING, promise.line) for name in names)
    return replace(promise, places=places, keys=tuple(keys))


def _places(entries: tuple[ResultClaim, ...]) -> tuple[Place, ...]:
    """Read entries as the places of one tuple, unless they may be alternatives or a whole."""
    places = tuple(
        Place(
            name.strip("()[] "),
            ANYTHING if "," in entry.name else _result_type(entry.type.text),
            entry.line,
            is_hedged(_entry_text(entry)) or _entry_text(entry).startswith("or "),
            _offered(_entry_text(entry), ANYTHING),
        )
        for entry in entries
        for name in entry.name.split(",")
    )
    # A line that was wrapped, or a remark, is read as an entry without a name.
    is_even = all(
        place.name.isidentifier() and place.name not in ("True", "False") for place in places
    )
    is_even = is_even or not any(place.name for place in places)
    is_typed = len(entries) == 1 or all(entry.type for entry in entries)
    is_whole = not any(_LOST_ENTRY.match(row) for e in entries for row in e.description.parts)
    return places if is_even and is_typed and is_whole else ()


def _qualified(promise: PromisedResult, text: str) -> PromisedResult:
    """Add what the rest of the text says: other types, None and conditions."""
    accepted = promise.type if promise.accepted.vague else promise.accepted
    accepted = _joined(accepted, DocType(_offered(text, promise.type)))
    if promise.source != "type":
        loose = [_LOOSE_READINGS.get(kind or "", "") for kind in promise.type.kinds]
        # A sentence may speak of one of several results.
        loose += [] if "tuple" in promise.type.kinds else ["tuple"]
        # "Number of rows" may head a list of such numbers.
        loose += (
            ["list"] if promise.source == "noun phrase" and "number" in promise.type.kinds else []
        )
        accepted = _joined(accepted, *map(read_type, filter(None, loose)))
        accepted = ANYTHING if "set" in promise.type.kinds else accepted
    allows_none = bool(_NOTHING.search(text)) or promise.type.optional
    allows_none = allows_none or any(t.name.lower() in _OPEN_TYPES for t in promise.type.terms)
    is_typed = promise.source == "type" and any(promise.type.kinds - {"none"})
    denial = _NOT_NONE.search(text)
    return replace(
        promise,
        accepted=accepted,
        promises_value=not allows_none or (is_typed and "none" not in promise.type.kinds),
        allows_none=allows_none,
        # "True if found" is a condition on the value, not on there being one.
        is_conditional=(is_hedged(text) or has_word(text, "any")) and "False" not in text,
        denies_none=bool(denial and text.count("None") == denial[0].count("None")),
        is_deferred=bool(_LATER_VALUE.match(text)),
    )


def _offered(text: str, stated: DocType) -> tuple[TypeTerm, ...]:
    """List the other types that a text names beside an "or" or an "if"."""
    found = []
    for word in re.finditer(r"\w+", text[: 4 * LONGEST_HEAD] if _HAS_CASES.search(text) else ""):
        term = TypeTerm("bool" if word[0] in ("True", "False") else word[0])
        is_other = (term.kind or term.name in _TABLES) and not term.is_plural
        if is_other and term.kind not in stated.kinds - {None}:
            before = text[max(word.start() - 200, 0) : word.start()]
            if _BEFORE_OFFER.search(before) or _AFTER_OFFER.match(text, word.end()):
                found.append(term)
    return tuple(found)


def _joined(first: DocType, *others: DocType) -> DocType:
    return replace(first, terms=(*first.terms, *(t for other in others for t in other.terms)))
