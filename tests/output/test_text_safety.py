import json
import re
import unicodedata

import pytest

from suite_static.errors import UsageError
from suite_static.output import FORMATS, render
from suite_static.output.text_safety import visible
from support.sample_reports import AWKWARD, awkward_texts, report_saying, varied_report


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\x1b[2J", r"a\x1b[2J"),
        ("a\r\n\tb", r"a\r\n\tb"),
        ("\u202eabc", r"\u202eabc"),
        ("caf\udce9.py", r"caf\xe9.py"),
        ("\ud800", r"\ud800"),
        ("##[error] ##vso[task]", r"#\x23[error] #\x23vso[task]"),
        ("é漢 👩\u200d🔬 \\d ## x", "é漢 👩\u200d🔬 \\d ## x"),
    ],
)
def test_visible(text, shown):
    assert visible(text) == shown


def test_chosen_characters_are_kept():
    assert visible("a\n\rb", keep="\n") == "a\n\\rb"


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_lets_text_act_on_a_terminal_or_a_ci_log(format):
    for text in awkward_texts(10):
        output = render(report_saying(text), format, suggestions=True)
        kinds = {unicodedata.category(character) for character in set(output) - {"\n"}}
        assert not kinds & {"Cc", "Cf", "Cs", "Cn", "Zl", "Zp"}
        assert "##[" not in output
        if format != "github":
            assert not re.search(r"^\s*::", output, re.MULTILINE)


@pytest.mark.parametrize("format", ["json", "sarif", "junit", "html"])
def test_documents_are_ascii_so_that_no_shell_can_garble_them(format):
    assert render(report_saying(AWKWARD), format).isascii()


def test_colour_adds_only_our_own_escapes():
    report = report_saying(AWKWARD)
    coloured = render(report, colour=True)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render(report)


def test_json_keeps_the_exact_text():
    text = "\x1b\u202e🙂\x7f ###[ </script>"
    assert json.loads(render(report_saying(text), "json"))["functions"][0]["path"] == text


def test_an_undecodable_file_name_can_be_dumped():
    dumped = json.loads(report_saying("caf\udce9.py").model_dump_json())
    assert dumped["errors"][0]["path"] == r"caf\xe9.py"


def test_an_unknown_format_is_refused():
    with pytest.raises(UsageError, match="unknown format 'pdf'"):
        render(varied_report(), "pdf")
