"""Everything that a caller can choose about a scan."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Options:
    """The `scan` flags by their Python names. None means "not chosen"."""

    model: str | None = None
    base_url: str | None = None
    verdict: Literal["json", "pass-fail"] = "json"
    max_depth: int = 2
    max_prompt_tokens: int = 4000
    votes: int = 1
    concurrency: int = 8
    max_cost: float | None = None
    judge_failed: bool = False
    export_requests: Path | None = None
    import_answers: Path | None = None

    only: tuple[str, ...] = ()
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    diff: str | None = None
    shard: str | None = None
    baseline: Path | None = None
    write_baseline: Path | None = None
    untrusted: bool = False

    jobs: int | None = None
    no_cache: bool = False
    cache_dir: Path | None = None
    site_packages: Path | None = None
