"""Find by their text the files that may use some names, so that only those are resolved."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from suite_static.analyzer.semantics.naming import CONSTRUCTORS
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import Engine, SourceFile
from suite_static.workflow.diff.aliases import AliasRequest, find_aliases

_CALLED_ON_INSTANCES = ("__call__", "__enter__", "__exit__", "__aenter__", "__aexit__")
_LONGEST_ALIAS_CHAIN = 4
# Without a model, callers only add their old findings, which is not worth a search of many files.
_COMMON_FROM_FILES = 20
# With more words than this, listing each file's words once is quicker than a search for each.
_MOST_SEARCHES = 100


class Search:
    def __init__(self, engine: Engine, files: Sequence[SourceFile]) -> None:
        self._engine = engine
        self._texts: dict[SourceFile, bytes] = {}
        for file in (file for file in files if not is_page(file.path)):
            with suppress(UnreadableFile):
                self._texts[file] = engine.read(file)
        self._by_path = {file.path: file for file in self._texts}
        self._mentions: dict[str, list[SourceFile]] = {}
        self._index: dict[bytes, list[SourceFile]] = defaultdict(list)
        options = engine.options
        self.is_thorough = bool(options.model or options.export_requests or options.import_answers)
        """A model is to judge what is found, so that a caller which is missed is a finding lost."""

    def words_by_file(
        self, names: Collection[tuple[str, str]], is_direct: bool = True
    ) -> dict[SourceFile, set[str]]:
        """For definitions given by path and qualified name, say what to look for in which file."""
        words: dict[SourceFile, set[str]] = defaultdict(set)
        plain, constructed, operated = set(), set(), set()
        for path, qualname in names:
            *outer, name = qualname.split(".")
            if path in self._by_path:
                words[self._by_path[path]].add(name)
            if not outer:
                plain.add(name)
            elif name in CONSTRUCTORS:
                constructed.add(outer[-1])
            elif name in _CALLED_ON_INSTANCES:
                operated.add(outer[-1])
            else:
                for file in self._member_users(name, outer[-1]):
                    words[file].add(name)
        plain = plain - {"*"} if is_direct else self._followed(plain)
        for spellings, implied in (
            (self._with_aliases(plain, False), ()),
            (
                self._with_aliases(self._followed(constructed), False),
                (*CONSTRUCTORS, "cls"),
            ),
            (self._with_aliases(self._followed(operated), True), ("self",)),
        ):
            for word in spellings:
                for file in self._mentioning(word):
                    words[file].update((word, *implied))
        return {file: words[file] for file in sorted(words, key=lambda file: file.path)}

    def named_in(self, page: SourceFile, qualnames: Sequence[str]) -> list[str]:
        """Keep the definitions whose name may be in a page."""
        with suppress(UnreadableFile):
            text = self._engine.read(page)
            lasts = {name: name.removesuffix(".__init__").rpartition(".")[2] for name in qualnames}
            return [name for name, last in lasts.items() if last.encode() in text]
        return []

    def _member_users(self, name: str, owner: str) -> Collection[SourceFile]:
        if self._are_few(files := self._mentioning(name)):
            return files
        with_owner = set(files).intersection(self._mentioning(owner))
        return with_owner if self._are_few(with_owner) else ()

    def _followed(self, words: set[str]) -> set[str]:
        return {word for word in words if self._are_few(self._mentioning(word))}

    def _are_few(self, files: Collection[SourceFile]) -> bool:
        return self.is_thorough or len(files) < _COMMON_FROM_FILES

    def _with_aliases(self, names: set[str], of_instances: bool) -> set[str]:
        """Add the other names that may lead to the same functions or classes."""
        known, fresh = set(names), names
        for _ in range(_LONGEST_ALIAS_CHAIN):
            words: dict[SourceFile, list[str]] = defaultdict(list)
            for word in sorted(word for word in fresh if word.isidentifier()):
                for file in self._mentioning(word):
                    words[file].append(word)
            work = [(file, AliasRequest(tuple(words[file]), of_instances)) for file in words]
            results = (found for _, found in self._engine.map(find_aliases, work))
            fresh = {name for found in results if isinstance(found, list) for name in found} - known
            fresh = self._followed(fresh)
            known |= fresh
        return known

    def _mentioning(self, word: str) -> list[SourceFile]:
        if word not in self._mentions:
            self._mentions[word] = self._find(word)
        return self._mentions[word]

    def _find(self, word: str) -> list[SourceFile]:
        if not word.isascii():  # Its bytes depend on each file's encoding.
            return [file for file, text in self._texts.items() if not text.isascii()]
        needle = word.encode()
        if len(self._mentions) > _MOST_SEARCHES and word.isidentifier():
            for file, text in () if self._index else self._texts.items():
                for found in set(re.findall(rb"\w+", text)):
                    self._index[found].append(file)
            return self._index.get(needle, [])
        # The word comes first in the pattern, which lets the search skip ahead to it.
        search = re.compile(rb"%s\b(?<!\w%s)" % (re.escape(needle), re.escape(needle))).search
        return [file for file, text in self._texts.items() if needle in text and search(text)]
