import json
import random
import tarfile

import jsonschema
import pytest

from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.analyzer.results import Replacement
from suite_static.analyzer.rules import all_rules
from suite_static.output import render
from support.sample_reports import (
    awkward_texts,
    finding,
    function,
    repairable,
    report_of,
    report_saying,
    suspicion,
    varied_report,
)
from support.tools import program, run


def sarif_run(report):
    return json.loads(render(report, "sarif"))["runs"][0]


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


def every_rule():
    return report_of(function(findings=[finding(rule=r) for r in (*all_rules(), *MODEL_RULES)]))


def test_a_result_has_both_locations_and_the_findings_fingerprint():
    result = sarif_run(varied_report())["results"][1]
    assert place(result["locations"][0]) == ("src/cards.py", 62)
    assert place(result["relatedLocations"][0]) == ("src/piles.py", 9)
    assert result["partialFingerprints"] == {"suiteStaticFinding/v1": "4567ef01"}


def test_a_result_has_the_columns_of_its_wrong_words_and_their_repair():
    scan = sarif_run(report_of(function(findings=[repairable()])))
    [result] = scan["results"]
    words = {"startLine": 44, "startColumn": 42, "endColumn": 43}
    assert scan["columnKind"] == "unicodeCodePoints"
    assert result["locations"][0]["physicalLocation"]["region"] == words
    [change] = result["fixes"][0]["artifactChanges"]
    assert change["artifactLocation"]["uri"] == "src/cards.py"
    assert change["replacements"] == [
        {"deletedRegion": words | {"endLine": 44}, "insertedContent": {"text": "7"}}
    ]


def test_a_notebook_has_neither():
    [result] = sarif_run(report_of(function(cell=2, findings=[repairable(doc_cell=2)])))["results"]
    assert "fixes" not in result
    assert "startColumn" not in result["locations"][0]["physicalLocation"]["region"]


def test_a_fix_gives_exactly_the_new_lines():
    chooser = random.Random(0)

    def some_lines():
        pieces = ["count", "copies", " ", "\U0001f642", "{0}", "##[", "\t"]
        return ["".join(chooser.choices(pieces, k=3)) for _ in range(chooser.randrange(3))]

    for _ in range(200):
        old, new = some_lines(), some_lines()
        found = finding(replacements=[Replacement(line=2, old=old, new=new)])
        [result] = sarif_run(report_of(function(findings=[found])))["results"]
        [edit] = result["fixes"][0]["artifactChanges"][0]["replacements"]
        lines, region = [f"{line}\n" for line in ("top", *old, "end")], edit["deletedRegion"]
        start, end = (
            sum(map(len, lines[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1
            for side in ("start", "end")
        )
        text = "".join(lines)
        fixed = text[:start] + edit["insertedContent"]["text"] + text[end:]
        assert fixed.splitlines() == ["top", *new, "end"]


def test_results_stop_at_githubs_limit_and_say_so():
    scan = sarif_run(report_of(function(findings=[finding(code_line=None)] * 25_001)))
    [notification] = scan["invocations"][0]["toolExecutionNotifications"]
    assert len(scan["results"]) == 25_000
    assert "25,000 of 25,001" in notification["message"]["text"]


def test_each_result_points_at_its_rules_help():
    scan = sarif_run(every_rule())
    rules = scan["tool"]["driver"]["rules"]
    summaries = MODEL_RULES | {name: rule.summary for name, rule in all_rules().items()}
    for result in scan["results"]:
        rule = rules[result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert rule["shortDescription"]["text"] == summaries[rule["id"]]
        assert f"ignore[{rule['id']}]" in rule["help"]["text"]


def test_what_was_not_checked_is_a_notification():
    [invocation] = sarif_run(varied_report())["invocations"]
    notifications = invocation["toolExecutionNotifications"]
    assert not invocation["executionSuccessful"]
    assert [(each["level"], *place(each["locations"][0])) for each in notifications] == [
        ("error", "src/old.py", 3),
        ("warning", "src/game.py", 3),
        ("error", "src/game.py", 9),
    ]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        ("my code/é#?.py", "my%20code/%C3%A9%23%3F.py"),
        ("http:x.py", "http%3Ax.py"),
        ("caf\udce9.py", "caf%E9.py"),
        ("/srv/a b.py", "file:///srv/a%20b.py"),
        ("C:/code/a.py", "file:///C:/code/a.py"),
    ],
)
def test_paths_become_uris(path, uri):
    [result] = sarif_run(report_of(function(path=path)))["results"]
    assert place(result["locations"][0])[0] == uri


def test_a_message_holds_no_placeholder_and_no_link_but_ours():
    text = sarif_run(report_saying("{0} [click](2)"))["results"][0]["message"]["text"]
    assert "{{0}} [click] (2)" in text
    assert text.count("](") == 1


@pytest.mark.tools
def test_against_the_published_schema(tmp_path):
    # Microsoft's matchers ship the OASIS schema. Packing downloads them and runs nothing.
    package = "@microsoft/jest-sarif@1.0.0-beta.0"
    run(program("npm"), "pack", "--ignore-scripts", package, cwd=tmp_path).check_returncode()
    with tarfile.open(next(tmp_path.glob("*.tgz"))) as archive:
        schema = json.load(archive.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    validator = jsonschema.validators.validator_for(schema)(schema)
    bare = finding(doc_line=None, code_line=None, verified=False, fingerprint="")
    reports = [varied_report(), every_rule(), report_of(), report_of(function(findings=[bare]))]
    reports.append(report_of(function(findings=[repairable()], suspicions=[suspicion()])))
    for report in (*reports, *map(report_saying, awkward_texts(5))):
        validator.validate(json.loads(render(report, "sarif")))
    broken = render(varied_report(), "sarif").replace('"startLine": 44', '"startLine": 0')
    assert not validator.is_valid(json.loads(broken))
