"""Every question that is asked about a project's files, and a record of who asked it.

All that the resolvers learn from the disk passes through `Workspace._observe`. A stored result
is still right exactly when each question that it asked still has the same answer.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from msgspec.msgpack import Decoder, encode

from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.resolvers.workspace import outline, searches
from suite_static.resolvers.workspace.contents import Contents, Digested, text_or_nothing
from suite_static.resolvers.workspace.index import Index, bearing_of_edit
from suite_static.resolvers.workspace.layout import Layout, Location, own_site_packages
from suite_static.resolvers.workspace.reads import (
    SEPARATOR,
    Answers,
    Bundles,
    Reads,
    question_about,
)
from suite_static.resolvers.workspace.tables import Store
from suite_static.resolvers.workspace.tree import Tree

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Part

T = TypeVar("T")
COSTLY_KINDS = Index.KINDS | {"words", "starred"}
"""The questions that take a search of the project's text, or of one module's."""
_decode_answer = Decoder(bool | list[str | tuple[str, str]]).decode
_ABOUT_ONE_FILE = ("file", "outline", "words", "starred")
_ABOUT_FOLDERS = (
    *("name", "top", "find", "compiled", "listed", "entries", "named", "modules", "module files"),
    "note",
)


class _Remembered(NamedTuple):
    value: Any
    reads: Reads
    homes: list[Any]
    """The modules of the scopes in its key."""
    release: Callable[[Any], None] | None


class Workspace:
    """One snapshot of a project: a file is read once, and changes only through `edit`."""

    def __init__(
        self,
        root: str,
        list_files: Callable[[], Sequence[str]],
        site_packages: Sequence[str] | None = None,
        in_tree: Sequence[str] = (),
        on_disk: Digested | None = None,
        store: Store = lambda digest, make: make(),
    ) -> None:
        """Read nothing yet.

        Args:
            in_tree: Package folders that came with the project, so their links are checked.
            on_disk: The files that other views of this project have read. This one adds to it.
            store: Where the tables of the whole project's text are kept.
        """
        self.root = root
        trusted = own_site_packages() if site_packages is None else [*site_packages]
        self.site_packages = [*dict.fromkeys([*in_tree, *trusted])]
        self._contents = contents = Contents(
            root, trusted, in_tree, self._confines, {} if on_disk is None else on_disk
        )
        self._text, self.file_digest = contents.text, contents.digest
        self._all_files = all_files = cache(list_files)
        self._list_files = cache(lambda: [path for path in all_files() if path.endswith(".py")])
        self._layout = Layout(root, self._list_files, contents.text, self.site_packages)
        searched = cache(lambda how: searches.searched_files(root, all_files(), how))
        self._index = Index(self._list_files, searched, contents.text, contents.digest, store)
        self._tree = Tree(root, self._layout, contents.get)
        self._answers: dict[str, tuple[Any, str]] = {}
        self._remembered: dict[Hashable, _Remembered] = {}
        self._open_to_edits: list[list[str]] = []
        """The answered questions that an edit to any file may bear on."""
        self._reads = Reads()
        self._told: Answers = {}
        self._worked_out: list[str] = []

    def overlay(self, path: str, data: bytes | None) -> None:
        """Stand `data` in for a file, or with None hide it. Call it before anything is read."""
        self._contents.give(path, UnreadableFile("does not exist") if data is None else data)
        self._layout.assume(path, data is not None)

    def edit(self, path: str, data: bytes | None) -> None:
        """Give a file new content, or with None the disk's, and forget what rested on the old.

        The file must be one that the project has both before and after.
        """
        self._told, self._worked_out = {}, []
        old = self._text(path)
        self._contents.forget(path)
        if data is not None:
            self._contents.give(path, data)
        may_differ = self._index.edit(path, old, self._text(path))
        if self._layout.edit(path, old, self._text(path)):
            self._answers, self._remembered, self._open_to_edits = {}, {}, []
            return
        doubtful = [[kind, path] for kind in _ABOUT_ONE_FILE]
        doubtful += [q for q in self._open_to_edits if q[0] not in Index.KINDS or may_differ(*q)]
        changed = set(filter(self._answer_again, map(SEPARATOR.join, doubtful)))

        @cache
        def has_changed(reads: Reads) -> bool:
            return not reads.own.keys().isdisjoint(changed) or any(map(has_changed, reads.reused))

        # Nobody can ask again about a scope of the old text, or of code that is in no file.
        stale = [
            key
            for key, entry in self._remembered.items()
            if has_changed(entry.reads)
            or (entry.homes and any(home.path == path or home.host for home in entry.homes))
        ]
        has_changed.cache_clear()
        for entry in [*map(self._remembered.pop, stale)]:
            if entry.release:
                entry.release(entry.value)

    def allow(self, path: str) -> None:
        """Let a file that the user named be read wherever it leads."""
        self._contents.allowed.add(path)

    def read(self, path: str) -> bytes:
        """Return a file's bytes, or raise `UnreadableFile`."""
        self.digest(path)
        return self._contents.read(path)

    def source(self, path: str) -> str:
        """Return a module's or a page's text, or raise `UnreadableFile`."""
        self.digest(path)
        return self._contents.source(path)

    def source_in_parts(self, path: str) -> tuple[str, Callable[[Part], None]]:
        """Return a module's text as if only its outline were read, and a way to record more."""
        digest = cast(str, self._observe("outline", path))
        questions: dict[Part, str] = {}

        def record(part: Part) -> None:
            if part not in questions:
                questions[part] = question_about(path, part)
            self._reads.own[questions[part]] = digest

        return self._contents.source(path), record

    def digest(self, path: str) -> str:
        return cast(str, self._observe("file", path))

    def module_name(self, path: str) -> str:
        return cast(str, self._observe("name", path))

    def find_in_project(self, name: str, folder: str) -> Location | None:
        """Find a top-level module of the project, as a file in `folder` would import it."""
        return cast(Location | None, self._observe("top", name, folder))

    def find(self, name: str, folders: Sequence[str]) -> Location | None:
        return cast(Location | None, self._observe("find", name, *folders))

    def has_compiled(self, name: str, folders: Sequence[str]) -> bool:
        return cast(bool, self._observe("compiled", name, *folders))

    def has_file(self, name: str, folder: str) -> bool:
        return cast(bool, self._observe("listed", name, folder))

    def entries(self, folder: str) -> frozenset[str]:
        return cast(frozenset[str], self._observe("entries", folder))

    def paths_named(self, name: str) -> list[str]:
        return cast(list[str], self._observe("named", name))

    def matching(self, pattern: str, how: str) -> list[str]:
        return cast(list[str], self._observe("matching", pattern, how))

    def is_in_other_files(self, text: str) -> bool:
        return cast(bool, self._observe("other files", text))

    def top_level_words(self, path: str) -> frozenset[str]:
        return cast(frozenset[str], self._observe("words", path))

    def starred_words(self, path: str) -> frozenset[str]:
        return cast(frozenset[str], self._observe("starred", path))

    def definers(self, name: str) -> list[str]:
        """List the project's files that seem to have a `def` or `class` of this name."""
        return cast(list[str], self._observe("definers", name))

    def has_property(self, name: str) -> bool:
        """Tell whether any file of the project seems to make a property of this name."""
        return cast(bool, self._observe("property", name))

    def has_data_attribute(self, name: str) -> bool:
        """Tell whether any file of the project seems to assign an attribute of this name."""
        return cast(bool, self._observe("data", name))

    def heirs(self, name: str) -> list[tuple[str, str]]:
        """List the (file, name) of what seems to derive from a class of this name, at any depth."""
        return cast(list[tuple[str, str]], self._observe("heirs", name))

    def mentioners(self, name: str) -> list[str]:
        """List the project's files that seem to call something of this name."""
        return cast(list[str], self._observe("mentioners", name))

    def note(self, text: str) -> None:
        """Record that an answer was given up on. It travels, and is cached, with the questions."""
        self._observe("note", text)

    def module_files(self, name: str) -> list[str]:
        """List the files of the project's modules and packages whose last name this is."""
        return cast(list[str], self._observe("module files", name))

    def module_names(self, folder: str) -> list[str]:
        return cast(list[str], self._observe("modules", folder))

    def names_like(self, name: str) -> list[str]:
        """List the names of the project's `def`s and classes that a stale name may have become."""
        return cast(list[str], self._observe("alike", name))

    def words_like(self, name: str) -> list[str]:
        return cast(list[str], self._observe("words like", name))

    def occurs(self, name: str, how: str) -> bool:
        question = ("required", name) if how == "required" else ("occurs", name, how)
        return cast(bool, self._observe(*question))

    def nicknamed(self, name: str) -> list[str]:
        """List the top-level packages that some file imports under this name."""
        return cast(list[str], self._observe("nicknamed", name))

    def take_reads(self, bundles: Bundles | None = None) -> dict[str, str]:
        """Hand over the questions asked since the last call, each with a digest of its answer."""
        reads, self._reads = self._reads, Reads()
        return reads.gather(bundles)

    def tell(self, answers: Answers) -> None:
        """Take in answers that were worked out elsewhere, for these very files."""
        self._told |= answers

    def take_answers(self) -> Answers:
        """Hand over the costly answers that were worked out since the last call."""
        found = {question: self._answers[question] for question in self._worked_out}
        self._worked_out = []
        return {
            question: (digest, b"" if isinstance(answer, frozenset) else encode(answer))
            for question, (answer, digest) in found.items()
        }

    def read_among(self, paths: Collection[str]) -> list[str]:
        reads = self._reads.gather() if paths else {}
        kinds = ("file", "outline")
        return [path for path in paths if any(kind + SEPARATOR + path in reads for kind in kinds)]

    def digest_of(self, question: str) -> str:
        """Digest the answer to a question, without recording it."""
        return self._answer(question)[1]

    def file_digests(self) -> dict[str, str]:
        """Digest every file that a project-wide question searches."""
        return {path: self.file_digest(path) for path in self._all_files()}

    def unaffected(self, questions: Iterable[str], old: Mapping[str, bytes]) -> list[str]:
        """Keep the costly questions that had the same answer when some files held `old`."""
        listed = set(self._all_files())
        now = {path: self._text(path) if path in listed else "" for path in old}
        tests = [bearing_of_edit(text_or_nothing(path, old[path]), now[path]) for path in old]

        def holds(kind: str, subject: str, *rest: str) -> bool:
            if kind in Index.KINDS:
                return not any(test(kind, subject, *rest) for test in tests)
            return subject in listed and subject not in old

        return [question for question in questions if holds(*question.split(SEPARATOR))]

    def remember(
        self, key: Hashable, compute: Callable[[], T], release: Callable[[T], None] | None = None
    ) -> T:
        """Compute something once, yet record the questions that it asked on every use.

        A key that holds a node or a binding must hold its scope too, so that an edit frees it.
        `release` is then called on the value.
        """
        if entry := self._remembered.get(key):
            self._reads.reused[entry.reads] = None
        else:
            parts = key if isinstance(key, tuple) else ()
            homes = [part.module for part in parts if hasattr(part, "module")]
            outer, self._reads = self._reads, Reads()
            outer.reused[self._reads] = None
            try:
                entry = self._remembered[key] = _Remembered(compute(), self._reads, homes, release)
            finally:
                self._reads = outer
        value: T = entry.value
        return value

    def _confines(self, path: str) -> str:
        return self._layout.confines(path)

    def _observe(self, *words: str) -> object:
        question = SEPARATOR.join(words)
        answer, self._reads.own[question] = self._answer(question)
        return answer

    def _answer(self, question: str) -> tuple[Any, str]:
        if question not in self._answers:
            words = question.split(SEPARATOR)
            digest, told = self._told.get(question, ("", b""))
            found = (_decode_answer(told), digest) if told else self._with_digest(*words)
            self._answers[question] = found
            if words[0] in COSTLY_KINDS and not digest:
                self._worked_out.append(question)
            if words[0] not in _ABOUT_ONE_FILE and words[0] not in _ABOUT_FOLDERS:
                self._open_to_edits.append(words)
        return self._answers[question]

    def _answer_again(self, question: str) -> bool:
        """Tell whether a question that was asked now has another answer."""
        if before := self._answers.get(question):
            self._answers[question] = self._with_digest(*question.split(SEPARATOR))
        return before is not None and before[1] != self._answers[question][1]

    def _with_digest(self, kind: str, subject: str, *rest: str) -> tuple[Any, str]:
        if kind in ("file", "outline"):
            return self.file_digest(subject), self.file_digest(subject)
        answer = self._work_out(kind, subject, *rest)
        shown = ascii(sorted(answer) if isinstance(answer, frozenset) else answer)
        return answer, sha256(shown.encode()).hexdigest()[:16]

    def _work_out(self, kind: str, subject: str, *rest: str) -> object:
        match kind:
            case "note":
                return None
            case "name":
                return self._layout.module_name(subject)
            case "top":
                return self._layout.find_in_project(subject, rest[0])
            case "find":
                return self._layout.find(subject, rest)
            case "compiled":
                return self._layout.has_compiled(subject, rest)
            case "listed":
                return subject in self._layout.entries(rest[0])
            case "entries":
                return self._layout.entries(subject)
            case "named":
                return self._tree.paths_named(subject)
            case "other files":
                return self._tree.is_in_other_files(subject)
            case "words":
                return outline.top_level_words(self._text(subject))
            case "starred":
                return outline.starred_words(self._text(subject))
            case "module files":
                endings = (f"{os.sep}{subject}.py", os.path.join(os.sep, subject, "__init__.py"))
                return [path for path in self._list_files() if path.endswith(endings)]
            case "modules":
                names = (entry.partition(".")[0] for entry in self._layout.entries(subject))
                return sorted(name for name in names if name.isidentifier() and name[:2] != "__")
            case "required":
                listed = sorted(self._layout.entries(self.root))
                paths = filter(searches.is_manifest, (os.path.join(self.root, f) for f in listed))
                return searches.is_required(subject, map(self._text, paths))
            case _ if kind in Index.KINDS:
                return self._index.answer(kind, subject, *rest)
        raise ValueError(f"unknown question {kind!r}")
