"""Hide strings that look like credentials. Line breaks stay where they were."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

MASK = "<masked>"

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
    re.compile(r"://[^\s/:@'\"]{0,100}:(?P<secret>[^\s/'\"{}]{3,200})@"),
    re.compile(r"\b(?:Bearer|Basic|Token) +(?P<secret>(?=[\w.~+/=-]*[0-9=])[\w.~+/=-]{12,})"),
    re.compile(r"hooks\.slack\.com/services/(?P<secret>[\w/]{16,})"),
    re.compile(
        r"(?i)[?&;](?:\w{0,20}(?:key|token|secret)|password|pwd|sig)="
        r"(?P<secret>[\w%.~+/=!-]{6,})(?=[&;'\"\s]|$)"
    ),
]
_PRIVATE_KEY = re.compile(
    r"(?<=PRIVATE KEY-----)(?:(?!-----).){16,}+|(?<=PRIVATE KEY BLOCK-----)(?:(?!-----).){16,}+",
    re.DOTALL,
)
_KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/=]{16,}|(?<![\w\\])[A-Za-z0-9+/]+=+")
_NAMED = re.compile(
    r"""(?ix)
    (?: (?P<sure>pass(?:word|wd|phrase)|pwd|(?<![a-z])pass(?=\s*=)|secret
          |(?:api|secret|private|access|signing|encryption)[_-]?key
          |(?:api|auth|access|refresh|bearer)[_-]?token)
      | token|key|auth|salt|credentials? )
    (?: ['"]\]?\s*(?:==?|!=|:|(?P<listed>,))
      | \s*(?::[\w\[\]|.\ ]{1,40})?(?:==?|!=) | :(?=\ *['"]) )
    \s*\(?\s*[rbu]{0,2}(?P<quote>'''|\"\"\"|['"])
    (?P<secret>(?:\\.|(?!(?P=quote))[^\\\n]){4,500})(?P=quote)
    """
)
_LONG_WORD = re.compile(r"(?<![\w+/=-])[\w+/=-]{32,}+", re.ASCII)
_NAME_OF_A_SECRET = re.compile(
    r"(?i)(?:[a-z]+[_-])*(?:password|key|token)|(?-i:(?:[A-Z]+_)+[A-Z]+)"
)


def secrets_in(text: str) -> set[str]:
    """The credentials that are distinctive enough to be hidden wherever else they appear."""
    found = (text[start:end] for start, end in _spans(text))
    return {each for each in found if len(each) >= 6 and not re.fullmatch(r"[a-z_]+", each)}


def mask(text: str, elsewhere: Iterable[str] = ()) -> str:
    """Replace each credential in `text`, and each secret that was found `elsewhere`."""
    spans = list(_spans(text))
    for secret in elsewhere:
        if secret in text:
            spans += (each.span() for each in re.finditer(re.escape(secret), text))
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], MASK]
        done = max(done, end)
    return "".join(parts) + text[done:]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    yield from (found.span() for found in _KNOWN.finditer(text))
    yield from (found.span() for found in _LONG_WORD.finditer(text) if _looks_random(found[0]))
    for pattern in _IN_CONTEXT:
        yield from (found.span("secret") for found in pattern.finditer(text))
    for block in _PRIVATE_KEY.finditer(text):
        yield from (found.span() for found in _KEY_MATERIAL.finditer(text, *block.span()))
    yield from (found.span("secret") for found in _NAMED.finditer(text) if _is_a_value(found))


def _is_a_value(named: re.Match[str]) -> bool:
    """Tell `password = "hunter2"` from `password = "db_password"` and `key = "name"`."""
    value = named["secret"]
    if not named["sure"]:
        return re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z0-9]{12})[\w+/=.-]{16,}", value) is not None
    if re.fullmatch(r"\{[^{}]*\}|<[^<>]*>|%\(\w+\)s|(?:[A-Z][a-z]+)+(?:Str|Key|Bytes)", value):
        return False
    if named["listed"]:
        return re.search(r"(?:get|getenv|setdefault)\(.{1,60}$", _before(named)) is not None
    return _NAME_OF_A_SECRET.fullmatch(value) is None


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - 70, 0) : found.start() + 1]


def _looks_random(word: str) -> bool:
    """Mixed case and digits that change too often for a name, a path or an alphabet."""
    letters = re.sub(r"[\W_]", "", word)
    kinds = ["0" if each.isdigit() else "A" if each.isupper() else "a" for each in letters]
    changes = sum(left != right for left, right in pairwise(kinds))
    return len(set(kinds)) == 3 and changes > 0.42 * len(word) and len(letters) > 0.88 * len(word)
