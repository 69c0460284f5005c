"""One pass over a body that works out its `Flow`."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from suite_static.analyzer.semantics.flow import (
    STARRED,
    Binding,
    BindingKind,
    Enclosure,
    Flow,
    Site,
)
from suite_static.analyzer.semantics.narrowing import Names, joined, narrowed
from suite_static.analyzer.syntax.facts import Definition, Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, Node, dotted


def trace(body: Node, parameters: Sequence[Parameter], definitions: Sequence[Definition]) -> Flow:
    """Trace a body. `definitions` are its module's: their decorators and defaults run here."""
    tracer = _Tracer(definitions)
    for parameter in parameters:
        tracer.bind(
            Binding("parameter", parameter.name, EMPTY, (), parameter.annotation, parameter)
        )
    tracer.visit(body)
    tracer.flow.final, tracer.flow.falls_off_end = tracer.names, tracer.live
    return tracer.flow


class _Tracer:
    """A node is handled by the method `on_<op>`, or else by visiting its children."""

    def __init__(self, definitions: Sequence[Definition]) -> None:
        self.definitions = definitions
        self.flow = Flow()
        self.names: Names = {}
        self.live = True
        self.inside: Enclosure | None = None
        self.made: list[Binding] = []
        self.breaks: list[Names] = []
        self.continues: list[Names] = []

    def visit(self, node: Node) -> None:
        if handler := _HANDLERS.get(node.op):
            handler(self, node)
        else:
            for child in node.children:
                self.visit(child)

    def visit_all(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self.visit(node)

    def visit_within(self, kind: Any, around: Node, node: Node, holds: bool = True) -> None:
        outer = self.inside
        self.inside = Enclosure(kind, around, holds, outer)
        self.visit(node)
        self.inside = outer

    def bind(self, binding: Binding, scoped: bool = True) -> None:
        self.names[binding.name] = (binding,)
        if scoped:
            self.made.append(binding)
            self.flow.bindings.setdefault(binding.name, []).append(binding)

    def assign(self, target: Node, source: Binding, scoped: bool = True) -> None:
        """Give `target` what `source` describes, unpacking as needed."""
        if target.op in ("tuple", "list"):
            shift = 0
            for place, child in enumerate(target.children):
                shift = len(target.children) if child.op == "star" else shift
                path = (*source.path, STARRED if child.op == "star" else place - shift)
                part = Binding(source.kind, "", source.node, path, is_async=source.is_async)
                self.assign(child.children[0] if child.op == "star" else child, part, scoped)
            return
        source.name = target.text
        if target.op == "name":
            self.bind(source, scoped)
        else:
            self.visit_all(target.children)
            self.flow.stores.append((target, source))
            self.names.pop(dotted(target) or "", None)

    def meet(self, ends: list[Names]) -> None:
        """Continue from the paths that reach this point, if there are any."""
        self.live = bool(ends)
        self.names = reduce(joined, ends) if ends else self.names

    def end(self) -> list[Names]:
        return [self.names] if self.live else []

    def branch(self, test: Node, then: Node, otherwise: Node) -> tuple[bool, bool]:
        self.visit(test)
        start, was_live, ends = self.names, self.live, []
        for node, holds in ((then, True), (otherwise, False)):
            self.names, self.live = narrowed(start, test, holds), was_live
            self.visit_within("if", test, node, holds)
            ends.append(self.end())
        self.meet(ends[0] + ends[1])
        return bool(ends[0]), bool(ends[1])

    def on_name(self, node: Node) -> None:
        self.flow.reads.setdefault(node.text, []).append(node)
        if bindings := self.names.get(node.text):
            self.flow.in_force[node] = bindings

    def on_attr(self, node: Node) -> None:
        owner = node.children[0]
        self.visit(owner)
        self.flow.attributes.append(node)
        if owner.op == "name" and (bindings := self.names.get(f"{owner.text}.{node.text}")):
            self.flow.in_force[node] = bindings

    def on_call(self, node: Node) -> None:
        self.visit_all(node.children)
        self.flow.calls.append(Site(node, self.inside))

    def on_yield(self, node: Node) -> None:
        self.visit_all(node.children)
        site = Site(node, self.inside)
        if all(around.kind != "lambda" for around in site.enclosures()):
            self.flow.yields.append(site)

    on_yield_from = on_yield

    def on_bool(self, node: Node) -> None:
        test, rest = node.children
        self.branch(test, *((rest, EMPTY) if node.text == "and" else (EMPTY, rest)))

    def on_ternary(self, node: Node) -> None:
        self.branch(*node.children)

    def on_walrus(self, node: Node) -> None:
        self.visit(node.children[1])
        self.assign(node.children[0], Binding("assign", "", node.children[1]))

    def on_lambda(self, node: Node) -> None:
        body, *parameters = node.children
        self.visit_all(parameters)
        outer, self.names = self.names, dict(self.names)
        for parameter in parameters:
            self.bind(Binding("other", parameter.text, parameter), scoped=False)
        self.visit_within("lambda", node, body)
        self.names = outer

    def on_comprehension(self, node: Node) -> None:
        outer, around, self.names = self.names, self.inside, dict(self.names)
        for clause in node.children[:-1]:
            target, iterable, *conditions = clause.children
            self.visit(iterable)
            self.inside = Enclosure("comprehension", node, True, self.inside)
            self.assign(target, Binding("each", "", iterable), scoped=False)
            for condition in conditions:
                self.visit(condition)
                self.names = narrowed(self.names, condition, True)
        self.visit(node.children[-1])
        self.names, self.inside = outer, around

    def on_block(self, node: Node) -> None:
        outer = self.inside
        self.visit_all(node.children)
        self.inside = outer

    def on_assign(self, node: Node) -> None:
        self.visit(node.children[0])
        for target in node.children[1:]:
            self.assign(target, Binding("assign", "", node.children[0]))

    def on_annotated(self, node: Node) -> None:
        target, annotation, *value = node.children
        self.visit_all(value)
        kind: BindingKind = "assign" if value else "other"
        # `size: int` alone leaves the name the value that it had.
        kept = self.names.get(target.text, ()) if target.op == "name" and not value else ()
        self.assign(target, Binding(kind, "", value[0] if value else node, (), annotation))
        if kept:
            self.names[target.text] += kept

    def on_augmented(self, node: Node) -> None:
        self.visit_all(node.children)
        binding = Binding("augmented", node.children[0].text, node)
        if node.children[0].op == "name":
            self.bind(binding)
        else:
            self.flow.stores.append((node.children[0], binding))

    def on_delete(self, node: Node) -> None:
        self.visit_all(
            node.children[0].children if node.children[0].op == "attr" else node.children
        )

    def on_global(self, node: Node) -> None:
        self.flow.outer_names.update(child.text for child in node.children)

    on_nonlocal = on_global

    def on_import(self, node: Node) -> None:
        name = node.children[0].text if node.children else node.text.partition(".")[0]
        self.bind(Binding("import", name, node, imported=node.text if node.children else name))

    def on_from(self, node: Node) -> None:
        for alias in node.children:
            name = alias.children[0].text if alias.children else alias.text
            self.bind(Binding("from", name, node, imported=alias.text))

    def on_def(self, node: Node) -> None:
        definition = self.definitions[node.offset]
        self.visit_all(definition.decorators + definition.bases)
        self.visit_all([found.default for found in definition.parameters if found.default])
        self.bind(Binding("def", node.text, node))

    on_class = on_def

    def on_return(self, node: Node) -> None:
        self.visit_all(node.children)
        if self.live:
            sites = self.flow.returns if node.op == "return" else self.flow.raises
            sites.append(Site(node, self.inside))
        self.live = False

    on_raise = on_return

    def on_assert(self, node: Node) -> None:
        self.visit_all(node.children)
        self.names = narrowed(self.names, node.children[0], True)
        self.live = self.live and node.children[0].text not in ("False", "0")

    def on_break(self, node: Node) -> None:
        (self.breaks if node.op == "break" else self.continues).extend(self.end())
        self.names, self.live = dict(self.names), False

    on_continue = on_break

    def on_if(self, node: Node) -> None:
        then_ends, otherwise_ends = self.branch(*node.children)
        if then_ends != otherwise_ends:
            self.inside = Enclosure("after", node.children[0], then_ends, self.inside)

    def on_for(self, node: Node) -> None:
        *header, body, otherwise = node.children
        if node.op == "for":
            self.visit(header[1])
        heads = [Binding("loop", name, node, earlier=old) for name, old in self.names.items()]
        self.names = {head.name: (head,) for head in heads}
        outer, self.breaks, self.continues = (self.breaks, self.continues), [], []
        if node.op == "while":
            self.visit(header[0])
        skipped, self.names = self.end(), dict(self.names)
        if node.op == "for":
            self.assign(header[0], Binding("each", "", header[1]))
        else:
            self.names = narrowed(self.names, header[0], True)
        self.visit_within("loop", node, body)
        repeats, breaks = self.continues + self.end(), self.breaks
        self.breaks, self.continues = outer
        for head in heads:
            again = (bound for names in repeats for bound in names.get(head.name, ()))
            head.earlier += tuple(dict.fromkeys(bound for bound in again if bound is not head))
        endless = node.op == "while" and header[0].text in ("True", "1")
        self.meet([] if endless else skipped + repeats)
        if node.op == "while":
            self.names = narrowed(self.names, header[0], False)
        self.visit(otherwise)
        self.meet(self.end() + breaks)

    on_while = on_for

    def on_with(self, node: Node) -> None:
        for item in node.children[:-1]:
            self.visit(item.children[0])
            for target in item.children[1:]:
                self.assign(target, Binding("with", "", item.children[0], is_async=bool(node.text)))
        self.visit_within("with", node, node.children[-1])

    def on_try(self, node: Node) -> None:
        body, *handlers, otherwise, cleanup = node.children
        start, was_live, first = dict(self.names), self.live, len(self.made)
        self.visit_within("try", node, body)
        interrupted = self._with_all_made(start, first)
        self.visit(otherwise)
        ends = self.end()
        for handler in handlers:
            self.names, self.live = dict(interrupted), was_live
            self.visit(handler.children[0])
            if handler.text:
                self.bind(Binding("except", handler.text, handler.children[0]))
            self.visit_within("handler", handler, handler.children[1])
            ends += self.end()
        self.meet(ends)
        if cleanup.children:
            normal, completes, first_own = self.names, self.live, len(self.made)
            self.names, self.live = self._with_all_made(start, first), was_live
            self.visit_within("finally", node, cleanup)
            changed = [made.name for made in self.made[first_own:] if made.name in self.names]
            self.names = normal | {name: self.names[name] for name in changed}
            self.live = self.live and completes

    def _with_all_made(self, start: Names, first: int) -> Names:
        names = dict(start)
        for binding in self.made[first:]:
            names[binding.name] = (*names.get(binding.name, ()), binding)
        return names

    def on_match(self, node: Node) -> None:
        subject, *cases = node.children
        self.visit(subject)
        start, was_live, ends, unmatched = self.names, self.live, [], self.end()
        for case in cases:
            pattern, guard, body = case.children
            self.names, self.live = dict(start), was_live
            self._match(subject, pattern)
            self.visit(guard)
            self.visit_within("case", case, body)
            ends += self.end()
            if pattern.op == "capture" and guard.op == "empty":
                unmatched = []
        self.meet(ends + unmatched)

    def _match(self, subject: Node, pattern: Node) -> None:
        self.visit(pattern)
        shape, *captures = pattern.children if pattern.text == "as" else (pattern,)
        if shape.op == "pattern" and shape.text == "class":
            for named in (
                subject,
                *(Node("name", capture.line, capture.text) for capture in captures),
            ):
                children = (Node("name", shape.line, "isinstance"), named, shape.children[0])
                self.names = narrowed(self.names, Node("call", shape.line, "", children), True)

    def on_capture(self, node: Node) -> None:
        self.bind(Binding("other", node.text, node))


_HANDLERS: dict[str, Callable[[_Tracer, Node], None]] = {
    name.removeprefix("on_"): method
    for name, method in vars(_Tracer).items()
    if name.startswith("on_")
}
