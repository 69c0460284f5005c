"""Tell what looks like a credential in a piece of text, such as the content of one literal."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

Span = tuple[int, int]

_KNOWN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
      (?:sk|pk|rk)[-_](?=[\w-]{0,200}(?:[0-9A-Z]|[a-z]{20}))[\w-]{16,}
    | (?:AKIA|ASIA|AGPA|AIDA|AROA)[0-9A-Z]{16}
    | (?:gh[pousr]|github_pat|hf|npm|gsk|whsec|shpat|dop_v1)_(?=\w{0,20}[A-Za-z0-9]{20})\w{20,}
    | (?:glpat|pypi|xapp|xai|xox[abeprs])-(?=[\w-]{0,200}[0-9A-Z])[\w-]{10,}
    | AIza[\w-]{30,} | ya29\.[\w-]{20,} | SG\.[\w-]{16,}\.[\w-]{16,}
    | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
    )""",
    re.VERBOSE | re.ASCII,
)
_IN_CONTEXT = [
    re.compile(r"://[^\s/:@'\"]{0,100}:(?!\d+/)(?P<secret>[^\s'\"{}]{3,200})@"),
    re.compile(r"\b(?:Bearer|Basic|Token) +(?P<secret>(?=[\w.~+/=-]*[0-9=])[\w.~+/=-]{12,})"),
    re.compile(r"hooks\.slack\.com/services/(?P<secret>[\w/]{16,})"),
    re.compile(
        r"(?i)[?&;](?:\w{0,20}(?:key|token|secret)|password|pwd|sig)="
        r"(?P<secret>[\w%.~+/=!-]{6,})(?=[&;'\"\s]|$)"
    ),
]
_PRIVATE_KEY = re.compile(r"PRIVATE KEY(?: BLOCK)?-----((?:(?!-----).){16,}+)", re.DOTALL)
_KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/=]{16,}|(?<![\w\\])[A-Za-z0-9+/]+=+")
_LONG_WORD = re.compile(r"(?<![\w+/=-])[\w+/=-]{32,}+", re.ASCII)

_SECRET_WORD = (
    r"pass(?:word|wd|phrase)|pwd|secret|(?:api|secret|private|access|signing|encryption)[_-]?key"
    r"|(?:api|auth|access|refresh|bearer)[_-]?token"
)
_SECRET_NAME = re.compile(rf"(?i)(?:{_SECRET_WORD}|(?<![a-z])pass$)s?(?P<suffix>[_-]?[a-z0-9]+)??$")
_POSSIBLY_SECRET_NAME = re.compile(r"(?i)(?:token|key|auth|salt|credentials?)s?$")
# `password_field` says something about a password, while `PASSWORD_PROD` is one.
_ABOUT_A_SECRET = re.compile(
    r"(?i)field|name|id|ur[li]|path|file|prompt|label|text|regex|pattern|header|type|format|var|env"
)
_NOT_A_VALUE = re.compile(
    r"\{[^{}]*\}|<[^<>]*>|%(?:\(\w+\))?[sr]|\$\{?\w+\}?|(?:[A-Z][a-z]+)+(?:Str|Key|Bytes)"
    r"|(?i:(?:[a-z]+[_-])*(?:password|key|token))|(?:[A-Z]+_)+[A-Z]+"
)
_TOKEN_LIKE = re.compile(r"(?=.*\d)(?=.*[A-Za-z0-9]{12})[\w+/=.-]{16,}")
_NAME = r"(?<![\w-])(?P<name>[\w-]{3,60}+)"
_QUOTED_SETTING = re.compile(
    rf"""{_NAME}(?:\\?['"]\]?)?\s*(?::[\w\[\]|. ]{{1,40}})?(?:==?|!=|:)\s*\(?[rbu]{{0,2}}"""
    r"""(?P<quote>\\?['"])(?P<secret>(?:(?!(?P=quote)).){4,500})(?P=quote)"""
)
_BARE_VALUE = r"""(?P<secret>[^\s;&'"`\\(){}\[\],]{4,200}+)(?![(\[{])"""
_BARE_SETTINGS = [
    re.compile(rf"{_NAME}={_BARE_VALUE}"),
    re.compile(rf"(?m)(?:^|\\n)[ \t-]*(?P<name>[\w-]{{3,60}}+) *[:=] +{_BARE_VALUE} *(?:$|\\n)"),
    re.compile(rf"(?<![\w-])(?P<name>--[\w-]{{3,60}}+) (?=\S*\d){_BARE_VALUE}"),
]
_HINT = re.compile(r"(?i)pass|pwd|secret|key|token|auth|salt|credential")
_SURE_HINT = re.compile(rf"(?i){_SECRET_WORD}|(?<![a-z])pass\W*=|(?=[a-z]*\d)[a-z0-9]{{12}}")


def may_hold_secret(code: str) -> bool:
    """Say cheaply whether code is worth parsing for secrets."""
    return bool(_HINT.search(code) and _SURE_HINT.search(code)) or any(_unnamed(code))


def find_secrets(text: str, names: Iterable[str] = (), *, prose: bool = False) -> Iterator[Span]:
    """Find the credentials in a text that is given to these names.

    In `prose`, `password: plain` describes a parameter, so a bare value counts only with a digit.
    """
    yield from _unnamed(text)
    if any(_is_secret(name, text) for name in names):
        yield 0, len(text)
    for pattern in (_QUOTED_SETTING, *_BARE_SETTINGS) if _HINT.search(text) else ():
        for found in pattern.finditer(text):
            value = found["secret"]
            is_word = value in ("None", "True", "False") or (prose and not re.search(r"\d", value))
            if (pattern is _QUOTED_SETTING or not is_word) and _is_secret(found["name"], value):
                yield found.span("secret")


def _unnamed(text: str) -> Iterator[Span]:
    yield from (found.span() for found in _KNOWN.finditer(text))
    yield from (found.span() for found in _LONG_WORD.finditer(text) if _looks_random(found[0]))
    for pattern in _IN_CONTEXT:
        yield from (found.span("secret") for found in pattern.finditer(text))
    for block in _PRIVATE_KEY.finditer(text):
        yield from (found.span() for found in _KEY_MATERIAL.finditer(text, *block.span(1)))


def _is_secret(name: str, value: str) -> bool:
    """Tell `password = "hunter2"` from `password = "db_password"` and `key = "name"`."""
    named = _SECRET_NAME.search(name)
    if named is None:
        return bool(_POSSIBLY_SECRET_NAME.search(name) and _TOKEN_LIKE.fullmatch(value))
    if (suffix := named["suffix"]) and (" " in value or _ABOUT_A_SECRET.search(suffix)):
        return False
    return len(value) >= 4 and not _NOT_A_VALUE.fullmatch(value)


def _looks_random(word: str) -> bool:
    """Mixed case and digits that change too often for a name, a path or an alphabet."""
    letters = re.sub(r"[\W_]", "", word)
    kinds = ["0" if letter.isdigit() else "A" if letter.isupper() else "a" for letter in letters]
    changes = sum(left != right for left, right in pairwise(kinds))
    return len(set(kinds)) == 3 and changes > 0.42 * len(word) and len(letters) > 0.88 * len(word)
