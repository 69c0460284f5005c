"""Decide what one answer means. The model describes; this code decides."""

from dataclasses import dataclass

from suite_static.analyzer.results import Finding, Status
from suite_static.judging.prompt.prompts import Prompt, Shown
from suite_static.judging.verdicts.categories import STEERING
from suite_static.judging.verdicts.evidence import locate
from suite_static.judging.verdicts.replies import Answer, Disagreement
from suite_static.model_rules import FAULT_CATEGORIES, UNEXPLAINED, rule_of


@dataclass(frozen=True)
class Judgement:
    """A verdict on one prompt. A finding's `code_path` is still the engine's own path."""

    status: Status
    findings: tuple[Finding, ...] = ()
    reason: str | None = None
    reasoning: str | None = None
    suggestions: tuple[str, ...] = ()
    votes: dict[str, int] | None = None
    noticed_steering: bool = False


def weigh(answer: Answer, prompt: Prompt) -> Judgement:
    """Give `uncertain` only when every fault that the answer claims lacks its evidence."""
    claimed = [each for each in answer.disagreements if each.category in FAULT_CATEGORIES]
    findings = distinct([found for each in claimed if (found := _finding(each, prompt))])
    steered = any(each.category == STEERING for each in answer.disagreements)
    status: Status = "fail" if findings else "uncertain" if claimed else "pass"
    reason = None
    if status == "uncertain":
        reason = "the model's quotations are not in the source"
        reason += f" (it claimed: {claimed[0].explanation})" if claimed[0].explanation else ""
    elif not answer.passed and not answer.disagreements:
        status, findings = "fail", (_unverified(answer),)
    reasoning = answer.reasoning or None
    return Judgement(status, findings, reason, reasoning, answer.untested_cases, None, steered)


def distinct(findings: list[Finding]) -> tuple[Finding, ...]:
    """Keep the first finding about each line of the docstring, in line order."""
    by_line: dict[int, Finding] = {}
    for finding in findings:
        by_line.setdefault(finding.doc_line or 0, finding)
    if len(by_line) > 1:
        by_line.pop(0, None)
    return tuple(by_line[line] for line in sorted(by_line))


def _unverified(answer: Answer) -> Finding:
    return Finding(
        rule=UNEXPLAINED,
        source="model",
        message=answer.reasoning or "The model failed this function and gave no reason.",
        doc_line=None,
        code_line=None,
        verified=False,
    )


def _finding(claim: Disagreement, prompt: Prompt) -> Finding | None:
    docstring = prompt.docstring
    if docstring is None:
        return None
    doc_row = locate(claim.docstring_quote, docstring, prose=True)
    code = _find_code(claim, prompt.code)
    # An example is code too, and can be at odds with itself.
    if not code and claim.category == "example" and locate(claim.code_quote, docstring) is not None:
        code = prompt.code[0], locate("def", prompt.code[0].excerpt) or 0
    if doc_row is None or code is None:
        return None
    shown, code_row = code
    message = claim.explanation or FAULT_CATEGORIES[claim.category]
    return Finding(
        rule=rule_of(claim.category),
        source="model",
        message=f"{message} Shown by: {claim.input}" if claim.input else message,
        doc_line=docstring.lines[doc_row],
        code_line=shown.excerpt.lines[code_row],
        doc_text=docstring.text.split("\n")[doc_row].strip(),
        code_text=shown.excerpt.text.split("\n")[code_row].strip(),
        code_path=None if shown.excerpt.path == docstring.path else shown.excerpt.path,
        via=list(shown.via),
    )


def _find_code(claim: Disagreement, code: tuple[Shown, ...]) -> tuple[Shown, int] | None:
    named = claim.code_in.lower().removeprefix("dependency").strip(" .")
    for shown in sorted(code, key=lambda each: each.number != named):
        row = locate(claim.code_quote, shown.excerpt)
        if row is not None:
            return shown, row
    return None
