import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from suite_static.engine import Engine, process
from suite_static.engine.disk_cache import DiskCache
from suite_static.engine.facts_cache import FactsCache
from suite_static.engine.limits import Limits
from suite_static.engine.protocol import Parsed, Rest
from suite_static.errors import SuiteStaticError
from suite_static.options import Options
from support import engine_jobs
from support.engine_jobs import act, stamp, surroundings, visit
from support.trees import write_tree

GOOD = "def f(): pass\n"


@pytest.fixture(autouse=True, scope="module")
def leave_no_rigged_worker():
    yield
    process.spare.dismiss()


@pytest.fixture
def root(tmp_path):
    return write_tree(tmp_path / "project", {"pyproject.toml": "", "a.py": GOOD, "b.py": GOOD})


def run(root, job, arguments, limits=None, **options):
    options = Options(**{"jobs": 1, "cache_dir": root.parent / "cache", **options})
    with Engine(options, limits) as engine:
        files = {Path(file.path).name: file for file in engine.discover([root]).files}
        results = engine.map(job, [(files[name], value) for name, value in arguments.items()])
        return [getattr(result, "message", result) for _, result in results], engine.errors


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("crash", "the analysis crashed (SIGSEGV)"),
        ("swell", "the analysis ran out of memory"),
        ("raise", "KeyError: 'lost'"),
    ],
)
def test_a_failing_job_costs_only_its_file(root, how, cause):
    if how == "swell" and sys.platform != "linux":
        pytest.skip("only Linux enforces the memory limit")
    (first, second), _ = run(root, act, {"a.py": how, "b.py": ""})
    assert first.endswith(cause)
    assert second == ["f"]


def test_a_job_that_dies_is_tried_without_jedi_and_says_so(root):
    with Engine(Options(no_cache=True)) as engine:
        [file] = engine.discover([root / "a.py"]).files
        assert engine.map(act, [(file, "crash in jedi")]) == [(file, ["f"])]
    [notice] = engine.notices
    assert notice.endswith("a.py: the analysis crashed (SIGSEGV), and was run again without jedi")


@pytest.mark.parametrize(
    ("how", "cause"),
    [("crash", "the parser crashed (SIGSEGV)"), ("spin", "the parser ran past the time limit")],
)
def test_a_dependency_that_kills_the_parser_is_reported_once(root, how, cause):
    bad = str(write_tree(root, {"bad.py": f"# parser: {how}\n"}) / "bad.py")
    results, errors = run(root, visit, {"a.py": bad, "b.py": bad}, Limits(parse_seconds=0.3))
    assert results == [False, False]
    assert [(Path(error.path).name, error.message) for error in errors] == [("bad.py", cause)]


def test_a_blocked_worker_is_stopped_by_the_clock(root):
    write_tree(root, {"a.py": "# parser: block\n"})
    with Engine(Options(no_cache=True)) as engine:
        files = engine.discover([root]).files
        engine.map(act, [(files[1], "")])
        worker = engine._pool._slots[0].worker
        with ThreadPoolExecutor(1) as thread:
            # Only this worker's patience is cut, as a start on a busy machine can be slow.
            worker.kill_if_silent = lambda _: type(worker).kill_if_silent(worker, 1)
            [(_, error)] = thread.submit(engine.map, act, [(files[0], "")]).result()
    assert error.message == "the parser ran past the time limit"


def test_a_broken_file_is_one_error_whether_cached_or_not(root):
    bad = str(write_tree(root, {"bad.py": "\ndef (\n"}) / "bad.py")
    for _ in range(2):
        assert [error.line for error in run(root, visit, {"a.py": bad})[1]] == [2]
        assert run(root, visit, {"a.py": bad, "bad.py": bad})[1] == []


def test_results_are_reused_until_something_that_they_read_changes(root):
    def stamps(**options):
        return run(root, stamp, {"a.py": str(root / "c.py"), "b.py": None}, **options)[0]

    write_tree(root, {"c.py": "x = 1\n"})
    first = stamps()
    assert stamps() == first
    write_tree(root, {"c.py": "x = 2\n"})
    edited = stamps()
    assert edited[0] != first[0]
    assert edited[1] == first[1]
    assert stamps(no_cache=True)[1] != first[1]


def test_the_default_cache_is_not_used_inside_a_scanned_folder(root, monkeypatch):
    monkeypatch.setenv("HOME", str(root))
    monkeypatch.setenv("XDG_CACHE_HOME", str(root / ".cache"))
    assert run(root, act, {"a.py": ""}, cache_dir=None)[0] == [["f"]]
    assert sorted(os.listdir(root)) == ["a.py", "b.py", "pyproject.toml"]


def test_a_source_is_parsed_once_even_with_no_cache():
    facts, parses = FactsCache(DiskCache(None)), []

    def parse():
        parses.append(time.sleep(0.05))
        return Parsed(b"facts")

    with ThreadPoolExecutor(4) as threads:
        fetched = list(threads.map(lambda _: facts.fetch("digest", parse), range(4)))
    assert fetched == [Parsed(b"facts")] * 4
    assert len(parses) == 1


def test_small_runs_share_a_worker_until_it_wears_out_or_expires(root):
    def pid(limits=None):
        return run(root, stamp, {"a.py": None}, limits, no_cache=True)[0][0][0]

    first = pid()
    assert pid(Limits(retire_bytes=1, least_tasks=1)) == first
    second = pid()
    assert second != first
    worker = process.spare._worker
    worker.send(Rest(0.01))
    assert "SIGALRM" in worker.cause_of_death()
    assert pid() != second


def test_a_worker_gets_no_keys_and_no_path_into_the_tree(root, monkeypatch):
    process.spare.dismiss()
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setenv("PYTHONPATH", str(root))
    monkeypatch.syspath_prepend(root)
    monkeypatch.chdir(root)
    [found], _ = run(root, surroundings, {"a.py": None})
    assert "secret" not in str(found)
    assert str(root) not in str(found)


def test_a_worker_that_cannot_start_says_why(root, monkeypatch):
    process.spare.dismiss()
    monkeypatch.setattr(process, "site_folders", list)
    with pytest.raises(SuiteStaticError, match="No module named 'msgspec'"):
        run(root, act, {"a.py": ""})


CALLER = """
import sys
sys.path.append({tests!r})
from suite_static.engine import Engine
from suite_static.options import Options
from support.engine_jobs import hold_the_interpreter
try:
    with Engine(Options(no_cache=True)) as engine:
        engine.map(hold_the_interpreter, [(engine.discover([{root!r}]).files[0], {pid_file!r})])
except KeyboardInterrupt:
    sys.exit(130)
"""


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_worker_stuck_in_native_code_ends_with_its_caller(root, tmp_path, stop, code):
    pid_file = tmp_path / "pid"
    tests = str(Path(engine_jobs.__file__).parents[1])
    script = CALLER.format(tests=tests, root=str(root), pid_file=str(pid_file))
    # A shell starts background jobs with SIGINT ignored.
    script = f"import signal; signal.signal(2, signal.default_int_handler)\n{script}"
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE
    ) as caller:
        assert wait_until(lambda: pid_file.exists() and pid_file.read_text())
        caller.send_signal(stop)
        assert caller.communicate(timeout=20)[1] == b""
    assert caller.returncode == code
    time.sleep(0.5)
    assert not is_running(int(pid_file.read_text()))
