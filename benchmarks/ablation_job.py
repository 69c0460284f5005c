"""The worker's side of ablation.py."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any
from unittest.mock import patch

from msgspec import Struct

from suite_static.analyzer.checking import Checked, check_document
from suite_static.analyzer.documents import Document, documents_in
from suite_static.analyzer.doubts import outcome_of
from suite_static.analyzer.rules.rule import Contradiction, Unsettled
from suite_static.analyzer.semantics.scopes import Module
from suite_static.resolvers.project import Project

ENOUGH_REPORTS, ENOUGH_ANSWERS, SURE_TRIALS = 3, 10, 200
_NEVER = re.compile("(?!)")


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


def modules_in(package: str) -> list[ModuleType]:
    top = import_module(f"suite_static.analyzer.{package}")
    inner = walk_packages(top.__path__, f"{top.__name__}.")
    return [top, *(import_module(module.name) for module in inner)]


def patterns() -> dict[re.Pattern[str], str]:
    """Name each pattern of the readers after the variable, or the table, that holds it."""
    names: dict[re.Pattern[str], str] = {}
    for module in _READERS:
        for variable, value in vars(module).items():
            name = f"{module.__name__.removeprefix('suite_static.analyzer.')}.{variable}"
            found: list[re.Pattern[str]] = []
            _replaced(value if variable[:2] != "__" else None, found.append)
            for place, pattern in enumerate(found):
                names.setdefault(pattern, f"{name}[{place}]" if len(found) > 1 else name)
    return names


def _replaced(value: Any, replace: Callable[[re.Pattern[str]], Any]) -> Any:
    if type(value) is dict:
        return dict(_replaced([*value.items()], replace))
    if type(value) in (list, tuple):
        return type(value)(_replaced(item, replace) for item in value)
    return replace(value) if isinstance(value, re.Pattern) else value


@cache
def _install_switches() -> list[Any]:
    """Put a switch in the place of each pattern, and give the caches that could hide a match."""
    switches = {pattern: Switch(name, pattern) for pattern, name in patterns().items()}
    caches = []
    for module in _READERS:
        for variable, value in list(vars(module).items()):
            caches += [value] * hasattr(value, "cache_clear")
            if variable[:2] != "__" and (new := _replaced(value, switches.get)) != value:
                setattr(module, variable, new)
    return caches


_READERS = [*modules_in("docstrings"), *modules_in("claims")]
_matched: dict[str, Switch] = {}
_totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
_chance = random.Random(0).random


class Event(Struct, array_like=True):
    """One thing that a doubt or a pattern did."""

    name: str
    effect: str
    rule: str = ""
    line: int = 0


def ablate(project: Project, module: Module, request: tuple[list[str], bool]) -> list[Event]:
    rules, with_patterns = request

    def check(document: Document) -> Checked:
        for cached in _install_switches() if with_patterns else ():
            cached.cache_clear()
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
