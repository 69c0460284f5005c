"""Classes and names from the standard library's stubs and from installed packages."""

import ast
from pathlib import Path

import pytest

from suite_static.resolvers.external import typeshed
from support.projects import make_project
from support.trees import write_tree

INSTALLED = {
    "web/__init__.py": "from .errors import Timeout, fetch\n",
    "web/errors.py": "class Error(IOError): ...\nclass Timeout(Error): ...\ndef fetch(): ...\n",
}


@pytest.fixture
def program(tmp_path):
    write_tree(tmp_path / "site", INSTALLED)
    files = {"own.py": "import web\nclass Slow(web.Timeout): ...\n"}
    return make_project(tmp_path / "tree", files, [tmp_path / "site"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("IOError", "OSError"),
        ("socket.error", "OSError"),
        ("typing.List", "list"),
        ("typing.Text", "str"),
        ("typing.Mapping", "collections.abc.Mapping"),
        ("collections.abc.Set", "collections.abc.Set"),
        ("collections.abc.Callable", "collections.abc.Callable"),
        ("typing.Pattern", "re.Pattern"),
        ("io.BytesIO", "io.BytesIO"),
        ("json.decoder.JSONDecodeError", "json.JSONDecodeError"),
        ("datetime.datetime", "datetime.datetime"),
        ("web.Timeout", "web.errors.Timeout"),
        ("absent.Thing", "absent.Thing"),
    ],
)
def test_a_class_has_one_name(program, name, expected):
    assert program.canonical_name(name) == expected


def test_ancestors_go_through_the_stubs(program):
    assert program.ancestors("collections.OrderedDict")[:4] == (
        "collections.OrderedDict",
        "dict",
        "collections.abc.MutableMapping",
        "collections.abc.Mapping",
    )
    assert program.ancestors("json.JSONDecodeError")[1] == "ValueError"


def test_ancestors_go_through_installed_packages(program, tmp_path):
    [slow] = program.open(str(tmp_path / "tree/own.py")).definitions
    expected = ("web.errors.Timeout", "web.errors.Error", "OSError", "Exception", "BaseException")
    assert program.ancestors(slow) == (slow, *expected)


def test_what_is_a_class(program):
    expected = {"int": True, "decimal.Decimal": True, "web.Timeout": True, "len": False}
    expected |= {"os.path": False, "web.fetch": False, "absent.Thing": None}
    assert {name: program.is_class(name) for name in expected} == expected


def test_what_the_standard_library_has(program):
    expected = {"os.path.join": True, "os.startfile": True, "pathlib.Path.read_text": True}
    expected |= {"os.path.joined": False, "collections.Dict": False, "os.nothing.more": False}
    expected |= {"os.sys": True, "os._private": None, "web.fetch": None}
    assert {name: program.stdlib_has(name) for name in expected} == expected


def test_every_stub_splits_into_statements_that_parse():
    folder = Path(typeshed._folder())
    for path in folder.rglob("*.pyi"):
        module = ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        for text in {text for texts in typeshed._statements(module).values() for text in texts}:
            assert ast.parse(text).body, module
