"""Where `**kwargs` can arrive."""

import pytest

from suite_static.analyzer.semantics.keywords import keyword_uses
from support.projects import make_project

FAMILY = """
class Base:
    def draw(self, size=1): ...
class Sibling(Base):
    def draw(self, size=1, colour=None): ...
class Own(Base):
    def draw(self, other: Base, **kwargs): {call}
"""


@pytest.mark.parametrize(
    ("call", "more", "kinds"),
    [
        ("super().draw(**kwargs)", "", {"refused"}),
        ("super().draw(**kwargs)", "class Both(Own, Sibling): ...", {"refused", "taken"}),
        ("Base.draw(self, **kwargs)", "", {"refused"}),
        ("other.draw(**kwargs)", "", {"refused", "taken"}),
    ],
)
def test_a_sibling_takes_a_keyword_only_if_the_call_can_run_it(tmp_path, call, more, kinds):
    project = make_project(tmp_path, {"m.py": FAMILY.format(call=call) + more})
    method = project.open(str(tmp_path / "m.py")).functions[2]
    assert {use.kind for use in keyword_uses(project, method, "colour")} - {"unknown"} == kinds
