"""Find the names under which the first release filed its answers about a function.

It named an answer by a digest of the whole request, so its request is built again here: its
wording, frozen in `released.json`, around the page that it would have shown.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any

from suite_static.analyzer.semantics.scopes import Function, Module
from suite_static.judging.prompt.budget import NO_DEPENDENCIES, PageBuilder
from suite_static.judging.prompt.context import PromptRequest
from suite_static.judging.prompt.dependencies import nested_in
from suite_static.judging.prompt.layout import size_of
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.prompts import digest
from suite_static.resolvers.graph.edges import callee_text

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

_MOST_PAGES = 64


def first_release_digests(
    project: Project, module: Module, request: PromptRequest
) -> list[tuple[tuple[str, str], ...]]:
    """Give, for each function, the digests of the first and the second ask. This is a job."""
    functions = {function.line: function for function in module.documented}
    found = (functions.get(subject.line) for subject in request.subjects)
    return [_digests(project, function, request) if function else () for function in found]


def _digests(
    project: Project, function: Function, request: PromptRequest
) -> tuple[tuple[str, str], ...]:
    """There is a pair for each page that it may have shown."""
    again, wording = released_wording()["again"], released_wording()["first"][request.verdict]
    depth, tokens, masker = request.max_depth, request.max_tokens, Masker()
    builder = PageBuilder(project, function, masker, tokens - wording["tokens"])
    if size_of(wording["system"]) + size_of(builder.page.render()) > tokens:
        builder.page.notes.append(NO_DEPENDENCIES)
        pages = [builder.page.render()]
    else:
        builder.fill(partial(project.dependencies, index_only=True), depth)
        pages = list(islice(_with_any_notes(builder, depth), _MOST_PAGES))

    def name(user: str) -> str:
        return digest(wording["system"], user, wording["schema"])[:24]

    return tuple((name(page), name(page + again)) for page in pages)


def _with_any_notes(builder: PageBuilder, depth: int) -> Iterator[str]:
    """It knew fewer of the standard library's types, and listed more calls as not resolved."""
    calls = dict(_calls(builder.project, builder.function)) if depth else {}
    unresolved = set(builder.unresolved)
    doubtful = [
        name for name, is_doubtful in calls.items() if is_doubtful and name not in unresolved
    ]
    for count in range(len(doubtful) + 1):
        for more in combinations(doubtful, count):
            builder.unresolved = [name for name in calls if name in unresolved or name in more]
            builder.add_notes(*([] if depth else [NO_DEPENDENCIES]))
            yield builder.page.render()


def _calls(project: Project, function: Function) -> Iterator[tuple[str, bool]]:
    """Yield each callee as written, and whether it is a method that has no source to show."""
    for scope in (function, *nested_in(function)):
        edges = project.dependencies(scope, index_only=True).edges
        shown = {edge.written for edge in edges if edge.how == "index"}
        for callee in (site.node.callee for site in scope.flow.calls):
            name = callee_text(callee)
            bindings = function.module.flow.bindings.get(name.rpartition(".")[0], ())
            is_in_module = any(binding.kind == "import" for binding in bindings)
            yield name, callee.op == "attr" and name not in shown and not is_in_module


@cache
def released_wording() -> Any:
    """Load the instructions and schemas of the releases that filed answers in format 1."""
    return json.loads(files(__package__).joinpath("released.json").read_bytes())
