"""Whatever is edited, and whatever happens to the cache, it never changes a result."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from suite_static import scan
from suite_static.cli import main
from support.changing_project import STATES, put
from support.trees import write_tree


@pytest.fixture
def root(tmp_path):
    root = write_tree(tmp_path / "tree", {"pyproject.toml": ""})
    for name, contents in STATES.items():
        put(root, name, contents[0])
    return root


@pytest.mark.parametrize("seed", [1, 2])
def test_cached_output_equals_uncached_after_random_edits(root, capsys, seed, steps=20):
    def output(*flags):
        main(["scan", str(root), "--format", "json", *flags])
        main(["graph", str(root), "--format", "adjacency", *flags])
        return capsys.readouterr()

    rng, cache, seen = random.Random(seed), root.parent / "cache", set()
    for step in range(steps):
        name = rng.choice(list(STATES))
        put(root, name, rng.choice(STATES[name]))
        if step % 7 == 6:
            entries = sorted(path for path in cache.rglob("*") if path.is_file())
            for entry in rng.sample(entries, 3):
                entry.write_bytes(entry.read_bytes()[: rng.randrange(40)])
        fresh = output("--no-cache")
        assert output("--cache-dir", str(cache)) == fresh, f"after step {step}, on {name}"
        seen.add(fresh)
    assert len(seen) > 4


def test_two_runs_at_once_and_an_unusable_cache_change_nothing(root):
    put(root, "pkg/config.py", "LIMIT = 4")
    fresh = scan(root, no_cache=True, jobs=1)
    assert fresh.failed
    with ThreadPoolExecutor(2) as threads:
        both = threads.map(lambda jobs: scan(root, cache_dir=root.parent / "c", jobs=jobs), [1, 2])
        assert list(both) == [fresh, fresh]
    blocked = write_tree(root.parent, {"a file": ""}) / "a file" / "cache"
    assert scan(root, cache_dir=blocked) == fresh
