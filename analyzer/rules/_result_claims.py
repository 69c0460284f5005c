"""Read what a docstring promises about a function's result."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings import (
    Claims,
    DocType,
    ResultClaim,
    TypeTerm,
    plain,
    read_type,
)
from suite_static.analyzer.docstrings.outcomes import looks_like_type
from suite_static.analyzer.docstrings.prose.types import split_outside_brackets
from suite_static.analyzer.rules._types import builtin_word
from suite_static.analyzer.rules.rule import Subject

ANYTHING = DocType(vague=True)

_RETURNS = re.compile(
    r"(?:(?:This (?:function|method)|It) |\w{1,20} and )?(?P<verb>[Rr]eturn|[Yy]ield|Get)s? "
    r"(?=(?:an?|the|True|False|whether|all|each|list|tuple|dict|dictionary|iterator|generator)\b)"
)
_KINDS = "list|tuple|dict|dictionary|set|string|str|bytes|iterator|generator|integer|int|float|bool"
_KIND = re.compile(
    r"(?:(?:an?|the) )?(?:(?:new|sorted|flat|ordered|lazy|unicode|python) )?"
    rf"(?P<kind>{_KINDS}|boolean)(?: object)?"
    r"(?=$|[.,:]| (?:of|with|over|that|which|containing|mapping|representing|representation"
    r"|indicating|yielding|keyed|whose|for|from)\b)",
    re.I,
)
_AS_KIND = re.compile(
    r"(?:(?!(?:if|when|that|which|is|are|and|same|such)\b)[\w'.-]+,? ){1,8}"
    rf"\(?as (?:an? (?P<kind>{_KINDS})|(?P<bare>bytes))(?=$|[.)]| of )"
)
_AS_ASIDE = re.compile(rf"(?:\w+ ){{1,4}}\(as an? (?P<kind>{_KINDS})\)(?!.* or )")
_TRUTH = re.compile(r"(?:True|False) (?:if|iff|when|on)\b|whether (?!.*\b(?:or|and|each)\b)", re.I)
_ITEMS = re.compile(r" of (strings|integers|ints|floats|dicts|dictionaries|tuples|lists)(?=$|\.)")
_PLACES = r"\((\w+(?:, ?\w+)+)\)"
_NAMED_PLACES = re.compile(
    rf"(?:an? |the )?(?:(?:tuple|pair)(?: of)?:? {_PLACES}(?:$|,| of | where )"
    rf"|{_PLACES} (?:tuple|pair)\b)",
    re.I,
)
_COUNT = re.compile(r"(?:the )?(?:total )?number of ", re.I)
_SIZED = re.compile(
    r"(?:an? |the )?(?:(\d)-tuple\b|tuple (?:of|with) (two|three|\d) (?!.* and an? ))", re.I
)
_NOTHING = re.compile(
    r"\b(?:none(?:type)?|nothing|null|void|n/?a|noreturn|never|no (?:return|value|output|result)\w*"
    r"|not return|in[- ]?place)\b|(?-i:None)\b|^\W*$",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)\.(?= [A-Z]|$)")
_AWAITABLE = re.compile(r"^.{0,30}(?:coroutine|awaitable|deferred|future)", re.I)
_ONLY_PLACES = re.compile(rf"{_PLACES}(?:\.|$| where )")
_LATER = re.compile(r"(?:^|(?<=\. ))Returns ")
_GIVES_BACK = re.compile(
    r"Returns? (?:(?:\w+ ){2,4}(?:back |to (?:the|its) )|(?:\w+ ){5,8}to the (?:beginning|start))"
)
_ALTERNATIVE = re.compile(r"\b(?:or|and an?|otherwise|else|unless|either|depending)\b")
_RECAST = re.compile(r"\b(?:as|into) (?:an?|one|bytes|text)\b|\bjoined|separated|\bformatted")
_SHAPE = re.compile(r"\((?:[^()]*, ?)?(?:\d+|[A-Za-z]|[nN]_\w+|None) ?[,)]|.*\[\]")
_LONGEST = 600


class Promise(Struct, frozen=True):
    """One statement that the function gives a value."""

    form: Literal["type", "words", "yields"]
    """Whether the type is written as one, is taken from a sentence, or is that of the items."""
    type: DocType
    line: int
    text: str
    """All that the entry or the summary says, without markup."""
    in_prose: bool = False

    @property
    def may_be_nothing(self) -> bool:
        return bool(_NOTHING.search(self.text))


def promises(subject: Subject) -> list[Promise]:
    """List the statements about the result, those of the sections first."""
    function, claims = subject.function, subject.claims
    # A constructor's "Returns" is about the class, and a setter repeats its getter's docstring.
    if function.name == "__init__" or function.accessor in ("setter", "deleter"):
        return []
    made = [*_of_returns(claims), *_of_yields(claims), *_of_prose(claims)]
    # Some describe what calling a coroutine function gives, not what awaiting it does.
    is_about_the_call = function.is_async and any(_AWAITABLE.search(each.text) for each in made)
    return [] if is_about_the_call else made


def written_type(entry: ResultClaim) -> DocType:
    return _result_type(entry.type.text) if entry.type else ANYTHING


def entry_text(entry: ResultClaim) -> str:
    return plain(f"{entry.type.text} {entry.description.text}"[: 4 * _LONGEST]).strip()


def _result_type(text: str) -> DocType:
    """Read a type in which "str, int" may mean either of the two, or a pair."""
    # "(n, 2)" is the shape of an array, and "(str, None)" is a choice.
    if _SHAPE.match(plain(text[:_LONGEST])):
        return ANYTHING
    read = read_type(text)
    parts = split_outside_brackets(plain(text[:_LONGEST]), commas_only=True)
    if len(parts) < 2 or len(read.terms) < 2:
        return read
    return replace(read, terms=(*read.terms, TypeTerm("tuple")))


def _of_returns(claims: Claims) -> Iterator[Promise]:
    if not claims.returns:
        return
    first, text = claims.returns[0], " ".join(map(entry_text, claims.returns))
    described = plain(first.description.text[:_LONGEST])
    if len(claims.returns) > 1 or "," in first.name:
        yield Promise("type", ANYTHING, first.line, text)
    elif first.type:
        yield Promise("type", _with_length(written_type(first), described), first.type.line, text)
    elif _is_only_a_type(first, described):
        yield Promise("type", _result_type(described), first.description.line, text)
    else:
        opening = _RETURNS.match(described)
        stated = _in_words(described[opening.end() if opening else 0 :])
        yield Promise("words", stated, first.description.line or first.line, text)


def _is_only_a_type(entry: ResultClaim, described: str) -> bool:
    """Tell ":return: str" from ":return: Token", which may be plain English unless it is marked."""
    if not looks_like_type(described) or " " in described.partition("[")[0]:
        return False
    is_marked = described != entry.description.text
    return is_marked or all(map(builtin_word, read_type(described).terms))


def _with_length(written: DocType, described: str) -> DocType:
    """Take the length of a bare `tuple` from a description such as "(low, high)"."""
    terms = written.terms
    if len(terms) != 1 or builtin_word(terms[0]) != "tuple" or terms[0].length:
        return written
    places = _ONLY_PLACES.match(described)
    said = _in_words(f"tuple {places[0].removesuffix('.')}" if places else described).terms
    return replace(written, terms=said) if said and said[0].length else written


def _of_yields(claims: Claims) -> Iterator[Promise]:
    if entries := claims.yields:
        first = entries[0]
        items = written_type(first) if len(entries) == 1 and "," not in first.name else ANYTHING
        text = " ".join(map(entry_text, entries))
        yield Promise("yields", items, first.type.line or first.line, text)


def _of_prose(claims: Claims) -> Iterator[Promise]:
    """Read the summary's opening, or else the one later sentence that speaks of the result."""
    summary, text = claims.summary, plain(claims.summary.text[:_LONGEST])
    if (opening := _RETURNS.match(text)) and not _GIVES_BACK.match(text):
        stated = _in_words(text[opening.end() :])
        if opening["verb"].lower() == "yield":
            yield Promise("yields", ANYTHING, summary.line, text, in_prose=True)
        elif opening["verb"] != "Get" or not stated.vague:
            yield Promise("words", stated, summary.line, text, in_prose=True)
    elif claims.text.lower().count("return") == 1:
        for passage in (summary, *claims.prose):
            later = None if passage.section else _LATER.search(passage.text)
            text = plain(passage.text[later.start() :][:_LONGEST]) if later else ""
            if later and (opening := _RETURNS.match(text)):
                line = passage.line_at(later.start())
                yield Promise("words", _in_words(text[opening.end() :]), line, text, in_prose=True)


