"""Sound links and imports in docstrings, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
    "the text itself lists the attribute": (
        '''
        class Card:
            """A card.

            :ivar holderName: Whose it is.
            :ivar HN: Short for :attr:`holderName`.
            """
            def __init__(self, name):
                self._name = name
            def __getattr__(self, field):
                return self._name.field(field)
        ''',
        {},
    ),
    "a base that cannot be read may have a member of a like name": (
        '''
        from _native import MeshBase
        class Mesh(MeshBase):
            def surface_mean_area(self):
                """Average what :meth:`surface_area` gives."""
                return self.mean()
        ''',
        {},
    ),
    "a loop fills the module behind a star import": (
        '''
        def draw():
            """Draw in :data:`paints.crimson`."""
        ''',
        {
            "paints/__init__.py": "from paints.table import *",
            "paints/table.py": "for name, code in load():\n    locals()[name] = code",
        },
    ),
    "a nickname stands for both a package and its submodule": (
        '''
        def draw():
            """Draw.

            >>> pt.mix()
            """
        ''',
        {
            "paints/__init__.py": "",
            "paints/api.py": "def mix(): ...",
            "paints/one.py": "import paints as pt",
            "paints/two.py": "import paints.api as pt",
        },
    ),
}


@pytest.mark.parametrize(("source", "others"), SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source, others):
    assert violations_in(tmp_path, source, all_rules(), others) == []


@pytest.mark.parametrize(
    ("imports", "name", "count"),
    [
        ("import paints.api as pt", "pt", 1),
        ("import paints.api as pt; import other as pt", "pt", 0),
        ("import paints.api as api", "api", 0),
        ("import paints.api as io", "io", 0),
    ],
)
def test_a_submodule_has_a_nickname_that_means_nothing_else(tmp_path, imports, name, count):
    source = f'def draw():\n    """Draw.\n\n    >>> {name}.open()\n    """'
    others = {"paints/__init__.py": "", "paints/api.py": "def mix(): ...", "paints/use.py": imports}
    assert len(violations_in(tmp_path, source, all_rules(), others)) == count


def test_a_class_that_moved_is_offered_before_a_neighbour_with_a_like_name(tmp_path):
    files = {"shop/__init__.py": "", "shop/a.py": "class CashTill: ..."}
    files["shop/b.py"] = "class CashTills: ..."
    source = '"""See :class:`shop.a.CashTills`."""'
    (violation,) = violations_in(tmp_path, source, ["dangling-reference"], files)
    assert "did you mean `shop.b.CashTills`" in violation.contradiction.message


@pytest.mark.parametrize(
    ("path", "line", "count"),
    [
        ("shop/core/a.py", "from ..models import carts", 0),
        ("shop/core/__init__.py", "from ..models.carts import Cart", 0),
        ("shop/core/a.py", "from .models import carts", 2),
    ],
)
def test_a_module_that_the_package_imports_comes_from_somewhere(tmp_path, path, line, count):
    files = {"shop/__init__.py": "", "shop/core/__init__.py": ""}
    files[path] = f"try:\n    {line}\nexcept ImportError:\n    pass"
    source = '"""See :mod:`shop.models.carts`.\n\n>>> from shop.models.carts import Cart\n"""'
    assert len(violations_in(tmp_path, source, all_rules(), files)) == count


@pytest.mark.parametrize(("name", "count"), [("read_X", 0), ("somereader", 0), ("read_tsv", 1)])
def test_a_name_may_stand_for_any_of_its_kind(tmp_path, name, count):
    source = f'"""Call :func:`sample.{name}`."""\ndef read_csv(): ...'
    assert len(violations_in(tmp_path, source, all_rules())) == count


def test_the_method_of_a_class_that_moved_is_offered_before_a_function_of_its_name(tmp_path):
    files = {"shop/__init__.py": "", "shop/a.py": "def pay(): ..."}
    files["shop/b.py"] = "class Till:\n    def pay(self): ..."
    source = '"""See :meth:`shop.Till.pay`."""'
    (violation,) = violations_in(tmp_path, source, ["dangling-reference"], files)
    assert "did you mean `shop.b.Till.pay`" in violation.contradiction.message
