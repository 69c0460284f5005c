"""An attribute's documented default and type, in a class's docstring or in its own."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings import NamedEntry, read_type
from suite_static.analyzer.docstrings.prose.attributes import as_entry
from suite_static.analyzer.docstrings.prose.defaults import stated_defaults
from suite_static.analyzer.docstrings.prose.words import likeliest
from suite_static.analyzer.rules.parameters._entries import Verdict
from suite_static.analyzer.rules.parameters.wrong_default import compare_default
from suite_static.analyzer.rules.rule import Extension, Silence, Subject
from suite_static.analyzer.semantics.attributes import (
    given,
    initial_value,
    is_enumeration,
    nearest_assignments,
)
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.flow import Binding
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree, describe, same_words
from suite_static.analyzer.semantics.values import (
    Instance,
    Values,
    is_certain,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import EMPTY, Node, assigned


def _entries(subject: Subject) -> list[NamedEntry]:
    if subject.node:
        return [as_entry(subject.parsed, (assigned(subject.node)[0] or EMPTY).text)]
    return [entry for entry in subject.parsed.attributes if not entry.shared]


def _holder(subject: Subject) -> Class | None:
    owner = subject.owner.parent if isinstance(subject.owner, Function) else subject.owner
    return owner if isinstance(owner, Class) else None


def check_defaults(subject: Subject) -> Iterator[Verdict]:
    program, cls = subject.program, _holder(subject)
    for entry in _entries(subject):
        name = entry.name
        if not (stated := stated_defaults(entry)):
            continue
        if cls:
            initial = None if is_enumeration(program, cls) else initial_value(program, cls, name)
        else:
            value = assigned(subject.node or EMPTY)[1]
            initial = given(subject.owner, name, value) if value else None
        if initial is None:
            yield Silence(name, "it has no one first value")
        elif name.isupper() and initial.node.op in ("str", "list", "tuple", "set"):
            yield Silence(name, "it may be the key, or the choices, of a setting with that default")
        else:
            scope, node, function = initial.scope, initial.node, initial.function
            yield from compare_default(subject, name, stated, scope, node, function)


def check_types(subject: Subject) -> Iterator[Verdict]:
    program, cls = subject.program, _holder(subject)
    for entry in _entries(subject):
        name, documented = entry.name, read_type(entry.type.text)
        # "weights of the edges" stands where a type would, and is a description.
        is_description = any(term.is_plural for term in documented.terms)
        if documented.vague or is_description or documented.kinds <= {"none"}:
            continue
        if cls:
            sources = (
                [] if is_enumeration(program, cls) else nearest_assignments(program, cls, name)
            )
        else:
            sources = [(subject.owner, b) for b in subject.owner.flow.bindings.get(name, ())]
        sources = [source for source in sources if source[1].annotation][:1] or sources
        if not sources or any(
            b.annotation and same_words(documented, b.annotation) for _, b in sources
        ):
            continue
        values = tuple(v for v in _held(subject, cls, name, sources) if not is_nothing(v))
        scope, binding = sources[0]
        is_method = binding.kind == "def" and values and not isinstance(values[0], Instance)
        if not is_certain(values) or can_agree(program, subject.author, documented, values, True):
            yield Silence(name, f"agrees: nothing rules out {documented}")
            continue
        real = "a method" if is_method else describe(values)
        real = f"annotated as {real}" if binding.annotation else real
        message = f"documents the attribute `{name}` as {documented}, but it is {real}"
        evidence = Evidence(scope, (binding.annotation or binding.node).line)
        yield subject.contradiction(message, name, entry.type.line, evidence, words=entry.type.text)


def check_class_names(subject: Subject) -> Iterator[Verdict]:
    """Find a type that no code mentions, beside a class of the module that has a like name."""
    program = subject.program
    for entry in subject.parsed.attributes:
        names = (term.name for term in read_type(entry.type.text).terms if not term.kind)
        for name in (name for name in names if name.isalnum() and name[0].isupper()):
            meant = _renamed_class(subject, name)
            if meant and not (program.occurs(name, "code") or program.occurs(name, "stdlib")):
                message = (
                    f"documents the attribute `{entry.name}` as {name}, but there is no such "
                    f"class; did you mean `{meant.name}`?"
                )
                line, evidence = entry.type.line, Evidence(meant, meant.line)
                yield subject.contradiction(message, name, line, evidence, wrong_side="docs")


def _renamed_class(subject: Subject, name: str) -> Class | None:
    """Of a family of like names, a type most likely means the base."""
    defined = subject.owner.module.definitions
    classes = {
        cls.name: cls for cls in defined if isinstance(cls, Class) and cls is not subject.owner
    }
    roots = [
        key for key, cls in classes.items() if all(b.text not in classes for b in cls.facts.bases)
    ]
    return None if name in classes else classes.get(likeliest(name, roots) or "")


def _held(
    subject: Subject, cls: Class | None, name: str, sources: list[tuple[Scope, Binding]]
) -> Values:
    program, (scope, binding) = subject.program, sources[0]
    if binding.annotation:
        values = program.annotation(scope, binding.annotation)
    elif (
        len(sources) == 1
        and binding.kind == "assign"
        and not binding.path
        and _is_substantial(binding.node)
    ):
        values = program.infer(scope, binding.node)
    elif binding.kind == "def" and _is_replaced(subject, scope, binding):
        values = ()
    elif cls is None:
        values = program.lookup(scope, name) if isinstance(scope, Module) else ()
    else:
        values = program.attribute(Instance(cls), name)
    # An object in a class body may declare a field, which instances replace with a value.
    is_declaration = (
        isinstance(scope, Class) and binding.kind != "def" and binding.node.op == "call"
    )
    return () if is_declaration and not binding.annotation else union([values])


def _is_replaced(subject: Subject, scope: Scope, binding: Binding) -> bool:
    """Tell whether a class decorates a method, so that its instance may be a descriptor."""
    function = scope.module.definitions[binding.node.offset]
    if not isinstance(function, Function) or function.accessor:
        return False
    return wrapping_of(subject.program, function).is_instance


def _is_substantial(node: Node) -> bool:
    """Tell a literal that shows its type from an empty one, which may only hold a place."""
    return literal(node) is not NOT_CONSTANT and bool(literal(node))


EXTENSIONS = (
    Extension(
        "wrong-default",
        ("class", "attribute"),
        check_defaults,
        "An attribute's documented default is compared with its first value.",
        should_fail=(
            '''
class Client:
    timeout = 30
    """In seconds. Defaults to 60."""
''',
        ),
    ),
    Extension(
        "wrong-type",
        ("class", "attribute"),
        check_types,
        "An attribute's documented type is compared with its annotation, or with all that the "
        "class assigns to it.",
        should_fail=(
            '''
class Invoice:
    """A bill.

    Attributes:
        total (float): The sum of the lines.
    """

    def total(self):
        return sum(self.lines)
''',
        ),
    ),
    Extension("wrong-type", ("class",), check_class_names),
)
