"""A pull request's review: a suggestion for each repair inside the diff, and the rest in a summary.

Whatever comes from the scanned tree or a model stands in a code fence, where GitHub makes no link,
image or mention of it.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from suite_static.analyzer.results import Finding, FunctionResult, Report, Suspicion
from suite_static.output import wording
from suite_static.output.next_steps import details, repair_label
from suite_static.output.order import findings_in_order
from suite_static.output.repository_paths import repository_paths
from suite_static.output.text_safety import visible

# @@ -10,7 +12,8 @@ def deal():
_HUNK = re.compile(r"@@ -[\d,]+ \+(\d+)")
_MOST_SUGGESTIONS = 30  # GitHub allows 80 new comments a minute.
_LONGEST_BODY = 60_000  # It refuses one of more than 65,536 characters.


class Suggestion(NamedTuple):
    key: str
    """The same in a later run for as long as the finding and its repair are."""
    path: str
    lines: range
    body: str


class Review(NamedTuple):
    summary: str
    suggestions: list[Suggestion]


def review_of(report: Report, patches: Mapping[str, str]) -> Review:
    """Write the review. `patches` has the pull request's diff of each file, by its path."""
    paths = repository_paths(report)
    suggestions: list[Suggestion] = []
    rest = []
    for result, finding in findings_in_order(report):
        result = result.model_copy(update={"path": paths(result.path)})
        has_room = len(suggestions) < _MOST_SUGGESTIONS
        patch = patches.get(result.path, "")
        if has_room and (suggestion := _suggestion(result, finding, patch)):
            suggestions.append(suggestion)
        else:
            rest.append(_account(result, finding))
    opening = [f"**suite-static:** {wording.headline(report)}"]
    if suggestions:
        opening.append(f"Suggested in the diff: {wording.counted(len(suggestions), 'repair')}.")
    notes = [*wording.summary_notes(report)]
    closing = [_fenced(map(visible, map(wording.clipped, notes)), "text")] if notes else []
    return Review("\n\n".join([*opening, *_as_many_as_fit(rest), *closing]), suggestions)


def _suggestion(result: FunctionResult, finding: Finding, patch: str) -> Suggestion | None:
    """Suggest the repair, if one hunk shows the very lines that it replaces."""
    replacements = finding.replacements
    if not replacements or result.cell or isinstance(finding, Suspicion):
        return None
    span = range(replacements[0].line, replacements[-1].line + len(replacements[-1].old))
    hunk = next((hunk for hunk in _hunks(patch) if span and hunk.keys() >= {*span}), None)
    if hunk is None:
        return None
    lines = [hunk[number] for number in span]
    for replacement in reversed(replacements):
        start = replacement.line - span.start
        # They differ if what was scanned is not the pull request's last commit.
        if lines[start : start + len(replacement.old)] != replacement.old:
            return None
        lines[start : start + len(replacement.old)] = replacement.new
    account = _account(result, finding.model_copy(update={"replacements": [], "repair": None}))
    body = f"{account}\n\nThe {repair_label(finding)}:\n\n{_fenced(lines, 'suggestion')}"
    if len(body) > _LONGEST_BODY or any(visible(line, keep="\t") != line for line in lines):
        return None
    key = hashlib.sha256(ascii((finding.fingerprint, lines)).encode()).hexdigest()[:20]
    return Suggestion(key, result.path, span, body)


def _hunks(patch: str) -> list[dict[int, str]]:
    """List each hunk's lines of the new file, by number."""
    hunks: list[dict[int, str]] = []
    first = 1
    for line in patch.split("\n"):
        if header := _HUNK.match(line):
            first = int(header[1])
            hunks.append({})
        elif hunks and line.startswith((" ", "+")):
            hunks[-1][first + len(hunks[-1])] = line[1:].removesuffix("\r")
    return hunks


def _account(result: FunctionResult, finding: Finding) -> str:
    place = f"{wording.in_cell(result.path, result.cell)}:{result.line}"
    rule = finding.rule + " (suspected)" * isinstance(finding, Suspicion)
    opening = [f"{place}: {wording.name_of(result)}", f"{rule}: {finding.message}"]
    return _fenced(map(visible, [*opening, *details(result, finding)]), "diff")


def _fenced(lines: Iterable[str], language: str) -> str:
    text = "".join(f"{line}\n" for line in lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}{fence}"


def _as_many_as_fit(blocks: list[str]) -> Iterator[str]:
    room = _LONGEST_BODY
    for done, block in enumerate(blocks):
        if (room := room - len(block) - 2) < 0:
            yield f"And {len(blocks) - done:,} more, which the job's log lists."
            return
        yield block
