"""Constructors, attributes and inherited contracts."""

import pytest

from support.projects import violations_in

RULES = [
    *("unknown-parameter", "unknown-attribute", "wrong-default", "wrong-type", "wrong-choice"),
    *("no-return-value", "wrong-return-type", "wrong-return-tuple"),
]
IMPORTS = """\
import attr, attrs, msgspec, pydantic
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypedDict, dataclass_transform
from elsewhere import Outside, magic

@dataclass_transform()
def model(cls): return cls

@dataclass_transform()
class Meta(type): pass

class Modelled(metaclass=Meta): pass

class Written:
    def __init__(self, brand, width=205): pass

@dataclass
class Wide:
    width: int = 205
"""
DOCSTRING = '''
    """A tyre.

    Args:
        maker: Who made it.
        width: Defaults to 195.
    """
'''
FIELDS = "    brand: str\n    width: int = 205"


def found(root, source, others=None):
    violations = violations_in(root, source, RULES, others)
    return [(violation.rule, violation.contradiction.subject) for violation in violations]


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("@dataclass\nclass T:", FIELDS),
        ("@dataclass(frozen=True)\nclass T(Wide):", "    brand: str = ''"),
        ("@dataclass\nclass T:", "    brand: str\n    width: int = field(default=205)"),
        ("@attrs.define\nclass T:", FIELDS),
        ("@attr.s\nclass T:", "    _brand = attr.ib()\n    width = attr.ib(205)"),
        ("class T(pydantic.BaseModel):", "    brand: str\n    width: int = pydantic.Field(205)"),
        ("class T(msgspec.Struct):", FIELDS),
        ("class T(NamedTuple):", FIELDS),
        ("@model\nclass T:", FIELDS),
        ("class T(Modelled):", FIELDS),
        ("class T(Written):", ""),
        ("class T(Wide):", "    brand: str"),
        ("class T:", "    def __new__(cls, brand, width=205): pass"),
    ],
)
def test_a_class_is_held_to_the_constructor_that_runs(tmp_path, header, body):
    source = f"{IMPORTS}\n{header}{DOCSTRING}{body}\n"
    assert found(tmp_path, source) == [("unknown-parameter", "maker"), ("wrong-default", "width")]


def test_a_typed_dict_has_its_keys(tmp_path):
    source = f"{IMPORTS}\nclass T(TypedDict, total=False):{DOCSTRING}    width: int\n"
    assert found(tmp_path, source) == [("unknown-parameter", "maker")]


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("class T(Outside):", FIELDS),
        ("@dataclass\nclass T(Outside):", FIELDS),
        ("class T(pydantic.BaseModel, Outside):", FIELDS),
        ("@magic\nclass T(Written):", FIELDS),
        ("class T(Written, metaclass=Outside):", ""),
        ("@dataclass(init=False)\nclass T:", FIELDS),
        ("class T:", ""),
        (
            "class T(pydantic.BaseModel):",
            "    brand: str = pydantic.Field(alias='maker')\n    width: int = 195",
        ),
        ("class T(Written):", "    width = 195\n    def __call__(self, maker): pass"),
        (
            "@dataclass\nclass T:",
            "    maker: str\n    width: int = 0\n    def __post_init__(self): self.width = 195",
        ),
    ],
)
def test_a_constructor_that_may_take_more_is_left_alone(tmp_path, header, body):
    assert found(tmp_path, f"{IMPORTS}\n{header}{DOCSTRING}{body}\n") == []


@pytest.mark.parametrize(
    "text",
    [
        "Attributes:\n        due_date (str): When.",
        "Attributes\n    ----------\n    due_date : str\n        When.",
        ":ivar due_date: When.",
        "@ivar due_date: When.",
        ".. attribute:: due_date\n\n        When.",
        "Methods\n    -------\n    due_date(days=3)\n        Say when.",
    ],
)
def test_a_stale_member_is_found_in_every_style(tmp_path, text):
    source = f'class Bill:\n    """A bill.\n\n    {text}\n    """\n'
    assert found(tmp_path, source) == [("unknown-attribute", "due_date")]
    assert found(tmp_path, source + "    due_date = None\n") == []


LISTED = 'class Bill{}:\n    """A bill.\n\n    :ivar due_date: When.\n    """\n'


