"""Translate git's wildcards to regular expressions that match a path and nothing under it.

Every star but the last takes its shortest match for good, so no pattern can make matching slow.
"""

import re
import string

_TOKEN = re.compile(r"\*+|\\.|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]\\])*+\]|.", re.DOTALL)
_MEMBER = re.compile(r"\[:(\w+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_NEVER = "(?!)"
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": re.escape(string.punctuation),
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


def translate(pattern: str) -> str:
    """Translate a pattern that has no leading or trailing slash."""
    segments: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern):
        if token == "/":
            segments.append([])
        else:
            segments[-1].append(token)
    if _is_any_depth(segments[-1]):
        segments.append(["*"])  # `a/**` matches what is in `a`, and not `a` itself.
    runs = [""]
    for segment in segments[:-1]:
        if _is_any_depth(segment):
            runs.append("")
        else:
            runs[-1] += _segment(segment) + "/"
    runs[-1] += _segment(segments[-1])
    return _joined(runs, "(?:[^/]++/)*")


def _is_any_depth(segment: list[str]) -> bool:
    return len(segment) == 1 and segment[0].startswith("**")


def _segment(segment: list[str]) -> str:
    runs = [""]
    for token in segment:
        if token[0] == "*":
            runs.append("")
        else:
            runs[-1] += _character(token)
    return _joined(runs, "[^/]*")


def _joined(runs: list[str], star: str) -> str:
    first, *rest = runs
    middle = "".join(f"(?>{star}?{run})" for run in rest[:-1])
    return first + middle + (star + rest[-1] if rest else "")


def _character(token: str) -> str:
    if token in ("[", "\\"):
        return _NEVER  # For git, a bracket or an escape that is left open matches nothing.
    if token == "?":
        return "[^/]"
    if token[0] != "[":
        return re.escape(token[-1])
    negated = token[1] in "!^"
    members = ""
    for name, low, high in _MEMBER.findall(token[1 + negated : -1]):
        if name and name not in _CLASSES:
            return _NEVER
        span = f"-{re.escape(high)}" if high > low else ""
        members += _CLASSES[name] if name else re.escape(low) + span
    return f"(?!/)[{'^' * negated}{members}]"
