"""What a rule is, what it is given and what it reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, cast

from msgspec import Struct

from suite_static.analyzer.semantics.summaries import Evidence

if TYPE_CHECKING:
    from suite_static.analyzer.docstrings import Claims
    from suite_static.analyzer.semantics.program import Program
    from suite_static.analyzer.semantics.scopes import Function, Module, Scope
    from suite_static.analyzer.syntax.nodes import Node

Kind = Literal["function", "class", "module", "attribute", "help", "schema", "page"]
SubjectKind = Kind | Literal["override"]
"""An override's inherited docstring goes only to the rules that ask for it."""
Side = Literal["code", "docs", "unclear"]


class Fix(Struct, frozen=True):
    """The one mechanical repair: on the finding's docstring line, `old` becomes `new`."""

    old: str
    new: str | None
    """None deletes the line."""
    safe: bool
    """False where the code may be the wrong side, or the text may need more than that."""
    after: str = ""
    """Where `old` is on the line twice, the one that follows this lower-case word is meant."""
    other_lines: tuple[int, ...] = ()
    """Lines that get the same change, such as that of a `:type:` field."""


class Contradiction(Struct, frozen=True):
    message: str
    subject: str
    """What it is about, such as a parameter's name. Baselines match on it, so it has no lines."""
    doc_line: int
    code_line: int
    code_path: str | None = None
    """The absolute path of the file of `code_line`, when that is not the owner's."""
    via: tuple[str, ...] = ()
    """The callees that lead to `code_line`, by dotted name."""
    fix: Fix | None = None
    words: str = ""
    """The very words on `doc_line` that are wrong, if they are not `subject`."""
    wrong_side: Side = "unclear"


class Silence(Struct, frozen=True):
    """Why a claim gave no finding. Only `explain` shows it."""

    subject: str
    reason: str


@dataclass(frozen=True)
class Subject:
    """A documented thing: its owner, the claims of one text, and the program around it."""

    kind: SubjectKind
    owner: Scope
    """What the text describes."""
    claims: Claims
    program: Program
    author: Scope
    """Whose text it is, and so where its names resolve: the owner, its class or a base's method."""
    node: Node | None = None
    """The assignment of an `attribute`, the call of a `help` or the display of a `schema`.
    The owner of these is the scope in which they stand."""

    @property
    def function(self) -> Function:
        """The owner, for a rule that takes only functions."""
        return cast("Function", self.owner)

    @property
    def source(self) -> Module:
        """The file that holds the text."""
        return self.author.module

    @property
    def from_class(self) -> bool:
        """The text is a class's, and the owner is its `__init__`."""
        return self.kind == "function" and self.author is self.function.parent

    @property
    def is_inherited(self) -> bool:
        return self.author is not self.owner and not self.from_class

    def heading(self, line: int) -> Evidence:
        """For a fault that no code shows, give the owner's `def` or `class`, or else `line`."""
        return Evidence(self.owner, getattr(self.owner, "line", line))

    def contradiction(
        self,
        message: str,
        about: str,
        doc_line: int,
        evidence: Evidence,
        *,
        words: str = "",
        wrong_side: Side = "unclear",
        fix: Fix | None = None,
    ) -> Contradiction:
        module = evidence.scope.module
        path = None if module is self.owner.module else module.path
        return Contradiction(
            message, about, doc_line, evidence.line, path, evidence.via, fix, words, wrong_side
        )


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    explanation: str
    check: Callable[[Subject], Iterable[Contradiction | Silence]]
    should_fail: tuple[str, ...]
    """Whole modules. They feed the tests, `suite-static rules` and the rule reference."""
    should_pass: tuple[str, ...]
    on_by_default: bool = True
    kinds: tuple[SubjectKind, ...] = ("function",)
    """The subjects that it is given."""


@dataclass(frozen=True)
class Extension:
    """Takes a rule to other kinds of subject, where the fault is the same."""

    rule: str
    kinds: tuple[SubjectKind, ...]
    check: Callable[[Subject], Iterable[Contradiction | Silence]]
    explanation: str = ""
    should_fail: tuple[str, ...] = ()
    should_pass: tuple[str, ...] = ()


def extended(rule: Rule, extension: Extension) -> Rule:
    def check(subject: Subject) -> Iterator[Contradiction | Silence]:
        for part in (rule, extension):
            yield from part.check(subject) if subject.kind in part.kinds else ()

    return replace(
        rule,
        check=check,
        kinds=(*rule.kinds, *extension.kinds),
        explanation=f"{rule.explanation}\n\n{extension.explanation}".strip(),
        should_fail=(*rule.should_fail, *extension.should_fail),
        should_pass=(*rule.should_pass, *extension.should_pass),
    )
