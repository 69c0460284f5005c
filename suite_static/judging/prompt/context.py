"""The engine job that turns functions into prompts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.judging.prompt import instructions
from suite_static.judging.prompt.budget import NO_DEPENDENCIES, Filler
from suite_static.judging.prompt.excerpts import Excerpt, code_of, comments_on, docstring_of
from suite_static.judging.prompt.layout import Block, Page, quoted, size_of
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.prompt.steering import addressed_line

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

LARGEST_PROMPT = 32_000
"""The tokens past which a function is not sent, unless the budget itself is larger."""


class PromptRequest(Struct, frozen=True):
    functions: tuple[tuple[str, int], ...]
    """The qualified name and `def` line of each."""
    verdict: Literal["json", "pass-fail"]
    max_depth: int
    max_tokens: int


def prompts_for(project: Project, module: Module, wanted: PromptRequest) -> list[Prompt]:
    """Build one prompt for each wanted function, in order."""
    known = {(function.qualname, function.line): function for function in module.functions}
    return [
        _prompt(project, known[key], wanted)
        if key in known
        else Prompt(problem="the file changed during the scan")
        for key in wanted.functions
    ]


def list_functions(project: Project, module: Module, _: None) -> list[tuple[str, int, bool]]:
    """Give each function's qualified name, its line and whether it is documented."""
    return [(each.qualname, each.line, bool(each.docstrings)) for each in module.functions]


def _prompt(project: Project, function: Function, wanted: PromptRequest) -> Prompt:
    system = instructions.EVIDENCE if wanted.verdict == "json" else instructions.PASS_FAIL
    shared = any(each is not function.facts.docstring for each in function.docstrings)
    whose = f"{quoted(function.full_name)}{' and its class' if shared else ''}"
    page = Page(
        Block(f"Docstring of {whose}", docstring_of(function)),
        Block("Its code", code_of(function)),
    )
    size = size_of(system) + size_of(page.render())
    limit = max(LARGEST_PROMPT, wanted.max_tokens)
    if size > limit:
        problem = f"too large to judge: about {size:,} tokens against a limit of {limit:,}"
        return Prompt(system, page.render(), problem=f"{problem} (raise --max-prompt-tokens)")
    if size > wanted.max_tokens:
        page.notes.append(NO_DEPENDENCIES)
        in_full = [function]
    else:
        # The reminder of a second ask must fit too.
        fixed = size_of(system) + size_of(instructions.QUOTE_AGAIN)
        filler = Filler(project, function, page, wanted.max_tokens - fixed)
        filler.fill(wanted.max_depth)
        in_full = filler.in_full
    docstring, *code = page.shown()
    addressed = _addressed(page, in_full)
    return Prompt(system, page.render(), wanted.verdict, docstring.excerpt, tuple(code), addressed)


def _addressed(page: Page, in_full: list[Function]) -> tuple[tuple[str, int], ...]:
    texts = [block.excerpt for _, block in page.blocks()] + [*map(comments_on, in_full)]
    texts += [Excerpt(each.module.path, each.full_name, (each.line,)) for each in in_full]
    places = (
        (text.path, text.lines[min(index, len(text.lines) - 1)])
        for text in texts
        if (index := addressed_line(text.text)) is not None
    )
    return tuple(dict.fromkeys(places))
