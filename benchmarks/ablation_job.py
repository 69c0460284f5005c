"""The worker's side of ablation.py. Import it before the readers, whose patterns it wraps."""

from __future__ import annotations

import linecache
import random
import re
import sys
from collections import Counter, defaultdict
from importlib import import_module
from pkgutil import walk_packages
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from msgspec import Struct

if TYPE_CHECKING:
    from suite_static.analyzer.checking import Checked
    from suite_static.analyzer.semantics.scopes import Module
    from suite_static.resolvers.project import Project

READERS = ("docstrings", "claims")
ENOUGH_REPORTS, ENOUGH_ANSWERS, SURE_TRIALS = 3, 10, 200
_compile = re.compile
_NEVER = _compile("(?!)")


class Switch:
    """A pattern that notes when it matches, and that can be made to match nothing."""

    def __init__(self, name: str, pattern: re.Pattern[str]) -> None:
        self.name, self._pattern, self.is_on = name, pattern, True

    def __getattr__(self, attribute: str) -> Any:
        if not callable(real := getattr(self._pattern, attribute)):
            return real

        def method(*args: Any, **keywords: Any) -> Any:
            if not self.is_on:
                is_sub = attribute == "sub"  # Its template may name groups that `_NEVER` lacks.
                return args[1] if is_sub else getattr(_NEVER, attribute)(*args, **keywords)
            result = real(*args, **keywords)
            if attribute in ("search", "match", "fullmatch", "findall"):
                has_matched = result
            else:
                has_matched = self._pattern.search(args[1 if attribute == "sub" else 0])
            if has_matched:
                _matched[self.name] = self
            return result

        setattr(self, attribute, method)
        return method


def _switched(pattern: Any, flags: int = 0) -> Any:
    caller = sys._getframe(1)
    parts = caller.f_globals["__name__"].split(".")
    if parts[0] != "suite_static" or parts[2] not in READERS:
        return _compile(pattern, flags)
    variable = linecache.getline(caller.f_code.co_filename, caller.f_lineno).partition(" = ")[0]
    name = f"{'/'.join(parts[2:])}.py:{caller.f_lineno} {variable * variable.isidentifier()}"
    PATTERNS.append(name)
    return Switch(name, _compile(pattern, flags))


def modules_in(package: str) -> list[Any]:
    top = import_module(f"suite_static.analyzer.{package}")
    inner = walk_packages(top.__path__, f"{top.__name__}.")
    return [top, *(import_module(module.name) for module in inner)]


PATTERNS: list[str] = []
_matched: dict[str, Switch] = {}
_totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
_chance = random.Random(0).random
with patch("re.compile", _switched):
    _values = [v for name in READERS for m in modules_in(name) for v in vars(m).values()]
_CACHES = {v for v in _values if not isinstance(v, Switch) and hasattr(v, "cache_clear")}

from suite_static.analyzer.checking import check_document  # noqa: E402
from suite_static.analyzer.documents import Document, documents_in  # noqa: E402
from suite_static.analyzer.doubts import outcome_of  # noqa: E402
from suite_static.analyzer.rules.rule import Contradiction, Unsettled  # noqa: E402


class Event(Struct, array_like=True):
    """One thing that a doubt or a pattern did."""

    name: str
    effect: str
    rule: str = ""
    line: int = 0


def ablate(project: Project, module: Module, request: tuple[list[str], bool]) -> list[Event]:
    rules, with_patterns = request

    def check(document: Document) -> Checked:
        for cache in _CACHES if with_patterns else ():
            cache.cache_clear()
        return check_document(project, document, rules)

    events = []
    for document in documents_in(module, project):
        _matched.clear()
        checked = check(document)
        events += _doubt_events(checked)
        for name, switch in list(_matched.items()) if with_patterns else ():
            effects = ["matched"]
            if _is_worth_trying(_totals[name], bool(checked.violations)):
                with patch.object(switch, "is_on", False):
                    effects += ["tried", _difference(checked, check(document))]
            _totals[name].update(effects)
            events += [Event(name, effect, line=document.line) for effect in effects]
    return events


def _doubt_events(checked: Checked) -> list[Event]:
    events = []
    for rule, answer in checked.answers:
        if isinstance(answer, Unsettled):
            events.append(Event(answer.doubt.name, "unsettled"))
        for doubt in answer.doubts if isinstance(answer, Contradiction) else ():
            decides = outcome_of(d for d in answer.doubts if d != doubt) != answer.outcome
            effect = "decides" if decides else "with others"
            events.append(Event(doubt.name, effect, rule, answer.doc_line))
    return events


def _is_worth_trying(so_far: Counter[str], has_report: bool) -> bool:
    """Stop once a pattern has shown its use, and sample the texts of one that matches often."""
    if so_far["reports"] >= ENOUGH_REPORTS:
        return False
    is_sampled = _chance() * so_far["matched"] < SURE_TRIALS
    return has_report or (so_far["answers"] < ENOUGH_ANSWERS and is_sampled)


def _difference(before: Checked, after: Checked) -> str:
    def reported(checked: Checked) -> list[object]:
        found = ((v.rule, v.contradiction) for v in checked.violations)
        return [*checked.crashes, *((rule, c.message, c.outcome, c.fix) for rule, c in found)]

    if reported(before) != reported(after):
        return "reports"
    return "answers" if before.answers != after.answers else "nothing"
