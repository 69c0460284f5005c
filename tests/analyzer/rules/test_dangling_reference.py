"""Cross-references that lead nowhere, and ones that only seem to."""

from textwrap import indent

import pytest

from support.projects import violations_in

PROJECT = {
    "shop/__init__.py": "from shop.carts import Cart, open_cart",
    "shop/carts.py": """
    from collections import OrderedDict
    from elsewhere import Model

    class Basket:
        limit = 3
        def add_item(self, item):
            self.last_item = item

    class Cart(Basket):
        def check_out(self): ...

    class Ledger(OrderedDict): ...

    class Order(Model):
        def cancel_order_now(self): ...

    def open_cart(): ...
    """,
    "shop/tills/__init__.py": "",
    "shop/tills/cash.py": "class CashDrawer: ...",
    "shop/requests.py": "class RetrySession: ...",
    "shop/web.py": "import requests",
    "tests/test_till.py": "shop.close_till()",
    "docs/api.rst": ".. method:: Cart.on_empty()",
}


def messages(tmp_path, text):
    source = f'import shop\ndef pay():\n    """Pay.\n\n{indent(text, "    ")}\n    """\n'
    violations = violations_in(tmp_path, source, ["dangling-reference"], PROJECT)
    return [violation.contradiction.message for violation in violations]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":func:`shop.close_till`", "`shop` has no `close_till`"),
        (":py:meth:`~shop.Cart.chek_out`", "did you mean `check_out`"),
        (":meth:`the till <shop.carts.Cart.pay>`", "`Cart` has no `pay`"),
        (":meth:`Cart.add_items()`", "did you mean `add_item`"),
        (":class:`shop.CashDrawer`", "did you mean `shop.tills.cash.CashDrawer`"),
        (":class:`shop.till.cash.CashDrawer`", "did you mean `tills`"),
        (":mod:`shop.shelves`", "has no `shelves`"),
        (":class:`.CardReader`", "does not have"),
        (":class:`CashDraw`", "did you mean `CashDrawer`"),
        (":meth:`CashDrawr.close`", "no `CashDrawr`"),
        (":meth:`Ledger.balance`", "has no `balance`"),
        (":meth:`Order.cancel_order`", "did you mean `cancel_order_now`"),
        ("L{shop.carts.Trolley}", "has no `Trolley`"),
        ("[the cart][shop.Trolley]", "has no `Trolley`"),
        ("[`shop.Trolley`][]", "has no `Trolley`"),
        ("{class}`shop.Trolley`", "has no `Trolley`"),
        ("See Also\n--------\nopen_cart, close_till : Others.", "`close_till`"),
        ("See Also:\n    shop.close_till", "has no `close_till`"),
        ("Args:\n    cart (:class:`shop.Trolley`): It.", "has no `Trolley`"),
    ],
)
def test_a_reference_to_nothing_is_reported(tmp_path, text, expected):
    (message,) = messages(tmp_path, text)
    assert expected in message


@pytest.mark.parametrize(
    "text",
    [
        ":class:`shop.Cart`, :class:`shop.carts.Cart`, :class:`.Cart`, :class:`Cart`",
        ":meth:`shop.Cart.add_item`, :attr:`Cart.limit`, :attr:`Cart.last_item`",
        ":meth:`Basket.check_out`, :meth:`Ledger.move_to_end`, :meth:`Order.save`",
        ":mod:`shop.tills.cash`, :class:`.cash.CashDrawer`",
        ":class:`DataFrame`, :func:`numpy.linspace`, :class:`requests.Session`, :mod:`yaml`",
        ":class:`dict`, :meth:`str.split`, :func:`lru_cache`, :exc:`KeyError`",
        ":func:`!shop.gone`, ``:func:`shop.gone```, :c:func:`shop.gone`, `shop.gone`",
        ":meth:`Cart.on_empty`",
        ":class:`shop.MyCart`",
        ":func:`shop.gone` was removed in 2.0.",
        ".. deprecated:: 2.0\n    Like :func:`shop.gone`.",
        ">>> print(':func:`shop.gone`')",
        "rows[0][shop.gone] and [a link][home] and [the site][shop.org]",
        "See Also\n--------\nThe manual has more on\ngone_things",
    ],
)
def test_a_reference_that_may_be_sound_is_left_alone(tmp_path, text):
    assert messages(tmp_path, text) == []


def test_each_kind_of_docstring_is_read_once(tmp_path):
    source = '''\
"""See :func:`sample.first`."""
class Till:
    """See :func:`sample.second`.

    Args:
        size: How big.
    """
    #: See :meth:`count_up`.
    total = 0
    def __init__(self, size): ...
'''
    violations = violations_in(tmp_path, source, ["dangling-reference"])
    assert [violation.contradiction.doc_line for violation in violations] == [1, 3, 8]


def test_a_lazy_package_lacks_the_old_name_of_what_it_takes_with_a_star(tmp_path):
    files = {
        "shop/__init__.py": "from shop.tills import *\ndef __getattr__(name): ...",
        "shop/tills.py": "class CashDrawerPro: ...",
    }
    source = '"""See :class:`shop.CashDrawer` and :class:`shop.Scanner`."""'
    (violation,) = violations_in(tmp_path, source, ["dangling-reference"], files)
    assert "did you mean `CashDrawerPro`" in violation.contradiction.message


def test_a_name_that_the_module_binds_is_not_a_class_from_elsewhere(tmp_path):
    source = '"""See :meth:`Cart.pay`."""\nCart = make()'
    assert violations_in(tmp_path, source, ["dangling-reference"], PROJECT) == []


@pytest.mark.parametrize(("helper", "is_meant"), [("_open_till", True), ("_try_open_till", False)])
def test_a_private_name_is_offered_only_for_its_public_twin(tmp_path, helper, is_meant):
    source = f'"""See :func:`sample.open_till`."""\ndef {helper}(): ...'
    [violation] = violations_in(tmp_path, source, ["dangling-reference"])
    assert ("did you mean" in violation.contradiction.message) == is_meant


@pytest.mark.parametrize(
    ("name", "outcomes"),
    [("remove_timer", ["suspicion"]), ("remove_idle_timer", []), ("read_csv", [])],
)
def test_a_call_in_a_sentence(tmp_path, name, outcomes):
    source = f'''
    class Loop:
        def add_idle_timer(self):
            """Give a handle for {name}()."""

        def remove_idle_timer(self): ...
    '''
    found = violations_in(tmp_path, source, ["dangling-reference"])
    assert [each.contradiction.outcome for each in found] == outcomes
