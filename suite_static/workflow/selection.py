"""Decide which files are checked, by which rules, and which of their functions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from suite_static.analyzer.results import FileError, Shard
from suite_static.analyzer.syntax.formats import SCANNED_SUFFIXES
from suite_static.engine import Discovery, Engine, SourceFile
from suite_static.engine.patterns import Patterns
from suite_static.engine.sources import path_from, working_directory
from suite_static.engine.vendored import Vendored
from suite_static.errors import PathNotFoundError, UsageError
from suite_static.options import Options
from suite_static.workflow import shards
from suite_static.workflow.anchors import anchor_of
from suite_static.workflow.checks import CheckRequest
from suite_static.workflow.settings import TreeSettings
from suite_static.workflow.target import Target

Paths = Sequence[str | os.PathLike[str]]
_NO_FILE = "<source>"


@dataclass(frozen=True)
class Selection:
    targets: list[Target]
    found: Discovery = field(default_factory=Discovery)
    errors: Sequence[FileError] = ()
    shard: Shard | None = None
    baselines: Sequence[Path] = ()
    """The files that `--baseline`, or else the targets' settings, name."""


def find_files(
    engine: Engine, paths: Paths, tree: TreeSettings, suffixes: tuple[str, ...] = SCANNED_SUFFIXES
) -> Discovery:
    """Walk the paths, and refuse them if they hold nothing."""
    found = walk_paths(engine, paths, tree, suffixes)
    left_out = found.hidden_by_tree or found.hidden_by_user or found.passed_over or found.vendored
    if paths and not (found.files or found.errors or left_out):
        raise no_python_file(paths)
    return found


def walk_paths(
    engine: Engine, paths: Paths, tree: TreeSettings, suffixes: tuple[str, ...] = SCANNED_SUFFIXES
) -> Discovery:
    """Walk the paths, leaving out what the caller or the tree excludes."""
    try:
        found = engine.discover(paths, tree_excludes=tree.excludes, suffixes=suffixes)
    except FileNotFoundError as error:
        raise PathNotFoundError(f"no such file or folder: {error.filename}") from error
    tree.start_at(found.named)
    spared = () if engine.options.force_exclude else found.named
    paths_at_risk = [file.path for file in found.files if file.path not in spared]
    hidden = set(filter(tree.settings_exclude, paths_at_risk))
    left_out = set(hidden)
    if engine.options.force_exclude and engine.options.exclude:
        unwanted = Patterns(working_directory(), engine.options.exclude)
        left_out.update(path for path in found.named if unwanted.hides(path, False))
    files = [file for file in found.files if file.path not in left_out]
    vendored = found.vendored - left_out
    if engine.options.force_exclude and not engine.options.untrusted:
        named = (file for file in files if file.path in found.named)
        vendored |= {f.path for f in named if Vendored(f.root).holds(f.path, below=f.root)}
    return replace(
        found,
        vendored=vendored,
        files=files,
        hidden_by_tree=found.hidden_by_tree | hidden,
        hidden_by_user=found.hidden_by_user | (left_out - hidden),
    )


def no_python_file(paths: Paths) -> UsageError:
    return UsageError(f"no Python file in {', '.join(os.fspath(path) for path in paths)}")


def select_paths(engine: Engine, paths: Paths) -> Selection:
    options = engine.options
    tree = TreeSettings(options)
    found = find_files(engine, paths, tree)
    every_target = make_targets(found.own_files, tree, options)
    targets = [target for target in every_target if shards.holds(options.shard, target.key)]
    errors = [error for error in found.errors if shards.holds(options.shard, error.path)]
    baselines = tree.baselines(target.file.path for target in every_target)
    return Selection(
        targets, found, errors, shards.stamp(engine, every_target, baselines), baselines
    )


def select_source(
    engine: Engine, source: str | bytes, path: str | os.PathLike[str] | None = None
) -> Selection:
    options = engine.options
    if path is not None:
        return select_file(engine, engine.add_source(path, source))
    # Alone in a folder that does not exist, it has no neighbours and no settings.
    nowhere = os.path.abspath(os.path.join(os.sep, _NO_FILE))
    file = engine.add_source(os.path.join(nowhere, "source.py"), source, nowhere)
    no_tree = TreeSettings(replace(options, untrusted=True))
    targets = make_targets([replace(file, display=_NO_FILE)], no_tree, options)
    return Selection(targets, baselines=no_tree.baselines([]))


def select_file(engine: Engine, file: SourceFile) -> Selection:
    tree = TreeSettings(engine.options)
    return Selection(
        make_targets([file], tree, engine.options), baselines=tree.baselines([file.path])
    )


def make_targets(files: list[SourceFile], tree: TreeSettings, options: Options) -> list[Target]:
    anchors = {root: anchor_of(root) for root in {file.root for file in files}}
    targets = []
    for file in files:
        if (only := _only_in(file, options.only)) or not options.only:
            rules = tree.rules(file.path)
            key = path_from(anchors[file.root], file.path)
            targets.append(Target(file, key, rules, CheckRequest(rules.static, only)))
    return targets


def _only_in(file: SourceFile, only: Sequence[str]) -> tuple[str, ...]:
    """Keep the names that are written without a file, or as FILE::QUALNAME with this one."""
    parts = (spec.rpartition("::") for spec in only)
    return tuple(
        name
        for path, _, name in parts
        if not path or os.path.realpath(path) == os.path.realpath(file.path)
    )