def _in_words(text: str) -> DocType:
    """Find the type in a phrase such as "a list of names" or "the body, as a string"."""
    sentence = _SENTENCE_END.split(text, maxsplit=1)[0]
    if _TRUTH.match(sentence):
        return read_type("bool")
    if places := _NAMED_PLACES.match(sentence):
        return DocType((TypeTerm("tuple", length=(places[1] or places[2]).count(",") + 1),))
    if aside := _AS_ASIDE.match(sentence):
        return read_type(aside["kind"])
    if _ALTERNATIVE.search(sentence):
        return ANYTHING
    if _KIND.match(sentence) and _RECAST.search(sentence):
        return ANYTHING  # "The list of names, as a string".
    if _COUNT.match(sentence) and not re.search(r"\b(?:each|per|every|all|by|and)\b", sentence):
        return read_type("number")
    if sized := _SIZED.match(sentence):
        return read_type(f"{(sized[1] or sized[2]).lower()}-tuple")
    if kind := _KIND.match(sentence):
        items = _ITEMS.match(sentence, kind.end())
        of_what = items[0].replace("dictionaries", "dicts") if items else ""
        return read_type(kind["kind"].lower() + of_what)
    kind = None if " and " in sentence else _AS_KIND.match(sentence)
    return read_type(kind["kind"] or kind["bare"]) if kind else ANYTHING
