"""Sort findings into those to show and those that settings, comments or a baseline hide."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product, starmap

from suite_static.analyzer.checking import Violation
from suite_static.analyzer.model_rules import MODEL_RULES, UNEXPLAINED
from suite_static.analyzer.repeats import repeats_among
from suite_static.analyzer.results import (
    DocumentResult,
    Finding,
    FunctionResult,
    Replacement,
    Status,
    Suspicion,
    UnusedSuppression,
    encodable,
)
from suite_static.analyzer.rules.rule import Fix
from suite_static.engine import display_path
from suite_static.errors import did_you_mean
from suite_static.options import Options
from suite_static.workflow.baseline import Baseline, KnownFinding, words
from suite_static.workflow.checks import CheckedDocument, CheckedFile
from suite_static.workflow.rule_choice import choosable_names, expand
from suite_static.workflow.suppressions import Place, Suppression
from suite_static.workflow.target import DocumentKey, Target, key_of


class FindingFilter:
    """Filters the findings of one file."""

    def __init__(
        self, target: Target, checked: CheckedFile, baseline: Baseline, options: Options
    ) -> None:
        self.target = target
        self.checked = target.narrowed(checked)
        self.hidden: list[str] = []
        """For each hidden finding, the field of the summary that counts it."""
        self.accepted: list[KnownFinding] = []
        """What --write-baseline records."""
        self.unsuppressed: list[tuple[DocumentKey, KnownFinding]] = []
        """What only a baseline, or the base commit, could hide."""
        self.fixes: dict[str, Fix] = {}
        """Those of the findings that are shown, by fingerprint."""
        self.judged: set[Place] = set()
        """The documents on which a model gave a verdict."""
        self._never_judged = {
            row.place for row in checked.documents if not (row.is_for_model or row.violations)
        }
        self._functions_only = options.judge_functions_only
        self._baseline = baseline
        self.earlier = Baseline(target.earlier)
        """What the base commit had."""
        self._new_only = options.new_only
        self._accepts_all = options.write_baseline is not None
        self._suppressions = [] if options.untrusted else checked.suppressions
        self._model_rules = {UNEXPLAINED} if options.verdict == "pass-fail" else set(MODEL_RULES)
        self._used: set[tuple[int, str]] = set()
        self._stamps: Counter[object] = Counter()
        self._hidden_pairs: set[tuple[int, int | None, int | None]] = set()

    def static_result(self, function: CheckedDocument) -> FunctionResult:
        findings, suspicions = [], []
        # A repeat still goes through `_shows`, so that its baseline entry or comment is met.
        active = self.target.rules.active
        shown = [found for found in function.violations if found.rule in active]
        repeats = repeats_among(shown) if shown else ()
        for violation in function.violations:
            found = violation.contradiction
            fingerprint = self._fingerprint(function, violation.rule, found.subject)
            finding = _finding(violation, fingerprint)
            if not self._shows(function, finding, found.subject):
                self._hidden_pairs.add((function.line, found.doc_line, found.code_line))
            elif violation in repeats:
                continue
            elif found.doubts and not self.target.rules.fails_on_suspicions:
                suspicions.append(Suspicion.model_validate(dict(finding, fix=None)))
            else:
                findings.append(finding)
                self.fixes |= {fingerprint: found.fix} if found.fix else {}
        crashes, kind, selected = function.crashes, function.kind, self.target.selected
        make = FunctionResult if kind == "function" else partial(DocumentResult, kind=kind)
        return make(
            path=self.target.file.display,
            qualname=function.qualname,
            line=function.line,
            status="fail" if findings else "error" if crashes else "unjudged",
            findings=findings,
            suspicions=suspicions,
            reason="; ".join(crashes) or None,
            warnings=[],  # pydantic would deep-copy the defaults.
            suggestions=[],
            selected_by=selected.get(key_of(function)) if selected else None,
        )

    def wants_verdict(self, function: CheckedDocument) -> bool:
        return function.is_for_model and self.allows_verdict(function)

    def allows_verdict(self, function: CheckedDocument) -> bool:
        """Say whether anything that a model found could be shown. If not, none is paid for."""
        whole = (comment for comment in self._on(function) if comment.lines is None)
        silenced = expand(name for comment in whole for name in comment.rules)
        shown = self.target.rules.active - silenced
        is_judged = function.is_own_docstring or not self._functions_only
        return is_judged and not shown.isdisjoint(self._model_rules)

    def judged_result(self, function: CheckedDocument, result: FunctionResult) -> FunctionResult:
        from_model = [finding for finding in result.findings if finding.source == "model"]
        if from_model or result.status == "pass":
            self.judged.add(function.place)
        if not from_model:
            return result
        findings = [finding for finding in result.findings if finding.source == "static"]
        for place, raw in enumerate(from_model):
            # Nothing that the model chose goes in, so no rewording can alter it.
            stamp = {"fingerprint": self._fingerprint(function, "model", str(place))}
            finding = raw.model_copy(update=stamp)
            is_echo = (function.line, raw.doc_line, raw.code_line) in self._hidden_pairs
            if not is_echo and self._shows(function, finding, words(raw.doc_text)):
                findings.append(finding)
        status = result.status if findings else _status_once_hidden(result)
        return result.model_copy(update={"findings": findings, "status": status})

    def has_looked_for(self, entry: KnownFinding) -> bool:
        """Say whether this scan would have met the entry's finding, were it still there."""
        if entry.qualname in self.checked.passed_over:
            return False
        namesakes = [
            function for function in self.checked.documents if function.qualname == entry.qualname
        ]
        return all(self._has_run(entry.rule, function.place) for function in namesakes)

    def unused_suppressions(self) -> Iterator[UnusedSuppression]:
        checked = {function.place for function in self.checked.documents}
        for comment in (
            comment for comment in self._suppressions if checked.issuperset(comment.places)
        ):
            for name in comment.rules or ("",):
                if reason := _fault(name) or self._why_idle(comment, name):
                    rule = None if name in ("", "all") else name
                    path = self.target.file.display
                    yield UnusedSuppression(path=path, line=comment.line, rule=rule, reason=reason)

    def warnings(self) -> Iterator[str]:
        for comment in self._suppressions:
            for fault in filter(None, map(_fault, comment.rules or ("",))):
                yield f"{self.target.file.display}:{comment.line}: ignore comment: {fault}"

    def _shows(self, function: CheckedDocument, finding: Finding, subject: str) -> bool:
        entry = self._entry(function, finding, subject)
        is_known = self._baseline.covers(entry)
        comments = {
            (comment.line, name)
            for comment in self._on(function)
            for name in comment.rules
            if finding.rule in expand([name]) and comment.covers(finding.doc_line)
        }
        self._used |= comments
        if finding.rule not in self.target.rules.active:
            if finding.rule in self.target.rules.muted:
                self.hidden.append("hidden_by_settings")
            return False
        if comments:
            self.hidden.append("suppressed")
            return False
        self.unsuppressed.append((key_of(function), entry))
        was_there = self.earlier.covers(entry) or (self._new_only and finding.predates_change)
        if is_known or self._accepts_all:
            self.hidden.append("baselined")
            self.accepted.append(entry)
        elif was_there:
            self.hidden.append("preexisting")
        else:
            return True
        return False

    def _on(self, function: CheckedDocument) -> Iterator[Suppression]:
        return (comment for comment in self._suppressions if function.place in comment.places)

    def _entry(self, function: CheckedDocument, finding: Finding, subject: str) -> KnownFinding:
        texts = (self.target.key, function.qualname, finding.rule, subject)
        code = words(finding.code_text) if finding.source == "model" else ""
        return KnownFinding(*map(encodable, (*texts, finding.fingerprint, finding.message, code)))

    def _fingerprint(self, function: CheckedDocument, rule: str, subject: str) -> str:
        identity = (self.target.key, function.qualname, function.namesakes, rule, subject)
        self._stamps[identity] += 1
        return hashlib.sha256(ascii((identity, self._stamps[identity])).encode()).hexdigest()[:20]

    def _has_run(self, rule: str, place: Place) -> bool:
        if rule in MODEL_RULES:
            return place in self.judged or place in self._never_judged
        return rule in self.target.request.rules or rule not in choosable_names()

    def _why_idle(self, suppression: Suppression, name: str) -> str | None:
        if not suppression.places:
            return "it is not on a documented function"
        if (suppression.line, name) in self._used:
            return None
        if name == "all":
            return "it hides no static finding" if self.target.request.rules else None
        has_run = all(starmap(self._has_run, product(expand([name]), suppression.places)))
        return "it hides no finding" if has_run else None


