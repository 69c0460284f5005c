"""Apply `--diff` and `--dependents` to a selection."""

from dataclasses import replace

from suite_static.engine import Engine
from suite_static.engine.git import checkout_top
from suite_static.engine.sources import working_directory
from suite_static.errors import UsageError
from suite_static.workflow import shards
from suite_static.workflow.diff.base import read_base
from suite_static.workflow.diff.comparison import Change, Comparison
from suite_static.workflow.diff.gains import Progress
from suite_static.workflow.diff.git import Repository
from suite_static.workflow.selection import Selection, make_targets, walk_paths
from suite_static.workflow.settings import TreeSettings


def narrowed_to_change(
    engine: Engine, selection: Selection, ref: str, on_progress: Progress
) -> tuple[Selection, Change]:
    base = read_base(engine, selection.found, ref)
    targets, change = Comparison(engine, base, on_progress).affected(selection.targets)
    shard = selection.shard and shards.restamp(selection.shard, base.commits)
    return replace(selection, targets=targets, shard=shard), change


def with_broken_dependents(engine: Engine, named: Selection, on_progress: Progress) -> Selection:
    """Add what the change since HEAD breaks in the other files under the working directory."""
    top = checkout_top(working_directory())
    if top is None:
        raise UsageError("the working directory is not in a git repository")
    if not Repository(top).has_commits():
        return named  # This is the first commit.
    options, tree = engine.options, TreeSettings(engine.options)
    found = walk_paths(engine, ["."], tree)
    taken = {file.path for file in named.found.files}
    files = [file for file in found.own_files if file.path not in taken]
    others = make_targets(files, tree, options)
    comparison = Comparison(engine, read_base(engine, found, "HEAD"), on_progress)
    broken = comparison.broken([t for t in others if shards.holds(options.shard, t.key)])
    targets = sorted([*named.targets, *broken], key=lambda target: target.file.display)
    baselines = {*named.baselines, *tree.baselines(target.file.path for target in broken)}
    return replace(named, targets=targets, baselines=sorted(baselines))
