import asyncio
import json
import sys
import threading
from pathlib import Path

import pytest

import suite_static
from suite_static import ScanOptions, UsageError, analyze_file, analyze_source, scan
from suite_static.options import OPTION_NAMES
from support.command import clean, faulty, project
from support.model_server import ModelServer
from support.trees import run

__all__ = ["project"]


def test_the_library_gives_the_commands_report_and_leaves_no_trace(project, capsys):
    project.write({"a.py": faulty(), "broken.py": "def ("})
    before = (sys.path[:], sys.meta_path[:], sys.getrecursionlimit())
    report = scan(".", only=["deal", "matches_nothing"])
    assert capsys.readouterr() == ("", "")
    assert (sys.path, sys.meta_path, sys.getrecursionlimit()) == before
    assert json.loads(report.model_dump_json()) == project.scan().json
    assert scan([Path("broken.py")], "a.py") == report
    assert analyze_file("a.py").failed == report.failed
    assert [error.path for error in analyze_file("broken.py").errors] == ["broken.py"]


def test_source_stands_alone_or_in_a_project(project):
    project.write({"pyproject.toml": '[tool.suite-static]\nignore = ["wrong-default"]'})
    alone = analyze_source("# coding: latin-1\n" + faulty("déal"))
    assert [(f.path, f.qualname, len(f.findings)) for f in alone.failed] == [
        ("<source>", "déal", 2)
    ]
    placed = analyze_source(faulty().encode(), "unsaved.py")
    assert [(each.path, len(each.findings)) for each in placed.failed] == [("unsaved.py", 1)]
    assert [error.path for error in analyze_source("def (").errors] == ["<source>"]


def test_both_kinds_of_call_work_inside_an_event_loop(project):
    project.write({"a.py": faulty()})

    async def every_way():
        twins = await asyncio.gather(
            suite_static.scan_async("."),
            suite_static.analyze_file_async("a.py"),
            suite_static.analyze_source_async(faulty(), "a.py"),
        )
        return [*twins, analyze_file("a.py")]

    assert [len(report.failed) for report in asyncio.run(every_way())] == [1] * 4


def test_cancelling_stops_the_requests(project):
    project.write({"a.py": "".join(clean(f"f{number}") for number in range(20))})
    asked, cancelled = threading.Event(), threading.Event()

    def answer(received):
        asked.set()
        cancelled.wait(60)
        return {"reasoning": "fine", "passed": True}

    async def cancel(url):
        call = suite_static.scan_async(".", model="ollama/m", base_url=url, concurrency=1)
        task = asyncio.create_task(call)
        await asyncio.to_thread(asked.wait, 60)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    with ModelServer(answer) as server:
        asyncio.run(cancel(server.url))
    assert 1 <= len(server.requests) <= 2


def test_a_script_needs_no_main_guard(project):
    script = "import suite_static\nprint(len(suite_static.scan('.', jobs=2).failed))"
    project.write({"a.py": faulty(), "script.py": script})
    done = run([sys.executable, "script.py"], project.root)
    assert (done.stdout, done.stderr) == ("1\n", "")


def test_the_async_calls_and_render_import_nothing_from_the_tree(project):
    script = """import asyncio, suite_static
report = asyncio.run(suite_static.analyze_file_async("a.py"))
print(all(suite_static.render(report, each) for each in ("html", "junit", "sarif")))"""
    shadows = ("queue.py", "html.py", "jinja2.py", "xml.py", "markupsafe.py")
    project.write(dict.fromkeys(shadows, "print('ran')") | {"a.py": faulty()})
    done = run([sys.executable, "-c", script], project.root)
    assert (done.stdout, done.stderr) == ("True\n", "")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: analyze_file("missing.py"), FileNotFoundError, "missing.py"),
        (lambda: analyze_file("."), UsageError, "is a folder"),
        (lambda: scan(), UsageError, "at least one path"),
        (lambda: scan(3), UsageError, "not 3"),
        (lambda: scan(".", modle="x"), UsageError, "Did you mean model"),
        (lambda: scan(".", votes="3"), UsageError, "whole number"),
        (lambda: scan(".", untrusted="no"), UsageError, "True or False"),
        (lambda: scan(".", only=[1]), UsageError, "list of strings"),
        (lambda: scan(".", verdict="yaml"), UsageError, "json or pass-fail"),
        (lambda: analyze_source("", fix=True), UsageError, "files on disk"),
    ],
)
def test_bad_calls_raise(project, call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_every_option_is_a_typed_keyword():
    assert set(ScanOptions.__annotations__) == OPTION_NAMES
