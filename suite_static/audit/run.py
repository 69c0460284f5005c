"""An audit from start to finish: read the files, follow the chains, judge, report."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from suite_static.analyzer.audit_results import Audit, NotAnalysed, Surprise, Use
from suite_static.analyzer.results import FileError, Finding, FunctionResult, Spending, Summary
from suite_static.analyzer.semantics.capabilities import CAPABILITIES, UNKNOWN_OBJECT
from suite_static.audit.bodies import Body, bodies_in
from suite_static.audit.chains import Chain, causes_in, gained, surprises_in
from suite_static.audit.files import audited_files
from suite_static.engine import Engine, SourceFile, display_path
from suite_static.output.wording import clipped, counted
from suite_static.pipeline import Progress
from suite_static.workflow.anchors import working_folder
from suite_static.workflow.diff.base import read_base
from suite_static.workflow.selection import Paths

_WHEN = {"install": "at install", "import": "at import", "script": "as a script"}


@dataclass
class Examined:
    """What an audit found, before any judge."""

    files: dict[str, SourceFile]
    errors: list[FileError]
    not_analysed: list[NotAnalysed]
    uses: list[Chain] = field(default_factory=list)
    surprises: list[tuple[Chain, Surprise]] = field(default_factory=list)


def examine(engine: Engine, paths: Paths, on_progress: Progress) -> Examined:
    found, unread = audited_files(engine, paths)
    files = {file.path: file for file in found.files if file.path not in unread}
    bodies, errors = _read(engine, [*files.values()], on_progress)
    causes, gaps = causes_in(bodies), [*unread.items(), *_unresolved(bodies)]
    if (ref := engine.options.diff) is not None:
        base = read_base(engine, found, ref)
        with engine.at_version(base.old) as old:
            before, _ = _read(old, [f for f in files.values() if base.had(f.path)], on_progress)
        causes = gained(causes, causes_in(before))
        same = {file.path: file.display for file in found.files if file.path not in base.old}
        gaps = [(path, gap) for path, gap in gaps if path not in same]
        errors = [error for error in errors if error.path not in same.values()]
    errors = sorted([*found.errors, *errors], key=lambda error: error.path)
    unreadable = [
        NotAnalysed(path=error.path, line=error.line, kind="unreadable", reason=error.message)
        for error in errors
    ]
    order = [*CAPABILITIES]
    return Examined(
        files,
        errors,
        [*unreadable, *(gap for _, gap in sorted(gaps, key=lambda p: (p[1].kind, p[0])))],
        sorted((cause[0] for cause in causes), key=lambda c: order.index(c.action.capability)),
        [(chains[0], _surprise(rule, *chains)) for rule, chains in surprises_in(causes)],
    )


def _read(
    engine: Engine, files: Sequence[SourceFile], on_progress: Progress
) -> tuple[list[Body], list[FileError]]:
    work = [(file, None) for file in files]
    results = [found for _, found in engine.map(bodies_in, work, partial(on_progress, "Reading"))]
    bodies = [body for found in results if isinstance(found, list) for body in found]
    return bodies, [found for found in results if isinstance(found, FileError)]


def _unresolved(bodies: Sequence[Body]) -> Iterator[tuple[str, NotAnalysed]]:
    """Give one entry for each file's unresolved calls, which any real package has many of."""
    read = {body.key for body in bodies}
    lines: dict[str, list[int]] = {}
    for body in bodies:
        path = body.key[0]
        unread = (line for callee, line in body.calls if callee not in read)
        lines.setdefault(path, []).extend([*body.unresolved, *unread])
        if body.key[1] == 0 and body.full_name in sys.stdlib_module_names:
            reason = "it takes the name of a standard module, so calls to that one are not seen"
            yield path, NotAnalysed(path=display_path(path), kind="passed-over", reason=reason)
    for path, found in lines.items():
        if found:
            reason = f"{counted(len(found), 'call')} could not be followed"
            shown, every = display_path(path), sorted({*found})
            yield path, NotAnalysed(path=shown, kind="unresolved", reason=reason, lines=every)


def _use(chain: Chain) -> Use:
    action, start = chain.action, chain.start
    return Use(
        path=display_path(chain.end.key[0]),
        line=action.line,
        qualname=start.qualname,
        capability=action.capability,
        via=[link.start.full_name for link in chain.links()][1:],
        what=action.what.lstrip(UNKNOWN_OBJECT),
        code=action.code,
        when=start.when,
        start_path=display_path(start.key[0]),
        start_line=chain.line,
    )


def _surprise(rule: str, chain: Chain, *others: Chain) -> Surprise:
    use, start = _use(chain), chain.start
    message = _ability(chain)
    if chain.action.is_decoded:
        message += ", from data that is decoded or downloaded"
    elif rule == "unexpected-capability":
        said = f'it says "{start.summary}"' if start.summary else "it has no docstring"
        message += f", which its words do not suggest: {said}"
    also = [f"{other.path}:{other.line}" for other in map(_use, others)]
    return Surprise(**dict(use), rule=rule, message=message, also=also)


def _ability(chain: Chain) -> str:
    action, when = chain.action, _WHEN.get(chain.start.when, "")
    words, what = CAPABILITIES[action.capability].action, action.what.lstrip(UNKNOWN_OBJECT)
    return f"can {words} ({what}) {when}".strip()


def audit_report(
    found: Examined, model: str | None = None, spending: Spending | None = None
) -> Audit:
    surprises = [surprise for _, surprise in found.surprises]
    uses = list(map(_use, found.uses))
    shown = {(surprise.path, surprise.line, surprise.capability) for surprise in surprises}
    results = [_result(surprise, _message(surprise)) for surprise in surprises] + [
        _result(use, _ability(chain))
        for chain, use in zip(found.uses, uses, strict=True)
        if (use.path, use.line, use.capability) not in shown
    ]
    return Audit(
        surprises=surprises,
        capabilities=uses,
        not_analysed=found.not_analysed,
        functions=results,
        errors=found.errors,
        summary=Summary.counting(results, found.errors, files=len(found.files), spending=spending),
        model=model,
        working_folder=working_folder(),
    )


def _message(surprise: Surprise) -> str:
    lines = [surprise.message]
    if surprise.via:
        lines.append(f"the chain starts at {surprise.start_path}:{surprise.start_line}")
    if surprise.also:
        lines.append(clipped(f"also at {', '.join(surprise.also)}"))
    if surprise.verdict:
        lines.append(f"judge: {surprise.verdict}: {surprise.reason or 'no reason was given'}")
    return "\n".join(lines)


def _result(use: Use, message: str) -> FunctionResult:
    """Put a use in the shape that the reports show. Only a surprise is a finding."""
    result = FunctionResult(
        path=use.path, qualname=use.qualname or f"({use.when})", line=use.line, status="unjudged"
    )
    if not isinstance(use, Surprise):
        chain = f", via {' -> '.join(use.via)}" * bool(use.via)
        return result.model_copy(update={"reason": f"{message}{chain}: {use.code}"})
    finding = Finding(
        rule=use.rule,
        source="static",
        message=message,
        doc_line=None,
        code_line=use.line,
        code_text=use.code,
        via=use.via,
    )
    return result.model_copy(update={"status": "fail", "findings": [finding]})
