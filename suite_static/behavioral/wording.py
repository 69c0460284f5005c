"""Find wording that can be read two ways. These are word-list heuristics, for English."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from suite_static.behavioral import vocabulary as words
from suite_static.behavioral.requirements import without_quotations

_CLAUSE_END = re.compile(r"[.;!?](?=\s|$)|\n(?=\s*?(?:\n|[-*\u2022]\s|\(?\d+[.)]\s))|\bAND\b")
_LIST_MARKER = re.compile(r"(?<!\S)\(?\d{1,3}[.)](?=\s)")
_TOKEN = re.compile(r"\w+(?:[-/'\u2019.@]\w+)*|[,:()]|\0+")
_BOUND_AFTER = re.compile(r"\W*(\(|:|at (least|most)|exactly|of (at|no|under) )", re.I)
_LONGEST_PHRASE = 6


@dataclass(frozen=True)
class LooseWording:
    """One place where an expectation can be read two ways. Lines and columns count from 1."""

    rule: str
    line: int
    column: int
    text: str
    message: str
    suggestion: str


def find_loose_wording(expectation: str) -> list[LooseWording]:
    """List unquantified plurals, unclear conjunctions and vague adjectives, in order."""
    plain = without_quotations(expectation)
    found = []
    start = 0
    for end in [*(match.start() for match in _CLAUSE_END.finditer(plain)), len(plain)]:
        clause = _Clause(expectation, plain, start, end)
        found += [*clause.plurals(), *clause.conjunctions(), *clause.adjectives()]
        start = end
    return sorted(found, key=lambda finding: (finding.line, finding.column))


class _Clause:
    """A sentence, a list item, or what stands between two capital ANDs."""

    def __init__(self, text: str, plain: str, start: int, end: int) -> None:
        self.text = text
        self.end = end
        self.tokens = [
            token
            for token in _TOKEN.finditer(plain, start, end)
            if token[0] != "AND" and not self._numbers_an_item(plain, token.start())
        ]
        self.words = [token[0].lower().replace("\u2019", "'") for token in self.tokens]
        negations = (i for i, w in enumerate(self.words) if w in words.NEGATIONS or "n't" in w)
        self.negated_from = next(negations, len(self.words))
        self.loose = [index for index in range(len(self.words)) if self._is_loose_plural(index)]

    def plurals(self) -> Iterator[LooseWording]:
        for index in self.loose:
            first = self._phrase_start(index)
            noun = [w for w in self.words[first : index + 1] if w not in words.VAGUE_QUANTIFIERS]
            yield self._finding(
                "unquantified-plural",
                first,
                index,
                "does not say how many: is one enough?",
                f'give a number, such as "at least two {" ".join(noun)}"',
            )

    def conjunctions(self) -> Iterator[LooseWording]:
        mixed = "and" in self.words and not {"either", "(", "between"} & set(self.words)
        for index, word in enumerate(self.words):
            if word == "and/or":
                problem = "does not say whether one part is enough"
                advice = 'write "at least one of", or AND if each part is required'
            elif word == "or" and mixed and not self._is_plain_or(index):
                problem = 'shares a sentence with "and", so the parts can be grouped two ways'
                advice = 'number the requirements, or write "either ... or ..."'
            elif word == "and" and self._joins_loose_plurals(index):
                problem = "can join two requirements, or name one topic"
                advice = "write AND, or number the requirements, if each is required"
            else:
                continue
            yield self._finding("unclear-and-or", index, index, problem, advice)

    def adjectives(self) -> Iterator[LooseWording]:
        for index, word in enumerate(self.words):
            if word in words.VAGUE_ADJECTIVES and not self._is_made_exact(index):
                problem = "has no threshold, so each judge picks its own"
                advice = words.VAGUE_ADJECTIVES[word]
                yield self._finding("vague-adjective", index, index, problem, advice)

    @staticmethod
    def _numbers_an_item(plain: str, offset: int) -> bool:
        return any(_LIST_MARKER.match(plain, start) for start in (offset, max(offset - 1, 0)))

    def _word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def _is_loose_plural(self, index: int) -> bool:
        if index > self.negated_from or not self._is_plural_noun(index):
            return False
        first = self._phrase_start(index)
        # "three steps", "three or more steps", "the user's steps"
        reach = 2 if self.words[first] in ("more", "fewer") else 1
        before = self.words[max(first - reach, 0) : index]
        if any(_is_quantity(word) or word in words.DEFINITE or "'" in word for word in before):
            return False
        # In "a sales report", the plural only describes another noun.
        if self._word(first - 1) in ("a", "an") and "few" not in before:
            return False
        # A unit ("in euros") or an audience ("for children") is not something to count.
        is_uncounted = self._word(first - 1) in ("in", "for")
        return not is_uncounted and not self._bound_follows(index)

    def _is_plural_noun(self, index: int) -> bool:
        word, written = self.words[index], self.tokens[index][0]
        if word in words.IRREGULAR_PLURALS:
            return True
        is_name = not written[1:].islower() or (index > 0 and written[0].isupper())
        if (
            is_name
            or word in words.NOT_PLURALS
            or not re.fullmatch(r"[a-z-]{2,}[a-hj-rtv-z]s", word)
        ):
            return False
        return not self._is_verb(index)

    def _is_verb(self, index: int) -> bool:
        word, before, after = self.words[index], self._word(index - 1), self._word(index + 1)
        if not word.endswith("s"):
            return word in words.VERBS and (not before or before in words.AUXILIARIES | {"to"})
        if before in words.SUBJECTS and after:
            return True
        if after in words.ARTICLES or _is_quantity(after) or after.startswith("\0"):
            return True
        is_known = bool({word[:-1], word[:-2], word[:-3] + "y"} & words.VERBS)
        return is_known and bool(after) and after not in words.CONJUNCTIONS | {",", "of"}

    def _phrase_start(self, index: int) -> int:
        """Find the first of the words that describe the noun."""
        earlier = range(index - 1, max(index - _LONGEST_PHRASE, -1), -1)
        return min(takewhile(self._describes_a_noun, earlier), default=index)

    def _describes_a_noun(self, index: int) -> bool:
        word = self.words[index]
        if not word[0].isalnum() or _is_quantity(word) or word in ("that", "which", "who"):
            return False
        kinds = (words.ARTICLES, words.CONJUNCTIONS, words.PREPOSITIONS, words.AUXILIARIES)
        return not any(word in kind for kind in kinds) and not self._is_verb(index)

    def _bound_follows(self, index: int) -> bool:
        start = self.tokens[index].end()
        return bool(_BOUND_AFTER.match(self.text, start, min(start + 40, self.end)))

    def _is_made_exact(self, index: int) -> bool:
        return self._bound_follows(index) or any(
            word.isdigit() or word in words.NUMBERS or word == "multi-step"
            for word in self.words[index + 1 : index + 4]
        )

    def _is_plain_or(self, index: int) -> bool:
        is_bound = self._word(index + 1) in ("more", "fewer", "less", "not")
        return is_bound or index > self.negated_from

    def _joins_loose_plurals(self, index: int) -> bool:
        return index - 1 in self.loose and index + 1 in map(self._phrase_start, self.loose)

    def _finding(self, rule: str, first: int, last: int, problem: str, advice: str) -> LooseWording:
        start, end = self.tokens[first].start(), self.tokens[last].end()
        text = " ".join(self.text[start:end].split())
        line = self.text.count("\n", 0, start) + 1
        column = start - self.text.rfind("\n", 0, start)
        return LooseWording(rule, line, column, text, f'"{text}" {problem}', advice)


def _is_quantity(word: str) -> bool:
    return word in words.QUANTIFIERS or word[:1].isdigit() or word.split("-")[0] in words.NUMBERS
