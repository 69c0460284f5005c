"""Credentials that their own shape, or the command or markup around them, gives away."""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

# What services put before a key. The rest of the key must not read as a name.
_PREFIXES = """
gl[a-z]{2,5}- gl(?:c|sa)_ GR1348941 shp(?:at|ca|pa|ss)_ do[opr]_v1_ dp[.][a-z]{2,5}[.] dt0c01[.]
hv[bsr][.] pscale_[a-z]+_ sq0[a-z]{3}- sntry[su]_ sq[apu]_ sgp_ sm_[aps]at_ lin_api_ ntn_ secret_
pplx- r8_ tvly- sbp_ pul- pnu_ ico- rdme_ rubygems_ shippo_ duffel_ xkeysib- (?:pub)?key- p8e- tfp_
fio-u- fo1_ tk-us- s-s4t2 sha256~ dckr_pat_ GOCSPX- CLOJARS_ FLW[A-Z]{4}[_-] NR[A-Z]{2}- PMAK- HRKU-
AGE-SECRET-KEY- API- A3- LTAI AKC EAA EZ[AT]K ATATT dapi v1[.]0- [ps]at[.] [ps]k[.] dnkey-
"""
_KNOWN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
      (?:sk|pk|rk)[-_](?=[\w-]{0,200}(?:[0-9A-Z]|[a-z]{20}))[\w-]{16,}
    | (?:AKIA|ASIA|AGPA|AIDA|AROA|ABIA|ACCA|A3T[0-9A-Z])[0-9A-Z]{16}
    | (?:gh[pousr]|github_pat|hf|api_org|npm|gsk|whsec|shpat|dop_v1)_
      (?=\w{0,20}[A-Za-z0-9]{20})\w{20,}
    | (?:glpat|pypi|xapp|xai|xox[abeoprs])-(?=[\w-]{0,200}[0-9A-Z])[\w-]{10,}
    | AIza[\w-]{30,} | ya29\.[\w-]{20,} | SG\.[\w-]{16,}\.[\w-]{16,}
    | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
    | (?:AC|SK)[0-9a-f]{32}\b | [0-9a-f]{32}-us\d\d? | pat\w{14}\.[0-9a-f]{64}
    | \d{8,16}[:|][\w-]{27,40}(?![\w-]) | [\w~.]{3}\dQ~[\w~.-]{31,}
    | \w{14}\.atlasv1\.[\w=-]{60,} | [MNO][\w-]{23,25}\.[\w-]{6}\.(?=[\w-]*[A-Z])[\w-]{27,}
    | \$(?:2[aby]|apr1|argon2id|[56])\$[\w$./,=+]{20,}
    )""",
    re.VERBOSE | re.ASCII,
)
_PREFIXED = re.compile(
    rf"(?<![\w-])(?:{'|'.join(_PREFIXES.split())})(?P<rest>[\w+/=-]{{16,}}+(?:\.[\w=-]{{9,}}+)*+)",
    re.ASCII,
)
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{2,14}+(?![a-z])|[A-Z]{2,14}+(?![a-zA-Z])|[vx]?\d+|[\W_])++")
_WORD = r"""(?![$<{%-])(?P<secret>[^\s'"`\\]{3,200})"""
_IN_CONTEXT = [
    re.compile(pattern)
    for pattern in (
        # postgres://bob:SECRET@db, and https://SECRET@host
        r"://[^\s/:@'\"]{0,100}:(?!\d+/)(?P<secret>[^\s'\"{}]{3,200})@",
        r"://(?P<secret>(?=[a-zA-Z]*\d)[a-zA-Z0-9]{20,200})@",
        r"\b(?:Bearer|Basic|Token) +(?P<secret>(?=[\w.~+/=-]*[0-9=])[\w.~+/=-]{12,})",
        r"(?:hooks\.slack\.com/[a-z]+|webhook\.office\.com/\w+|/api/webhooks)/"
        r"(?P<secret>(?=[\w/@-]{0,99}[\dA-Z])[\w/@+-]{16,})",
        # ?api_key=SECRET&
        r"(?i)[?&;](?:\w{0,20}(?:key|token|secret)|password|pwd|sig|x-amz-signature)="
        r"(?P<secret>[\w%.~+/=!-]{6,})(?=[&;'\"\s]|$)",
        # curl -u admin:SECRET
        r"\b(?:curl|https?)(?=\s)(?:[^\n]|\\\r?\n){0,400}?\s(?:-[a-zA-Z]{0,4}u|-a|--(?:proxy-)?user|--auth)"
        rf"""[ =]?\\?['"]?[^\s:'"]{{0,100}}:(?!//){_WORD}""",
        # mysql -pSECRET, and docker login -p SECRET
        rf"""\b(?:mysql|mariadb)\w*[^\n|;]{{0,200}}? -p['"]?{_WORD}""",
        rf"""\b(?:sshpass|login|mongo\w*)(?= )[^\n|;]{{0,200}}? -p ?['"]?{_WORD}""",
        rf"""\bredis-cli\b[^\n|;]{{0,200}}? -a ['"]?{_WORD}""",
        # A .netrc, and SQL
        rf"\bmachine \S*\.\S+\s+login \S+\s+password {_WORD}",
        r"\b(?:(?i:identified by|with password|encrypted password)|PASSWORD) \\?'"
        r"(?![{%$<])(?P<secret>[^'\\\n]{3,200})\\?'",
    )
]
_PRIVATE_KEY = re.compile(r"PRIVATE KEY(?: BLOCK)?-----((?:(?!-----).){16,}+)", re.DOTALL)
_KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/=]{16,}|(?<![\w\\])[A-Za-z0-9+/]+=+")
# The values under `data:` in a Kubernetes Secret.
_MANIFEST = re.compile(r"kind: Secret\b(?s:.){0,400}?\n( *)(?:stringD|d)ata:\n((?:\1 +.*\n?)+)")
_MANIFEST_VALUE = re.compile(rf"""(?m)^ *[\w.-]+: +['"]?{_WORD}""")
_LONG_WORD = re.compile(r"(?<![\w+/=-])[\w+/=-]{32,}+", re.ASCII)


def find_formats(text: str) -> Iterator[Span]:
    """Find the credentials that need no name to be known."""
    yield from (found.span() for found in _KNOWN.finditer(text))
    yield from (found.span() for found in _PREFIXED.finditer(text) if _is_key(found["rest"]))
    yield from (found.span() for found in _LONG_WORD.finditer(text) if _looks_random(found[0]))
    for pattern in _IN_CONTEXT:
        yield from (found.span("secret") for found in pattern.finditer(text))
    for block in _PRIVATE_KEY.finditer(text):
        yield from (found.span() for found in _KEY_MATERIAL.finditer(text, *block.span(1)))
    for block in _MANIFEST.finditer(text):
        yield from (
            found.span("secret") for found in _MANIFEST_VALUE.finditer(text, *block.span(2))
        )


def _is_key(rest: str) -> bool:
    """Tell what follows a prefix in a key from the words of `secret_name_of_version2`."""
    is_words = _WORDS.fullmatch(rest) and len(re.findall(r"\d+", rest)) < 3
    return _changes(rest) > 3 and not is_words


def _looks_random(word: str) -> bool:
    """Mixed case and digits that change too often for a name, a path or an alphabet."""
    letters = re.sub(r"[\W_]", "", word)
    is_mixed = all(re.search(kind, letters) for kind in (r"\d", "[A-Z]", "[a-z]"))
    return is_mixed and _changes(letters) > 0.42 * len(word) and len(letters) > 0.88 * len(word)


def _changes(word: str) -> int:
    """Count the steps between digits, capitals and small letters."""
    kinds = [(letter.isdigit(), letter.isupper()) for letter in word if letter.isalnum()]
    return sum(left != right for left, right in pairwise(kinds))
