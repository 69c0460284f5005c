"""Match a call's arguments with a function's parameters."""

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Scope
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue
from suite_static.analyzer.syntax.nodes import Node


class Call(Struct, frozen=True):
    scope: Scope
    arguments: tuple[Node, ...]

    @property
    def positional(self) -> list[Node]:
        """The positional arguments, up to the first `*args`."""
        plain = []
        for argument in self.arguments:
            if argument.op in ("keyword", "star"):
                break
            plain.append(argument)
        return plain

    def keyword(self, name: str) -> Node | None:
        found = (
            each.children[0]
            for each in self.arguments
            if each.op == "keyword" and each.text == name
        )
        return next(found, None)

    def argument_for(self, callee: FunctionValue, parameter: str) -> Node | None:
        function, receiver = callee.function, callee.receiver
        names = [each.name for each in function.parameters if each.kind.startswith("positional")]
        on_class = isinstance(receiver, ClassValue) and function.receives != "class"
        if receiver is not None and not on_class and "staticmethod" not in function.decorator_names:
            names = names[1:]
        by_place = dict(zip(names, self.positional, strict=False))
        return by_place.get(parameter) or self.keyword(parameter)
