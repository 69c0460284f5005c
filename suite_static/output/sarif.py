"""SARIF 2.1.0, for code scanning services and editors."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import quote

from rapidfuzz.distance import Postfix, Prefix

from suite_static import __version__
from suite_static.analyzer.audit_results import AUDIT_RULES
from suite_static.analyzer.results import (
    Finding,
    FunctionResult,
    Replacement,
    Report,
    Suspicion,
    encodable,
    kind_of,
)
from suite_static.output import wording
from suite_static.output.json_report import escape_json
from suite_static.output.next_steps import details, repair_label
from suite_static.output.order import findings_in_order
from suite_static.output.repository_paths import repository_paths
from suite_static.output.rule_help import RuleHelp, help_on_rules
from suite_static.output.text_safety import visible

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LOGICAL_KINDS = {"function": "function", "class": "type", "attribute": "member"}

_MOST_RESULTS = 25_000  # GitHub refuses a run that has more.
_WORD = re.compile(r"\w+|\W")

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
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(function, finding, names.index(finding.rule), paths)
            for function, finding in findings[:_MOST_RESULTS]
        ],
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return escape_json(json.dumps(log, indent=2)) + "\n"


def _rule(name: str, text: RuleHelp) -> Json:
    silence = f"To accept a finding, put `# suite-static: ignore[{name}]` on the function."
    is_audit = name in AUDIT_RULES  # No comment hides a surprise.
    return {
        "id": visible(name),
        "shortDescription": {"text": text.summary},
        "fullDescription": {"text": text.explanation.split("\n\n")[0]},
        "help": {"text": text.explanation + f"\n\n{visible(silence)}" * (not is_audit)},
        "defaultConfiguration": {"level": "error"},
        "properties": {"tags": ["security" if is_audit else "documentation"]},
    }


def _result(function: FunctionResult, finding: Finding, rule_index: int, paths: PathMap) -> Json:
    doc_path, code_path = finding.doc_path or function.path, finding.code_path or function.path
    cell = None if finding.doc_path else function.cell
    doc_line = wording.file_line(finding.doc_line or function.line, cell)
    where = _location(paths(doc_path), doc_line, finding.doc_text)
    if finding.doc_column and finding.doc_end_column and not cell:
        place = where["physicalLocation"]
        columns = {"startColumn": finding.doc_column, "endColumn": finding.doc_end_column}
        place |= {"contextRegion": place["region"], "region": {"startLine": doc_line, **columns}}
    kind = _LOGICAL_KINDS.get(kind_of(function), "declaration")
    where["logicalLocations"] = [
        {"fullyQualifiedName": visible(wording.name_of(function)), "kind": kind}
    ]
    result: Json = {
        "ruleId": visible(finding.rule),
        "ruleIndex": rule_index,
        "level": "note" if isinstance(finding, Suspicion) else "error",
        "message": _message(
            f"{wording.name_of(function)}: {finding.message}", *details(function, finding)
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
        result["partialFingerprints"] = {"suiteStaticFinding/v1": finding.fingerprint}
    # A notebook's lines are strings within its JSON, which a region cannot name.
    if finding.replacements and not function.cell:
        change = {
            "artifactLocation": _artifact(paths(function.path)),
            "replacements": [_replacement(lines) for lines in finding.replacements],
        }
        result["fixes"] = [
            {"description": _message(repair_label(finding)), "artifactChanges": [change]}
        ]
    return result


def _replacement(replacement: Replacement) -> Json:
    """Replace the fewest whole words, which leaves the file's own line ends where it can."""
    old, new = (
        _WORD.findall("".join(f"{line}\n" for line in lines))
        for lines in (replacement.old, replacement.new)
    )
    start = Prefix.similarity(old, new)
    kept = Postfix.similarity(old[start:], new[start:])
    region: Json = {}
    for side, words in {"start": old[:start], "end": old[: len(old) - kept]}.items():
        *above, before = "".join(words).split("\n")
        region |= {f"{side}Line": replacement.line + len(above), f"{side}Column": len(before) + 1}
    inserted = encodable("".join(new[start : len(new) - kept]))
    return {"deletedRegion": region, "insertedContent": {"text": inserted}}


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
