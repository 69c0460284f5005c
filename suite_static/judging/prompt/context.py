"""The engine job that turns functions into prompts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.documents import Document, documents_in, inherited_from
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.syntax.texts import last_line
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.budget import NO_DEPENDENCIES, PageBuilder
from suite_static.judging.prompt.definitions import Need, Place, constructor_of
from suite_static.judging.prompt.dependencies import imports_read
from suite_static.judging.prompt.excerpts import (
    Excerpt,
    comments_at,
    comments_on,
    header_of,
    joined,
    statement_at,
)
from suite_static.judging.prompt.facts import facts_about
from suite_static.judging.prompt.layout import Block, size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.outlines import Layout, claim_layout, class_layout, text_layout
from suite_static.judging.prompt.pages import Section, section_layout, sections_of
from suite_static.judging.prompt.prompts import Prompt, ShownCode, digest
from suite_static.judging.prompt.steering import addressed_line

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

LARGEST_PROMPT = 32_000
"""The tokens past which a function is not sent, unless the budget itself is larger."""

_MOST_SUMMARIES = 6


class PromptSubject(Struct, frozen=True, order=True):
    """A document, or the section of a page that starts at `line`."""

    line: int
    qualname: str
    kind: str = "function"
    needs: tuple[str, ...] = ()
    """In the second round, the names that a model asked for."""
    shows: tuple[Place, ...] = ()
    """Lines whose definitions are to be shown ahead of the callees."""
    claim: str = ""
    """A statement to judge against those lines, in place of a document."""


class PromptRequest(Struct, frozen=True):
    subjects: tuple[PromptSubject, ...]
    verdict: Literal["json", "pass-fail"]
    max_depth: int
    max_tokens: int
    cases_as_tests: bool = False

    @property
    def room(self) -> int:
        return self.max_tokens - instructions.RESERVED_TOKENS[self.verdict]


def prompts_for(project: Project, module: Module, request: PromptRequest) -> list[Prompt]:
    """Build one prompt for each subject of the request, in order."""
    known: dict[tuple[str, int], Function | Class | Document | Section] = {
        (_kind_of(found), found.line): found for found in module.definitions
    }
    if module.is_page:
        known |= {("page", item[0].start): item for item in sections_of(project, module).items()}
    elif any(subject.kind not in ("function", "class") for subject in request.subjects):
        known = {(found.kind, found.line): found for found in documents_in(module)} | known
    return [
        _claim_prompt(project, module, subject, request)
        if subject.claim
        else _prompt(project, module, found, subject, request)
        if (found := known.get((subject.kind, subject.line)))
        else Prompt(problem="the file changed during the scan")
        for subject in request.subjects
    ]


def list_functions(project: Project, module: Module, _: None) -> list[tuple[str, int, str, bool]]:
    """Give each definition's qualified name, its line, its kind and whether it is documented."""
    documented = {
        document.owner for document in documents_in(module, project) if not document.texts[0].node
    }
    return [
        (found.qualname, found.line, _kind_of(found), found in documented)
        for found in module.definitions
    ]


def _kind_of(definition: Function | Class) -> str:
    return "class" if isinstance(definition, Class) else "function"


def _prompt(
    project: Project,
    module: Module,
    found: Function | Class | Document | Section,
    subject: PromptSubject,
    request: PromptRequest,
) -> Prompt:
    masker = Masker()
    needs: list[Need] = [*subject.shows, *subject.needs]
    base = inherited_from(project, found) if isinstance(found, Function) else None

    def fill() -> PageBuilder | Layout:
        room = request.room
        if isinstance(found, Function):
            return _filled(project, found, base, masker, request, needs)
        if isinstance(found, Class):
            return class_layout(project, found, masker, room, needs, request.max_depth)
        if isinstance(found, Document):
            return text_layout(project, found.owner, _text_of(found, masker), masker, room, needs)
        return section_layout(project, module, found, masker, room, needs)

    name = "" if isinstance(found, tuple) else found.full_name
    prompt = _assembled(name, fill, masker, request, subject.needs)
    if isinstance(found, tuple):
        unsent = _lines_addressed([comments_at(module, found[0])])
        prompt = replace(prompt, addressed=(*prompt.addressed, *unsent))
    is_own_docstring = isinstance(found, Function | Class) and not base
    return prompt if is_own_docstring else replace(prompt, owner_path=module.path)


