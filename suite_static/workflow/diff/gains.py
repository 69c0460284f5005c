"""Find the findings that a change brought, by checking both versions of the tree.

A cached result is used wherever all that it read is the same. So only the files that read
something changed are checked again, and no kind of change or of document needs naming here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from suite_static.analyzer.results import FileError
from suite_static.engine import Engine
from suite_static.workflow.baseline import Baseline, KnownFinding
from suite_static.workflow.checks import CheckedFile, check_file
from suite_static.workflow.filtering import FindingFilter
from suite_static.workflow.target import DocumentKey, Target, key_of

Progress = Callable[[int, int], None]


@dataclass
class Survey:
    """What a whole file holds, before any baseline."""

    target: Target
    checked: CheckedFile | FileError
    findings: list[tuple[DocumentKey, KnownFinding]] = field(default_factory=list)
    suspected: set[str] = field(default_factory=set)
    """The fingerprints of those that are only suspicions."""

    @property
    def is_clean(self) -> bool:
        return not self.findings and not self.problems

    @property
    def problems(self) -> set[tuple[DocumentKey | None, str]]:
        """Why the file, or one of its documents, could not be checked."""
        if isinstance(self.checked, FileError):
            return {(None, self.checked.message)}
        documents, cells = self.checked.documents, self.checked.cells
        crashes = (
            (key_of(document), crash) for document in documents for crash in document.crashes
        )
        return {*crashes, *((None, cell.problem) for cell in cells if cell.problem)}


def survey(engine: Engine, targets: Sequence[Target], on_progress: Progress) -> list[Survey]:
    work = [(target.file, target.request) for target in targets]
    results = engine.map(check_file, work, on_progress, by_definition=True)
    surveys = [Survey(t, checked) for t, (_, checked) in zip(targets, results, strict=True)]
    for found in surveys:
        checked = found.checked
        if isinstance(checked, CheckedFile) and any(d.violations for d in checked.documents):
            file_filter = FindingFilter(found.target, checked, Baseline(), engine.options)
            for document in (document for document in checked.documents if document.violations):
                suspicions = file_filter.static_result(document).suspicions
                found.suspected.update(suspicion.fingerprint for suspicion in suspicions)
            found.findings = file_filter.unsuppressed
    return surveys


def earlier_findings(
    now: Iterable[Survey], then: Sequence[Survey], moves: Collection[tuple[str, str, str]]
) -> dict[str, list[KnownFinding]]:
    """Give each file the findings that it had, and those of the documents that moved into it.

    A move is a qualified name, with the path that it left and the path that it came to.
    A suspicion that has become a finding is left out, since it failed nothing then.
    """
    by_path = {old.target.file.path: [finding for _, finding in old.findings] for old in then}
    arrivals: dict[str, list[KnownFinding]] = defaultdict(list)
    for qualname, source, destination in moves:
        arrivals[destination] += [
            old for old in by_path.get(source, ()) if old.qualname == qualname
        ]
    earlier = {}
    suspected = {fingerprint for old in then for fingerprint in old.suspected}
    for found in now:
        path = found.target.file.path
        proved = {
            (f.qualname, f.subject)
            for _, f in found.findings
            if f.fingerprint not in found.suspected
        }
        earlier[path] = [
            replace(old, path=found.target.key)
            for old in (*by_path.get(path, ()), *arrivals[path])
            if not (old.fingerprint in suspected and (old.qualname, old.subject) in proved)
        ]
    return earlier


def gained(found: Survey, earlier: Iterable[KnownFinding]) -> set[DocumentKey]:
    """List the documents that have a finding which they did not have in these very words."""
    spare = Counter(map(_wording, earlier))
    documents = set()
    for document, finding in found.findings:
        spare[_wording(finding)] -= 1
        if spare[_wording(finding)] < 0:
            documents.add(document)
    return documents


def _wording(finding: KnownFinding) -> tuple[str, str, str, str]:
    return finding.qualname, finding.rule, finding.subject, finding.message
