"""The words around a name, which say whether it is meant to be there, and whose it is."""

import re

from msgspec import Struct

from suite_static.analyzer.claims.history import is_history, is_plan, speaks_of_the_past
from suite_static.analyzer.claims.sentences import sentences
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.docstrings.parsed import Example, Passage

_CODE = re.compile(r"`+[^`]*`+")
# There is no `--quiet`. A future release will add it. "error: unrecognized arguments"
_DENIES = re.compile(
    r"(?i)\b(?:there(?: is|'s| are) no|(?:has|have) no|no such|unrecogni[sz]ed|invalid choice"
    r"|unknown (?:option|command|key|setting)|(?:not|n't|never) (?:yet |be )?(?:exist|have|has"
    r"|offer|support|implement|availab|recogni|accept|read)\w*|not yet|planned|future|coming soon"
    r"|typo|misspel\w+|hypothetical|imagin\w+|propos\w+|gone|obsolete|decide)\b"
    r"|❌|~~|\[ \]|\b(?:not|no|nor|removed|deleted) `"
)
_TO_COME = re.compile(r"(?i)\b(?:future|planned|upcoming|ideas|wish ?list|next steps|propos\w+)\b")
# Create `tests/test_cart.py`. The report is written to `docs/report.html`.
_MAKES = re.compile(
    r"(?i)\b(?:creat\w+|add(?:s|ed|ing)?|new|writ(?:es?|ten|ing)|generat\w+|sav(?:es?|ed|ing)|outputs?"
    r"|produc\w+|cop(?:y|ied)|download\w*|your|upstream|their|named|called|mkdir|touch)\b"
)
# A test file such as `tests/test_cart.py`
_SUPPOSES = re.compile(
    r"(?i)\b(?:e\.g|for instance|such as|like|say|suppose|assum\w+|if|optional\w*|example)\b"
)
# CONTRIBUTING.md, "Running the tests", "Installing from source"
_FOR_DEVELOPERS = re.compile(
    r"\b(?:contribut(?:e|ing|ors?|ions?)|hacking|maintain\w+|releasing|from source|architecture"
    r"|develop(?:ment|ers?|ing)?(?! (?:server|mode|dependenc|a |your |plugin))"
    r"|run(?:ning)? (?:the )?(?:unit )?tests|(?:project|repo\w*|code) (?:structure|layout))\b"
    r"|^(?:agents|claude|gemini|copilot instructions|internals)$"
)
# "Plugin development": its reader has a project of their own.
_FOR_EXTENDERS = re.compile(
    r"\b(?:plugin|extension|theme|add on)s? (?:develop|author|guide)|\byour own\b"
)


class Context(Struct, frozen=True):
    passage: Passage
    start: int
    """Where the name stands in the passage. A block stands at the end of its introduction."""
    remarks: str = ""
    """In a block, the comments beside the name and what is shown in reply."""

    @classmethod
    def of_block(cls, block: Example, remarks: str = "") -> "Context":
        return cls(block.lead_in, len(block.lead_in.text), remarks)

    @property
    def line(self) -> str:
        passage = self.passage
        return (
            passage.parts[passage.lines.index(passage.line_at(self.start))] if passage.parts else ""
        )

    @property
    def sentence(self) -> str:
        """In a table or a list, which may have no full stops, it is the name's line."""
        passage, line = self.passage, self.line
        before = [s.written for s in sentences(passage) if s.start <= self.start]
        is_row = line.startswith(("|", "- ", "* ")) or not before
        # What stands in backticks is no English, though it be called `--legacy`.
        return f"{_CODE.sub('``', line if is_row else before[-1])} {self.remarks}"

    def is_past(self, page: str) -> bool:
        """Tell whether the text is about an earlier version, or one that is only planned."""
        is_to_come = is_plan(page) or bool(_TO_COME.search(self.passage.section))
        return is_to_come or is_history(self.passage.section) or speaks_of_the_past(self.sentence)

    @property
    def is_denied(self) -> bool:
        return bool(_DENIES.search(self.sentence))

    @property
    def may_be_made(self) -> bool:
        """The reader or a program may be about to make it."""
        before = _CODE.sub("", self.passage.text[: self.start]).split()[-10:]
        after = _CODE.sub("", self.passage.text[self.start :].partition(" ")[2]).split()[:5]
        near = " ".join([*before, *after, self.remarks])
        return bool(_MAKES.search(near) and _MAKES.search(self.sentence))

    @property
    def is_supposed(self) -> bool:
        """It may only be an illustration."""
        return bool(_SUPPOSES.search(self.sentence))

    def is_for_developers(self, page: str) -> bool:
        """Tell whether the reader is in a checkout of the project, and not in their own."""
        titles = (*page.split("/"), *self.passage.section.split("\n"))
        worded = [" ".join(split_words(title)) for title in titles]
        # In a manual, "Testing" tells readers how to test their own code.
        is_on_tests = "doc" not in page and not {"tests", "testing"}.isdisjoint(worded)
        is_inside = is_on_tests or any(map(_FOR_DEVELOPERS.search, worded))
        return is_inside and not any(map(_FOR_EXTENDERS.search, worded))
