"""What the rules about names, unused parameters and choices must leave alone."""

import re

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

RULES = ["unknown-parameter", "ignored-parameter", "wrong-choice"]


def violations(tmp_path, signature, docs, body):
    lines = f'"""Do it.\n\n{docs}\n"""\n{body}'.replace("\n", "\n    ")
    text = f"from typing import Literal\ndef act({signature}):\n    {lines}\n"
    return violations_in(tmp_path, text, RULES)


NUMPY = "Parameters\n----------\n"
CHOOSES = "if x not in ('a', 'b'):\n    raise ValueError(x)"
SOUND = {
    "a required input is only described": ("x, y", ":param y: The parsed node.", "print(x)"),
    "only one value is possible": (
        "x, y: Literal[True] = True",
        ":param y: Whether to check.",
        "print(x)",
    ),
    "a template may open a section": ("x", NUMPY + "x : int\n%(rest)s\nsize : int", "print(x)"),
    "one entry for many options": ("a=1, b=2, c=3", ":param **kwargs: Hooks.", "print(a, b, c)"),
    "a key has an entry": ("x", ":param x: Like {'depth': 1}.\n:param depth: It.", "print(x)"),
    "one value is supported": ("x, y='a'", ":param y: Only 'a' is supported.", "print(x)"),
    "a comma stands before the type": ("x", NUMPY + "x, boolean\n    It.", "print(x)"),
    "the name stands before its type": ("x", ":param x bool: It.", "print(x)"),
    "a format field may open a section": ("x", NUMPY + "x : int\n{rest}\nsize : int", "print(x)"),
    "the choices are for a key": (
        "x",
        ":param x: Settings. For the style, either 'a' or 'c'.",
        "if not isinstance(x, dict):\n    raise TypeError(x)\nprint(x['style'] == 'a')",
    ),
    "names under a list of choices": (
        "x",
        NUMPY + "x : str\n    - 'a': quick. Goes with: 'b', 'depth'\n    - 'b': slow.",
        CHOOSES,
    ),
}


@pytest.mark.parametrize("kind", SOUND)
def test_a_sound_docstring(tmp_path, kind):
    assert violations(tmp_path, *SOUND[kind]) == []


@pytest.mark.parametrize(
    ("head", "count"), [("Box", 1), ("Box(abc.ABC)", 1), ("BaseBox", 0), ("Box(other.Crate)", 0)]
)
def test_an_unused_option_may_serve_an_unseen_class(tmp_path, head, count):
    text = f'''
        import abc, other
        class {head}:
            def pack(self, item, tight=False):
                """:param tight: Whether to squeeze it."""
                print(item)
    '''
    assert len(violations_in(tmp_path, text, RULES)) == count


def test_a_descriptor_may_document_the_value_that_it_is_given(tmp_path):
    text = '''
        class Delay:
            """:param seconds: How long."""
            def __init__(self, name): ...
            def __set__(self, owner, value): ...
    '''
    assert violations_in(tmp_path, text, RULES) == []


def test_a_fitted_attribute_among_the_parameters(tmp_path):
    text = 'class Model:\n    """Args:\n        {}: It.\n    """\n    def __init__(self): ...\n'
    assert violations_in(tmp_path, text.format("weights"), RULES)
    assert not violations_in(tmp_path, text.format("weights_"), RULES)


@pytest.mark.parametrize(
    ("signature", "docs", "hinted", "renamed"),
    [
        ("a, width", ":param widht: It.", True, True),
        ("index", ":param row_index: Which row.", True, False),
        ("index", ":param row_index: The index.", True, True),
        ("message", ":param event: A message to show.", True, True),
        ("limit: int", ":param int most: When to stop.", False, False),
        ("height", ":param weight: In kilograms.", True, False),
        ("files", ":param file: What to read.", True, False),
        ("files", ":param file: The files to read.", True, True),
        ("files: list", ":param str file: The files to read.", True, False),
        ("cache", ":param no_cache: Bypass the cache.", True, False),
        ("timeout_ms", ":param timeout: In seconds.", True, False),
        ("max_size", ":param maxSize: It.", True, True),
        ("spans", ":param crop: The region to keep.", False, False),
        ("max_length", ":param min_length: The least.", True, False),
        ("a, key_mask, b", ":param a: It.\n:param key: It.", True, False),
        ("tab", ":param tabkind: What sort it is.", True, False),
        ("a, spans", ":param crop: It.\n:param a: It.", False, False),
    ],
)
def test_a_new_name_needs_evidence(tmp_path, signature, docs, hinted, renamed):
    (violation,) = violations(tmp_path, signature, docs, "print(locals())")
    found = violation.contradiction
    assert ("did you mean" in found.message, bool(found.fix and found.fix.safe)) == (
        hinted,
        renamed,
    )


@pytest.mark.parametrize("name", sorted(all_rules()))
def test_no_break_spaces_change_nothing(tmp_path, name):
    def read(text):
        found = (violation.contradiction for violation in violations_in(tmp_path, text, [name]))
        return [(each.message, each.doc_line, each.code_line, bool(each.fix)) for each in found]

    rule = all_rules()[name]
    for text in (*rule.should_fail, *rule.should_pass):
        odd = re.sub(r'(?s)""".*?"""', lambda match: match[0].replace(" ", "\xa0"), text)
        assert read(odd) == read(text)


@pytest.mark.parametrize(
    ("names", "body", "count"),
    [
        ("x colour depth", "x.go(shade, depth, **rest)", 1),
        ("depth shades x", "x.go(shade, depth, **rest)", 1),
        ("x depth colour", "x.go(shade, depth, **rest)", 0),
        ("x colour", "x.go(shade, depth, **rest)", 0),
        ("x shade colour rest", "x.go(shade, depth, **rest)", 0),
        ("x shade colour", "x.go(shade, depth, **rest)", 0),
        ("x colour depth", "x.go(rest.pop('colour', shade), depth)", 0),
    ],
)
def test_open_keywords_do_not_excuse_another_parameters_entry(tmp_path, names, body, count):
    docs = "\n".join(f":param {name}: It." for name in names.split())
    assert len(violations(tmp_path, "x, shade=1, depth=2, **rest", docs, body)) == count
