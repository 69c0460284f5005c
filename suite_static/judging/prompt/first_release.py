"""Find the names under which the first release filed its answers about a function.

It named an answer by a digest of the whole request, so its request is built again here: its
wording, frozen in `first_release.json`, around the page that it would have shown.
"""

from __future__ import annotations

import json
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from suite_static.judging.prompt.budget import NO_DEPENDENCIES, PageBuilder
from suite_static.judging.prompt.layout import size_of
from suite_static.judging.prompt.prompts import digest

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Function
    from suite_static.judging.prompt.masking import Masker
    from suite_static.resolvers.project import Project


def former_digests(
    project: Project, function: Function, masker: Masker, verdict: str, depth: int, tokens: int
) -> tuple[tuple[str, str], ...]:
    """Give the digests of its first and its second ask."""
    again, wording = _frozen()["again"], _frozen()["formats"][verdict]

    builder = PageBuilder(project, function, masker, tokens - wording["tokens"])
    if size_of(wording["system"]) + size_of(builder.page.render()) > tokens:
        builder.page.notes.append(NO_DEPENDENCIES)
    else:
        builder.fill(partial(project.dependencies, index_only=True), depth)
        builder.add_notes(*([] if depth else [NO_DEPENDENCIES]))
    user = builder.page.render()
    first, second = (
        digest(wording["system"], user + end, wording["schema"]) for end in ("", again)
    )
    return ((first[:24], second[:24]),)


@cache
def _frozen() -> Any:
    return json.loads(files(__package__).joinpath("first_release.json").read_bytes())
