"""What a rule is, what it is given and what it reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from suite_static.analyzer.docstrings import Claims
    from suite_static.analyzer.semantics.program import Program
    from suite_static.analyzer.semantics.scopes import Function


class Fix(Struct, frozen=True):
    """The one mechanical repair: on the finding's docstring line, `old` becomes `new`."""

    old: str
    new: str
    safe: bool
    """False where the code may be the wrong side."""


class Contradiction(Struct, frozen=True):
    message: str
    subject: str
    """What it is about, such as a parameter's name. Baselines match on it, so it has no lines."""
    doc_line: int
    code_line: int
    code_path: str | None = None
    """The absolute path of the file of `code_line`, when that is not the function's own."""
    via: tuple[str, ...] = ()
    """The callees that lead to `code_line`, by dotted name."""
    fix: Fix | None = None


@dataclass(frozen=True)
class Subject:
    """A function, the claims of one of its docstrings, and the program around it."""

    function: Function
    claims: Claims
    program: Program
    from_class: bool
    """The docstring is the class's, and `function` is its `__init__`."""


@dataclass(frozen=True)
class Rule:
    name: str
    summary: str
    explanation: str
    check: Callable[[Subject], Iterable[Contradiction]]
    should_fail: tuple[str, ...]
    """Whole modules. They feed the tests, `suite-static rules` and the rule reference."""
    should_pass: tuple[str, ...]
    on_by_default: bool = True
