"""What counts as a use of a parameter, and what excuses the lack of one."""

from textwrap import indent

import pytest

from support.projects import violations_in

HELPERS = """
import functools
def uses(x, size=1): return x * size
def drops(x, size=1): return [x]
def relays(x, size=1): return drops(x, size)
def verbose(function):
    def wrapper(*args, **kwargs):
        print(kwargs.get("size"))
        return function(*args, **kwargs)
    return wrapper
def timed(function):
    def wrapper(*args, **kwargs):
        print(len(args))
        return function(*args, **kwargs)
    return wrapper
class Base:
    def act(self, x, size=1): return x * size
"""
ENTRY = "Args:\n    size: How large."


def messages(tmp_path, body, docs=ENTRY, head="def act(x, size=1):", rule="ignored-parameter"):
    depth = 8 if head.startswith("class") else 4
    inside = indent(f'"""Do it.\n\n{docs}\n"""\n{body}\n', " " * depth)
    violations = violations_in(tmp_path, f"{HELPERS}\n{head}\n{inside}", [rule])
    return [violation.contradiction.message for violation in violations]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return [x]  # size is unused", "never reads it"),
        ("return [vars(x)]", "never reads it"),
        ("size = 3\nreturn x * size", "never uses it"),
        ("if size is None:\n    size = 3\nreturn [x]", "never uses it"),
        ("double = size * 2\nreturn [x]", "never uses it"),
        ("def inner(size): return size\nreturn inner(x)", "never reads it"),
        ("return drops(x, size)", "passes it only to `sample.drops`, which ignores `size`"),
        ("return relays(x, size=size)", "passes it only to `sample.drops`, which ignores `size`"),
        ("return act(x - 1, size) if x else 0", "never uses it"),
    ],
)
def test_no_use(tmp_path, body, problem):
    assert messages(tmp_path, body) == [f"documents what `size` does, but {problem}"]


@pytest.mark.parametrize(
    "body",
    [
        "return uses(x, size)",
        "return x.drops(size)",
        "if size:\n    x = 3\nreturn [x]",
        "if size > 9:\n    raise ValueError\nreturn [x]",
        "def inner(): return size\nreturn inner",
        "for _ in x:\n    print(x)\n    x = size",
        "global LAST\nLAST = size\nreturn [x]",
        "del size\nreturn [x]",
        "return x.format(**vars())",
        "return x.store(sys._getframe())",
        "return x.query('width > @size')",
    ],
)
def test_a_use(tmp_path, body):
    assert messages(tmp_path, body) == []


@pytest.mark.parametrize(
    ("docs", "count"),
    [
        (f"{ENTRY} Larger items are ignored.", 1),
        (f"{ENTRY}\n\nNote:\n    Text input is deprecated.", 1),
        ("Cuts it to `size`.", 1),
        ("x: What to cut.\nsize: How large.", 1),
        (f"{ENTRY} Ignored if `x` is empty.", 1),
        (f"{ENTRY} Ignored if given.", 0),
        (f"{ENTRY} Currently ignored.", 0),
        (f"{ENTRY} This argument has no effect.", 0),
        (f"{ENTRY} Kept for compatibility.", 0),
        (f"{ENTRY}\n\nNote:\n    `size` is not used.", 0),
        (f"{ENTRY}\n\nNote:\n    All other arguments are ignored.", 0),
        (f"{ENTRY}\n\nNote:\n    This one does not use size at all.", 0),
        ("Its size stays.", 0),
    ],
)
def test_words_against_an_effect_must_be_about_the_parameter(tmp_path, docs, count):
    assert len(messages(tmp_path, "return [x]", docs)) == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("return super().act(x)", 1),
        ("return x.grow(size=1)", 1),
        ("return uses(x)", 0),
        ("return [x]", 0),
    ],
)
def test_an_override_that_drops_an_option(tmp_path, body, count):
    head = "class Own(Base):\n    def act(self, x, size=1):"
    assert len(messages(tmp_path, body, head=head)) == count


@pytest.mark.parametrize(
    ("decorator", "count"),
    [("timed", 1), ("app.get('/')", 1), ("verbose", 0), ("functools.cache", 0)],
)
def test_a_decorator_excuses_only_what_it_may_use(tmp_path, decorator, count):
    head = f"@{decorator}\ndef act(x, size=1):"
    assert len(messages(tmp_path, "return [x]", head=head)) == count


@pytest.mark.parametrize(
    ("signature", "body", "count"),
    [
        ("x, **more", "return uses(x, **more)", 1),
        ("x, size=Query(1)", "return x * size", 1),
        ("x, size=Query(default=2)", "return x * size", 0),
        ("x, size=None", "if size not in (1, 2):\n    raise ValueError(size)", 1),
        ("x, size=None", "return x * (size or 2)", 0),
    ],
)
def test_where_the_real_default_is(tmp_path, signature, body, count):
    head = f"from fastapi import Query\ndef act({signature}):"
    assert len(messages(tmp_path, body, f"{ENTRY} Defaults to 2.", head, "wrong-default")) == count


@pytest.mark.parametrize(
    ("docs", "count"),
    [
        ("x: What to cut.\nwidth: How large.", 1),
        ("Parameters:\n\nx: What to cut.\n\nwidth: How large.", 1),
        ("It gives these keys:\n\nwidth: How large.\ndepth: How deep.", 0),
        ("x: What to cut.\nsize: How large.\ncost: Linear.", 0),
    ],
)
def test_entries_that_are_loosely_laid_out(tmp_path, docs, count):
    assert len(messages(tmp_path, "return x * size", docs, rule="unknown-parameter")) == count


@pytest.mark.parametrize(("method", "count"), [("pop", 0), ("grow", 1)])
def test_a_builtin_base_dictates_only_its_own_methods(tmp_path, method, count):
    head = f"class Own(dict):\n    def {method}(self, x, size=1):"
    assert len(messages(tmp_path, "return [x]", head=head)) == count


@pytest.mark.parametrize(("result", "count"), [("[x]", 0), ("x * size", 1)])
def test_an_interface_that_no_base_declares(tmp_path, result, count):
    peer = f"class Peer:\n    def grow(self, x, size=1): return {result}\n"
    source = '''
        class Own:
            def grow(self, x, size=1):
                """:param size: How large."""
                return [x]
    '''
    others = {"first.py": peer, "second.py": peer}
    assert len(violations_in(tmp_path, source, ["ignored-parameter"], others)) == count


def test_a_disclaimer_outweighs_a_fixed_keyword(tmp_path):
    assert not messages(tmp_path, "return x.grow(size=1)", f"{ENTRY} Only kept for compatibility.")
