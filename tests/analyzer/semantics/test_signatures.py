"""Arguments bind as they do in Python, and constants fold as they do."""

import inspect
import random

import pytest

from suite_static.analyzer.semantics.constants import NOT_CONSTANT, constant
from suite_static.analyzer.semantics.signatures import bind, signature_of
from support.projects import make_project

SIGNATURES = ["a, b=1", "a, /, b, *, c", "a, *rest, c=1", "a=1, /, **more", "*, a, b=2", ""]


@pytest.mark.parametrize("parameters", SIGNATURES)
def test_a_call_fits_just_when_python_takes_it(tmp_path, parameters):
    chance = random.Random(parameters)
    calls = [
        ", ".join(["0"] * chance.randrange(4) + [f"{n}=0" for n in "abcd" if chance.random() < 0.3])
        for _ in range(60)
    ]
    source = f"def f({parameters}): pass\n"
    project = make_project(tmp_path, {"m.py": source + "".join(f"f({c})\n" for c in calls)})
    module, namespace = project.open(str(tmp_path / "m.py")), {}
    exec(source, namespace)
    for call, site in zip(calls, module.flow.calls, strict=True):
        try:
            fits = eval(f"f({call})", namespace) is None
        except TypeError:
            fits = False
        bound = bind(site.node.arguments, signature_of(module.functions[0]))
        assert bound.fits == fits, (inspect.signature(namespace["f"]), call)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("-2 ** 10", -1024),
        ("5 * MINUTE", 300),
        ("frozenset(MODES)", ("a", "b")),
        ("Limits.MOST", 9),
        ("GROWN", NOT_CONSTANT),
        ("9 ** 9 ** 9", NOT_CONSTANT),
        ("1 / 0", NOT_CONSTANT),
    ],
)
def test_constants(tmp_path, expression, value):
    source = f"""
        MINUTE, MODES, GROWN = 60, ("a", "b"), ["a"]
        class Limits:
            MOST = 9
        def add(mode):
            GROWN.append(mode)
        def f(x={expression}): pass
    """
    project = make_project(tmp_path, {"m.py": source})
    module = project.open(str(tmp_path / "m.py"))
    assert constant(project, module, module.functions[-1].parameters[0].default) == value
