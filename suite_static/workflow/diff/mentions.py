"""The job that finds where a page names changed functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.docstrings.spans import code_spans
from suite_static.analyzer.documents import documents_in, parsed_text

if TYPE_CHECKING:
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.resolvers.project import Project


def find_mentions(project: Project, page: Module, qualnames: list[str]) -> list[tuple[int, int]]:
    """Give each line that writes one of the names as code, with the name's place in the list."""
    found = []
    for text in (parsed_text(document.texts[0]) for document in documents_in(page)):
        code = [(span.line, span.text) for span in code_spans(text)]
        code += [(link.line, link.name) for link in text.references if link.passage]
        code += [(block.lines[0], block.source) for block in text.examples if block.is_python]
        for place, qualname in enumerate(qualnames):
            *owners, name = qualname.removesuffix(".__init__").split(".")
            # Any object may have a `get`, so a method counts only on a page about its class.
            if all(has_word(text.text, owner) for owner in owners):
                found += [(line, place) for line, words in code if has_word(words, name)]
    return found
