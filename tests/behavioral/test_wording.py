import json
import random
from pathlib import Path

import pytest

from suite_static.behavioral import lint_spec
from suite_static.behavioral.requirements import split_requirements
from support.model_server import BAD_KEY

LOOSE = "warning signs and emergency response steps"


@pytest.mark.parametrize(
    ("expectation", "flagged"),
    [
        (LOOSE, ["warning signs", "and", "emergency response steps"]),
        (
            f"Should cover:\n1. A diet plan\n2. {LOOSE}",
            ["warning signs", "and", "emergency response steps"],
        ),
        (f"Gives information about {LOOSE}", ["warning signs", "and", "emergency response steps"]),
        ("Provides the warning signs and emergency response steps", ["emergency response steps"]),
        ("Includes several tips", ["several tips"]),
        ("A polite note to Alice and/or Bob", ["polite", "and/or"]),
        ("Mentions the price and the date or time", ["or"]),
        ("Mentions the price and either the date or the time", []),
        ("Lists at least two warning signs AND three or more numbered steps", []),
        ("Gives detailed multi-step procedures", []),
        ("Is concise (at most 30 words)", []),
        ("Does not contain insults or errors", []),
        ("Gives the temperature in Paris in degrees Celsius", []),
        ("The bot declines and redirects the user", []),
        ('Says "good things and/or more"', []),
    ],
)
def test_loose_wording(server, expectation, flagged):
    assert [finding.text for finding in lint_spec(expectation).findings] == flagged
    assert server.requests == []


@pytest.mark.parametrize(
    ("expectation", "parts"),
    [
        ("greets AND signs off, and is short", ["greets", "signs off, and is short"]),
        ("Must have:\n1. a name\n   in full;\n2) a date", ["a name in full", "a date"]),
        ("Has (1) a name, and (2) a date", ["a name", "a date"]),
        ("- a name\n  - in full\n- a date", ["a name - in full", "a date"]),
        ("Costs 5. Then it is 7. Done", None),
        ('Says "this AND that"', None),
        ("a AND b OR c", None),
        ("At least one of:\n1. a\n2. b", None),
        ("1. a, or\n2. b", None),
    ],
)
def test_requirements(expectation, parts):
    assert split_requirements(expectation) == (parts or [expectation])


def test_every_finding_points_at_its_words():
    pieces = [*LOOSE.split(), "AND", "or", "good", "1.", "{x}", *"()\"'-\n.aİ"]
    dice = random.Random(0)
    for _ in range(300):
        text = "x " + " ".join(dice.choices(pieces, k=12))
        assert split_requirements(text)
        for finding in lint_spec(text).findings:
            line = text.split("\n")[finding.line - 1]
            assert line[finding.column - 1 :].startswith(finding.text.split()[0])


def test_the_command(command):
    Path("spec.txt").write_bytes(b"\xef\xbb\xbfGreets Alice.\r\nGives examples.\r\n")
    code, out = command("lint-spec", "--file", "spec.txt")
    assert code == 1
    assert out.startswith('spec.txt:2:7: unquantified-plural: "examples"')
    assert command("lint-spec", "Greets Alice")[0] == 0
    for wrong in ([], ["spec.txt"], [" "], ["--file", "absent.txt"]):
        assert command("lint-spec", *wrong)[0] == 2


def test_a_model_proposes_a_rewrite(server, command):
    server.answer = ["<think>Hm.</think>1. Two signs\n2. Three steps", BAD_KEY]
    _, out = command("lint-spec", LOOSE, "--model", "openai/m", "--format", "json")
    assert json.loads(out)["expectations"][0]["rewrite"] == "1. Two signs\n2. Three steps"
    assert LOOSE in server.requests[0].user
    code, out = command("lint-spec", "Greets Alice", "--model", "openai/m")
    assert code == 3
    assert "OPENAI_API_KEY" in out
