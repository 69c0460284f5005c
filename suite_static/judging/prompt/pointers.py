"""What a question points the judge at: the change under review, and the static suspicions.

Pointers follow the prompt, and are no part of what a verdict is filed under.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from suite_static.analyzer.results import Suspicion, encodable
from suite_static.judging.prompt.excerpts import Excerpt, indent_of
from suite_static.judging.prompt.layout import fenced, quoted
from suite_static.judging.prompt.masking import MASK, mask_source, mask_text
from suite_static.judging.prompt.prompts import Prompt, digest
from suite_static.judging.prompt.steering import addressed_line
from suite_static.output.text_safety import visible

_CHANGE = (
    "The change under review. Lines with - are gone, so never quote them; those with + are above. "
    "Does the text still hold?"
)
_LOST = "The text uses {}, which the old code had and the new code lacks. Check that first."
_SUSPICIONS = (
    "A static check suspects each of these, and may well be wrong. Settle each: if it is a fault, "
    "list it as a disagreement; if it is none, leave it out."
)
_MOST_ROWS = 60
_MOST_SUSPICIONS = 10
_LONGEST_ROW = 300


@dataclass(frozen=True, eq=False)
class Edit:
    """A run of lines that differ from the base commit, masked and without comments."""

    path: str
    lines: tuple[int, ...]
    """The lines of `new` or, for a deletion, those around it in the same block."""
    old: tuple[str, ...]
    new: tuple[str, ...]
    before: str = ""
    """The unchanged line above, to say where it is."""


def with_pointers(
    prompt: Prompt, edits: Sequence[Edit], lost: Sequence[str], suspicions: Sequence[Suspicion]
) -> Prompt:
    """Add the edits, the terms that they `lost`, and the suspicions."""
    if prompt.problem or not prompt.docstring:
        return prompt
    parts, addressed = [], list(prompt.addressed)

    def add(title: str, rows: list[str], place: tuple[str, int]) -> None:
        for secret in prompt.secrets:
            rows = [row.replace(secret, MASK) for row in rows]
        text = visible(encodable("\n".join(row[:_LONGEST_ROW] for row in rows)), keep="\n\t")
        parts.append(f"{title}\n{fenced(text)}")
        addressed.extend([place] * (addressed_line(text) is not None))

    if edits:
        rows = [row for edit in edits for row in _rows(edit)]
        rest = [f"({len(rows) - _MOST_ROWS} more lines are not shown)"] * (len(rows) > _MOST_ROWS)
        add(_CHANGE, [*rows[:_MOST_ROWS], *rest], (edits[0].path, min(edits[0].lines, default=1)))
        parts += [_LOST.format(", ".join(map(quoted, lost)))] * bool(lost)
    # The judge cannot settle one about words that it is not shown.
    shown = [found for found in suspicions if found.doc_line in prompt.docstring.lines]
    if suspicions := shown[:_MOST_SUSPICIONS]:
        rows = [_suspicion_row(found, prompt.user, prompt.docstring) for found in suspicions]
        add(_SUSPICIONS, rows, (prompt.docstring.path, suspicions[0].doc_line or 1))
    return replace(
        prompt,
        pointers="\n\n".join(parts),
        suspicions=tuple(found.fingerprint for found in suspicions),
        change=digest([_rows(edit) for edit in edits])[:24] if edits else "",
        addressed=tuple(addressed),
    )


def _suspicion_row(found: Suspicion, shown: str, text: Excerpt) -> str:
    """A message repeats values without what marks them as secret, so near one it is left out."""
    if MASK not in shown and MASK not in mask_source(found.code_text or ""):
        return mask_text(f"- It {found.message}; but {found.doubt}.")
    row = text.text.split("\n")[text.lines.index(found.doc_line or 0)].strip()
    return f"- {found.rule}, at the words: {row}"


def _rows(edit: Edit) -> list[str]:
    marked = [(" ", edit.before)] * bool(edit.before)
    marked += [("-", row) for row in edit.old] + [("+", row) for row in edit.new]
    margin = min(len(indent_of(row)) for _, row in marked)
    return ["@@", *(f"{mark} {row[margin:]}" for mark, row in marked)]
