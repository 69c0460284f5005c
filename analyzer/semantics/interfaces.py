"""Whether a signature is dictated: by Python, a framework, a base class or a caller."""

from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.semantics.decorators import mentioned_names, wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.roles import is_interface, is_stub, is_trivial
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.signatures import STARS, passed_parameters
from suite_static.analyzer.syntax.facts import Parameter

_HOOK_PREFIXES = ("on", "handle", "visit", "do", "before", "after", "pytest")
_HOOK_SUFFIXES = ("hook", "callback", "handler")
_GUARDS = ("TypeGuard", "TypeIs")
_OWN_SIGNATURES = ("__init__", "__new__", "__call__")


def why_dictated(program: Program, function: Function, parameter: Parameter) -> str | None:
    """Say what other than the body may need a parameter to be there, if anything does."""
    name, owner, words = function.name, function.owner, split_words(function.name)
    if is_stub(function) or is_trivial(function):
        return "the body only stands in for a real one"
    if name.startswith("__") and name.endswith("__") and name not in _OWN_SIGNATURES:
        return "Python chooses the parameters of a special method"
    result = function.facts.returns
    if result and result.value.text in _GUARDS and parameter in passed_parameters(function)[:1]:
        return "it is what a type checker narrows"
    if reason := _why_decorated(program, function, parameter):
        return reason
    is_hook = len(words) > 1 and words[0] in _HOOK_PREFIXES
    is_inner = isinstance(function.parent, Function) and _is_required(parameter)
    if is_hook or is_inner or name.lower().endswith(_HOOK_SUFFIXES):
        return "the function looks like a callback"
    is_bound = owner and (is_interface(owner) or "implementer" in owner.decorator_names)
    if is_bound and (name != "__init__" or _is_required(parameter)):
        return "its class stands for an interface"
    if owner and name == "__init__":
        return "what makes the instance may use it" if is_made_elsewhere(program, owner) else None
    if owner and (reason := _why_inherited(program, function, owner, parameter)):
        return reason
    if twin := _lookalike(program, function, parameter):
        return f"`{twin.qualname}` could be called in its place"
    if owner and _is_convention(program, function, parameter):
        return "many classes have this method, and take the parameter only to match the others"
    return "the function is handed around as a value" if _is_handed_around(function) else None


def is_made_elsewhere(program: Program, cls: Class) -> bool:
    """Tell whether a wrapper, a `__new__` or a metaclass sees a constructor's arguments first."""
    return bool(wrapping_of(program, cls).wrappers) or any(
        "__new__" in ancestor.flow.bindings
        or any(b.text == "metaclass" and b.value.text != "ABCMeta" for b in ancestor.facts.bases)
        for ancestor in program.ancestors(cls)
        if isinstance(ancestor, Class)
    )


def _is_required(parameter: Parameter) -> bool:
    """A framework passes its arguments by place. An option is there for the function's own sake."""
    return parameter.default is None and parameter.kind not in STARS


def _why_decorated(program: Program, function: Function, parameter: Parameter) -> str | None:
    wrapping, default = wrapping_of(program, function), parameter.default
    may_pick_it = wrapping.reads_arguments or (wrapping.wrappers and _is_required(parameter))
    if may_pick_it or parameter.name in mentioned_names(program, function):
        return "a decorator may use it"
    is_supplied = default is None or default.op == "call"  # As with `Depends(...)`.
    return "a framework supplies it" if wrapping.is_registered and is_supplied else None


def _why_inherited(
    program: Program, method: Function, owner: Class, parameter: Parameter
) -> str | None:
    def shares_it(other: Function) -> bool:
        if _is_required(parameter):  # It is passed by place, and so may go by another name.
            return method.parameters.index(parameter) < len(other.parameters)
        if parameter.kind in STARS:
            return any(theirs.kind == parameter.kind for theirs in other.parameters)
        return any(theirs.name == parameter.name for theirs in other.parameters)

    for base in filter(shares_it, program.overridden(method)):
        return f"it keeps the signature of `{base.qualname}`"
    for override in filter(shares_it, program.overrides(method)):
        return f"the text may speak for the override `{override.qualname}`"
    # A base that we cannot read may call it: such hooks are private, or named with one verb.
    may_be_hook = _is_required(parameter) or "_" not in method.name or method.name[0] == "_"
    for outside in (cls for cls in program.ancestors(owner) if isinstance(cls, str)):
        module = "" if "." in outside else "builtins."
        has_it = program.stdlib_has(f"{module}{outside}.{method.name}")
        if may_be_hook if has_it is None or outside == "?" else has_it:
            return f"it may override a method of `{outside}`"
    return None


def _lookalike(program: Program, function: Function, parameter: Parameter) -> Function | None:
    """Find a function with the same parameters, in the module or in a sibling class."""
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
    for parent in program.ancestors(function.owner)[1:2] if function.owner else ():
        for sibling in program.subclasses(parent) if isinstance(parent, Class) else ():
            others += (
                m for m in sibling.module.named.get(function.name, ()) if m.parent is sibling
            )
    for other in others:
        is_peer = other is not function and type(other.parent) is type(function.parent)
        if (
            is_peer
            and isinstance(other, Function)
            and [p.name for p in passed_parameters(other)] == names
        ):
            return other
    return None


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
