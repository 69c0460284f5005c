import re

from suite_static.output import render
from support.sample_reports import awkward_texts, function, report_of, report_saying, varied_report

COMMAND = re.compile(r"::(error|warning|notice) file=[^,:]+(,line=\d+)?,title=[^,:]+::.+")


def commands(report):
    return [line for line in render(report, "github").splitlines() if line.startswith("::")]


def test_a_finding_is_an_error_on_its_docstring_line():
    assert commands(varied_report())[0] == (
        "::error file=src/cards.py,line=44,title=suite-static (wrong-default)::"
        "src/cards.py:44: Deck.deal: `count` defaults to 7, not 5."
        "%0Adocstring, line 44: count: How many. Defaults to 5."
        "%0Acode, line 40: def deal(self, count=7):"
        "%0Awrong side: unclear"
    )


def test_what_was_not_checked_is_a_warning():
    assert [line.split("::")[1:] for line in commands(varied_report())[2:]] == [
        [
            "warning file=src/old.py,line=3,title=suite-static (not checked)",
            "src/old.py: syntax error",
        ],
        ["warning file=src/game.py,line=3,title=suite-static (uncertain)", "play: votes split"],
        ["warning file=src/game.py,line=9,title=suite-static (error)", "score: key rejected"],
    ]


def test_a_shared_reason_is_one_annotation():
    functions = [function("error", line=n, reason="key rejected") for n in range(1, 301)]
    [command] = commands(report_of(*functions))
    assert command.endswith("::Deck.deal and 299 more: key rejected")


def test_text_cannot_add_a_command_a_property_or_a_line():
    plain = commands(report_saying("plain"))
    for text in awkward_texts():
        lines = commands(report_saying(text))
        assert all(COMMAND.fullmatch(line) for line in lines)
        assert [line.count("%0A") for line in lines] == [line.count("%0A") for line in plain]
