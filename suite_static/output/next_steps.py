"""What a reader can do about a finding. Every format takes its words from here."""

import re
import shlex
from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import Literal, NamedTuple

from suite_static.analyzer.results import Finding, FunctionResult, Replacement
from suite_static.output import wording
from suite_static.output.text_safety import visible

# cmd.exe obeys these even between the single quotes that other shells respect.
_UNQUOTABLE = re.compile(r'[&|<>^"]')


class Step(NamedTuple):
    kind: Literal["repair", "command", "test", "ignore"]
    label: str
    lines: list[str]
    """What is shown."""
    text: str
    """What is copied: whole, and with its indentation."""


def next_steps(result: FunctionResult, finding: Finding) -> Iterator[Step]:
    """Yield the repair, the command that applies it, the failing test and the ignore comment."""
    label = repair_label(finding)
    if replacements := finding.replacements:
        yield Step("repair", label, _diff(replacements), _patch(result.path, replacements))
        yield from _command(result, finding)
    elif finding.repair and finding.wrong_side != "code":
        # These words could not be fitted into the file, so they are only shown.
        old, new = finding.doc_quote or finding.doc_text or "", finding.repair
        words = Replacement(line=0, old=old.splitlines(), new=new.splitlines())
        yield Step("repair", label, _diff([words]), new)
    if finding.test:
        label = "a model's test of the promise, which nothing has run"
        yield Step("test", label, finding.test.strip("\n").split("\n"), finding.test)
    if comment := finding.ignore_comment:
        label = f"to dismiss, put above {wording.line_of(result.cell)}{comment.line}"
        if len(comment.new) > 1:
            label += ", with its indentation and a blank line between"
        text = "".join(f"{line}\n" for line in comment.new)
        yield Step("ignore", label, [text.strip()], text)


def repair_label(finding: Finding) -> str:
    return "repair" if finding.fix == "safe" else "repair, if the code is right"


def as_lines(step: Step) -> list[str]:
    """Give a step as plain text. Each line starts with words or a mark of our own."""
    if step.kind in ("command", "ignore"):
        return [f"{step.label}: {step.lines[0]}"]
    return [
        f"{step.label}:",
        *(f"| {line}" if step.kind == "test" else line for line in step.lines),
    ]


def details(result: FunctionResult, finding: Finding) -> list[str]:
    """Give all that follows a finding's message, as plain text: the evidence, then the steps."""
    steps = (line for step in next_steps(result, finding) for line in as_lines(step))
    return [*wording.evidence(result, finding), *steps]


def _signed(replacement: Replacement) -> list[tuple[str, str]]:
    return [*(("-", line) for line in replacement.old), *(("+", line) for line in replacement.new)]


def _diff(replacements: Iterable[Replacement]) -> list[str]:
    signed = [pair for replacement in replacements for pair in _signed(replacement)]
    lines = dedent("\n".join(line.expandtabs(4) for _, line in signed)).split("\n")
    return [
        f"{sign} {wording.clipped(line)}".rstrip()
        for (sign, _), line in zip(signed, lines, strict=False)
    ]


def _patch(path: str, replacements: Iterable[Replacement]) -> str:
    lines, shift = [f"--- a/{visible(path)}\t", f"+++ b/{visible(path)}\t"], 0
    for replacement in replacements:
        line, old, new = replacement.line, len(replacement.old), len(replacement.new)
        # An empty range is named by the line before it.
        lines.append(f"@@ -{line - (not old)},{old} +{line + shift - (not new)},{new} @@")
        lines += map("".join, _signed(replacement))
        shift += new - old
    return "\n".join(lines) + "\n"


def _command(result: FunctionResult, finding: Finding) -> Iterator[Step]:
    label, words = "apply it", ["--fix-only", finding.fingerprint]
    if finding.source == "model":
        # A report does not hold the endpoint. Without it, the code could go to another.
        label = "apply it, by adding to the same scan"
    else:
        path = f"./{result.path}" if result.path.startswith("-") else result.path
        words = ["suite-static", "scan", path, *words]
    if all(visible(word) == word and not _UNQUOTABLE.search(word) for word in words):
        yield Step("command", label, [shlex.join(words)], shlex.join(words))
