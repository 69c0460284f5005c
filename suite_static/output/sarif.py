"""SARIF 2.1.0, for code scanning services and editors."""

import json
from collections.abc import Callable, Iterator
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import quote

from suite_static import __version__
from suite_static.analyzer.results import (
    Finding,
    FunctionResult,
    Report,
    Suspicion,
    encodable,
    kind_of,
)
from suite_static.output import wording
from suite_static.output.order import findings_in_order
from suite_static.output.repository_paths import repository_paths
from suite_static.output.rule_help import RuleHelp, help_on_rules
from suite_static.output.text_safety import visible

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LOGICAL_KINDS = {"function": "function", "class": "type", "attribute": "member"}

_MOST_RESULTS = 25_000  # GitHub refuses a run that has more.

Json = dict[str, Any]
PathMap = Callable[[str], str]


def render_sarif(report: Report) -> str:
    """Return findings as results, and whatever could not be checked as notifications."""
    rules = help_on_rules(report)
    names = list(rules)
    paths = repository_paths(report)
    findings = findings_in_order(report)
    notifications = list(_notifications(report, paths))
    left_out = f"Only the first {_MOST_RESULTS:,} of {len(findings):,} findings are listed."
    for remark in (len(findings) > _MOST_RESULTS and left_out, wording.passed_over(report)):
        if remark:
            notifications.append({"level": "warning", "message": _message(remark)})
    run = {
        "tool": {
            "driver": {
                "name": "suite-static",
                "version": __version__,
                "rules": [_rule(name, text) for name, text in rules.items()],
            }
        },
        "invocations": [
            {
                # A file that does not parse is the tree's fault; a missing verdict is the run's.
                "executionSuccessful": all(
                    function.status != "error" for function in report.results
                ),
                "toolExecutionNotifications": notifications,
            }
        ],
        "results": [
            _result(function, finding, names.index(finding.rule), paths)
            for function, finding in findings[:_MOST_RESULTS]
        ],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(name: str, text: RuleHelp) -> Json:
    silence = f"To accept a finding, put `# suite-static: ignore[{name}]` on the function."
    return {
        "id": visible(name),
        "shortDescription": {"text": text.summary},
        "fullDescription": {"text": text.explanation.split("\n\n")[0]},
        "help": {"text": f"{text.explanation}\n\n{visible(silence)}"},
        "defaultConfiguration": {"level": "error"},
        "properties": {"tags": ["documentation"]},
    }


def _result(function: FunctionResult, finding: Finding, rule_index: int, paths: PathMap) -> Json:
    doc_path, code_path = finding.doc_path or function.path, finding.code_path or function.path
    cell = None if finding.doc_path else function.cell
    doc_line = wording.file_line(finding.doc_line or function.line, cell)
    where = _location(paths(doc_path), doc_line, finding.doc_text)
    kind = _LOGICAL_KINDS.get(kind_of(function), "declaration")
    where["logicalLocations"] = [
        {"fullyQualifiedName": visible(wording.name_of(function)), "kind": kind}
    ]
    result: Json = {
        "ruleId": visible(finding.rule),
        "ruleIndex": rule_index,
        "level": "note" if isinstance(finding, Suspicion) else "error",
        "message": _message(
            f"{wording.name_of(function)}: {finding.message}", *wording.evidence(function, finding)
        ),
        "locations": [where],
        "properties": {
            "source": finding.source,
            "verified": finding.verified,
            "wrong_side": finding.wrong_side,
        },
    }
    if finding.code_line:
        code_line = wording.file_line(finding.code_line, finding.code_cell)
        code = _location(paths(code_path), code_line, finding.code_text)
        result["relatedLocations"] = [code | {"id": 1, "message": _message("The code")}]
        # GitHub shows a related location only where the message links to it.
        result["message"]["text"] += "\nSee [the code](1)."
    if finding.fingerprint:
        # GitHub matches alerts between runs by the second key alone.
        keys = ("suiteStaticFinding/v1", "primaryLocationLineHash")
        result["partialFingerprints"] = dict.fromkeys(keys, finding.fingerprint)
    return result


def _notifications(report: Report, paths: PathMap) -> Iterator[Json]:
    for error in report.errors:
        yield _notification("error", f"Not checked: {error.message}", paths(error.path), error.line)
    for function in report.results:
        place = paths(function.path), wording.file_line(function.line, function.cell)
        if wording.is_undecided(function):
            level = "error" if function.status == "error" else "warning"
            text = (
                f"{wording.name_of(function)}: {function.status}: {wording.why_undecided(function)}"
            )
            yield _notification(level, text, *place)
        for warning in function.warnings:
            yield _notification("warning", f"{wording.name_of(function)}: {warning}", *place)


def _notification(level: str, text: str, path: str, line: int | None) -> Json:
    return {"level": level, "message": _message(text), "locations": [_location(path, line)]}


def _location(path: str, line: int | None, text: str | None = None) -> Json:
    place: Json = {"artifactLocation": _artifact(path)}
    if line:
        snippet = {"snippet": {"text": visible(wording.quoted(text))}} if text else {}
        place["region"] = {"startLine": line, **snippet}
    return {"physicalLocation": place}


def _artifact(path: str) -> Json:
    try:
        uri = quote(path, errors="surrogateescape")
    except UnicodeEncodeError:
        uri = quote(encodable(path))
    if path.startswith("/"):
        return {"uri": f"file://{uri}"}
    if PureWindowsPath(path).is_absolute():
        return {"uri": f"file:///{uri.replace('%3A', ':', 1)}"}
    return {"uri": uri, "uriBaseId": "%SRCROOT%"}


def _message(*lines: str) -> Json:
    """Make a message in which nothing is read as a placeholder or as an embedded link."""
    text = "\n".join(map(visible, lines))
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}
