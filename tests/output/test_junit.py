from xml.etree import ElementTree

from suite_static.output import render
from support.sample_reports import awkward_texts, report_of, report_saying, varied_report


def parsed(report):
    return ElementTree.fromstring(render(report, "junit").encode())


def test_only_a_models_pass_is_a_passing_case():
    cases = parsed(varied_report()).iter("testcase")
    assert {case.get("name"): [child.tag for child in case] for case in cases} == {
        "Deck.deal": ["failure"],
        "Deck.take": ["failure"],
        "Deck.cut": [],
        "Deck.sort": ["skipped"],
        "play": ["error"],
        "score": ["error"],
        "(file)": ["error"],
    }


def test_totals():
    root = parsed(varied_report())
    names = ("name", "tests", "failures", "errors", "skipped")
    assert [[group.get(name) for name in names] for group in (root, *root)] == [
        ["suite-static", "7", "2", "3", "1"],
        ["src/cards.py", "4", "2", "0", "1"],
        ["src/game.py", "2", "0", "2", "0"],
        ["src/old.py", "1", "0", "1", "0"],
    ]
    assert parsed(report_of()).get("tests") == "0"


def test_a_failure_quotes_both_lines():
    failure = parsed(varied_report()).findall(".//failure")[1]
    assert failure.get("type") == "model-raises"
    assert "docstring, line 62: ValueError" in failure.text
    assert "code, src/piles.py:9: raise KeyError(name)" in failure.text


def test_any_text_gives_well_formed_xml_of_the_same_shape():
    shape = [element.tag for element in parsed(report_saying("plain")).iter()]
    for text in awkward_texts():
        assert [element.tag for element in parsed(report_saying(text)).iter()] == shape
