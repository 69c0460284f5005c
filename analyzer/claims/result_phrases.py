"""The type that a phrase such as "a list of names" or "True if it is empty" describes."""

import re

from msgspec.structs import replace

from suite_static.analyzer.docstrings.types import ANYTHING, DocType, TypeTerm, read_type

_KINDS = (
    "list|tuple|dict|dictionary|mapping|set|byte ?string|string|str|bytes|iterator|generator"
    r"|integer|int|float|boolean|bool|(?:(?:numpy|np)[ .](?:nd)?|nd)?array"
    r"|(?:pandas[ .]|pd\.)?dataframe"
)
_ARTICLE = r"(?:(?:[Aa]n?|[Tt]he) )?"
_GOES_ON = (
    r"(?=$|[.,:](?!\w)| (?:of|with|over|that|which|containing|holding|mapping|representing"
    r"|representation|indicating|describing|yielding|keyed|whose|where|for|from)\b)"
)
_ADJECTIVE = r"(?:new|sorted|flat|ordered|lazy|unicode|python|empty|nested|single|\w+-\w+al|\d-?d)"
# "A query string" is a string, but "the query string" may have been parsed.
_ANY_MODIFIER = r"an? (?:(?!(?:of|for|in|to|from|as|with|per)\b)[\w-]+ ){1,2}?(?=str|dict|num|nd)"
# "a sorted list of", "a JSON string"
_KIND = re.compile(
    rf"(?:{_ANY_MODIFIER}|{_ARTICLE}(?:{_ADJECTIVE} )?)(?P<kind>{_KINDS})(?: object| value)?"
    + _GOES_ON,
    re.I,
)
_NAME = r"(?P<name>(?:\w+\.)*[A-Z]\w*[a-z]\w*)"
# "a new Page object"
_CLASS = re.compile(
    rf"{_ARTICLE}(?:{_ADJECTIVE} )?(?P<instance>instance of )?{_NAME}"
    rf"(?P<object> object| instance)?{_GOES_ON}"
)
# " of strings", " over Page objects"
_ITEMS = re.compile(
    r" (?:of|over) (?:all )?(?:the )?(?:(?P<word>str(?:ing)?s?|int(?:eger)?s|floats|dicts"
    rf"|dictionaries|tuples|lists)(?!, \w+ pairs){_GOES_ON}|{_NAME}(?: objects| instances|$))"
)
# "the text as bytes", "the text (as a str)"
_AS_KIND = re.compile(
    r"(?:(?!(?:if|when|that|which|is|are|and|same|such)\b)[\w'.-]+,? ){1,8}"
    rf"(?:\(as an? (?P<aside>{_KINDS})\)|as (?:an? (?P<kind>{_KINDS})|(?P<bare>bytes))(?=$| of ))",
    re.I,
)
# "True if it is empty", "whether it is empty"
_TRUTH = re.compile(
    r"(?:True|False),? (?:if|iff|when|on)\b|True or False"
    r"|whether (?:or not )?(?!.*\b(?:or|and|each)\b)",
    re.I,
)
# "the number of rows"
_COUNT = re.compile(
    r"(?:the )?(?:total )?number of (?!.*\b(?:each|per|every|all|by|and|or|as)\b)", re.I
)
# "a string for each row", where the result is some collection of them
_ONE_FOR_EACH = re.compile(r"(?:[Aa]n?|[Oo]ne) (?:\([^()]*\) )?(?:\w+ ){1,2}(?:for each|per) ")
_PLACE = r"\w+(?: \w+){0,2}"
_PLACES = rf"\(({_PLACE}(?:, ?{_PLACE})+)\)"
# "a (low, high) pair", "a tuple (low, high)"
_NAMED_PLACES = re.compile(
    rf"{_ARTICLE}(?:(?:\d-)?(?:tuple|pair)(?: of| containing| of the form)?:? {_PLACES}"
    rf"(?:$|,| of | where | with )|{_PLACES}(?: tuple\b| pair\b|$| where ))",
    re.I,
)
# "a 3-tuple", "a tuple of two sizes"
_SIZED = re.compile(
    rf"{_ARTICLE}(?:(\d|two|three)-(?:element )?tuple\b"
    r"|tuple (?:of|with) (two|three|\d) (?!.* and an? ))",
    re.I,
)
# "a list, or a string if there is one"
_ALTERNATIVE = re.compile(
    r", or (?!None)|\b(?:(?:or|and) an?|or (?:the|just|one)"
    r"|otherwise|else|unless|either|depending)\b"
)
# "the list of rows as a string", "a list of names, joined by commas"
_RECAST = re.compile(
    r"\b(?:as|into) (?:an?|one|bytes|text)\b|\bjoined|separated|\bformatted|grouped"
)
# These three find "list" in "A name, or a list if there are several".
_HAS_CASES = re.compile(r"\b(?:or|otherwise|else|if|when|unless|case|depending|instead)\b", re.I)
_BEFORE_OFFER = re.compile(
    r"\b(?:(?:or|otherwise|else|either|instead)\b"
    r"|(?:if|when|unless|case)\b[^.]*(?:[,:]|\b(?:then|returns?|be|becomes)\b))(?:\W+\w+){0,4}\W*$",
    re.I,
)
_AFTER_OFFER = re.compile(
    r"(?:[^\w.]+\w+){0,8}?\W+(?:if|when|unless|otherwise|depending|returned)\b"
)
_TABLES = ("ndarray", "DataFrame", "Series")


