"""The lines that a change edited, and the terms that it took out of the code."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from suite_static.analyzer.claims.words import split_words, stem
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.extraction.literals import find_text
from suite_static.judging.prompt.excerpts import Excerpt, indent_of, prose_at, statement_at
from suite_static.judging.prompt.masking import Masker
from suite_static.judging.prompt.pointers import Edit
from suite_static.judging.prompt.prompts import Prompt
from suite_static.workflow.diff.base import Base, holds_text, stand_in

if TYPE_CHECKING:
    from suite_static.engine import Engine
    from suite_static.resolvers.project import Project

_OPENS_A_DEFINITION = ("def ", "async def ", "class ")
# A number such as 0.5, a word with its number such as SHA-1, or any other word.
_TERM = re.compile(r"\d[\d_]*(?:\.\d+)?|[A-Za-z]+-\d+|\w+")
_MEANINGFUL_KEYWORDS = {"raise", "yield", "none", "true", "false"}
_COMMON = {word.lower() for word in keyword.kwlist} - _MEANINGFUL_KEYWORDS
_COMMON |= {"self", "cls", "the", "an", "of", "to", "be", "it", "on", "by", "at"}


def sendable_lines(project: Project, module: Module, _: None) -> Excerpt:
    """Give a whole file as a prompt would show it. This is the engine's job."""
    masker, count = Masker(), len(module.lines)

    def excerpt() -> Excerpt:
        if module.is_page:
            return prose_at(module, range(1, count + 1), masker)
        return statement_at(module, 1, count, masker)

    first = excerpt()
    # A later line may give away a secret of an earlier one.
    return excerpt() if masker.leaks_in(first.text) else first


def edits_of(engine: Engine, base: Base, renamed: Mapping[str, str]) -> list[Edit]:
    """Compare each file that both versions have, if need be under its new name."""
    texts = {renamed.get(p, p): text for p, text in base.old.items() if text and holds_text(p)}
    paths = sorted(texts.keys() - base.deleted)
    with engine.unreported():
        old = engine.map(sendable_lines, [(stand_in(engine, p, texts[p]), None) for p in paths])
        new = engine.map(sendable_lines, [(base.files[path], None) for path in paths])
    return [
        edit
        for (_, before), (_, after) in zip(old, new, strict=True)
        if isinstance(before, Excerpt) and isinstance(after, Excerpt)
        for edit in _compared(before, after)
    ]


def _compared(before: Excerpt, after: Excerpt) -> Iterator[Edit]:
    old, new = before.text.split("\n"), after.text.split("\n")
    for tag, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if tag == "equal":
            continue
        gone, lines = old[old_start:old_end], after.lines[start:end]
        opens = [row.lstrip().startswith(_OPENS_A_DEFINITION) for row in gone]
        if not lines and gone[0].lstrip().startswith("@"):
            # A decorator that goes alone is an edit to the definition below it.
            lines = () if any(opens) else after.lines[start : start + 1]
        elif not lines and not opens[0]:
            depth = len(indent_of(gone[0]))
            above = after.lines[max(start - 1, 0) : start] if depth else ()
            is_same_block = any(len(indent_of(row)) >= depth > 0 for row in new[start : start + 1])
            lines = above + after.lines[start : start + is_same_block]
        yield Edit(
            after.path, lines, tuple(gone), tuple(new[start:end]), new[start - 1] * (start > 0)
        )


def edits_shown(prompt: Prompt, edits: Sequence[Edit]) -> dict[Edit, Excerpt]:
    """Find the edits that lie in what a prompt shows, each with the excerpt that holds it."""
    excerpts = [*(shown.excerpt for shown in prompt.code), *filter(None, [prompt.docstring])]
    return {
        edit: excerpt
        for excerpt in reversed(excerpts)
        for edit in edits
        if edit.path == excerpt.path and not set(edit.lines).isdisjoint(excerpt.lines)
    }


def lost_terms(prompt: Prompt, shown: dict[Edit, Excerpt]) -> list[str]:
    """List the words that the text uses, and that an edit took out of its definition's code."""
    used = spellings_of(prompt.docstring.text if prompt.docstring else "")
    lost: dict[str, str] = {}
    for edit, excerpt in shown.items():
        if excerpt is not prompt.docstring:
            old, kept = (
                spellings_of(_without_sentences("\n".join(edit.old))),
                spellings_of(excerpt.text),
            )
            lost |= {term: old[term] for term in old if term in used and term not in kept}
    return list(lost.values())


def _without_sentences(code: str) -> str:
    """Drop the literals that hold a space, since a reworded message is no lead."""
    for part in reversed(find_text(code)):
        if " " in code[part.start : part.end]:
            code = code[: part.start] + code[part.end :]
    return code


def spellings_of(text: str) -> dict[str, str]:
    """Give the words and numbers of code or prose, each under a form that both would share."""
    terms: dict[str, str] = {}
    for written in _TERM.findall(text):
        whole = re.sub(r"[-_]", "", written.lower())
        parts = [] if re.search(r"\d", whole) and "_" not in written else split_words(written)
        for word, spelling in ((whole, written), *((part, part) for part in parts)):
            if word not in _COMMON and (len(word) > 1 or word.isdigit()):
                terms.setdefault(stem(word), spelling)
    return terms
