"""Choose and order the questions about a change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from suite_static.analyzer.claims.words import has_word
from suite_static.judging.edits import edits_of, edits_shown, lost_terms, spellings_of
from suite_static.judging.prompt.definitions import Place
from suite_static.judging.prompt.layout import quoted
from suite_static.judging.prompt.pointers import Edit, with_pointers
from suite_static.judging.prompting import add_prompts
from suite_static.judging.topics import Topic

if TYPE_CHECKING:
    from suite_static.engine import Engine
    from suite_static.workflow.diff.comparison import Change
    from suite_static.workflow.diff.impact import Cause


@dataclass
class _Lead:
    """How the change bears on one topic."""

    topic: Topic
    is_edited: bool
    cause: Cause | None
    edits: list[Edit] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)

    @property
    def distance(self) -> float:
        """The calls between it and the change. A page comes after the direct callers."""
        if self.is_edited or not self.cause:
            return 0
        return len(self.cause.chain) + 0.5 * (self.topic.extent.kind == "page")

    @property
    def origin(self) -> Place:
        if self.is_edited or not self.cause:
            return self.topic.file.path, self.topic.result.line
        return self.cause.chain[-1]


def about_change(engine: Engine, topics: Sequence[Topic], change: Change) -> list[Topic]:
    """Keep the topics whose question shows the change, nearest first, each with its prompt."""
    edits: dict[str, list[Edit]] = defaultdict(list)
    for edit in edits_of(engine, change.base, change.parts.renamed):
        edits[edit.path].append(edit)
    leads = [lead for topic in topics if (lead := _lead(topic, change, edits[topic.file.path]))]
    add_prompts(engine, [lead.topic for lead in leads])
    nearest: dict[Place, float] = {}
    for lead in sorted(leads, key=lambda lead: lead.distance):
        nearest.setdefault(lead.origin, lead.distance)
        _find_edits(lead, edits)
    # Only the nearest texts can speak for undocumented code, so they must see it.
    blind = [
        lead
        for lead in leads
        if lead.cause and lead.distance and not lead.edits
        if lead.distance == nearest[lead.origin]
        or lead.topic.extent.kind == "page"
        or (lead.distance == 1 and lead.origin not in change.parts.documented)
    ]
    for lead in blind:
        lead.topic.shows += lead.cause.chain if lead.cause else ()
    add_prompts(engine, [lead.topic for lead in blind])
    for lead in blind:
        _find_edits(lead, edits)
    kept = [
        lead
        for lead in leads
        if lead.edits or lead.topic.result.suspicions or lead.distance == nearest[lead.origin]
    ]
    for lead in kept:
        _point(lead)
    # The sort is stable, so that the ranking with no change in view breaks ties.
    kept.sort(key=lambda lead: _order(lead, lead.distance > nearest[lead.origin]))
    return [lead.topic for lead in kept]


def _lead(topic: Topic, change: Change, edits: list[Edit]) -> _Lead | None:
    path, extent = topic.file.path, topic.extent
    if extent.kind == "page":
        lines = range(extent.text[0], extent.text[1] + 1)
        is_edited = not change.base.had(path) or any(n in lines for e in edits for n in e.lines)
        cause = next(filter(None, (change.causes.get((path, line)) for line in lines)), None)
    else:
        place = path, extent.line
        is_edited = place in change.parts.functions or place in change.parts.texts
        # Running a test is the better judge of what a change does to it.
        cause = None if extent.is_test else change.causes.get(place)
    is_reached = cause and (not topic.is_optional or extent.kind in ("page", "class"))
    if is_reached and cause and not extent.uses_code:
        topic.shows += cause.chain
    is_unexplained = not (cause or is_edited or extent.is_test or extent.kind == "page")
    is_wanted = (is_edited or is_unexplained) and not topic.is_optional
    if is_reached or is_wanted or (topic.result.suspicions and (is_edited or not cause)):
        return _Lead(topic, is_edited, cause)
    return None


def _find_edits(lead: _Lead, edits: dict[str, list[Edit]]) -> None:
    prompt, cause = lead.topic.prompt, lead.cause
    paths = {lead.topic.file.path, *(shown.excerpt.path for shown in prompt.code)}
    shown = edits_shown(prompt, [edit for path in sorted(paths) for edit in edits[path]])
    lead.lost = lost_terms(prompt, shown)
    # A new definition is shown whole already.
    lead.edits = [edit for edit in shown if edit.old or {*shown[edit].lines} - {*edit.lines}]
    if cause and not cause.chain[-1][1] and not lead.edits:
        name, inside = cause.name.rpartition(".")[2], edits[cause.chain[-1][0]]
        lead.edits = [edit for edit in inside if any(has_word(row, name) for row in edit.old)]
    lead.edits.sort(key=lambda edit: (edit.path != lead.origin[0], edit.path, edit.lines))


def _point(lead: _Lead) -> None:
    topic, cause = lead.topic, lead.cause
    topic.prompt = with_pointers(topic.prompt, lead.edits, lead.lost, topic.result.suspicions)
    reasons = []
    if lead.is_edited:
        reasons.append("it changed" if lead.edits else "it is new")
    elif cause:
        verb = {"page": "names", "class": "holds"}.get(topic.extent.kind, "depends on")
        reasons.append(f"it {verb} {quoted(cause.name)}, which changed")
    if lead.lost:
        reasons.append(f"the code lost {', '.join(map(quoted, lead.lost))}, which the text uses")
    topic.reasons = [*reasons, *topic.reasons[: bool(topic.result.suspicions) or not reasons]]


def _order(lead: _Lead, is_farther: bool) -> tuple[float, ...]:
    docstring = lead.topic.prompt.docstring
    rows = [row for edit in lead.edits for row in (*edit.old, *edit.new)]
    touched = spellings_of("\n".join([*rows, lead.cause.name if lead.cause else ""]))
    shared = touched.keys() & spellings_of(docstring.text if docstring else "")
    is_apart = not (lead.is_edited or lead.cause) or lead.topic.extent.is_test
    return is_apart, is_farther, not lead.lost, lead.distance, -len(shared)
