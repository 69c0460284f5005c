"""The type that a phrase such as "a list of names" or "True if it is empty" describes."""

import re

from suite_static.analyzer.docstrings.prose.types import ANYTHING, DocType, TypeTerm, read_type

_KINDS = (
    "list|tuple|dict|dictionary|mapping|set|string|str|bytes|iterator|generator|integer|int|float"
    r"|boolean|bool|(?:(?:numpy|np)[ .](?:nd)?|nd)array|(?:pandas[ .]|pd\.)?dataframe"
)
_ARTICLE = r"(?:(?:[Aa]n?|[Tt]he) )?"
_GOES_ON = (
    r"(?=$|[.,:](?!\w)| (?:of|with|over|that|which|containing|holding|mapping|representing"
    r"|representation|indicating|describing|yielding|keyed|whose|where|for|from)\b)"
)
_KIND = re.compile(
    rf"{_ARTICLE}(?:(?:new|sorted|flat|ordered|lazy|unicode|python|empty|nested) )?"
    rf"(?P<kind>{_KINDS})(?: object)?{_GOES_ON}",
    re.I,
)
_NAME = r"(?P<name>(?:\w+\.)*[A-Z]\w*[a-z]\w*)"
_CLASS = re.compile(
    rf"{_ARTICLE}(?:new )?(?P<instance>instance of )?{_NAME}"
    rf"(?P<object> object| instance)?{_GOES_ON}"
)
_ITEMS = re.compile(
    r" (?:of|over) (?:all )?(?:the )?(?:(?P<word>str(?:ing)?s?|int(?:eger)?s|floats|dicts"
    rf"|dictionaries|tuples|lists){_GOES_ON}|{_NAME}(?: objects| instances|$))"
)
_AS_KIND = re.compile(
    r"(?:(?!(?:if|when|that|which|is|are|and|same|such)\b)[\w'.-]+,? ){1,8}"
    rf"(?:\(as an? (?P<aside>{_KINDS})\)|as (?:an? (?P<kind>{_KINDS})|(?P<bare>bytes))(?=$| of ))",
    re.I,
)
_TRUTH = re.compile(
    r"(?:True|False),? (?:if|iff|when|on)\b|True or False"
    r"|whether (?:or not )?(?!.*\b(?:or|and|each)\b)",
    re.I,
)
_COUNT = re.compile(
    r"(?:the )?(?:total )?number of (?!.*\b(?:each|per|every|all|by|and|or|as)\b)", re.I
)
_PLACES = r"\((\w+(?:, ?\w+)+)\)"
_NAMED_PLACES = re.compile(
    rf"{_ARTICLE}(?:(?:\d-)?(?:tuple|pair)(?: of| containing| of the form)?:? {_PLACES}"
    rf"(?:$|,| of | where | with )|{_PLACES}(?: tuple\b| pair\b|$| where ))",
    re.I,
)
_SIZED = re.compile(
    rf"{_ARTICLE}(?:(\d|two|three)-(?:element )?tuple\b"
    r"|tuple (?:of|with) (two|three|\d) (?!.* and an? ))",
    re.I,
)
_ALTERNATIVE = re.compile(r"\b(?:or(?! None)|and an?|otherwise|else|unless|either|depending)\b")
_RECAST = re.compile(r"\b(?:as|into) (?:an?|one|bytes|text)\b|\bjoined|separated|\bformatted")
_LISTS_KEYS = re.compile(r"\b(?:keys|columns|entries|fields)\b(?! (?:are|of|in|is|to|as|that)\b)")
_QUOTED = r"""[*`]*["'`]([A-Za-z_][\w-]*)["'`][*`]*"""
_KEYS_IN_LINE = re.compile(rf"""\bkeys:? ((?:{_QUOTED}(?:,? and |, |(?=\.|$)))+)(?:\.|$)""")
_KEY_ENTRY = re.compile(
    r"""(?:[-*+] +[*`"']*|[*`]*["'`])([A-Za-z_]\w*)[*`"']* ?(?:\([^()]*\) ?)?(?::|--? )"""
)


def described_type(phrase: str) -> DocType:
    """Find the type that a sentence, without its verb, gives the result."""
    if _TRUTH.match(phrase):
        return read_type("bool")
    if names := named_places(phrase):
        return DocType((TypeTerm("tuple", length=len(names)),))
    if _ALTERNATIVE.search(phrase):
        return ANYTHING
    if _COUNT.match(phrase):
        return read_type("number")
    if sized := _SIZED.match(phrase):
        return read_type(f"{(sized[1] or sized[2]).lower()}-tuple")
    recast = None if " and " in phrase.partition("(as ")[0] else _AS_KIND.match(phrase)
    if recast and recast["aside"]:
        return read_type(recast["aside"])
    if kind := _KIND.match(phrase):
        items = _ITEMS.match(phrase, kind.end())
        of_what = f" of {items['word'] or items['name']}" if items else ""
        written = re.sub(r"(?i).*dataframe", "DataFrame", kind["kind"].lower())
        return ANYTHING if _RECAST.search(phrase) else read_type(written + of_what)
    return read_type(recast["kind"] or recast["bare"]) if recast else ANYTHING


def described_class(phrase: str, written: str) -> DocType:
    """Find the class in "a new :class:`Page`" or "the Page object". `written` has the markup."""
    found = None if _ALTERNATIVE.search(phrase) or _RECAST.search(phrase) else _CLASS.match(phrase)
    if found is None or " and " in phrase:
        return ANYTHING
    is_linked = re.search(rf"(?::class:`|L\{{)[^`{{}}]*{re.escape(found['name'])}\b", written)
    return (
        read_type(found["name"]) if is_linked or found["instance"] or found["object"] else ANYTHING
    )


def named_places(phrase: str) -> tuple[str, ...]:
    """Name the places in "a (low, high) pair"."""
    found = _NAMED_PLACES.match(phrase)
    return tuple(re.findall(r"\w+", found[1] or found[2])) if found else ()


def listed_keys(rows: tuple[str, ...]) -> list[str]:
    """List the keys that a description gives a dict: in its sentence, or one on each line."""
    text = " ".join(rows)[:4000]
    if in_line := _KEYS_IN_LINE.search(text):
        return re.findall(_QUOTED, in_line[1])
    entries = [(row, _KEY_ENTRY.match(row)) for row in rows]
    first = next((at for at, (_, entry) in enumerate(entries) if entry), 0)
    is_introduced = _LISTS_KEYS.search(" ".join(rows[:first])[:4000])
    return [entry[1] for _, entry in entries if entry] if is_introduced else []
