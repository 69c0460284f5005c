"""Call a function of the stubs: choose among its overloads and solve its type variables."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    UNKNOWN,
    Instance,
    Unknown,
    Value,
    Values,
    is_certain,
    union,
    without_literal,
)
from suite_static.resolvers.inference import bindings, containers
from suite_static.resolvers.inference.annotations import solved, variables_in
from suite_static.resolvers.inference.hierarchy import UNKNOWN_BASE
from suite_static.resolvers.inference.stdlib import ITERABLE, SELF

if TYPE_CHECKING:
    from suite_static.resolvers.inference.core import Inference

_PROMOTIONS = {"float": ("int",), "complex": ("int", "float")}
_DEEPEST = 4


class Fit(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


class Match:
    """One attempt to fit arguments to one signature."""

    def __init__(
        self, inference: Inference, function: Function, solutions: dict[str, Values]
    ) -> None:
        self._inference = inference
        self._stdlib = inference.stdlib
        self._scope = function.parent
        self._by_receiver = {name: found for name, found in solutions.items() if is_certain(found)}
        self.solutions = dict(solutions)

    def fit(self, declared: Values, given: Values, depth: int = 0) -> Fit:
        """Compare what is passed with a parameter's type, noting what its variables stand for."""
        if declared == UNKNOWN:
            return Fit.YES
        values = self._inference.objects(given) if given and depth < _DEEPEST else UNKNOWN
        fits = {self._fit_value(declared, value, depth) for value in values}
        return fits.pop() if len(fits) == 1 else Fit.MAYBE

    def _fit_value(self, declared: Values, given: Value, depth: int) -> Fit:
        best = Fit.NO
        # In `T | None`, the variable stands only for what the rest does not take.
        for option in sorted(declared, key=lambda option: isinstance(option, Unknown)):
            best = max(best, self._fit_option(option, given, depth))
            if best is Fit.YES:
                break
        return best

    def _fit_option(self, option: Value, given: Value, depth: int) -> Fit:
        inference = self._inference
        if isinstance(option, Unknown):
            return self._fit_variable(option.name, given, depth) if option.name else Fit.YES
        if not isinstance(option, Instance):
            return Fit.MAYBE
        if option.cls == CALLABLE and not isinstance(given, Unknown):
            if isinstance(given, Instance) and not self._has(given, "__call__"):
                return Fit.NO
            if any(variables_in((option,))):
                self.fit(option.items[0], inference.result(given), depth + 1)
            return Fit.YES
        fit = self._fit_instance(option, given, depth) if isinstance(given, Instance) else None
        if fit is None:
            for name in variables_in((option,)):
                self._solve(name, UNKNOWN)
        return Fit.MAYBE if fit is None else fit

    def _fit_variable(self, name: str, given: Value, depth: int) -> Fit:
        if name.startswith("type["):
            self._solve(name[5:-1], bindings.instances(self._inference, (given,)))
            return Fit.MAYBE
        allowed = self._stdlib.allowed(self._scope, name)
        is_settled = name == SELF or (len(allowed) > 1 and name in self._by_receiver)
        if is_settled:
            return self.fit(self._by_receiver.get(name, UNKNOWN), (given,), depth + 1)
        if fit := self.fit(allowed, (given,), depth + 1):
            self._solve(name, (without_literal(given),))
        return fit

    def _fit_instance(self, option: Instance, given: Instance, depth: int) -> Fit | None:
        """Compare two objects. None if too little is known of one to tell."""
        inference, wanted = self._inference, str(option.cls)
        if option.literal and given.cls == wanted:
            if given.literal is None:
                return Fit.MAYBE
            return Fit.YES if given.literal.text == option.literal.text else Fit.NO
        if option.fixed and given.fixed:
            is_as_long = len(option.items) == len(given.items)
            return self._fit_items(option.items, given.items, depth) if is_as_long else Fit.NO
        if view := containers.viewed_as(inference, given, wanted):
            fit = self._fit_items(option.items, () if option.fixed else view.items, depth)
            return min(fit, Fit.MAYBE) if option.literal else fit
        if any(containers.viewed_as(inference, given, n) for n in _PROMOTIONS.get(wanted, ())):
            return Fit.YES
        outside = [c for c in inference.hierarchy.ancestors(given.cls) if isinstance(c, str)]
        if any(c == UNKNOWN_BASE or not self._stdlib.stub_class(c) for c in outside):
            return None
        if self._stdlib.is_protocol(wanted):
            return self._fit_protocol(option, given, depth)
        # An object that is declared by a base class may be of the subclass that is wanted.
        return None if given.cls in self._stdlib.lineage(wanted) else Fit.NO

    def _fit_items(self, declared: Sequence[Values], given: Sequence[Values], depth: int) -> Fit:
        padded = [*given, *[UNKNOWN] * len(declared)]
        fits = [self.fit(item, padded[place], depth + 1) for place, item in enumerate(declared)]
        return min(fits, default=Fit.YES)

    def _fit_protocol(self, option: Instance, given: Instance, depth: int) -> Fit:
        inference, stdlib = self._inference, self._stdlib
        methods = stdlib.methods(str(option.cls))
        if not all(self._has(given, method.name) for method in methods):
            return Fit.NO
        if len(option.items) == 1 and ITERABLE in stdlib.lineage(str(option.cls)):
            return self.fit(option.items[0], inference.elements((given,)), depth + 1)
        fit, arguments = Fit.YES, stdlib.solutions(option)
        for method in methods if option.items else ():
            nodes = [method.facts.returns, *(p.annotation for p in method.parameters[1:])]
            result, *operands = (
                solved(stdlib.annotation(method.parent, node), arguments) if node else UNKNOWN
                for node in nodes
            )
            operands = [UNKNOWN if any(variables_in(values)) else values for values in operands]
            found = inference.operate(given, method.name, *operands)
            fit = min(fit, self.fit(result, found, depth + 1))
        return fit

    def _has(self, value: Instance, name: str) -> bool:
        return any(
            name in cls.flow.bindings if isinstance(cls, Class) else self._stdlib.members(cls, name)
            for cls in self._inference.hierarchy.ancestors(value.cls)
        ) or (name == "__call__" and value.cls == CALLABLE)

    def _solve(self, name: str, values: Values) -> None:
        self.solutions[name] = union([self.solutions.get(name, ()), values])


def agreed(answers: Sequence[Values]) -> Values:
    """Merge the results of overloads that may each apply, keeping only what they share."""
    first, *others = answers
    if all({*other} == {*first} for other in others):
        return first
    objects = [v for answer in answers for v in answer if isinstance(v, Instance)]
    shapes = {(v.cls, len(v.items), v.fixed) for v in objects}
    if len(shapes) == 1 and len(objects) == len(answers) == sum(map(len, answers)):
        items = tuple(agreed(place) for place in zip(*(v.items for v in objects), strict=True))
        return (Instance(objects[0].cls, items, objects[0].fixed),)
    shared = (v for v in first if all(v in o for o in others))
    return union([tuple(shared), UNKNOWN])
