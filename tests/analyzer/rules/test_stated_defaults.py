"""Wordings that look like a wrong default or type, beside those that are one."""

from textwrap import indent

import pytest

from support.projects import violations_in


def found(tmp_path, default, text, type_=""):
    docs = indent(f'"""Do it.\n\nArgs:\n    x{type_}: {text}\n"""\nprint(x)\n', "    ")
    source = f"def act(x={default}):\n{docs}"
    return [each.rule for each in violations_in(tmp_path, source, ["wrong-default", "wrong-type"])]


CHOICES = "How:\n\n        - {}\n        - 'b': as one"


@pytest.mark.parametrize(
    ("default", "text"),
    [
        ("8 * 1024", "Size (default: 8 KB)."),
        ("300", "Defaults to 5 (minutes)."),
        ("0.001", "Defaults to 1 MW."),
        ("500_000", "Default is 500 Kbs"),
        ("[';', '\\t']", 'Defaults to [";", "tab"].'),
        ("True", "True by default, False to reuse the buffers."),
        ("'en'", "Defaults to English."),
        ("'main'", "It runs in the default shell (that of the user)."),
        ("1e-3", 'Default is "1e-3".'),
        ("'0ms'", "Defaults to zero."),
        ("''", "Defaults to 'Untitled'."),
        ("0.2", "Default: (-0.2, 0.2)"),
        ("True", "Whether to clip at `limit` (default 3)."),
        ("True", "Clip it. Values over the limit (by default 3) are cut."),
        ("''", "Defaults to False."),
        ("5", "If not None (default), the limit."),
        ("5", "Only read while `strict` is True (default)."),
        ("'a'", CHOICES.format("'a': a gap counts as 0 (default)")),
        ("'a'", CHOICES.format("'a': either 1 or 0 (default)")),
    ],
)
def test_a_sound_default(tmp_path, default, text):
    assert found(tmp_path, default, text) == []


@pytest.mark.parametrize(
    ("default", "text"),
    [
        ("9 * 1024", "Size (default: 8 KB)."),
        ("''", "Defaults to ', '."),
        ("False", "True by default, False to reuse the buffers."),
        ("False", "Show the logs (default: True = verbose)."),
        ("'0.0.0.0'", "The host (default 127.0.0.1)"),
        ("50", "How often. Defaults to 100 iterations."),
        ("'pdf'", "The format. Defaults to EPS."),
        ("'b'", "Defaults to 'a', where nothing is cut."),
        ("'b'", "The default is 'a', but you can change it."),
        ("7", "Defaults to 0 for backward compatibility."),
        ("True", "Default is `False` for backward-compatibility."),
        ("8", "Defaults to 1 and must be between 0 and 25."),
        ("'b'", "Defaults to 'size', but could also be 'length'."),
        ("True", "Reload it. (Default: `False`)\n\n        .. versionadded:: 5.3"),
        ("True", "It is slow. For this reason, the option defaults to False."),
        ("7", "A time in the future. Default: 30"),
        ("4", "The size (default 3) of a tile."),
        ("'b'", "The mode, with 'a' used as the default."),
        ("1e-4", 'Default is "1e-3".'),
        ("True", "When set to False (the default), nothing is kept."),
        ("'b'", "Either 'a' (default) or 'b'."),
        ("'b'", CHOICES.format("'a' (default): as none")),
    ],
)
def test_a_wrong_default(tmp_path, default, text):
    assert found(tmp_path, default, text) == ["wrong-default"]


def test_an_entry_that_names_its_odd_default(tmp_path):
    assert found(tmp_path, "'loose'", "Compare.", " (bool, default 'loose')") == []
    assert found(tmp_path, "0", "The age, or 0 for no limit.", " (str)") == []
    assert found(tmp_path, "0", "The offsets.", " (array)") == []
    assert found(tmp_path, "0", "The age.", " (str)") == ["wrong-type"]


@pytest.mark.parametrize(("text", "count"), [("The key.", 1), ("Text is not supported.", 0)])
def test_an_entry_that_says_what_is_refused(tmp_path, text, count):
    source = f'''
    def act(x):
        """Do it.

        Args:
            x (int or str): {text}
        """
        if isinstance(x, str):
            raise TypeError(x)
        return x
    '''
    assert len(violations_in(tmp_path, source, ["wrong-type"])) == count


def test_a_word_for_a_numbered_constant(tmp_path):
    source = '''
    FAST = 1
    def run(mode=FAST):
        """:param mode: Defaults to 'fast'."""
    '''
    assert violations_in(tmp_path, source, ["wrong-default"]) == []


def test_the_parts_of_an_argument_are_not_the_argument(tmp_path):
    source = '''
    def act(pair):
        """:param tuple pair: A name and a size."""
        name, size = pair
        if not isinstance(name, str) or isinstance(pair, str):
            raise TypeError(name)
        return size
    '''
    assert violations_in(tmp_path, source, ["wrong-type"]) == []


@pytest.mark.parametrize(("default", "count"), [("True", 1), ("False", 0)])
def test_a_flag_is_held_to_the_default_in_its_type(tmp_path, default, count):
    source = (
        f'def act(deep={default}):\n    """Do it.\n\n    Parameters\n    ----------\n'
        "    deep : bool, default False\n        If True (default), go down.\n"
        '    """\n    print(deep)\n'
    )
    assert len(violations_in(tmp_path, source, ["wrong-default"])) == count


def test_an_aside_after_by_default(tmp_path):
    assert found(tmp_path, "False", "Whether to wait. True by default (handy in scripts).")
