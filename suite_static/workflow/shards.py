"""Split a scan by file, and stamp each part so that `merge` can tell that the parts belong."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from suite_static import __version__
from suite_static.analyzer.results import Shard
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.options import parse_shard
from suite_static.workflow.baseline import read_baseline

if TYPE_CHECKING:
    from suite_static.engine import Engine, SourceFile
    from suite_static.workflow.target import Target

_DECISIVE_OPTIONS = (
    *("model", "verdict", "max_depth", "max_prompt_tokens", "votes", "judge_failed"),
    *("judge_functions_only", "untrusted", "new_only", "dependents", "show_unused_suppressions"),
)


def holds(shard: str | None, name: str) -> bool:
    """Go by the name alone, so that a file, and its stored verdicts, stay in one shard."""
    index, count = parse_shard(shard or "1/1")
    return count == 1 or int(_digest(name), 16) % count == index - 1


def stamp(engine: Engine, targets: Sequence[Target], baselines: Sequence[Path]) -> Shard | None:
    """Digest all that decides the whole scan's result."""
    options = engine.options
    if options.shard is None:
        return None
    files = sorted(
        (
            target.key,
            _content(engine, target.file),
            sorted(target.rules.active),
            target.request.only,
        )
        for target in targets
    )
    baseline = [sorted(read_baseline(path)) for path in baselines]
    choices = [getattr(options, name) for name in _DECISIVE_OPTIONS]
    whole = (__version__, files, baseline, bool(options.write_baseline), choices)
    index, count = parse_shard(options.shard)
    return Shard(index=index, count=count, scan=_digest(whole))


def restamp(shard: Shard, commits: Sequence[str]) -> Shard:
    """Add the commits that `--diff` compared with."""
    return shard.model_copy(update={"scan": _digest((shard.scan, commits))})


def _content(engine: Engine, file: SourceFile) -> str:
    try:
        return _digest(engine.read(file).splitlines())  # checkouts differ in their line ends
    except UnreadableFile:
        return ""


def _digest(content: object) -> str:
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:20]
