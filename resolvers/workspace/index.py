"""Questions about a whole project's text, with tables that follow an edit to one file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from suite_static.analyzer.claims.words import lookalikes, spelt_like
from suite_static.resolvers.workspace import outline, searches
from suite_static.resolvers.workspace.tables import Entries, Store, Table

DEEPEST_INHERITANCE = 50
_SEARCHES_BEFORE_A_TABLE = 20


def _keys(find: Callable[[str], Iterable[str]]) -> Entries:
    return lambda text: ((key, "") for key in find(text))


_ENTRIES: dict[str, Entries] = {
    "definers": _keys(outline.defined_names),
    "property": _keys(outline.property_names),
    "data": _keys(outline.data_attributes),
    "mentioners": _keys(outline.called_names),
    "heirs": outline.derivations,
    "nicknamed": outline.nicknames,
    "words like": _keys(lambda text: set(re.findall(r"\w+", outline.without_prose(text)))),
}
_SEARCHED = {"nicknamed": "code", "words like": "product"}
"""The tables that are not of all the modules, each with the search whose files it covers."""


class Index:
    KINDS = frozenset({*_ENTRIES, "alike", "matching", "occurs"})

    def __init__(
        self,
        list_files: Callable[[], Sequence[str]],
        searched_files: Callable[[str], Sequence[str]],
        text: Callable[[str], str],
        digest: Callable[[str], str],
        store: Store,
    ) -> None:
        """`list_files` gives the modules, and `searched_files` what one kind of search covers."""
        self._searched_files = searched_files
        self._list_files = list_files
        self._text = text
        self._new_table = partial(Table, text=text, digest=digest, store=store)
        self._tables: dict[str, Table] = {}
        self._asked: Counter[str] = Counter()

    def answer(self, kind: str, name: str, *rest: str) -> object:
        match kind:
            case "mentioners" if self._is_rare(kind):
                return [path for path in sorted(self._list_files()) if self._calls(path, name)]
            case "definers" | "mentioners":
                return [path for path, _ in self._table(kind).get(name)]
            case "property" | "data":
                return name in self._table(kind)
            case "heirs":
                return self._heirs(name)
            case "alike":
                return lookalikes(name, self._table("definers").keys)
            case "words like":
                return spelt_like(name, self._table(kind).keys)
            case "matching":
                search = re.compile(name).search
                return [path for path in self._searched_files(rest[0]) if search(self._text(path))]
            case "nicknamed":
                return sorted({package for _, package in self._table(kind).get(name)})
        if rest[0] == "product" and not self._is_rare("words like"):
            return name in self._table("words like")
        return searches.occurs(name, rest[0], map(self._text, self._searched_files(rest[0])))

    def edit(self, path: str, old: str, new: str) -> Callable[..., bool]:
        """Update the tables, and give a test of whether a question's answer may now differ."""
        for table in self._tables.values():
            table.edit(path, old, new)
        return bearing_of_edit(old, new)

    def _is_rare(self, kind: str) -> bool:
        """The largest tables are not worth making for the few questions of a small change."""
        self._asked[kind] += 1
        return kind not in self._tables and self._asked[kind] <= _SEARCHES_BEFORE_A_TABLE

    def _calls(self, path: str, name: str) -> bool:
        lines = self._text(path).split("\n") if name in self._text(path) else ()
        return any(name in outline.called_names(line) for line in lines if name in line)

    def _table(self, kind: str) -> Table:
        if kind not in self._tables:
            how = _SEARCHED.get(kind)
            paths = self._searched_files(how) if how else self._list_files()
            self._tables[kind] = self._new_table(kind, _ENTRIES[kind], paths)
        return self._tables[kind]

    def _heirs(self, name: str) -> list[tuple[str, str]]:
        derivations = self._table("heirs")
        found: set[tuple[str, str]] = set()
        generation = {name}
        for _ in range(DEEPEST_INHERITANCE):
            fresh = {heir for base in generation for heir in derivations.get(base)} - found
            found |= fresh
            generation = {heir for _, heir in fresh}
        return sorted(found)


def bearing_of_edit(old: str, new: str) -> Callable[..., bool]:
    """Give a test of whether one file's change of text may alter the answer to a question."""

    @cache
    def changed(kind: str) -> frozenset[str]:
        return frozenset(key for key, _ in set(_ENTRIES[kind](old)) ^ set(_ENTRIES[kind](new)))

    def may_differ(kind: str, name: str, *rest: str) -> bool:
        if kind == "heirs":
            return bool(changed(kind))
        if kind == "alike":
            return bool(changed("definers") and lookalikes(name, changed("definers")))
        if kind == "words like":
            return bool(spelt_like(name, changed(kind)))
        if kind == "matching":
            return bool(re.search(name, old)) != bool(re.search(name, new))
        if kind in _ENTRIES:
            return name in changed(kind)
        return searches.occurs(name, rest[0], [old]) != searches.occurs(name, rest[0], [new])

    return may_differ
