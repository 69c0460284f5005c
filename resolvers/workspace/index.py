"""Questions about a whole project's text, with tables that follow an edit to one file."""

from __future__ import annotations

import re
from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from suite_static.analyzer.claims.words import lookalikes, spelt_like
from suite_static.resolvers.workspace import outline, searches

DEEPEST_INHERITANCE = 50
_SEARCHES_BEFORE_A_TABLE = 20

_Entries = Callable[[str], Iterable[tuple[str, str]]]
_Table = dict[str, list[tuple[str, str]]]


def _names(find: Callable[[str], set[str]]) -> _Entries:
    return lambda text: ((name, name) for name in find(text))


_ENTRIES: dict[str, _Entries] = {
    "definers": _names(outline.defined_names),
    "property": _names(outline.property_names),
    "data": _names(outline.data_attributes),
    "mentioners": _names(outline.called_names),
    "heirs": outline.derivations,
    "nicknamed": outline.nicknames,
}
"""For each table, the (key, name) pairs that one file's text gives it."""


class Index:
    KINDS = frozenset({*_ENTRIES, "alike", "words like", "matching", "occurs"})

    def __init__(
        self,
        list_files: Callable[[], Sequence[str]],
        searched_files: Callable[[str], Sequence[str]],
        text: Callable[[str], str],
    ) -> None:
        """`list_files` gives the modules, and `searched_files` what one kind of search covers."""
        self._searched_files = searched_files
        self._list_files = list_files
        self._text = text
        self._tables: dict[str, _Table] = {}
        self._asked: Counter[str] = Counter()
        self._word_counts: Counter[str] | None = None

    def answer(self, kind: str, name: str, *rest: str) -> object:
        match kind:
            case "definers" | "mentioners":
                return self._files_with(kind, name)
            case "property" | "data":
                return name in self._table(kind)
            case "heirs":
                return self._heirs(name)
            case "alike":
                return _alike(name, self._table("definers"))
            case "words like":
                return spelt_like(name, self._words().keys())
            case "occurs" if rest[0] == "product" and self._is_asked_often("words"):
                return name in self._words()
            case "matching":
                search = re.compile(name).search
                return [path for path in self._searched_files(rest[0]) if search(self._text(path))]
            case "nicknamed":
                return sorted({package for _, package in self._table(kind).get(name, ())})
        return searches.occurs(name, rest[0], map(self._text, self._searched_files(rest[0])))

    def edit(self, path: str, old: str, new: str) -> Callable[..., bool]:
        """Update the tables, and give a test of whether a question's answer may now differ."""
        for kind, table in self._tables.items():
            if path not in self._sources(kind):
                continue
            before, after = set(_ENTRIES[kind](old)), set(_ENTRIES[kind](new))
            for key, name in after - before:
                insort(table.setdefault(key, []), (path, name))
            for key, name in before - after:
                table[key].remove((path, name))
                if not table[key]:
                    del table[key]
        if self._word_counts is not None and path in self._searched_files("product"):
            self._word_counts += Counter(_words_in(new))
            self._word_counts -= Counter(_words_in(old))
        return bearing_of_edit(old, new)

    def _is_asked_often(self, kind: str) -> bool:
        self._asked[kind] += 1
        return self._asked[kind] > _SEARCHES_BEFORE_A_TABLE

    def _words(self) -> Counter[str]:
        """Count the files, other than tests, whose code has each word."""
        if self._word_counts is None:
            texts = map(self._text, self._searched_files("product"))
            self._word_counts = Counter(word for text in texts for word in _words_in(text))
        return self._word_counts

    def _files_with(self, kind: str, name: str) -> list[str]:
        """Answer the first few questions by a search, which is all that a small change asks."""
        if kind in self._tables or self._is_asked_often(kind):
            return [path for path, _ in self._table(kind).get(name, ())]
        paths = [path for path in sorted(self._list_files()) if name in self._text(path)]
        if len(paths) * _SEARCHES_BEFORE_A_TABLE > len(self._list_files()):
            return [path for path, _ in self._table(kind).get(name, ())]
        return [path for path in paths if (name, name) in _ENTRIES[kind](self._text(path))]

    def _sources(self, kind: str) -> Sequence[str]:
        return self._searched_files("code") if kind == "nicknamed" else self._list_files()

    def _table(self, kind: str) -> _Table:
        if kind not in self._tables:
            table: _Table = {}
            for path in sorted(self._sources(kind)):
                for key, name in sorted(set(_ENTRIES[kind](self._text(path)))):
                    table.setdefault(key, []).append((path, name))
            self._tables[kind] = table
        return self._tables[kind]

    def _heirs(self, name: str) -> list[tuple[str, str]]:
        derivations = self._table("heirs")
        found: set[tuple[str, str]] = set()
        generation = {name}
        for _ in range(DEEPEST_INHERITANCE):
            fresh = {heir for base in generation for heir in derivations.get(base, ())} - found
            found |= fresh
            generation = {heir for _, heir in fresh}
        return sorted(found)


def bearing_of_edit(old: str, new: str) -> Callable[..., bool]:
    """Give a test of whether one file's change of text may alter the answer to a question."""

    @cache
    def changed(kind: str) -> set[str]:
        return {key for key, _ in set(_ENTRIES[kind](old)) ^ set(_ENTRIES[kind](new))}

    def may_differ(kind: str, name: str, *rest: str) -> bool:
        if kind == "heirs":
            return bool(changed(kind))
        if kind == "alike":
            return bool(changed("definers") and _alike(name, changed("definers")))
        if kind == "words like":
            return bool(spelt_like(name, _words_in(old) ^ _words_in(new)))
        if kind == "matching":
            return bool(re.search(name, old)) != bool(re.search(name, new))
        if kind in _ENTRIES:
            return name in changed(kind)
        return searches.occurs(name, rest[0], [old]) != searches.occurs(name, rest[0], [new])

    return may_differ


def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", outline.without_prose(text)))


def _alike(name: str, names: Iterable[str]) -> list[str]:
    return lookalikes(name, names)