@pytest.mark.parametrize(
    "source",
    [
        "class Base:\n    def fit(self): self.due_date = 1\n" + LISTED.format("(Base)"),
        LISTED.format("") + "class Late(Bill):\n    def fit(self): self.due_date = 1\n",
        LISTED.format("") + "    def __getattr__(self, name): return 1\n",
        LISTED.format("") + "    def load(self, row): self.__dict__.update(row)\n",
        LISTED.format("") + "    def __init__(self, due_date): print(due_date)\n",
        LISTED.format("") + "    def __due_date__(self): pass\n",
        LISTED.format("") + "    __slots__ = ('due_date',)\n",
        LISTED.format("") + "def stamp(bill): bill.due_date = 1\n",
        "from elsewhere import Base\n" + LISTED.format("(Base)"),
    ],
)
def test_an_attribute_that_something_may_set_is_no_finding(tmp_path, source):
    assert found(tmp_path, source) == []


@pytest.mark.parametrize(
    "source",
    [
        LISTED.format("") + "class Other:\n    def fit(self): self.due_date = 1\n",
        "from elsewhere import Base\n" + LISTED.format("(Base)") + "    first_due_date = 1\n",
    ],
)
def test_another_class_or_an_unread_base_does_not_excuse_a_rename(tmp_path, source):
    assert found(tmp_path, source) == [("unknown-attribute", "due_date")]


@pytest.mark.parametrize(
    ("source", "rule"),
    [
        ('size = 3\n"""Defaults to 4."""', "wrong-default"),
        ("class A:\n    #: Defaults to 4.\n    size: int = 3", "wrong-default"),
        (
            "class A:\n  def __init__(self, size=3):\n    self.size = size  #: Defaults to 4.",
            "wrong-default",
        ),
        ('class A:\n    size = 3\n    """str: How big."""', "wrong-type"),
        (
            'class A:\n    """:ivar size: Big.\n    :vartype size: str"""\n    size: int',
            "wrong-type",
        ),
        ('from enum import Enum\nclass A(Enum):\n    size = 3\n    """Defaults to 4."""', None),
        ('SIZE = "page.size"\n"""The setting. Defaults to 4."""', None),
        ('class F: pass\nclass A:\n    """:ivar str size: Big."""\n    size = F()', None),
    ],
)
def test_an_attribute_has_its_type_and_default(tmp_path, source, rule):
    assert found(tmp_path, source + "\n") == ([(rule, "size")] if rule else [])


BASE = '''
class Base:
    def find(self, key, limit=10):
        """Look it up.

        Args:
            key: What to find.
            limit: Defaults to 10.

        Returns:
            list: The matches.

        Raises:
            KeyError: There is none.
        """
        raise NotImplementedError

    def clean(self, value):
        """Return a string."""
        return str(value).strip()

    def _show(self, value, wide=False):
        """:param wide: Whether to pad it."""
        return str(value).center(80 * wide)
'''


@pytest.mark.parametrize(
    ("method", "rule"),
    [
        ("find(self, key, limit=10): print(key)", "no-return-value"),
        ("find(self, key, limit=10): return 'none'", "wrong-return-type"),
        ("find(self, key, limit=5): return [key]", "wrong-default"),
        ("find(self, key): return [key]", "unknown-parameter"),
        ("find(self, name, most=10): return [name]", None),
        ("find(self, *args, **kwargs): return []", None),
        ("find(self, key): raise NotImplementedError", None),
        ("_show(self, value): return value", None),
        ("clean(self, value): return len(value)", None),
    ],
)
def test_an_override_is_held_to_what_a_caller_would_feel(tmp_path, method, rule):
    source = f"from base import Base\nclass Sub(Base):\n    def {method}\n"
    violations = violations_in(
        tmp_path, source, [*RULES, "never-raised", "ignored-parameter"], {"base.py": BASE}
    )
    assert [violation.rule for violation in violations] == [rule] * bool(rule)
    for violation in violations:
        assert violation.doc_path.endswith("base.py") and violation.doc_text in BASE
        assert violation.code_text in source and violation.contradiction.fix is None


@pytest.mark.parametrize(
    ("name", "faults"), [("TokenReader", 1), ("TokenFileReader", 0), ("Tensor", 0)]
)
def test_an_attribute_typed_as_a_renamed_class_is_found(tmp_path, name, faults):
    source = f'class TokenFileReader: pass\nclass A:\n    """:ivar {name} x: It."""\n    x = None\n'
    assert found(tmp_path, source) == [("wrong-type", name)] * faults


def test_a_docstring_that_is_wrong_for_its_base_is_reported_there_alone(tmp_path):
    method = "    def find(self) -> str:\n"
    source = (
        f'class Base:\n{method}        """:rtype: int"""\n        raise NotImplementedError\n'
        f"class Sub(Base):\n{method}        return 'a'\n"
    )
    assert [
        violation.contradiction.code_line for violation in violations_in(tmp_path, source, RULES)
    ] == [2]
