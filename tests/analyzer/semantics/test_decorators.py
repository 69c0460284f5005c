"""A decorator is judged by what it resolves to and what its wrapper does."""

from textwrap import dedent

import pytest

from suite_static.analyzer.semantics import decorators
from suite_static.analyzer.semantics.decorators import may_hide_checks, wrapping_of
from support.projects import make_project

LIBRARY = """
import contextlib, functools, typing
from functools import lru_cache as remember
from fastapi import FastAPI
from langchain_core.tools import tool
from somewhere import magic

app, HOOKS = FastAPI(), {}

def cache(function):
    return lambda: str(function())

def listed(function):
    HOOKS[function.__name__] = function
    return function

def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        result = function(*args, **kwargs)
        print("done")
        return result
    return typing.cast("typing.Any", wrapper)

def retried(times) -> typing.Callable:
    def decorate(function):
        def wrapper(*args, **kwargs):
            try:
                return function(*args, **kwargs)
            except OSError:
                return function(*args, **kwargs)
        return functools.update_wrapper(wrapper, function)
    return decorate

def renamed(function=None, *, old=""):
    if function is None:
        return functools.partial(renamed, old=old)
    def wrapper(*args, **kwargs):
        kwargs.pop(old, None)
        return function(*args, **kwargs)
    return wrapper

def as_text(function):
    def wrapper(*args, **kwargs):
        return str(function(*args, **kwargs))
    return wrapper

def _marked(kind, function):
    function.kind = kind
    return function

def marked(function_or_kind):
    if isinstance(function_or_kind, str):
        return lambda function: function
    return _marked("plain", function=function_or_kind)

class Timed:
    def __init__(self, label):
        self.label = label
    def __call__(self, function):
        return logged(function)

class lazy:
    def __init__(self, getter):
        self.getter = getter
    def __get__(self, instance, owner):
        return self.getter(instance)
"""


def wrapping(tmp_path, decorator):
    source = f"{dedent(LIBRARY)}\n@{decorator}\ndef target(a): return a\n"
    project = make_project(tmp_path, {"sample.py": source})
    return wrapping_of(project, project.open(str(tmp_path / "sample.py")).functions[-1])


@pytest.mark.parametrize(
    ("decorator", "kept"),
    [
        ("remember(maxsize=1)", "result arguments exceptions"),
        ("contextlib.contextmanager", "arguments exceptions"),
        ("app.get('/')", "result arguments exceptions"),
        ("tool", "result arguments exceptions"),
        ("listed", "result arguments exceptions"),
        ("logged", "result arguments exceptions"),
        ("Timed('x')", "result arguments exceptions"),
        ("marked", "result arguments exceptions"),
        ("marked('odd')", "result arguments exceptions"),
        ("lazy", "result arguments exceptions"),
        ("retried(3)", "result arguments"),
        ("renamed", "result exceptions"),
        ("renamed(old='b')", "result exceptions"),
        ("as_text", "arguments exceptions"),
        ("cache", ""),
        ("magic", ""),
    ],
)
def test_what_a_decorator_keeps(tmp_path, decorator, kept):
    found = wrapping(tmp_path, decorator)
    parts = ("result", "arguments", "exceptions")
    assert [part for part in parts if getattr(found, f"keeps_{part}")] == kept.split()
    assert found.is_opaque == (not kept)


@pytest.mark.parametrize("decorator", ["app.get('/')", "tool", "listed", "logged"])
def test_registering_is_told_from_wrapping(tmp_path, decorator):
    found = wrapping(tmp_path, decorator)
    assert found.is_registered == (decorator != "logged")
    assert [wrapper.qualname for wrapper in found.wrappers] == ["logged.wrapper"] * (
        decorator == "logged"
    )


def test_the_projects_own_decorators_are_told_from_others(tmp_path):
    sources = ("magic", "cache", "magic\n@logged", "logged", "lazy", "Timed('x')")
    found = {source: wrapping(tmp_path, source) for source in sources}
    assert [source for source in sources if not found[source].is_own] == ["magic"]
    assert [source for source in sources if found[source].is_instance] == ["lazy"]


@pytest.fixture
def shared(tmp_path):
    """Two files use a decorator that leaves its work to a third."""
    user = "from outer import wrap\n@wrap\ndef target(a): return a\n"
    outer = "from inner import helper\ndef wrap(function): return helper(function)\n"
    files = {"a.py": user, "b.py": user, "outer.py": outer}
    project = make_project(tmp_path, files | {"inner.py": f"{LIBRARY}\nhelper = logged\n"})
    return project, lambda name: wrapping_of(
        project, project.open(str(tmp_path / name)).functions[0]
    )


def test_a_decorator_is_read_once_and_each_use_rests_on_its_files(tmp_path, shared, monkeypatch):
    project, wrapping_in = shared
    first = wrapping_in("a.py")
    project.workspace.take_reads()
    monkeypatch.delattr(decorators, "read_wrapper")
    assert wrapping_in("b.py") == first
    assert project.workspace.read_among([str(tmp_path / "inner.py")])


def test_a_decorator_is_read_again_after_an_edit_to_its_helper(tmp_path, shared):
    project, wrapping_in = shared
    assert wrapping_in("a.py").keeps_result
    project.workspace.edit(str(tmp_path / "inner.py"), f"{LIBRARY}\nhelper = as_text\n".encode())
    assert not wrapping_in("a.py").keeps_result


@pytest.mark.parametrize("order", [1, -1])
def test_decorators_that_use_each_other_come_to_an_end(tmp_path, order):
    source = """
        def one(function): return make_two()(function)
        def two(function): return make_one()(function)
        @one
        def make_two(): return two
        @two
        def make_one(): return one
    """
    project = make_project(tmp_path, {"sample.py": source})
    for function in project.open(str(tmp_path / "sample.py")).decorated[::order]:
        project.start_afresh()
        assert may_hide_checks(project, function)
