"""Tell what looks like a credential in a piece of text, such as the content of one literal."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from suite_static.judging.prompt.masks.formats import Span, find_formats

TextKind = Literal["value", "docstring", "page", "config"]
"""Where a text stands. `password: plain` describes a parameter in a docstring and sets a password
anywhere else. Only in a block of shell or configuration may such a value have several words."""

_SECRET_WORD = (
    r"pass(?:word|wd|phrase)|pwd|secret|(?:api|auth|access|refresh|bearer|private)[_-]?token"
    r"|(?:api|secret|private|access|signing|encryption|auth|account|subscription)[_-]?key"
)
_SECRET_NAME = re.compile(
    rf"(?i)(?:{_SECRET_WORD}|(?<![a-z])(?:require)?pass$|_pw$)s?(?P<suffix>[_-]?[a-z0-9]+)??$"
)
_POSSIBLY_SECRET_NAME = re.compile(
    r"(?i)(?:(?P<key>key|salt)|token|auth|credential|cred|cookie|session_?id)s?$"
)
# `password_field` says something about a password, while `PASSWORD_PROD` is one.
_ABOUT_A_SECRET = re.compile(
    r"(?i)field|name|id|ur[li]|path|file|prompt|label|text|regex|pattern|header|type|format|var|env"
)
_NOT_A_VALUE = re.compile(
    r"\{[^{}]*\}|<[^<>]*>|%(?:\(\w+\))?[sr]|\$\{?\w+\}?|(?:[A-Z][a-z]+)+(?:Str|Key|Bytes)"
    r"|(?i:(?:[a-z]+[_-])*(?:password|key|token))|(?:[A-Z]+_)+[A-Z]+"
    r"|(?:X|Accept|Content)(?:-[A-Z][a-z]*)+"
)
_KEY_LIKE = re.compile(r"(?=.*\d)(?=.*[A-Za-z0-9]{12})[\w+/=.-]{16,}")
_TOKEN_LIKE = re.compile(
    r"(?=\D*\d\D*\d)(?:(?=.*[A-Z])(?=.*[a-z])|(?=.*[A-Za-z])(?=.*[A-Za-z0-9]{8}))[\w+/=.:~!%-]{8,}"
)
_USER_AND_PASSWORD = re.compile(
    r"(?:-u|--user|(?i:\w*(?:auth|creds|credentials))) [\w.@-]+:(?!/)\D"
)
_AUTHORIZATION = re.compile(r"(?:[A-Za-z-]+ )?(?P<secret>(?![$<{%])\S{8,})")

_NAME = r"(?<![\w-])(?P<name>[\w-]{3,60}+)"
_QUOTED = r"""(?P<quote>\\?['"])(?P<secret>(?:(?!(?P=quote)).){4,500})(?P=quote)"""
_BARE = r"""(?P<secret>[^\s;&'"`\\(){}\[\],]{4,200}+)(?![(\[{])"""
_ANY = r"""(?![$<{\[(|>*&'"`]|[\w.]+[(\[])(?P<secret>[^\s\\'"`]{4,200}+)"""
_LINE_START = r"(?m)(?:^|(?<=\\n))[ \t>*-]*+"
_LINE_END = r" *(?:\r?$|\\[rn]| #)"
_SURE_SETTINGS = [
    re.compile(pattern)
    for pattern in (
        # "password": "SECRET", and --password 'SECRET'
        rf"""{_NAME}(?:\\?['"]\]?)?\s*(?::[\w\[\]|. ]{{1,40}})?(?:=[=>]?|[!:]=|:)"""
        rf"\s*\(?[rbu]{{0,2}}{_QUOTED}",
        rf"(?<![\w-])(?P<name>--[\w-]{{3,60}}+) {_QUOTED}",
        # export DB_PASSWORD=SECRET, and ENV DB_PASSWORD SECRET
        rf"{_LINE_START}(?:export |\$ )*(?P<name>[A-Z\d_]{{3,60}}+)={_ANY}(?<![,);])(?!.*=.*;)",
        rf"\b(?:ENV|setx|setenv) (?P<name>[A-Z\d_]{{3,60}}+) {_ANY}",
        # -H 'X-Api-Key: SECRET'
        rf"""(?:['"]|^|(?<=\\n))(?P<name>(?:\w+-){{1,5}}\w+|apikey): ?{_ANY}(?=['"]|$|\\)""",
        rf"(?<![\w-])(?P<name>(?:[A-Za-z]+-){{1,5}}(?i:key|token|secret)): (?=\S*\d){_BARE}",
        # <password>SECRET</password>, key="Password" value="SECRET", and the like in YAML
        r"<(?P<name>[\w:-]{3,60})>(?P<secret>[^<>\n]{4,200})</(?P=name)>",
        rf"""(?:key|name)=\\?['"](?P<name>[\w.-]{{3,60}})\\?['"]\s+value={_QUOTED}""",
        rf"""name: (?P<name>[\w-]{{3,60}})\s+value: ['"]?{_ANY}""",
        rf"{_NAME}: [|>]-?\n\s+{_ANY}",
    )
]
# In each of these the value might be a word of a sentence, or a variable.
_INLINE = re.compile(rf"{_NAME}={_BARE}")
_LINE = re.compile(rf"{_LINE_START}(?P<name>[\w.-]{{3,60}}+) *[:=] +{_ANY}(?<!,){_LINE_END}")
_FLAG = re.compile(rf"(?<![\w-])(?P<name>--[\w-]{{3,60}}+) (?!-){_BARE}")
_PHRASE = re.compile(
    rf"{_LINE_START}(?P<name>[\w.-]{{3,60}}+)(?: *: +| += *|=(?=\S+$)|(?<=pass) )"
    rf"(?P<secret>\w[^\n#(\[]{{3,200}}?)(?<!,){_LINE_END}"
)
_HEADER = re.compile(r"(?i)\bAuthorization: *(?:[a-z-]+ )?" + _BARE + r"""(?=['"`\\]|\r?$)""", re.M)
_COOKIE = re.compile(rf"(?i)(?:session\w{{0,9}}|\bsid)=(?=\S*\d){_BARE}(?<=\S{{16}})")
_NO_VALUE = re.compile(r"(?i)none|null|true|false|string|bytes|bool(?:ean)?|optional|required")
_VARIABLE = re.compile(r"[A-Za-z_.]+")
# A fence or a directive that names a language, or else `::`, with the block under it.
_BLOCK = re.compile(
    r"(?m)^[ \t]*+```(?P<fenced>\w*).*\n(?:(?![ \t]*+```).*\n)*+[ \t]*+```"
    r"|^(?P<margin>[ \t]*+).*?:: ?(?P<directed>\w*)\n(?:(?P=margin)[ \t].*\n?|[ \t]*\n)++"
)
_HINT = re.compile(r"(?i)pass|pw|secret|key|token|auth|salt|cred|cookie|session|sid=|log_?in|-u")


def may_hold_secret(code: str) -> bool:
    """Say cheaply whether code is worth a closer look."""
    return bool(_HINT.search(code)) or any(find_formats(code))


def block_kind(language: str) -> TextKind:
    """Give the kind of an example's text. One that names no language may be Python or not."""
    return "docstring" if "py" in language else "config" if language else "page"


def find_secrets(text: str, names: Iterable[str] = (), kind: TextKind = "value") -> Iterator[Span]:
    """Find the credentials in a text that is given to these names."""
    yield from find_formats(text)
    yield from secret_given_to(names, text)
    if not _HINT.search(text):
        return
    yield from _settings(text, kind)
    for block in _BLOCK.finditer(text) if kind == "docstring" else ():
        spans = _settings(block[0], block_kind(block["fenced"] or block["directed"] or ""))
        yield from ((block.start() + start, block.start() + end) for start, end in spans)


def secret_given_to(names: Iterable[str], value: str) -> Iterator[Span]:
    """Find the part of a value that its names show to be a credential."""
    for name in names:
        if _is_secret(name, value):
            yield 0, len(value)
        elif _USER_AND_PASSWORD.match(f"{name} {value}"):
            yield value.index(":") + 1, len(value)
        elif name.lower().endswith("authorization") and (found := _AUTHORIZATION.fullmatch(value)):
            yield found.span("secret")


def _settings(text: str, kind: TextKind) -> Iterator[Span]:
    sure = [found for pattern in _SURE_SETTINGS for found in pattern.finditer(text)]
    loose = (_INLINE, _LINE, _FLAG, *[_PHRASE] * (kind == "config"))
    for found in (*sure, *(found for pattern in loose for found in pattern.finditer(text))):
        is_value = found.re not in loose or _is_value(found, kind)
        if is_value and _is_secret(found["name"], found["secret"]):
            yield found.span("secret")
    yield from (found.span("secret") for found in _COOKIE.finditer(text))
    for found in _HEADER.finditer(text):
        if len(found["secret"]) >= 8 and not _NOT_A_VALUE.fullmatch(found["secret"]):
            yield found.span("secret")


def _is_value(found: re.Match[str], kind: TextKind) -> bool:
    """Tell a bare value from a word that describes the name, and from an example's variable."""
    value, text = found["secret"], found.string
    if _NO_VALUE.fullmatch(value):
        return False
    if kind == "config" or re.search(r"\d", value):
        return True
    line = text[text.rfind("\n", 0, found.start("name")) + 1 : found.start("secret")]
    if found.re is _FLAG:
        return kind != "docstring" and not (value.isupper() or re.match(r"\W*[A-Z-]", line))
    if kind == "value":
        return True
    if found.re is _LINE:
        return kind == "page" and not ("=" in line and re.fullmatch(r"\w*[._][\w.]*", value))
    is_argument = "(" in line or text.startswith((",", ")"), found.end()) or ">>>" in line
    return not (is_argument and _VARIABLE.fullmatch(value))


def _is_secret(name: str, value: str) -> bool:
    """Tell `password = "hunter2"` from `password = "db_password"` and `key = "name"`."""
    if named := _SECRET_NAME.search(name):
        if (suffix := named["suffix"]) and (" " in value or _ABOUT_A_SECRET.search(suffix)):
            return False
        return len(value) >= 4 and not _NOT_A_VALUE.fullmatch(value)
    if not (named := _POSSIBLY_SECRET_NAME.search(name)) or len(value) > 4000:
        return False
    return bool(_KEY_LIKE.fullmatch(value) or (not named["key"] and _TOKEN_LIKE.fullmatch(value)))
