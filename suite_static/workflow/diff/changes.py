"""Compare the outlines of two versions of a tree."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from suite_static.workflow.diff.outline import Part

Outlines = Mapping[str, list[Part]]
Place = tuple[str, int]
"""A file, and the line of a definition or statement in it."""


@dataclass
class Changes:
    functions: dict[Place, str] = field(default_factory=dict)
    """The functions that are new or differ, with their names."""
    added: set[Place] = field(default_factory=set)
    """Those of `functions` that are new."""
    values: dict[Place, str] = field(default_factory=dict)
    """Every statement that sets a constant or attribute whose value may differ, with its name."""
    methods: dict[Place, str] = field(default_factory=dict)
    """The methods whose class has other bases or decorators, with the class's name."""
    lost: dict[tuple[str, str], str] = field(default_factory=dict)
    """By file and name, what became of each name that no longer means what it did."""


def compare(old: Outlines, new: Outlines) -> Changes:
    """Find what changed. A part that only moved, within a file or between two, did not."""
    paths = sorted({*old, *new})
    gone = {path: _without(old.get(path, []), new.get(path, [])) for path in paths}
    come = {path: _without(new.get(path, []), old.get(path, [])) for path in paths}
    left, arrived = (
        {_identity(part) for parts in side.values() for part in parts if part.kind != "import"}
        for side in (gone, come)
    )
    moved = left & arrived
    moved_names = {name for _, name, _ in moved}
    changes = Changes()
    for path in paths:
        before, after = old.get(path, []), new.get(path, [])
        removed, added = (
            [p for p in side[path] if _identity(p) not in moved] for side in (gone, come)
        )
        _note_functions(changes, path, added, before)
        _note_classes(changes, path, removed, after)
        _note_values(changes, path, [*removed, *added], after)
        _note_losses(changes, path, [p for p in removed if not _follows(p, moved_names)], after)
    return changes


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


def _note_functions(changes: Changes, path: str, added: list[Part], before: list[Part]) -> None:
    known = {part.name for part in before if part.kind == "function"}
    for part in added:
        if part.kind == "function":
            changes.functions[path, part.line] = part.name
            if part.name not in known:
                changes.added.add((path, part.line))


def _note_classes(changes: Changes, path: str, removed: list[Part], after: list[Part]) -> None:
    altered = {part.name for part in removed if part.kind == "class"}
    for part in after:
        if part.kind == "function" and (owner := part.name.rpartition(".")[0]) in altered:
            changes.methods[path, part.line] = owner


def _note_values(changes: Changes, path: str, differing: list[Part], after: list[Part]) -> None:
    names = {part.name for part in differing if part.kind == "value"}
    values = [part for part in after if part.kind == "value"]
    while derived := {part.name for part in values if not names.isdisjoint(part.reads)} - names:
        names |= derived
    changes.values |= {(path, part.line): part.name for part in values if part.name in names}


def _note_losses(changes: Changes, path: str, removed: list[Part], after: list[Part]) -> None:
    kinds = {(part.name, part.kind) for part in after}
    names = {part.name for part in after}
    for part in removed:
        if part.name not in names:
            changes.lost[path, part.name] = "was removed"
        elif part.kind == "import" or (part.name, part.kind) not in kinds:
            changes.lost[path, part.name] = "now means something else"
        elif part.kind == "class":
            changes.lost[path, part.name] = "has other bases or decorators"
