import random

import pytest

from suite_static.analyzer.docstrings import (
    describes_constructor,
    parse_docstring,
    plain,
    read_type,
)
from suite_static.analyzer.syntax.facts import Docstring


def docstring(text):
    lines = tuple(range(1, text.count("\n") + 2))
    return Docstring(text, lines, 1, len(lines))


def read(text):
    return parse_docstring(docstring(text))


def parameters(text):
    return [(p.stars + p.name, p.type.text, p.description.text) for p in read(text).parameters]


STYLES = {
    "google": """Scale it.

    Args:
        size (int): How large,
            in pixels.

    Returns:
        list: The rows.

    Raises:
        ValueError: If empty.
    """,
    "numpy": """Scale it.

    Parameters
    ----------
    size : int
        How large,
        in pixels.

    Returns
    -------
    list
        The rows.

    Raises
    ------
    ValueError
        If empty.
    """,
    "sphinx": """Scale it.

    :param size: How large,
        in pixels.
    :type size: int
    :returns: The rows.
    :rtype: list
    :raises ValueError: If empty.
    """,
    "epytext": """Scale it.

    @param size: How large,
        in pixels.
    @type size: int
    @return: The rows.
    @rtype: list
    @raise ValueError: If empty.
    """,
}


@pytest.mark.parametrize("blank_lines", [True, False])
@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_claims(style, blank_lines):
    text = STYLES[style] if blank_lines else STYLES[style].replace("\n\n", "\n")
    parsed = read(text)
    assert parsed.summary.text == "Scale it."
    assert parameters(text) == [("size", "int", "How large, in pixels.")]
    assert [(r.type.text, r.description.text) for r in parsed.returns] == [("list", "The rows.")]
    assert [(r.name, r.description.text) for r in parsed.raises] == [("ValueError", "If empty.")]
    described = parsed.parameters[0].description
    line = described.line_at(described.text.index("pixels"))
    assert text.split("\n")[line - 1].strip() == "in pixels."


@pytest.mark.parametrize(
    "body",
    [
        "Params:\n    size (int): How large.",
        "Arguments:\nsize (int): How large.",
        "Args: size (int): How large.",
        "Args:\n    - `size` (int): How large.",
        "Args:\n    size(int) -- How large.",
        "Args:\n    size : int\n        How large.",
        "### Parameters\n\n* **size** (int) - How large.",
        "**Parameters:**\n\n- size (int): How large.",
        "Parameters\n---\nsize: int\n    How large.",
        "Parameters:\n-----------\n    size : int\n        How large.",
        ":Parameters:\n  - `size` (int): How large.",
        ":param int size: How large.",
        ":param size (int): How large.",
        ":param int size\n    How large.",
        ":arg int size: How\nlarge.",
    ],
)
def test_sloppy_entries_read_like_clean_ones(body):
    assert parameters(f"Scale it.\n\n{body}\n") == [("size", "int", "How large.")]


def test_a_return_type_field_is_an_rtype():
    [result] = read("Count.\n\n:return: How many.\n:return type: int\n").returns
    assert (result.type.text, result.description.text) == ("int", "How many.")


def test_several_names_and_escaped_stars():
    text = "S.\n\nParameters\n----------\nx, y : int\n\\*args\n    More.\n\\*\\*kwargs : dict\n"
    assert [name for name, _, _ in parameters(text)] == ["x", "y", "*args", "**kwargs"]


def test_roles_do_not_end_a_field():
    assert parameters("S.\n\n:param :class:`.Foo` x: It.") == [("x", ":class:`.Foo`", "It.")]
    assert plain(":py:class:`~a.Foo` or ``None``") == "a.Foo or None"


def test_wrapped_prose_is_not_an_entry():
    text = "S.\n\nArgs:\n    url: Where to go, such as\n    https://example.org\n    Note: slow.\n"
    assert [name for name, _, _ in parameters(text)] == ["url"]


def test_examples_make_no_claims():
    parsed = read(
        "S.\n\n>>> f(1,\n...   2)\n3\n\nLike so::\n\n    :param x: y\n\n```py\nArgs:\n  z: w\n```"
    )
    assert not parsed.parameters
    assert [(e.kind, e.source, e.lines, e.output) for e in parsed.examples] == [
        ("doctest", "f(1,\n  2)", (3, 4), ("3",)),
        ("literal", ":param x: y", (9,), ()),
        ("fenced", "Args:\n  z: w", (12, 13), ()),
    ]


def test_only_parameters_describe_a_constructor():
    assert describes_constructor(docstring(STYLES["numpy"]))
    assert not describes_constructor(docstring("A box.\n\nAttributes:\n    size (int): Large.\n"))


@pytest.mark.parametrize(
    ("text", "names", "choices", "vague"),
    [
        ("list of str, optional", ["list"], (), False),
        ("Optional[int]", ["int", "None"], (), False),
        (":class:`.Foo`", ["Foo"], (), False),
        ("array-like of shape (n, m), default=None", ["array-like"], (), False),
        ("{'default', 'b'} or callable, default: 'b'", ["callable"], ("'default'", "'b'"), False),
        ("int or something else", ["int"], (), True),
    ],
)
def test_types(text, names, choices, vague):
    read = read_type(text)
    assert ([term.name for term in read.terms], read.choices, read.vague) == (names, choices, vague)


PIECES = [
    *"\n\n\n`*()[]{}:,'\" \\-",
    *["    ", "Args:", "Returns", "Raises:", "\n---\n", ":param ", ":raises", ">>> ", "::", "```"],
    *["x", "int", " of ", " or ", ".. note::", "@type ", "ValueError", ":class:", "\n    "],
]


def test_random_text_gives_claims_on_its_own_lines():
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(chance.choices(PIECES, k=chance.randrange(40)))
        parsed = read(text)
        read_type(text)
        for claim in (*parsed.parameters, *parsed.returns, *parsed.raises):
            assert 1 <= claim.line <= text.count("\n") + 1


@pytest.mark.parametrize("piece", ["`", "*a", "(", "a, ", " ", ":a", "a b: c\n", "Aa", "x::\n"])
@pytest.mark.parametrize("opening", ["Args:\n  ", "Returns:\n  ", "Raises:\n  ", ":param "])
def test_huge_docstrings_are_read_to_the_end(opening, piece):
    parsed = read(f"S.\n\n{opening}{piece * 10_000}\n\n:rtype: int\n")
    assert parsed.returns[-1].type.text == "int"


def test_no_break_spaces_are_spaces():
    text = STYLES["google"]
    assert parameters(text.replace(" ", "\N{NO-BREAK SPACE}")) == parameters(text)


def test_fields_in_long_doctest_output_are_output():
    assert not parameters("S.\n\n>>> print(doc)\nText.\n<BLANKLINE>\n:param x: It.\n")


def test_a_class_inside_brackets_starts_no_entry():
    text = (
        "Run.\n\n:raises:\n    ThreadError (for all but\n    WatchError).\n    KeyError: If so.\n"
    )
    assert [entry.name for entry in read(text).raises] == ["ThreadError", "KeyError"]
