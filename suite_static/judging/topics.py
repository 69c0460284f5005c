"""What can be asked about: a document, or one section of a page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.documents import Document, documents_in, parsed_text
from suite_static.analyzer.results import FunctionResult, Status, kind_of
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.analyzer.syntax.nodes import walk
from suite_static.judging.prompt.definitions import Place
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.pages import sections_of
from suite_static.judging.prompt.prompts import Prompt

if TYPE_CHECKING:
    from suite_static.engine import Engine, SourceFile
    from suite_static.resolvers.project import Project

_WORST_FIRST: tuple[Status, ...] = ("fail", "error", "uncertain", "unjudged", "pass")
_LEAVES = ("name", "attr", "str", "block")
_SNAKE_CASE = re.compile(r"(?<![\w.~:/])[a-z]++(?:_[a-z]++)++\b")


class Candidate(NamedTuple):
    """A document with its static result."""

    file: SourceFile
    result: FunctionResult
    unsettled: int = 0
    """How many of its claims no rule could compare with the code."""
    is_optional: bool = False
    """It says too little for a judge, unless it has a suspicion or a change reaches it."""
    claim: str = ""
    """A statement of ours, to be judged in place of a docstring."""
    shows: tuple[Place, ...] = ()
    """The lines that the claim is about."""


def claim_about(file: SourceFile, qualname: str, claim: str, shows: tuple[Place, ...]) -> Candidate:
    """Make a candidate of a statement about some lines, the last of which is in `file`."""
    line = shows[-1][1]
    result = FunctionResult(path=file.display, qualname=qualname, line=line, status="unjudged")
    return Candidate(file, result, claim=claim, shows=shows)


class Extent(Struct, frozen=True):
    """Where a document or a section lies, and how much it says and does."""

    kind: str
    line: int
    text: tuple[int, int]
    """The first and the last line."""
    code: tuple[int, int] = (0, 0)
    words: int = 0
    operations: int = 0
    absent_name: str = ""
    """An identifier that the text uses and the code does not."""
    is_test: bool = False
    uses_code: bool = True
    """False for a section that calls and links to nothing of the project."""


@dataclass(eq=False)
class Topic:
    candidate: Candidate
    result: FunctionResult
    """The candidate's or, for a section, one of its own."""
    extent: Extent
    shows: tuple[Place, ...] = ()
    """Lines whose definitions the question must show."""
    prompt: Prompt = field(default_factory=Prompt)
    reasons: list[str] = field(default_factory=list)
    """Why it has its rank."""

    @property
    def file(self) -> SourceFile:
        return self.candidate.file

    @property
    def is_optional(self) -> bool:
        return self.candidate.is_optional or not self.extent.uses_code

    @property
    def why(self) -> str:
        return "; ".join(self.reasons)


def topics_of(engine: Engine, candidates: Sequence[Candidate]) -> list[Topic]:
    """Give each candidate's topics, in order."""
    files = dict.fromkeys(candidate.file for candidate in candidates if not candidate.claim)
    extents = {
        file: {(extent.kind, extent.line): extent for extent in found}
        for file, found in engine.map(extents_in, [(file, None) for file in files])
        if isinstance(found, list)
    }
    topics = []
    for candidate in candidates:
        result, known = candidate.result, extents.get(candidate.file, {})
        kind, line = kind_of(result), result.line
        if kind == "page" and known:
            topics += [Topic(candidate, _section(result, e), e) for e in known.values()]
        elif (kind, line) in known or not candidate.is_optional:
            extent = known.get((kind, line)) or Extent(kind, line, (line, line))
            topics.append(Topic(candidate, result, extent, candidate.shows))
    return topics


def rejoined(whole: FunctionResult, topics: Sequence[Topic]) -> FunctionResult:
    """Give a candidate's result, once its topics have their verdicts."""
    if kind_of(whole) != "page" or not topics:
        return topics[0].result if topics else whole
    parts = [topic.result for topic in sorted(topics, key=lambda topic: topic.result.line)]
    worst = min(parts, key=lambda part: _WORST_FIRST.index(part.status))
    asked = [range(topic.extent.text[0], topic.extent.text[1] + 1) for topic in topics]
    unasked = [s for s in whole.suspicions if not any(s.doc_line in lines for lines in asked)]
    return whole.model_copy(
        update={
            "status": "fail" if whole.status == "fail" else worst.status,
            "findings": [finding for part in (whole, *parts) for finding in part.findings],
            "suspicions": [*unasked, *(found for part in parts for found in part.suspicions)],
            "warnings": [warning for part in (whole, *parts) for warning in part.warnings],
            "reason": next(filter(None, (part.reason for part in (worst, *parts))), None),
            "reasoning": worst.reasoning,
            "votes": worst.votes,
        }
    )


def _section(page: FunctionResult, extent: Extent) -> FunctionResult:
    first, last = extent.text
    own = [found for found in page.suspicions if first <= (found.doc_line or 0) <= last]
    blank = {"status": "unjudged", "findings": [], "warnings": []}
    return page.model_copy(update={**blank, "line": first, "suspicions": own})


def extents_in(project: Project, module: Module, _: None) -> list[Extent]:
    """Measure a file's documents, or a page's sections. This is the engine's job."""
    if module.is_page:
        return list(_section_extents(project, module))
    is_test = project.is_test(module)
    return [_extent(found, is_test) for found in documents_in(module, project) if _is_sent(found)]


def _is_sent(document: Document) -> bool:
    """A `#:` comment is a comment, and a notebook's Markdown is not among its lines."""
    text = document.texts[0]
    return not text.is_cell and (document.kind != "attribute" or text.string is not None)


def _section_extents(project: Project, page: Module) -> Iterator[Extent]:
    for lines, used in sections_of(project, page).items():
        words = sum(len(page.lines[line - 1].split()) for line in lines)
        span = lines.start, lines.stop - 1
        yield Extent("page", lines.start, span, words=words, uses_code=bool(used))


def _extent(document: Document, is_test: bool) -> Extent:
    owner, text = document.owner, document.texts[-1]
    texts = list(map(parsed_text, document.texts))
    span = text.docstring.start_line, text.docstring.end_line
    words = sum(len(parsed.text.split()) for parsed in texts)
    extent = Extent(document.kind, document.line, span, words=words, is_test=is_test)
    if document.kind != "function" or not isinstance(owner, Function) or is_stub(owner):
        return extent
    lines = range(owner.facts.start_line, owner.facts.end_line + 1)
    own = range(span[0], span[1] + 1) if text.author is owner else ()
    code = "\n".join(owner.module.lines[line - 1] for line in lines if line not in own)
    prose = " ".join(part.text for parsed in texts for part in (parsed.summary, *parsed.details()))
    absent = [name for name in _SNAKE_CASE.findall(prose) if name not in code]
    # The name is shown among a question's reasons, so it must not be a secret.
    masked = absent and Masker().text("\n".join(parsed.text for parsed in texts), "docstring")
    return replace(
        extent,
        code=(lines[0], lines[-1]) if own else (0, 0),
        operations=sum(node.op not in _LEAVES for node in walk(owner.body)),
        absent_name=next((name for name in absent if name in masked), ""),
    )