def described_type(phrase: str) -> DocType:
    """Find the type that a sentence, without its verb, gives the result."""
    if _TRUTH.match(phrase):
        return replace(read_type("bool"), written="True or False")
    if _ONE_FOR_EACH.match(phrase):
        return ANYTHING
    if names := named_places(phrase):
        return DocType((TypeTerm("tuple", length=len(names)),))
    if _ALTERNATIVE.search(phrase):
        return ANYTHING
    if _COUNT.match(phrase):
        return replace(read_type("number"), written="a number")
    if sized := _SIZED.match(phrase):
        return read_type(f"{(sized[1] or sized[2]).lower()}-tuple")
    recast = None if " and " in phrase.partition("(as ")[0] else _AS_KIND.match(phrase)
    if recast and phrase.startswith("all ") and "dict" in (recast["kind"] or ""):
        return ANYTHING  # "All rows as a dict" may mean each of them.
    if recast and recast["aside"]:
        return read_type(recast["aside"])
    if kind := _KIND.match(phrase):
        items = _ITEMS.match(phrase, kind.end())
        of_what = f" of {items['word'] or items['name']}" if items else ""
        words = phrase[: (items or kind).end()]
        words = words[0].lower() + words[1:] if words[:2].istitle() else words
        read = replace(read_type(kind["kind"].lower() + of_what), written=words)
        return ANYTHING if _RECAST.search(phrase) else read
    return read_type(recast["kind"] or recast["bare"]) if recast else ANYTHING


def described_class(phrase: str, written: str) -> DocType:
    """Find the class in "a new :class:`Page`" or "the Page object". `written` has the markup."""
    found = None if _ALTERNATIVE.search(phrase) or _RECAST.search(phrase) else _CLASS.match(phrase)
    if found is None or " and " in phrase:
        return ANYTHING
    is_linked = re.search(rf"(?::class:`|L\{{)[^`{{}}]*{re.escape(found['name'])}\b", written)
    is_class = is_linked or found["instance"] or found["object"]
    return read_type(found["name"]) if is_class else ANYTHING


def named_places(phrase: str) -> tuple[str, ...]:
    """Name the places in "a (low, high) pair"."""
    found = _NAMED_PLACES.match(phrase)
    return tuple(re.findall(_PLACE, found[1] or found[2])) if found else ()


def offered_types(text: str, stated: DocType) -> DocType:
    """Gather the other types that a text names beside an "or" or an "if"."""
    found = []
    for word in re.finditer(r"\w+", text if _HAS_CASES.search(text) else ""):
        term = TypeTerm("bool" if word[0] in ("True", "False") else word[0])
        is_other = term.name in _TABLES or term.kind not in {None, *stated.kinds}
        if is_other and not term.is_plural:
            before = text[max(word.start() - 200, 0) : word.start()]
            if _BEFORE_OFFER.search(before) or _AFTER_OFFER.match(text, word.end()):
                found.append(term)
    return DocType(tuple(found))
