"""Compare the outlines of two versions of a tree."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from suite_static.workflow.diff.outline import Part

Outlines = Mapping[str, list[Part]]
Place = tuple[str, int]
"""A file, and the line of a definition or statement in it."""
_MOST_DIFFERENCE = 0.5  # As git has it for a rename.


@dataclass
class Changes:
    functions: dict[Place, str] = field(default_factory=dict)
    """The functions that are new or differ, with their names."""
    texts: set[Place] = field(default_factory=set)
    """The other documents that are new or differ."""
    added: set[Place] = field(default_factory=set)
    """Those of `functions` and `texts` that are new."""
    documented: set[Place] = field(default_factory=set)
    """Those of `functions` that have a docstring."""
    owners: dict[Place, Place] = field(default_factory=dict)
    """For each method or attribute that differs, its class, if that names it or it has no text."""
    values: dict[Place, str] = field(default_factory=dict)
    """Every statement that sets a constant or attribute whose value may differ, with its name."""
    methods: dict[Place, str] = field(default_factory=dict)
    """The methods whose class has other bases or decorators, with their names."""
    lost: dict[tuple[str, str], str] = field(default_factory=dict)
    """By file and name, what became of each name that no longer means what it did."""
    moves: set[tuple[str, str, str]] = field(default_factory=set)
    """Each name that left one file and came to another, edited or not, with the two paths."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The new path of each file that was renamed."""


def compare(old: Outlines, new: Outlines) -> Changes:
    """Find what changed. A part that only moved, within a file or between two, did not."""
    changes = Changes(moves=_moves(old, new))
    changes.renamed = renamed = _renamed_files(old, new, changes.moves)
    moved = {
        (path, _identity(part))
        for name, source, destination in changes.moves
        if source not in renamed
        for part in old[source]
        if part.name == name and _identity(part) in map(_identity, new[destination])
        for path in (source, destination)
    }
    moved_names = {name for name, _, _ in changes.moves}
    old = {renamed.get(path, path): parts for path, parts in old.items()}
    for path in sorted({*old, *new}):
        before, after = old.get(path, []), new.get(path, [])
        removed, added = (
            [part for part in parts if (path, _identity(part)) not in moved]
            for parts in (_without(before, after), _without(after, before))
        )
        _note_documents(changes, path, added, before)
        _note_classes(changes, path, removed, after)
        _note_owners(changes, path, added, after)
        _note_values(changes, path, [*removed, *added], after)
        lost = [part for part in removed if part.kind != "text" and not _follows(part, moved_names)]
        _note_losses(changes, path, lost, after)
    return changes


def _moves(old: Outlines, new: Outlines) -> set[tuple[str, str, str]]:
    """A name that both files keep has not moved, even if the two have swapped their bodies."""

    def only_in(side: Outlines, other: Outlines) -> dict[str, set[str]]:
        paths = defaultdict(set)
        for path, parts in side.items():
            for name in _defined(parts) - _defined(other.get(path, [])):
                paths[name].add(path)
        return paths

    left, came = only_in(old, new), only_in(new, old)
    return {(name, *pair) for name in left for pair in product(left[name], came.get(name, ()))}


def _renamed_files(
    old: Outlines, new: Outlines, moves: set[tuple[str, str, str]]
) -> dict[str, str]:
    """Pair each file that is gone with a new one that has most of its parts, the likest first."""
    pairs = {(a, b) for _, a, b in moves if a not in new and b not in old}
    differences = {(a, b): len(_without(old[a], new[b])) / len(old[a]) for a, b in sorted(pairs)}
    renamed: dict[str, str] = {}
    for source, destination in sorted(differences, key=differences.__getitem__):
        is_free = source not in renamed and destination not in renamed.values()
        if is_free and differences[source, destination] <= _MOST_DIFFERENCE:
            renamed[source] = destination
    return renamed


def _defined(parts: list[Part]) -> set[str]:
    return {part.name for part in parts if part.kind != "import"}


def _identity(part: Part) -> tuple[str, str, str]:
    return part.kind, part.name, part.digest


def _without(parts: list[Part], others: list[Part]) -> list[Part]:
    spare = Counter(map(_identity, others))
    rest = []
    for part in parts:
        spare[_identity(part)] -= 1
        if spare[_identity(part)] < 0:
            rest.append(part)
    return rest


def _follows(part: Part, moved_names: set[str]) -> bool:
    """Say whether this is an import of something that moved, which had to be rewritten."""
    return part.kind == "import" and part.digest.rpartition(".")[2] in moved_names


def _note_documents(changes: Changes, path: str, added: list[Part], before: list[Part]) -> None:
    known = {(part.kind, part.name) for part in before}
    for part in added:
        if part.kind == "function":
            changes.functions[path, part.line] = part.name
            changes.documented.update([(path, part.line)] * part.is_documented)
        elif part.kind == "text":
            changes.texts.add((path, part.line))
        if part.kind in ("function", "text") and (part.kind, part.name) not in known:
            changes.added.add((path, part.line))


def _note_classes(changes: Changes, path: str, removed: list[Part], after: list[Part]) -> None:
    altered = {part.name for part in removed if part.kind == "class"}
    for part in after:
        if part.kind == "function" and part.name.rpartition(".")[0] in altered:
            changes.methods[path, part.line] = part.name


def _note_owners(changes: Changes, path: str, added: list[Part], after: list[Part]) -> None:
    classes = [part for part in after if part.kind == "class"]
    functions = {part.name for part in added if part.kind == "function"}
    named = {f"{part.name}.{word}" for part in after if part.kind == "text" for word in part.reads}
    for part in (part for part in added if part.name in named or not part.is_documented):
        owner = part.name.rpartition(".")[0]
        # An attribute that a changed method sets is that method's to answer for.
        is_free = part.kind == "value" and not any(f.startswith(f"{owner}.") for f in functions)
        for cls in classes if part.kind == "function" or is_free else ():
            if cls.name == owner and cls.line < part.line:
                changes.owners[path, part.line] = path, cls.line


def _note_values(changes: Changes, path: str, differing: list[Part], after: list[Part]) -> None:
    names = {part.name for part in differing if part.kind == "value"}
    values = [part for part in after if part.kind == "value"]
    while derived := {part.name for part in values if not names.isdisjoint(part.reads)} - names:
        names |= derived
    changes.values |= {(path, part.line): part.name for part in values if part.name in names}


def _note_losses(changes: Changes, path: str, removed: list[Part], after: list[Part]) -> None:
    kinds = {(part.name, part.kind) for part in after}
    names = {part.name for part in after if part.kind != "text"}
    for part in removed:
        if part.name not in names:
            changes.lost[path, part.name] = "was removed"
        elif part.kind == "import" or (part.name, part.kind) not in kinds:
            changes.lost[path, part.name] = "now means something else"
        elif part.kind == "class":
            changes.lost[path, part.name] = "has other bases or decorators"
