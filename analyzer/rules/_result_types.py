"""Compare a documented result with real values, allowing for the way that people write."""

import re
from dataclasses import dataclass

from suite_static.analyzer.docstrings import DocType
from suite_static.analyzer.rules._result_claims import Promise
from suite_static.analyzer.rules._types import Matcher, builtin_word, class_name
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.values import Instance, Value, Values, is_certain, is_nothing

_OTHER_NAMES = {
    "str": "string|text",
    "bytes": "byte ?string|binary",
    "dict": "dictionar|mapping",
    "int": "integer",
    "bool": "true|false",
    "generator": "iterator|iterable|yield",
    "iterator": "generator|iterable|yield",
}
_AS_GOOD_AS_A_LIST = ("range", "collections.deque")


@dataclass(frozen=True)
class Comparison:
    subject: Subject
    documented: DocType
    promise: Promise

    @property
    def is_item(self) -> bool:
        return self.promise.form == "yields"

    @property
    def is_checkable(self) -> bool:
        """Tell, without reading any other file, whether some value could disagree."""
        documented = self.documented
        # "tuples" and "strings" name the items of a collection that goes unnamed.
        plurals = {f"{builtin_word(term)}s" == term.name.lower() for term in documented.terms}
        if documented.vague or documented.ambiguous or (True in plurals and not self.is_item):
            return False
        return all(
            builtin_word(term) or term.name.rpartition(".")[2].lstrip("_")[:1].isupper()
            for term in documented.terms
        )

    def rules_out(self, values: Values) -> bool:
        """Tell whether every value but None is certain to disagree."""
        given = tuple(each for each in values if not is_nothing(each))
        return self.is_checkable and is_certain(given) and not any(map(self._allows, given))

    def _allows(self, value: Value) -> bool:
        # A factory's docstring often describes what the function that it makes returns.
        if not isinstance(value, Instance) or value.cls == "collections.abc.Callable":
            return True
        words = {builtin_word(term) for term in self.documented.terms}
        if self._is_offered_too(value) or self._is_close_enough(words, value):
            return True
        if self._is_a_variant(value):
            return True
        matcher = Matcher(self.subject.program, self.subject.function)
        return matcher.allows(self.documented, value) and not self._has_odd_place(matcher, value)

    def _is_a_variant(self, value: Instance) -> bool:
        """Tell whether one class is named after the other, as `AsyncFile` is after `File`."""
        if isinstance(value.cls, str):
            return False
        real = value.cls.name.lower()
        names = (term.name.rpartition(".")[2].lower() for term in self.documented.terms)
        return any(name in real or real in name for name in names)

    def _is_offered_too(self, value: Instance) -> bool:
        """Tell whether the text goes on to name the real type as an alternative."""
        name = class_name(value.cls).lower()
        if any(builtin_word(term) == name for term in self.documented.terms):
            return False
        spellings = f"{re.escape(name)}|{_OTHER_NAMES.get(name, name)}"
        offer = rf"\b(?:or|otherwise|else|if|when|unless)\b.*\b(?:{spellings})"
        offered_first = rf"\b(?:{spellings}).*\b(?:if|when|unless|otherwise)\b"
        return bool(re.search(f"{offer}|{offered_first}", self.promise.text[:2000], re.I))

    def _is_close_enough(self, words: set[str | None], value: Instance) -> bool:
        """Allow for a sentence, in which "list" and "set" are English as much as Python."""
        if self.promise.form != "words":
            return False
        if "set" in words or not isinstance(value.cls, str):
            return True
        if value.cls == "tuple" and "tuple" not in words:
            return True  # The sentence may speak of one of several results.
        return "list" in words and value.cls in _AS_GOOD_AS_A_LIST

    def _has_odd_place(self, matcher: Matcher, value: Instance) -> bool:
        """Compare `tuple[int, str]` with a tuple place by place."""
        terms = [term for term in self.documented.terms if builtin_word(term) != "none"]
        if not value.fixed or len(terms) != 1 or terms[0].length != len(terms[0].arguments):
            return False
        return any(
            Comparison(self.subject, place, self.promise).rules_out(items)
            for place, items in zip(terms[0].arguments, value.items, strict=False)
        )
