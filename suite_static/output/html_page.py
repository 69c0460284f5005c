"""One HTML page that needs no network. Its script draws from the data that is embedded here."""

import hashlib
from base64 import b64encode
from collections import Counter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from msgspec import to_builtins

from suite_static import __version__
from suite_static.analyzer.audit_results import AUDIT_RULES, Audit
from suite_static.analyzer.results import Finding, FunctionResult, Report, Suspicion, kind_of
from suite_static.output import wording
from suite_static.output.html_views import Views
from suite_static.output.next_steps import next_steps
from suite_static.output.order import most_useful_first, reported
from suite_static.output.rule_help import help_on_rules
from suite_static.output.text import render_text
from suite_static.output.text_safety import visible

_SCRIPTS = (
    "dom.js",
    "address.js",
    "source.js",
    "graph.js",
    "finding.js",
    "detail.js",
    "list.js",
    "filters.js",
    "main.js",
)
_LABELS = {
    "uncertain": "uncertain",
    "error": "no verdict",
    "unreadable": "not checked",
    "pass": "passed",
    "unjudged": "unjudged",
}
_GIVEN_AS_STEPS = {"replacements", "ignore_comment", "doc_quote", "repair", "test"}


def render_html(report: Report, views: Views) -> str:
    """Return the page. A function with no view shows only the lines that its findings quote."""
    style = _asset("page.css")
    script = "\n".join(map(_asset, _SCRIPTS))
    entries = _entries(report, views)
    rules = {name: text._asdict() for name, text in help_on_rules(report).items()}
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.from_string(_asset("page.html")).render(
        version=__version__,
        policy=_policy(style, script),
        style=Markup(style),
        script=Markup(script),
        headline=wording.headline(report),
        notes=[visible(note) for note in wording.summary_notes(report)],
        totals=_totals(report),
        as_text=render_text(report),
        data=_all_visible({"entries": entries, "rules": rules, "model": report.model}),
    )
    # As pure ASCII, the page survives a shell that re-encodes what it redirects.
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii") + "\n"


def _asset(name: str) -> str:
    return (files("suite_static.output") / "page" / name).read_text(encoding="ascii")


def _policy(style: str, script: str) -> str:
    """Allow the page's own style and script, and nothing else: no request and no other code."""
    return (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )


def _digest(text: str) -> str:
    return f"sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _totals(report: Report) -> list[tuple[str, str, int]]:
    """List the statuses to filter by, each with its label and how many have it."""
    findings = sum(len(result.findings) for result in report.results)
    suspicions = sum(len(result.suspicions) for result in report.results)
    counts = Counter[str](result.status for result in report.results)
    counts["unreadable"] = len(report.errors)
    noun, labels = "finding", _LABELS
    if isinstance(report, Audit):
        noun, labels = "surprise", _LABELS | {"unjudged": "other uses"}
    return [
        ("fail", noun + "s" * (findings != 1), findings),
        ("suspected", "suspicion" + "s" * (suspicions != 1), suspicions),
        *((status, label, counts[status]) for status, label in labels.items()),
    ]


def _entries(report: Report, views: Views) -> list[dict[str, Any]]:
    """List the functions and the documents, then the unreadable files in the same shape."""
    entries = []
    for result in most_useful_first(report.results):
        entry = result.model_dump(exclude_defaults=True, exclude={"findings", "suspicions"})
        entry["qualname"] = wording.name_of(result)
        entry["path"] = wording.in_cell(result.path, result.cell)
        entry["findings"] = [_finding(result, found) for found in reported(result)]
        if view := views.get((*result.position, kind_of(result))):
            entry["view"] = to_builtins(view)
        entries.append(entry)
    return entries + [
        {
            "path": error.path,
            "line": error.line,
            "qualname": error.path.rpartition("/")[2],
            "status": "unreadable",
            "reason": error.message,
            "findings": [],
        }
        for error in report.errors
    ]


def _finding(result: FunctionResult, finding: Finding) -> dict[str, Any]:
    fields = finding.model_dump(exclude_defaults=True, exclude=_GIVEN_AS_STEPS)
    if finding.code_cell not in (None, result.cell):
        fields["code_path"] = wording.in_cell(result.path, finding.code_cell)
    fields["status"] = "suspected" if isinstance(finding, Suspicion) else "fail"
    if finding.rule in AUDIT_RULES:
        fields["source"] = "audit"
    return fields | {"steps": [step._asdict() for step in next_steps(result, finding)]}


def _all_visible(value: object) -> object:
    if isinstance(value, str):
        return visible(value, keep="\n\t")
    if isinstance(value, dict):
        return {key: _all_visible(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_all_visible(item) for item in value]
    return value
