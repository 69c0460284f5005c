"""What the reports say about a rule."""

from typing import NamedTuple

from suite_static.analyzer.audit_results import AUDIT_RULES
from suite_static.analyzer.model_rules import MODEL_RULES
from suite_static.analyzer.results import Report
from suite_static.analyzer.rules import all_rules
from suite_static.output.order import reported

_ON_MODELS = (
    "A language model reported this, and may be wrong. Read the docstring beside the code, "
    "and correct whichever is mistaken."
)
_ON_AUDITS = "This may be harmless. Read the line and the calls that lead to it."
_UNKNOWN = "This version of suite-static does not have the rule."


class RuleHelp(NamedTuple):
    summary: str
    explanation: str


def help_on_rules(report: Report) -> dict[str, RuleHelp]:
    """Explain each rule that has a finding in the report, in name order."""
    names = {finding.rule for result in report.results for finding in reported(result)}
    return {name: _help(name) for name in sorted(names)}


def _help(name: str) -> RuleHelp:
    if name in AUDIT_RULES:
        return RuleHelp(AUDIT_RULES[name], _ON_AUDITS)
    if name in MODEL_RULES:
        return RuleHelp(MODEL_RULES[name], _ON_MODELS)
    if rule := all_rules().get(name):
        return RuleHelp(rule.summary, rule.explanation)
    return RuleHelp("A docstring disagrees with its code.", _UNKNOWN)
