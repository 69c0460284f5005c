import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from suite_static.engine.disk_cache import DiskCache, key_of
from support.command import faulty

KEY = key_of("one")


def entries(folder):
    return sorted(path for path in folder.rglob("*") if not path.is_dir())


def test_keys_keep_their_parts_apart():
    assert key_of("ab", "c") != key_of("a", "bc")


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: d[:-1] + b"?"])
def test_a_damaged_entry_is_a_miss_and_can_be_replaced(tmp_path, damage):
    store = DiskCache(tmp_path)
    store.put(KEY, b"payload")
    [path] = entries(tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    assert store.get(KEY) is None
    store.put(KEY, b"payload")
    assert store.get(KEY) == b"payload"


def test_an_entry_under_another_key_and_a_fifo_are_misses(tmp_path):
    store = DiskCache(tmp_path)
    keys = sorted([KEY, key_of("two")])
    for key in keys:
        store.put(key, key.encode())
    first, second = entries(tmp_path)
    first.replace(second)
    os.mkfifo(first)
    assert [store.get(key) for key in keys] == [None, None]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "replace", refuse)
    assert not DiskCache(tmp_path).put(KEY, b"payload")
    assert entries(tmp_path) == []


def test_readers_never_see_half_an_entry(tmp_path):
    payloads = [bytes([number]) * 200_000 for number in range(4)]

    def churn(payload):
        store = DiskCache(tmp_path)
        return all(store.put(KEY, payload) and store.get(KEY) in payloads for _ in range(20))

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(churn, payloads))


def test_the_oldest_entries_go_when_the_store_is_full(tmp_path):
    store = DiskCache(tmp_path, max_bytes=2**50)
    keys = [key_of(str(number)) for number in range(100)]
    for key in keys[:90]:
        store.put(key, b"old")
    for path in entries(tmp_path):
        os.utime(path, (0, 0))
    assert store.get(keys[0]) == b"old"
    for key in keys[90:]:
        store.put(key, b"new")
    (tmp_path / "notes.txt").write_text("not ours")
    DiskCache(tmp_path, max_bytes=40 * 4096).trim()
    assert len(entries(tmp_path)) == 30 + 1
    assert all(store.get(key) for key in [keys[0], *keys[90:]])


def test_the_cache_is_trimmed_by_runs_that_never_finish(tmp_path):
    for number in range(200):
        DiskCache(tmp_path, max_bytes=16 * 4096).put(key_of(str(number)), b"killed after this")
    assert 12 <= len(entries(tmp_path)) <= 16


def test_a_cache_within_its_limit_loses_nothing(tmp_path):
    for number in range(16):
        DiskCache(tmp_path, max_bytes=16 * 4096).put(key_of(str(number)), b"kept")
    assert len(entries(tmp_path)) == 16


def test_a_user_with_no_home_folder_runs_without_a_cache(project, monkeypatch):
    def no_such_user(uid):
        raise KeyError(uid)

    for variable in ("HOME", "XDG_CACHE_HOME", "SUITE_STATIC_CACHE_DIR"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("pwd.getpwuid", no_such_user)
    project.write({"src/a.py": faulty()})
    assert project.scan(path="src").code == 1
    assert sorted(os.listdir()) == ["pyproject.toml", "src"]