def _finding(violation: Violation, fingerprint: str) -> Finding:
    found = violation.contradiction
    return Finding(
        rule=violation.rule,
        source="static",
        message=found.message,
        doc_line=found.doc_line,
        code_line=found.code_line,
        doc_text=violation.doc_text,
        code_text=violation.code_text,
        code_path=found.code_path and display_path(found.code_path),
        via=list(found.via),
        fingerprint=fingerprint,
        fix=None if found.fix is None else "safe" if found.is_safe_to_fix else "unsafe",
        doc_path=violation.doc_path and display_path(violation.doc_path),
        doc_column=violation.doc_columns[0],
        doc_end_column=violation.doc_columns[1],
        wrong_side=found.wrong_side,
        doubt="; ".join(doubt.words for doubt in found.doubts) or None,
        replacements=[Replacement(line=c.line, old=c.old, new=c.new) for c in violation.changes],
    )


def _status_once_hidden(result: FunctionResult) -> Status:
    """Hiding a model's findings must not hide its doubts too."""
    if result.reason is None:
        return "pass"
    return "error" if result.reasoning is None else "uncertain"


def _fault(name: str) -> str | None:
    if not name:
        return "it cannot be read. Write `# suite-static: ignore[rule]`."
    if name not in choosable_names():
        return f"unknown rule {name!r}.{did_you_mean(name, choosable_names())}"
    return None
