"""Positions for libcst's nodes, at a small fraction of what its position provider costs.

The tree is visited in source order and every name, number and string is looked for from where
the last one ended. Only keywords, punctuation and comments can lie in between.
"""

import re

from suite_static.analyzer.syntax.facts import Comment

_GAP = r"(?:[^\w#'\"\x80-\U0010ffff]+|#[^\n]*)*+"
_NEXT_WORD = re.compile(_GAP + r"([\w\x80-\U0010ffff]*)", re.ASCII).match
_BLANKS = " \t\f"


class Cursor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.line = 1
        self.start = 0
        self.end = 0
        self.comments: list[Comment] = []
        self._next_newline = self._find("\n", 0)
        self._next_hash = self._find("#", 0)

    @property
    def column(self) -> int:
        return self.start - self.source.rfind("\n", 0, self.start) - 1

    def word(self, word: str) -> int:
        """Move over a name or keyword, and return its line."""
        position = self.end
        while (found := _NEXT_WORD(self.source, position)) and found[1]:
            position = found.end()
            if found[1] == word:
                return self._move(position - len(word), position)
        return self.line

    def literal(self, text: str) -> int:
        """Move over a number, a string or a piece of punctuation, and return its first line."""
        start = self.source.find(text, self.end)
        comment = self._next_hash
        while comment < start:
            after = self._find("\n", comment)
            start = start if after < start else self.source.find(text, after)
            comment = self._find("#", after)
        return self.line if start < 0 else self._move(start, start + len(text))

    def adjacent(self, text: str) -> int:
        """Move over a stretch of an f-string, where `#` starts no comment."""
        start = self.source.find(text, self.end)
        if start < 0:
            return self.line
        self._next_hash = self._find("#", start + len(text))
        return self._move(start, start + len(text))

    def last_line(self, indentation: int) -> int:
        """Find where a block ends, given that only punctuation is left of it."""
        source = self.source
        last = line = self.line + source.count("\n", self.start, self.end)
        position = self._find("\n", self.end)
        while position < len(source):
            after = self._find("\n", position + 1)
            row = source[position + 1 : after].lstrip("\f")
            content = row.lstrip(_BLANKS)
            position, line = after, line + 1
            if content and content[0] != "#":
                if content[0] not in ")]}," and len(row) - len(content) <= indentation:
                    break
                last = line
        return last

    def indentation(self) -> int:
        """Measure the blanks that start the current line."""
        row = self.source[self.start - self.column : self.start].lstrip("\f")
        return len(row) - len(row.lstrip(_BLANKS))

    def finish(self) -> None:
        self._move(len(self.source), len(self.source))

    def _move(self, start: int, end: int) -> int:
        if self._next_hash < end:
            self._collect_comments(start, end)
        if self._next_newline < start:
            self.line += self.source.count("\n", self._next_newline, start)
            self._next_newline = self._find("\n", start)
        self.start, self.end = start, end
        return self.line

    def _collect_comments(self, start: int, end: int) -> None:
        source, line, counted = self.source, self.line, self.start
        while (position := self._next_hash) < start:
            line += source.count("\n", counted, position)
            counted, after = position, self._find("\n", position)
            column = position - source.rfind("\n", 0, position) - 1
            self.comments.append(Comment(line, column, source[position:after]))
            self._next_hash = self._find("#", after)
        if self._next_hash < end:
            self._next_hash = self._find("#", end)

    def _find(self, text: str, start: int) -> int:
        position = self.source.find(text, start)
        return len(self.source) if position < 0 else position
