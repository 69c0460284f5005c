"""Whether a function stands for others: as a stub, a hook, or one of a family."""

from suite_static.analyzer.docstrings.prose.words import split_words, stems
from suite_static.analyzer.semantics.constants import NOT_CONSTANT, literal
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.signatures import STARS, passed_parameters
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_UNFINISHED = stems("implement abstract subclass override overridden")
_HOOK_PREFIXES = ("on", "handle", "visit", "do", "before", "after", "pytest")
_HOOK_WORDS = {"hook", "callback", "handler"}
_BASE_WORDS = {"base", "abstract", "abc", "interface", "null", "dummy", "fake", "mock"}
_OWN_SIGNATURES = ("__init__", "__new__", "__call__")


def is_stub(function: Function) -> bool:
    """Tell whether a body only stands in for the real one."""
    if function.is_overload or any("abstract" in name for name in function.decorator_names):
        return True
    return all(map(_is_filler, function.body.children)) or any(
        _UNFINISHED & stems(node.text)
        for site in function.flow.raises
        if site.inside is None
        for node in walk(site.node)
    )


def is_trivial(function: Function) -> bool:
    """Tell whether a body does no work: it gives back a constant or a name, warns or raises."""
    never_returns = not function.flow.returns and not function.flow.falls_off_end
    return never_returns or all(map(_does_no_work, function.body.children))


def speaks_for_overrides(program: Program, function: Function) -> bool:
    """Tell whether a docstring is the contract of other bodies: a stub's, or a hook's default."""
    return is_stub(function) or (is_trivial(function) and bool(program.overrides(function)))


def why_dictated(program: Program, function: Function, parameter: Parameter) -> str | None:
    """Say what other than the body may need a parameter to be there, if anything does."""
    name, owner = function.name, function.owner
    # A framework passes its arguments by position. An option is there for the function's own sake.
    is_option = parameter.default is not None or parameter.kind in STARS
    wrapping = wrapping_of(program, function)
    if is_stub(function) or is_trivial(function):
        return "the body only stands in for a real one"
    if name.startswith("__") and name.endswith("__") and name not in _OWN_SIGNATURES:
        return "Python chooses the parameters of a special method"
    if wrapping.reads_arguments:
        return "a decorator may use it"
    if wrapping.is_registered and (parameter.default is None or parameter.default.op == "call"):
        return "a framework calls the function, and may need it"
    words = split_words(name)
    is_hook = _HOOK_WORDS & {*words[-1:]} or (len(words) > 1 and words[0] in _HOOK_PREFIXES)
    if is_hook or (not is_option and isinstance(function.parent, Function)):
        return "the function looks like a callback"
    is_interface = owner and (
        "implementer" in owner.decorator_names or _BASE_WORDS & {*split_words(owner.name)}
    )
    if is_interface and not (is_option and name == "__init__"):
        return "its class stands for an interface"
    if owner and name == "__init__":
        return (
            "the class's `__new__` or metaclass may use it"
            if is_made_elsewhere(program, owner)
            else None
        )
    if owner and (reason := _why_inherited(program, function, owner, parameter)):
        return reason
    if twin := _lookalike(function, is_option):
        return f"`{twin.qualname}` could be called in its place"
    return "the function is handed around as a value" if _is_handed_around(function) else None


def is_made_elsewhere(program: Program, cls: Class) -> bool:
    """Tell whether a `__new__` or a metaclass sees a constructor's arguments first."""
    return any(
        "__new__" in ancestor.flow.bindings
        or any(b.text == "metaclass" and b.value.text != "ABCMeta" for b in ancestor.facts.bases)
        for ancestor in program.ancestors(cls)
        if isinstance(ancestor, Class)
    )


def _why_inherited(
    program: Program, method: Function, owner: Class, parameter: Parameter
) -> str | None:
    places = [own.name for own in method.parameters]

    def shares_it(other: Function) -> bool:
        # A required parameter is passed by position, so an override may give it another name.
        is_required = parameter.default is None and parameter.kind not in STARS
        is_renamed = is_required and places.index(parameter.name) < len(other.parameters)
        return is_renamed or any(
            p.name == parameter.name or (p.kind == parameter.kind and p.kind in STARS)
            for p in other.parameters
        )

    ancestors = program.ancestors(owner)
    for base in filter(shares_it, program.overridden(method)):
        return f"it keeps the signature of `{base.qualname}`"
    for override in filter(shares_it, program.overrides(method)):
        return f"the text may speak for the override `{override.qualname}`"
    # A base that we cannot read may call it: such hooks are private, or named with one verb.
    may_be_hook = parameter.default is None or "_" not in method.name or method.name[0] == "_"
    for outside in (ancestor for ancestor in ancestors if isinstance(ancestor, str)):
        has_it = program.stdlib_has(f"{outside}.{method.name}")
        has_it = (
            bool(program.attribute(Instance(outside), method.name))
            if "." not in outside and outside != "?"
            else has_it
        )
        if has_it or (has_it is None and may_be_hook):
            return f"it may override a method of `{outside}`"
    parents = [ancestor for ancestor in ancestors[1:2] if isinstance(ancestor, Class)]
    siblings = (cls for parent in parents for cls in program.subclasses(parent) if cls is not owner)
    for sibling in siblings:
        if any(
            o.parent is sibling and _takes_the_same(o, method)
            for o in sibling.module.named.get(method.name, ())
        ):
            return f"`{sibling.name}` has the same method"
    return None


def _takes_the_same(first: Class | Function, second: Function) -> bool:
    names = [parameter.name for parameter in passed_parameters(second)]
    return isinstance(first, Function) and [p.name for p in passed_parameters(first)] == names


def _lookalike(function: Function, is_option: bool) -> Class | Function | None:
    """Find another function of the module with the same parameters, and perhaps the same name."""
    module = function.module
    names = {parameter.name for parameter in passed_parameters(function)}
    is_fixed = len(names) > 1 and not (is_option and names & function.flow.reads.keys())
    others = module.functions if is_fixed else module.named[function.name]
    return next((o for o in others if o is not function and _takes_the_same(o, function)), None)


def _is_handed_around(function: Function) -> bool:
    for flow in (function.module.flow, *(scope.flow for scope in function.module.definitions)):
        mentions = [node for node in flow.attributes if node.text == function.name]
        mentions = mentions if function.owner else flow.reads.get(function.name, [])
        if {*mentions} - {site.node.callee for site in flow.calls}:
            return True
    return False


def _is_filler(statement: Node) -> bool:
    if statement.op == "return":
        return all(child.text in ("None", "NotImplemented") for child in statement.children)
    return statement.op in ("pass", "const", "str", "delete")


def _does_no_work(statement: Node) -> bool:
    if statement.op == "return" and statement.children:
        return literal(statement.value) is not NOT_CONSTANT or bool(dotted(statement.value))
    return _is_filler(statement) or statement.callee.text in ("warn", "warning")
