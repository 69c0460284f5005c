"""What a rule is, what it is given and what it reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from msgspec import Struct

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.doubts import Doubt, Outcome, outcome_of
from suite_static.analyzer.doubts.general import LOOSE_PROSE
from suite_static.analyzer.semantics.summaries import Evidence

if TYPE_CHECKING:
    from suite_static.analyzer.docstrings import ParsedText
    from suite_static.analyzer.semantics.program import Program
    from suite_static.analyzer.semantics.scopes import Function, Module, Scope
    from suite_static.analyzer.syntax.nodes import Node

Kind = Literal["function", "class", "module", "attribute", "help", "schema", "page"]
SubjectKind = Kind | Literal["override"]
"""An override's inherited docstring goes only to the rules that ask for it."""
Side = Literal["code", "docs", "unclear"]
Earlier = Mapping[str, Sequence[str]]
"""What the base commit offered and the change took away, each with the names then beside it."""
_C = TypeVar("_C", bound=Claim)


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
    doubts: tuple[Doubt, ...] = ()
    may_be_withdrawn: bool = False
    """It is about a name that the project lacks, so the base commit may tell more."""

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.doubts)

    @property
    def is_safe_to_fix(self) -> bool:
        return bool(self.fix and self.fix.safe and not self.doubts)


class Agreement(Struct, frozen=True):
    """The code does what a claim says. Only `explain` shows it."""

    subject: str
    evidence: str
    """What the code does, such as "the default is 2"."""
    beside: Callable[[], Iterable[str]] | None = None
    """For a name that the project offers, lists those of its kind. `--diff` asks."""


class Unsettled(Struct, frozen=True):
    """Too little is known of the code to compare a claim with it."""

    subject: str
    doubt: Doubt


Answer = Contradiction | Agreement | Unsettled
"""What a rule says of one claim."""


# A class shares its text with its constructor, and a method with its overrides.
@lru_cache(maxsize=2048)
def _claims_in(text: ParsedText, kind: type[Claim]) -> list[Any]:
    return list(kind.read(text))


@dataclass(frozen=True)
class Subject:
    """A documented thing: its owner, the claims of one text, and the program around it."""

    kind: SubjectKind
    owner: Scope
    """What the text describes."""
    parsed: ParsedText
    program: Program
    author: Scope
    """Whose text it is, and so where its names resolve: the owner, its class or a base's method."""
    node: Node | None = None
    """The assignment of an `attribute`, the call of a `help` or the display of a `schema`.
    The owner of these is the scope in which they stand."""
    earlier: Earlier = field(default_factory=dict, compare=False)

    def claims(self, kind: type[_C]) -> list[_C]:
        """Give the text's claims of one kind. It is read once, however many rules ask."""
        return _claims_in(self.parsed, kind)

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
        claim: Claim,
        evidence: Evidence,
        *,
        words: str = "",
        wrong_side: Side = "unclear",
        fix: Fix | None = None,
        doubts: Iterable[Doubt] = (),
    ) -> Contradiction:
        """Say that the code at `evidence` contradicts a claim, with any reasons to hesitate."""
        doubts = dict.fromkeys([*doubts, *[LOOSE_PROSE] * (claim.reading == "prose")])
        module = evidence.scope.module
        path = None if module is self.owner.module else module.path
        return Contradiction(
            message,
            about,
            claim.line,
            evidence.line,
            path,
            evidence.via,
            fix,
            words or claim.words,
            wrong_side,
            tuple(doubts),
        )


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    explanation: str
    check: Callable[[Subject], Iterable[Answer]]
    should_fail: tuple[str, ...]
    """Whole modules. They feed the tests, `suite-static rules` and the rule reference."""
    should_pass: tuple[str, ...]
    on_by_default: bool = True
    kinds: tuple[SubjectKind, ...] = ("function",)
    """The subjects that it is given."""
    beside: tuple[tuple[str, str], ...] = ()
    """The path and text of any other file that the examples need."""


@dataclass(frozen=True)
class Extension:
    """Takes a rule to other kinds of subject, where the fault is the same."""

    rule: str
    kinds: tuple[SubjectKind, ...]
    check: Callable[[Subject], Iterable[Answer]]
    explanation: str = ""
    should_fail: tuple[str, ...] = ()
    should_pass: tuple[str, ...] = ()


def extended(rule: Rule, extension: Extension) -> Rule:
    def check(subject: Subject) -> Iterable[Answer]:
        found = rule.check(subject) if subject.kind in rule.kinds else ()
        return [*found, *extension.check(subject)] if subject.kind in extension.kinds else found

    return replace(
        rule,
        check=check,
        kinds=(*rule.kinds, *extension.kinds),
        explanation=f"{rule.explanation}\n\n{extension.explanation}".strip(),
        should_fail=(*rule.should_fail, *extension.should_fail),
        should_pass=(*rule.should_pass, *extension.should_pass),
    )
