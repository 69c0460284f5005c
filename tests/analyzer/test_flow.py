from textwrap import indent

import pytest

from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.extraction.definitions import extract_facts


def flow_of(body):
    source = "def f(x):\n" + indent(body, "    ")
    return Module("m", "m.py", extract_facts(source), source).functions[0].flow


@pytest.mark.parametrize(
    ("body", "falls"),
    [
        ("if x: return 1", True),
        ("if x: return 1\nelse: raise E", False),
        ("while True:\n    if x: return 1", False),
        ("while True:\n    if x: break", True),
        ("for y in x: return y", True),
        ("for y in x: pass\nelse: return 1", False),
        ("try: return g()\nexcept E: pass", True),
        ("try: return g()\nfinally: h()", False),
        ("match x:\n    case 1: return 1", True),
        ("match x:\n    case 1: return 1\n    case _: return 2", False),
        ("assert False", False),
    ],
)
def test_whether_a_body_falls_off_its_end(body, falls):
    assert flow_of(body).falls_off_end is falls


@pytest.mark.parametrize(
    ("body", "values"),
    [
        ("y = 1\ny = 2\nreturn y", {"2"}),
        ("y = 1\nif x: y = 2\nreturn y", {"1", "2"}),
        ("y = 1\nif x:\n    y = 2\n    raise E\nreturn y", {"1"}),
        ("y = 1\nfor z in x:\n    g(y)\n    y = 2", {"1", "2"}),
        ("y = 1\ntry:\n    y = 2\n    g()\n    y = 3\nexcept E: return y", {"1", "2", "3"}),
        ("y = 1\ntry: y = 2\nfinally: g()\nreturn y", {"2"}),
    ],
)
def test_the_assignments_that_reach_a_read(body, values):
    flow = flow_of(body)
    assert {binding.node.text for binding in flow.reaching(flow.reads["y"][-1])} == values


def test_an_inner_function_keeps_its_own_yields_and_raises():
    flow = flow_of("def g():\n    yield 1\n    raise E\nreturn lambda: (yield)")
    assert not flow.yields and not flow.raises


def test_a_site_knows_its_conditions():
    site = flow_of("if a: return\ntry:\n    if not b: raise E\nfinally: pass").raises[0]
    found = [(each.kind, each.holds) for each in site.enclosures()]
    assert found == [("if", True), ("try", True), ("after", False)]