def _claim_prompt(
    project: Project, module: Module, subject: PromptSubject, request: PromptRequest
) -> Prompt:
    masker, claim = Masker(), Excerpt(module.path, subject.claim, (subject.line,))
    needs = subject.shows, subject.needs
    fill = partial(claim_layout, project, module, claim, masker, request.room, *needs)
    return replace(_assembled("", fill, masker, request, subject.needs), owner_path=module.path)


def _text_of(document: Document, masker: Masker) -> Excerpt:
    """Cut out a document's texts, each with the statement that carries it."""
    spans = (
        (min(node.line, text.docstring.start_line), max(last_line(node), text.docstring.end_line))
        if (node := text.node)
        else (text.docstring.start_line, text.docstring.end_line)
        for text in document.texts
    )
    return reduce(joined, (statement_at(document.owner.module, *span, masker) for span in spans))


def _assembled(
    name: str,
    fill: Callable[[], PageBuilder | Layout],
    masker: Masker,
    request: PromptRequest,
    needs: Sequence[str],
) -> Prompt:
    system = instructions.EVIDENCE if request.verdict == "json" else instructions.PASS_FAIL
    builder = fill()
    # A later block may give away a secret of an earlier one.
    if masker.leaks_in(builder.page.render()):
        builder = fill()
    page = builder.page
    page.notes += [instructions.LAST_ROUND] if needs else []
    page.notes += [instructions.CASES_AS_TESTS] if request.cases_as_tests else []
    user = page.render()
    size, limit = size_of(system) + size_of(user), max(LARGEST_PROMPT, request.max_tokens)
    if size > limit:
        problem = f"too large to judge: about {size:,} tokens against a limit of {limit:,}"
        return Prompt(system, user, problem=f"{problem} (raise --max-prompt-tokens)")
    _, *code = (ShownCode(block.excerpt, number, block.via) for number, block in page.blocks())
    ours = sorted(block.excerpt.text for _, block in page.blocks() if block.is_project_code)
    code_digest = digest(name, request.verdict, ours)[:24]
    shown = page.docstring.excerpt, tuple(code), _addressed(builder)
    return Prompt(
        system,
        user,
        request.verdict,
        *shown,
        code_digest=code_digest,
        imports=digest(sorted(set().union(*map(imports_read, builder.in_full))))[:24],
        cases_as_tests=request.cases_as_tests,
        secrets=tuple(sorted(masker.secrets)),
    )


def _filled(
    project: Project,
    function: Function,
    base: Function | None,
    masker: Masker,
    request: PromptRequest,
    needs: Sequence[Need],
) -> PageBuilder:
    builder = PageBuilder(project, function, masker, request.room, base)
    if size_of(builder.page.render()) > request.room:
        builder.page.notes.append(NO_DEPENDENCIES)
        return builder
    builder.fill(project.dependencies, request.max_depth, needs)
    if request.max_depth:
        _add_constructor(builder)
    builder.add_notes(*([] if request.max_depth else [NO_DEPENDENCIES]))
    _add_facts(builder)
    return builder


def _add_constructor(builder: PageBuilder) -> None:
    """Show how to make the object, without which a method can be given no test."""
    constructor = constructor_of(builder.project, builder.function)
    if (
        constructor
        and builder.function.receives == "instance"
        and not builder.has_seen(constructor)
    ):
        header = header_of(constructor, builder.masker, summary=False)
        builder.add_extra(Block("Its constructor, body not shown", header))


def _add_facts(builder: PageBuilder) -> None:
    project = builder.project
    project.start_afresh()
    hidden = builder.hidden_callees(partial(project.dependencies, index_only=True))
    for callee in list(dict.fromkeys(hidden))[:_MOST_SUMMARIES]:
        if facts := facts_about(project, callee):
            builder.add_note(f"Not shown, by static analysis: {facts}")


def _addressed(builder: PageBuilder | Layout) -> tuple[tuple[str, int], ...]:
    texts = [block.excerpt for _, block in builder.page.blocks()]
    for shown in builder.in_full:
        texts += [comments_on(shown), Excerpt(shown.module.path, shown.full_name, (shown.line,))]
    return _lines_addressed(texts)


def _lines_addressed(texts: list[Excerpt]) -> tuple[tuple[str, int], ...]:
    places = (
        (text.path, text.lines[min(index, len(text.lines) - 1)])
        for text in texts
        if (index := addressed_line(text.text)) is not None
    )
    return tuple(dict.fromkeys(places))
