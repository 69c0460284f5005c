"""Whether a text speaks of what a project once had, or may have one day."""

import re

from suite_static.analyzer.claims.words import split_words

_PAST = re.compile(
    r"\b(?:no longer|previous(?:ly| versions?| releases?)|former(?:ly)?|used to be|old(?:er)?"
    r"|legacy|deprecat\w+|(?:was|were|been|now) (?:removed|dropped|replaced|moved|called)|renamed"
    r"|removed in|superseded|prior to|(?:before|until) (?:version|\w* ?v?\d))\b",
    re.IGNORECASE,
)
# "Removed in 2.0."
_WITHDRAWN = re.compile(r"(?i)\b(?:deprecated|removed|no longer)\b")
_HISTORY = re.compile(
    r"(?<!ing the )(?<!ing a )"  # "Updating the changelog" tells what to do today.
    r"\b(?:change ?logs?|history|news(?:fragments)?|release ?notes|releases|relnotes|whats ?new"
    r"|what (?:s|is) new|migrat(?:ing|ion guide)|(?:migration|migrate) (?:from|to|v|\d)|upgrad\w+"
    r"|porting|deprecat\w+|removed|removals|legacy|version ?(?:added|changed|removed)|breaking"
    r"|incompatib\w+|announce\w*|blog|roadmap|proposals?|rfcs?|adrs?|todo"
    r"|(?:api|backwards?) changes)\b"
    r"|^(?:[a-z]{1,3}ep \d+|(?:19|20)\d\d \d\d? \d\d?)\b"  # A proposal, or a dated note.
    r"|^(?:archived?|plans?|drafts?|ideas|design docs?|contributors)$"
    r"|^(?:changes|migration|release|before|old|candidate|proposed)\b|\b(?:changes|migration)$"
)
# "auto-changelog", "Changelog templates", "Generate a changelog": a tool's name, or its topic
_ABOUT_CHANGELOGS = re.compile(
    r"(?i)^\W*\w+-changelog(?=\W*$|:? )|\b(?:a|your) change ?log"
    r"|\bchange ?logs? (?!(?:for|of|from|since|and|archives?|version|v)\b)(?=[a-z]{2})"
)
# "`kiln upgrade`" heads the manual of a command.
_COMMAND = re.compile(r"`+[a-z][a-z -]*`+")
# docs/specs/sync.md, test-plan.md
_PLAN = re.compile(r"\b(?:specs?|plans?|planning|designs?|drafts?|decisions)\b")
_VERSION = re.compile(r"(?i)\W*(?:(?:version|release) |v)\d+\.\d|\W*\d+\.\d+(?:\.\d+\b|\W*$| \()")


def is_history(titles: str) -> bool:
    """Look through headings, one to a line, for a changelog, upgrade or plan."""
    worded = (title for title in titles.split("\n") if not _COMMAND.fullmatch(title))
    return any(_is_history(_ABOUT_CHANGELOGS.sub("", title)) for title in worded)


def is_history_path(parts: list[str]) -> bool:
    """As a file's name, `api-changelog` is a changelog and no tool."""
    return any(map(_is_history, parts))


def _is_history(title: str) -> bool:
    return bool(_HISTORY.search(" ".join(split_words(title))) or _VERSION.match(title))


def is_plan(path: str) -> bool:
    """Tell whether a page or a folder may hold designs that were never built."""
    return bool(_PLAN.search(" ".join(split_words(path))))


def is_withdrawn(description: str) -> bool:
    """Tell whether an entry says that its name or value is gone, or is going."""
    return bool(_WITHDRAWN.search(description))


def speaks_of_the_past(words: str) -> bool:
    return bool(_PAST.search(words))
