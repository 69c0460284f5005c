import random

import pytest

from suite_static.judging.prompt.excerpts import Excerpt
from suite_static.judging.verdicts.evidence import locate

CODE = Excerpt(
    "m.py",
    'def f(\n    size,\n    mode="fast",\n):\n    if size > 10:\n        return None\n'
    "    total = size * 2\n    return total",
    tuple(range(8)),
)
PROSE = Excerpt(
    "m.py", "Double a :class:`Size`.\n\nThis does not raise\n``KeyError``.", (1, 2, 3, 4)
)


@pytest.mark.parametrize(
    ("quote", "row"),
    [
        ("total=size*2", 6),
        ("def f(size, mode='fast'):", 0),
        ('mode="fast",', 2),
        ("`return total`", 7),
        ("```python\nreturn None\n```", 5),
        ("if size > 10: ... return total", 4),
        ("def f(...):", 0),
        ("if size > 10:\n    return total", 4),
        ("if size > 10:\\n return None", 4),
        ("if size >= 10", None),
        ("size > 1", None),
        ("return Total", None),
        ("return total ... if size", None),
        ("size ... None", None),
        ("...", None),
        ("(", None),
        ("", None),
    ],
)
def test_code_quotations(quote, row):
    assert locate(quote, CODE) == row


@pytest.mark.parametrize(
    ("quote", "row"),
    [
        ("double a Size", 0),
        ("\u201cdoes not raise KeyError\u201d", 2),
        ("Double a … raise KeyError.", 0),
        ("This does ... raise KeyError", None),
        ("does not raise ValueError", None),
    ],
)
def test_docstring_quotations(quote, row):
    assert locate(quote, PROSE, prose=True) == row


def test_any_rewrapped_passage_is_found_and_none_with_a_new_word():
    dice, words = random.Random(0), CODE.text.split()
    for _ in range(200):
        start = dice.randrange(len(words) - 3)
        passage = words[start : start + dice.randint(3, 8)]
        assert locate(dice.choice([" ", "\n", "  \t"]).join(passage), CODE) is not None
        passage[dice.randrange(len(passage))] = "invented"
        assert locate(" ".join(passage), CODE) is None
