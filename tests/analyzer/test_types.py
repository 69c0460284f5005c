"""Documented types, resolved to classes and compared with annotations."""

import pytest

from suite_static.analyzer.docstrings import read_type
from suite_static.analyzer.semantics.types import can_agree, describe, find_class, resolve_type
from support.projects import make_project

SOURCE = """
import collections, datetime, decimal, io, pathlib, typing
import numpy as np
import pandas
from remote import Client

class Shape: ...
class Circle(Shape): ...
class Ledger(dict): ...
class Row(typing.TypedDict): ...
class Drawable(typing.Protocol): ...
class Bag:
    def __iter__(self): ...
class Status:
    OPEN = "open"
Name = str

def work() -> {}: ...
"""


def opened(root, annotation="None"):
    files = {"shop/sample.py": SOURCE.format(annotation), "shop/__init__.py": ""}
    project = make_project(root, {**files, "shop/far.py": "class Invoice: ..."})
    return project, project.open(str(root / "shop/sample.py")).functions[-1]


def agrees(root, documented, annotation, loose=False):
    project, function = opened(root, annotation)
    values = project.annotation(function.parent, function.facts.returns)
    return can_agree(project, function, read_type(documented), values, loose)


@pytest.mark.parametrize(
    ("documented", "annotation"),
    [
        ("np.ndarray", "str"),
        ("numpy array", "set"),
        ("pandas.DataFrame", "set"),
        ("DataFrame", "np.ndarray"),
        ("list", "np.ndarray"),
        ("Path", "str"),
        ("datetime", "float"),
        ("str", "datetime.datetime"),
        ("Client", "list"),
        ("Invoice", "Shape"),
        ("Shape", "dict"),
        ("list of Circle", "list[Ledger]"),
        ("dict[str, int]", "dict[int, str]"),
        ("tuple[int, str]", "tuple[str, int]"),
        ("iterator of str", "typing.Iterator[int]"),
        ("list", "typing.Iterator[int]"),
        ("bool", "int"),
        ("int", "float"),
    ],
)
def test_types_that_cannot_agree(tmp_path, documented, annotation):
    assert not agrees(tmp_path, documented, annotation)


@pytest.mark.parametrize(
    ("documented", "annotation"),
    [
        ("dict", "collections.Counter"),
        ("dict", "Ledger"),
        ("dict", "Row"),
        ("dict", "Client"),
        ("Row", "dict"),
        ("Drawable", "Shape"),
        ("Shape", "Circle"),
        ("Circle", "Shape"),
        ("Status", "str"),
        ("Name", "str"),
        ("list", "Bag"),
        ("list", "typing.Sequence[int]"),
        ("float", "int"),
        ("float", "np.ndarray"),
        ("number", "decimal.Decimal"),
        ("array", "list"),
        ("array-like", "float"),
        ("io.BytesIO", "typing.BinaryIO"),
        ("os.PathLike", "pathlib.Path"),
        ("Whatever", "int"),
    ],
)
def test_types_that_can_agree(tmp_path, documented, annotation):
    assert agrees(tmp_path, documented, annotation)


@pytest.mark.parametrize(
    ("documented", "annotation"), [("list", "tuple"), ("int", "float"), ("ndarray", "list")]
)
def test_an_argument_is_compared_loosely(tmp_path, documented, annotation):
    assert not agrees(tmp_path / "strict", documented, annotation)
    assert agrees(tmp_path / "loose", documented, annotation, loose=True)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Circle", "shop.sample.Circle"),
        ("Invoice", "shop.far.Invoice"),
        ("far.Invoice", "shop.far.Invoice"),
        ("IOError", "OSError"),
        ("pd.Series", "pandas.Series"),
        ("datetime", "datetime.datetime"),
        ("Client", "remote.Client"),
        ("Missing", None),
        ("work", None),
    ],
)
def test_a_name_leads_to_its_class(tmp_path, name, expected):
    found = find_class(*opened(tmp_path), name)
    assert getattr(found, "full_name", found) == expected


def test_a_documented_type_gives_values(tmp_path):
    values = resolve_type(*opened(tmp_path), read_type("dict[str, Circle] or None"))
    assert describe(values) == "dict[str, Circle] or None"
