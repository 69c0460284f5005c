"""Split an expectation into requirements that must each hold."""

import re

_QUOTED = re.compile(
    r'"[^"\n]*"|\u201c[^\u201d\n]{0,500}\u201d|`[^`\n]*`|(?<!\w)\'[^\'\n]*\'(?!\w)'
)
_ASIDE = re.compile(r"\([^()]*[^\W\d][^()]*\)")
_NUMBER_AT_LINE_START = re.compile(r"^[ \t]*\(?(\d{1,3})[.)]\s", re.M)
_NUMBER_IN_LINE = re.compile(r"(?<!\S)\(?(\d{1,3})[.)]\s")
_BULLET = re.compile(r"^([ \t]*)[-*\u2022]\s", re.M)
_AND = re.compile(r"(?<!\S)AND(?!\S)")
_CHOICE = re.compile(
    r"\b(either|(one|two|three|four|five|any|some|most|\d+)( or more)? of|not (both|all))\b", re.I
)
_ENDS_IN_OR = re.compile(r"\bor\W*$", re.I)
_TRAILING_AND = re.compile(r"\sand$", re.I)


def split_requirements(expectation: str) -> list[str]:
    """Split a numbered or bulleted list into its items, or else the text at each capital AND.

    An expectation that offers a choice ("one of", OR) stays whole: no single part must hold.
    """
    plain = _ASIDE.sub(_blank, without_quotations(expectation))
    if markers := _list_markers(plain):
        lead_in = plain[: markers[0][0]]
        parts = _after_each(expectation, markers)
        is_choice = bool(_CHOICE.search(lead_in)) or any(map(_ENDS_IN_OR.search, parts))
    else:
        joints = [joint.span() for joint in _AND.finditer(plain)]
        parts = _after_each(expectation, [(0, 0), *joints])
        is_choice = bool(_CHOICE.search(plain))
    parts = list(dict.fromkeys(filter(None, map(_tidied, parts))))
    if is_choice or re.search(r"\bOR\b", plain) or len(parts) < 2:
        return [expectation.strip()]
    return parts


def without_quotations(text: str) -> str:
    """Blank out quoted text, keeping every offset."""
    return _QUOTED.sub(_blank, text)


def _blank(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def _list_markers(text: str) -> list[tuple[int, int]]:
    numbered = [marker.span() for marker in _NUMBER_AT_LINE_START.finditer(text)]
    if len(numbered) > 1:
        return numbered
    # Within a line, only 1, 2, 3 in order make a list: a sentence may end in any number.
    counted: list[tuple[int, int]] = []
    for marker in _NUMBER_IN_LINE.finditer(text):
        if int(marker[1]) == len(counted) + 1:
            counted.append(marker.span())
    if len(counted) > 1:
        return counted
    bullets = list(_BULLET.finditer(text))
    outer = [bullet.span() for bullet in bullets if len(bullet[1]) <= len(bullets[0][1])]
    return outer if len(outer) > 1 else []


def _after_each(text: str, markers: list[tuple[int, int]]) -> list[str]:
    ends = [start for start, _ in markers[1:]] + [len(text)]
    return [text[start:end] for (_, start), end in zip(markers, ends, strict=True)]


def _tidied(part: str) -> str:
    return _TRAILING_AND.sub("", " ".join(part.split())).strip(" ,;")
