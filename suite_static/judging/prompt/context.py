"""The engine job that turns functions into prompts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.budget import NO_DEPENDENCIES, PageBuilder
from suite_static.judging.prompt.definitions import constructor_of
from suite_static.judging.prompt.excerpts import Excerpt, comments_on, header_of
from suite_static.judging.prompt.facts import facts_about
from suite_static.judging.prompt.first_release import former_digests
from suite_static.judging.prompt.layout import Block, size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.prompts import Prompt, ShownCode, digest
from suite_static.judging.prompt.steering import addressed_line

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

LARGEST_PROMPT = 32_000
"""The tokens past which a function is not sent, unless the budget itself is larger."""

_MOST_SUMMARIES = 6


class PromptRequest(Struct, frozen=True):
    functions: tuple[tuple[str, int], ...]
    """The qualified name and `def` line of each."""
    verdict: Literal["json", "pass-fail"]
    max_depth: int
    max_tokens: int
    cases_as_tests: bool = False
    needs: tuple[tuple[str, ...], ...] = ()
    """In the second round, the names that a model asked for, for each function."""


def prompts_for(project: Project, module: Module, request: PromptRequest) -> list[Prompt]:
    """Build one prompt for each function of the request, in order."""
    known = {(function.qualname, function.line): function for function in module.functions}
    needs = request.needs or [()] * len(request.functions)
    return [
        _prompt(project, known[key], request, names)
        if key in known
        else Prompt(problem="the file changed during the scan")
        for key, names in zip(request.functions, needs, strict=True)
    ]


def list_functions(project: Project, module: Module, _: None) -> list[tuple[str, int, bool]]:
    """Give each function's qualified name, its line and whether it is documented."""
    return [(found.qualname, found.line, bool(found.docstrings)) for found in module.functions]


def _prompt(
    project: Project, function: Function, request: PromptRequest, needs: Sequence[str]
) -> Prompt:
    system = instructions.EVIDENCE if request.verdict == "json" else instructions.PASS_FAIL
    masker = Masker()
    builder = _filled(project, function, masker, request, needs)
    if masker.leaks_in(
        builder.page.render()
    ):  # A later block gave away a secret of an earlier one.
        builder = _filled(project, function, masker, request, needs)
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
    shape = request.verdict, request.max_depth, request.max_tokens
    is_new_question = needs or request.cases_as_tests
    return Prompt(
        system,
        user,
        request.verdict,
        page.docstring.excerpt,
        tuple(code),
        _addressed(builder),
        code_digest=digest(function.full_name, request.verdict, ours)[:24],
        former_digests=() if is_new_question else former_digests(project, function, masker, *shape),
    )


def _filled(
    project: Project,
    function: Function,
    masker: Masker,
    request: PromptRequest,
    needs: Sequence[str],
) -> PageBuilder:
    tokens = request.max_tokens - instructions.RESERVED_TOKENS[request.verdict]
    builder = PageBuilder(project, function, masker, tokens)
    if size_of(builder.page.render()) > tokens:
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


def _addressed(builder: PageBuilder) -> tuple[tuple[str, int], ...]:
    texts = [block.excerpt for _, block in builder.page.blocks()]
    for shown in builder.in_full:
        texts += [comments_on(shown), Excerpt(shown.module.path, shown.full_name, (shown.line,))]
    places = (
        (text.path, text.lines[min(index, len(text.lines) - 1)])
        for text in texts
        if (index := addressed_line(text.text)) is not None
    )
    return tuple(dict.fromkeys(places))
