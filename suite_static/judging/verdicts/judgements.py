"""Decide what one answer means. The model describes; this code decides."""

from dataclasses import dataclass, replace

from suite_static.analyzer.model_rules import FAULT_CATEGORIES, UNEXPLAINED, rule_of
from suite_static.analyzer.results import Finding, Status
from suite_static.judging.prompt.categories import STEERING, UNSEEN
from suite_static.judging.prompt.prompts import Prompt, ShownCode
from suite_static.judging.verdicts.evidence import locate
from suite_static.judging.verdicts.replies import Answer, Disagreement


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
    lacks_quotes: bool = False
    """Whether it is `uncertain` for want of evidence, which a second ask may bring."""
    needs: tuple[str, ...] = ()
    settled: tuple[str, ...] = ()
    """The fingerprints of the suspicions that the judge was asked to settle."""


def weigh(answer: Answer, prompt: Prompt) -> Judgement:
    """Pass only an answer that names no fault, wherever and however it names one."""
    claimed = [claim for claim in answer.disagreements if claim.category in FAULT_CATEGORIES]
    saw_change = bool(prompt.change) and answer.change == prompt.change
    findings = distinct([f for claim in claimed if (f := _finding(claim, prompt, saw_change))])
    categories = {claim.category for claim in answer.disagreements}
    passed = Judgement(
        "pass",
        reasoning=answer.reasoning or None,
        suggestions=answer.untested_cases,
        noticed_steering=STEERING in categories,
        needs=answer.needs,
        settled=answer.suspicions,
    )
    if findings:
        is_whole = len(findings) == len(claimed) and not (answer.needs or UNSEEN in categories)
        return replace(passed, status="fail", findings=findings, settled=passed.settled * is_whole)
    if claimed:
        reason = "the model's quotations are not in the source"
        reason += f" (it claimed: {claimed[0].explanation})" if claimed[0].explanation else ""
        return replace(passed, status="uncertain", reason=reason, lacks_quotes=True)
    unseen = [claim for claim in answer.disagreements if claim.category == UNSEEN]
    if (answer.needs or unseen) and not answer.unread_keys:
        lacks = ", ".join(answer.needs) or "code that it was not shown"
        reason = f"the model could not decide without {lacks}"
        reason += f" ({unseen[0].explanation})" if unseen and unseen[0].explanation else ""
        return replace(passed, status="uncertain", reason=reason)
    if not answer.passed and (answer.unread_keys or not answer.disagreements):
        return replace(passed, status="fail", findings=(_unverified(answer),))
    if answer.unread_keys:
        reason = f"the reply lists something under {answer.unread_keys[0]!r}, which may be faults"
        return replace(passed, status="uncertain", reason=reason, lacks_quotes=True)
    return passed


def misquotation(answer: Answer, prompt: Prompt) -> str | None:
    """Say which quotation of a claimed fault is not in the prompt, if there is one."""
    for claim in answer.disagreements:
        if claim.category in FAULT_CATEGORIES and not _finding(claim, prompt):
            text = prompt.docstring
            if text is None or locate(claim.docstring_quote, text, prose=True) is None:
                return f"the docstring_quote {claim.docstring_quote[:80]!r} is not in the text"
            return f"the code_quote {claim.code_quote[:80]!r} is not in the present code shown"
    return None


def distinct(findings: list[Finding]) -> tuple[Finding, ...]:
    """Keep the first finding about each line of the docstring, a new one if any, in line order."""
    by_line: dict[int, Finding] = {}
    for finding in sorted(findings, key=lambda finding: finding.predates_change):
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


def _finding(claim: Disagreement, prompt: Prompt, saw_change: bool = False) -> Finding | None:
    docstring = prompt.docstring
    if docstring is None:
        return None
    doc_row = locate(claim.docstring_quote, docstring, prose=True)
    code = _find_code(claim, prompt.code)
    # An example is code too, and can be at odds with itself.
    is_inside = claim.category == "example" or (prompt.owner_path and not prompt.code)
    if not code and is_inside and (row := locate(claim.code_quote, docstring)) is not None:
        first = next(iter(prompt.code), None)
        code = (first, locate("def", first.excerpt) or 0) if first else (ShownCode(docstring), row)
    if doc_row is None or code is None:
        return None
    shown, code_row = code
    home = prompt.owner_path or docstring.path
    # An inherited text may be right for its base, and a page is no docstring.
    is_repairable = not prompt.owner_path and claim.wrong_side == "docs"
    message = claim.explanation or FAULT_CATEGORIES[claim.category]
    return Finding(
        rule=rule_of(claim.category),
        source="model",
        message=f"{message} Shown by: {claim.input}" if claim.input else message,
        doc_line=docstring.lines[doc_row],
        code_line=shown.excerpt.lines[code_row],
        doc_text=docstring.text.split("\n")[doc_row].strip(),
        code_text=shown.excerpt.text.split("\n")[code_row].strip(),
        code_path=None if shown.excerpt.path == home else shown.excerpt.path,
        doc_path=None if docstring.path == home else docstring.path,
        via=list(shown.via),
        fix="unsafe" if claim.repair and is_repairable else None,
        wrong_side=claim.wrong_side,
        doc_quote=claim.docstring_quote,
        repair=claim.repair or None,
        test=claim.test or None,
        predates_change=claim.predates_change and saw_change,
    )


def _find_code(claim: Disagreement, code: tuple[ShownCode, ...]) -> tuple[ShownCode, int] | None:
    named = claim.code_in.lower().removeprefix("dependency").strip(" .")
    for shown in sorted(code, key=lambda shown: shown.number != named):
        row = locate(claim.code_quote, shown.excerpt)
        if row is not None:
            return shown, row
    return None
