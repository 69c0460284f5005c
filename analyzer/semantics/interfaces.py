"""Whether a signature is dictated: by Python, a framework, a base class or a caller."""

from itertools import chain

from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.semantics.decorators import mentioned_names, wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_interface, is_stub, is_trivial
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.signatures import STARS, passed_parameters
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import EMPTY, is_none

_HOOK_PREFIXES = ("on", "handle", "visit", "do", "before", "after", "pytest")
_HOOK_SUFFIXES = ("hook", "callback", "handler")
_GUARDS = ("TypeGuard", "TypeIs")
_OWN_SIGNATURES = ("__init__", "__new__", "__call__")


def is_dictated(program: Program, function: Function, parameter: Parameter) -> bool:
    """Tell whether something other than the body may need a parameter to be there."""
    name, owner, result = function.name, function.owner, function.facts.returns
    is_special = name.startswith("__") and name.endswith("__") and name not in _OWN_SIGNATURES
    is_narrowed = result and result.value.text in _GUARDS
    if is_stub(function) or is_trivial(function) or is_special:
        return True
    if is_narrowed and parameter in passed_parameters(function)[:1]:
        return True
    if _is_for_decorator(program, function, parameter) or _is_callback(function, parameter):
        return True
    is_bound = owner and (is_interface(owner) or "implementer" in owner.decorator_names)
    if is_bound and (name != "__init__" or _is_required(parameter)):
        return True
    if owner and name == "__init__":
        return is_made_elsewhere(program, owner)
    return (
        bool(owner and _is_inherited(program, function, owner, parameter))
        or _has_twin(program, function, parameter)
        or bool(owner and _is_convention(program, function, parameter))
        or _is_handed_around(function)
    )


def has_one_value(parameter: Parameter) -> bool:
    """Tell whether the annotation is `None`, or a `Literal` of one value."""
    annotation = parameter.annotation or EMPTY
    is_one = annotation.value.text == "Literal" and annotation.children[1].op != "tuple"
    return is_one or is_none(annotation)


def _is_callback(function: Function, parameter: Parameter) -> bool:
    words = split_words(function.name)
    is_inner = isinstance(function.parent, Function) and _is_required(parameter)
    is_hook = len(words) > 1 and words[0] in _HOOK_PREFIXES
    return is_inner or is_hook or function.name.lower().endswith(_HOOK_SUFFIXES)


def is_made_elsewhere(program: Program, cls: Class) -> bool:
    """Tell whether a wrapper, a `__new__` or a metaclass sees a constructor's arguments first."""
    return bool(wrapping_of(program, cls).wrappers) or any(
        "__new__" in ancestor.flow.bindings
        or any(b.text == "metaclass" and b.value.text != "ABCMeta" for b in ancestor.facts.bases)
        for ancestor in program.own_ancestors(cls)
    )


def _is_required(parameter: Parameter) -> bool:
    """A framework passes its arguments by place. An option is there for the function's own sake."""
    return parameter.default is None and parameter.kind not in STARS


def _is_for_decorator(program: Program, function: Function, parameter: Parameter) -> bool:
    wrapping, default = wrapping_of(program, function), parameter.default
    may_pick_it = wrapping.reads_arguments or (wrapping.wrappers and _is_required(parameter))
    if may_pick_it or parameter.name in mentioned_names(program, function):
        return True
    is_supplied = default is None or default.op == "call"  # As with `Depends(...)`.
    return wrapping.is_registered and is_supplied


def _is_inherited(program: Program, method: Function, owner: Class, parameter: Parameter) -> bool:
    def shares_it(other: Function) -> bool:
        if _is_required(parameter):  # It is passed by place, and so may go by another name.
            return method.parameters.index(parameter) < len(other.parameters)
        if parameter.kind in STARS:
            return any(theirs.kind == parameter.kind for theirs in other.parameters)
        return any(theirs.name == parameter.name for theirs in other.parameters)

    if any(map(shares_it, program.overridden(method))) or any(
        map(shares_it, program.overrides(method))
    ):
        return True
    # A base that we cannot read may call it: such hooks are private, or named with one verb.
    may_be_hook = _is_required(parameter) or "_" not in method.name or method.name[0] == "_"
    for outside in (cls for cls in program.ancestors(owner) if isinstance(cls, str)):
        module = "" if "." in outside else "builtins."
        has_it = program.stdlib_has(f"{module}{outside}.{method.name}")
        if may_be_hook if has_it is None or outside == "?" else has_it:
            return True
    return False


def _has_twin(program: Program, function: Function, parameter: Parameter) -> bool:
    """Tell whether a function of the module, or of a sibling class, has the same parameters."""
    module, names = function.module, [own.name for own in passed_parameters(function)]
    reads_none = not function.flow.reads.keys() & names
    is_fixed = len(names) > 1 and (_is_required(parameter) or reads_none)
    others = [*(module.functions if is_fixed else module.named[function.name])]
    # What has no use for an argument that its peers require gives it a default.
    others += (
        other
        for other in (module.functions if len(names) > 1 else ())
        if any(
            theirs.name == parameter.name and _is_required(theirs) for theirs in other.parameters
        )
    )
    # These come last, since finding them parses the files of the whole family.
    in_siblings = (
        method
        for parent in (program.ancestors(function.owner)[1:2] if function.owner else ())
        for sibling in (program.subclasses(parent) if isinstance(parent, Class) else ())
        for method in sibling.module.named.get(function.name, ())
        if method.parent is sibling
    )
    return any(
        isinstance(other, Function) and [p.name for p in passed_parameters(other)] == names
        for other in chain(others, in_siblings)
        if other is not function and type(other.parent) is type(function.parent)
    )


def _is_convention(program: Program, method: Function, parameter: Parameter) -> bool:
    """Recognise an interface that no base class declares. One class that ignores it is at fault."""
    peers = [
        other
        for other in program.definitions(method.module, method.name)
        if isinstance(other, Function) and other.owner and other is not method
        if any(theirs.name == parameter.name for theirs in other.parameters)
    ]
    ignoring = sum(parameter.name not in peer.flow.reads for peer in peers)
    return ignoring > 1 and ignoring * 3 >= len(peers)


def _is_handed_around(function: Function) -> bool:
    for flow in (function.module.flow, *(scope.flow for scope in function.module.definitions)):
        mentions = [node for node in flow.attributes if node.text == function.name]
        mentions = mentions if function.owner else flow.reads.get(function.name, [])
        if {*mentions} - {site.node.callee for site in flow.calls}:
            return True
    return False
