"""The engine job that turns functions into prompts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.documents import documents_in, inherited_from
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.budget import NO_DEPENDENCIES, PageBuilder
from suite_static.judging.prompt.definitions import constructor_of
from suite_static.judging.prompt.excerpts import Excerpt, comments_on, header_of
from suite_static.judging.prompt.facts import facts_about
from suite_static.judging.prompt.first_release import former_digests
from suite_static.judging.prompt.layout import Block, size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.outlines import Layout, class_layout
from suite_static.judging.prompt.pages import section_layout, sections_of
from suite_static.judging.prompt.prompts import Prompt, ShownCode, digest
from suite_static.judging.prompt.steering import addressed_line

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

LARGEST_PROMPT = 32_000
"""The tokens past which a function is not sent, unless the budget itself is larger."""

_MOST_SUMMARIES = 6


class PromptRequest(Struct, frozen=True):
    functions: tuple[tuple[str, int], ...]
    """The qualified name and first line of each function, class or section of a page."""
    verdict: Literal["json", "pass-fail"]
    max_depth: int
    max_tokens: int
    cases_as_tests: bool = False
    needs: tuple[tuple[str, ...], ...] = ()
    """In the second round, the names that a model asked for, for each function."""

    @property
    def room(self) -> int:
        return self.max_tokens - instructions.RESERVED_TOKENS[self.verdict]


_Build = Callable[["Project", PromptRequest, Sequence[str]], Prompt]


def prompts_for(project: Project, module: Module, request: PromptRequest) -> list[Prompt]:
    """Build one prompt for each subject of the request, in order."""
    known: dict[tuple[str, int], _Build] = {}
    if module.is_page:
        for section in sections_of(project, module).items():
            known["", section[0].start] = partial(_section_prompt, module, section)
    for found in module.definitions:
        build = (
            partial(_class_prompt, found) if isinstance(found, Class) else partial(_prompt, found)
        )
        known[found.qualname, found.line] = build
    needs = request.needs or [()] * len(request.functions)
    return [
        known[key](project, request, names)
        if key in known
        else Prompt(problem="the file changed during the scan")
        for key, names in zip(request.functions, needs, strict=True)
    ]


def list_functions(project: Project, module: Module, _: None) -> list[tuple[str, int, bool]]:
    """Give each definition's qualified name, its line and whether it is documented."""
    documented = {
        document.owner for document in documents_in(module, project) if not document.texts[0].node
    }
    return [(found.qualname, found.line, found in documented) for found in module.definitions]


def _prompt(
    function: Function, project: Project, request: PromptRequest, needs: Sequence[str]
) -> Prompt:
    masker, base = Masker(), inherited_from(project, function)
    fill = partial(_filled, project, function, base, masker, request, needs)
    prompt = _assembled(function.full_name, fill, masker, request, needs)
    if base:
        return replace(prompt, owner_path=function.module.path)
    if needs or request.cases_as_tests or prompt.problem:
        return prompt
    shape = request.verdict, request.max_depth, request.max_tokens
    return replace(prompt, former_digests=former_digests(project, function, masker, *shape))


def _class_prompt(
    cls: Class, project: Project, request: PromptRequest, needs: Sequence[str]
) -> Prompt:
    masker = Masker()
    fill = partial(class_layout, project, cls, masker, request.room, needs, request.max_depth)
    return _assembled(cls.full_name, fill, masker, request, needs)


def _section_prompt(
    page: Module,
    section: tuple[range, list[Class | Function]],
    project: Project,
    request: PromptRequest,
    needs: Sequence[str],
) -> Prompt:
    masker = Masker()
    fill = partial(section_layout, project, page, section, masker, request.room, needs)
    return replace(_assembled("", fill, masker, request, needs), owner_path=page.path)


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
    return Prompt(system, user, request.verdict, *shown, code_digest=code_digest)


def _filled(
    project: Project,
    function: Function,
    base: Function | None,
    masker: Masker,
    request: PromptRequest,
    needs: Sequence[str],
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
    places = (
        (text.path, text.lines[min(index, len(text.lines) - 1)])
        for text in texts
        if (index := addressed_line(text.text)) is not None
    )
    return tuple(dict.fromkeys(places))
