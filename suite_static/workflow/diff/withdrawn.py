"""Find the names that the base commit offered, that the change took away, and that docs still use.

The rules are asked about the old tree too. What they agreed with then, and miss now, is withdrawn.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from suite_static.analyzer.checking import check_document
from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.rules.rule import Agreement
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.formats import is_page
from suite_static.engine import Engine
from suite_static.workflow.checks import CheckedFile
from suite_static.workflow.diff.base import Base, content_now
from suite_static.workflow.diff.gains import Progress, Survey, survey

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

_WORD = re.compile(rb"[a-z\d]+")


def with_withdrawn_names(
    engine: Engine, base: Base, now: Sequence[Survey], on_progress: Progress
) -> list[Survey]:
    """Check again each file that uses a withdrawn name, and tell its rules of that."""
    removed = _removed_words(engine, base)
    work = []
    for found in now:
        if isinstance(found.checked, CheckedFile) and base.had(found.target.file.path):
            lacking = {
                name: rule
                for name, rule in sorted(found.checked.lacking.items())
                if not removed.isdisjoint(_WORD.findall(name.lower().encode(errors="replace")))
            }
            work += [(found, lacking)] if lacking else []
    if not work:
        return [*now]
    with engine.at_version(_added_beside_deleted(base) | base.old) as old:
        answers = old.map(offered_names, [(f.target.file, names) for f, names in work], on_progress)
    targets = [
        replace(found.target, request=structs.replace(found.target.request, earlier=earlier))
        for (found, _), (_, earlier) in zip(work, answers, strict=True)
        if isinstance(earlier, dict) and earlier
    ]
    again = {found.target.file.path: found for found in survey(engine, targets, on_progress)}
    return [again.get(found.target.file.path, found) for found in now]


def offered_names(project: Project, module: Module, wanted: dict[str, str]) -> dict[str, list[str]]:
    """Give those of the names, each with its rule, that the project offers, and their like."""
    return {
        answer.subject: sorted(answer.beside())
        for document in documents_in(module)
        for rule, answer in check_document(project, document, set(wanted.values())).answers
        if isinstance(answer, Agreement) and answer.beside and wanted.get(answer.subject) == rule
    }


def _added_beside_deleted(base: Base) -> dict[str, bytes | None]:
    """Hide from the old tree the new files of any kind that a deleted one may have become."""
    folders = filter(os.path.isdir, {*map(os.path.dirname, base.deleted)})
    files = [entry.path for folder in folders for entry in os.scandir(folder) if entry.is_file()]
    return {path: None for path in files if not any(path in old for *_, old in base.listings)}


def _removed_words(engine: Engine, base: Base) -> set[bytes]:
    """Gather the words of the lines and paths that are gone. Few changes need more than that."""
    gone = [path.encode(errors="replace") for path in base.deleted]
    for path, text in base.old.items():
        if text and not is_page(path):
            present = content_now(engine, base.files[path]) or b""
            gone += set(text.splitlines()) - set(present.splitlines())
    return set(_WORD.findall(b" ".join(gone).lower()))
