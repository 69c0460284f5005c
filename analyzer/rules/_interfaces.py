"""Recognise a signature that is kept for the sake of a caller, a base class or a decorator."""

import re

from suite_static.analyzer.rules._parameters import (
    STARRED,
    has_metaclass,
    passed_parameters,
    unusual_decorators,
)
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import walk

_HOOK_NAME = re.compile(
    r"^_*(?:on|handle|visit|do|before|after|pytest)_|hook|callback|handler", re.I
)
_BASE_NAME = re.compile(r"^_?(?:Base|Abstract)[A-Z]")
_BARE_BASES = ("abc.", "typing.Generic")
_ROLE_NAME = re.compile(
    r"Base|Abstract|Interface|Mixin|Plugin|Handler|Listener|Hook|Backend|Null|Dummy|Fake|Mock"
)


def may_be_dictated(program: Program, function: Function, parameter: Parameter) -> bool:
    """Tell whether something other than the body may need the parameter to be there."""
    if unusual_decorators(function):
        return True
    # A framework passes its arguments by position. An option is there for the function's own sake.
    is_option = parameter.default is not None or parameter.kind in STARRED
    if is_option and _hands_on_others(function):
        return False
    if _HOOK_NAME.search(function.name) or not (is_option or _stands_alone(program, function)):
        return True
    if function.name == "__init__" and function.owner:
        return any(
            "__new__" in each.flow.bindings or has_metaclass(each)
            for each in _family(program, function.owner)
        )
    if _has_lookalike(function) or _is_handed_around(function):
        return True
    return function.owner is not None and _has_counterpart(program, function, function.owner)


def _family(program: Program, cls: Class) -> list[Class]:
    return [each for each in program.ancestors(cls) if isinstance(each, Class)]


def _stands_alone(program: Program, function: Function) -> bool:
    """Tell whether a function is public, and outside any class hierarchy."""
    owner = function.owner
    if isinstance(function.parent, Function) or re.match(r"_(?!_init__)", function.name):
        return False
    if owner is None:
        return True
    has_role = _ROLE_NAME.search(owner.name) or owner.facts.decorators
    return not has_role and len(program.ancestors(owner)) == 1 and not program.subclasses(owner)


def _has_counterpart(program: Program, method: Function, owner: Class) -> bool:
    """Tell whether a related class may have the same method, or a decorator may promise it."""
    if "implementer" in owner.decorator_names or program.overridden(method):
        return True
    if _BASE_NAME.search(owner.name):
        return True
    # A base that we cannot read may call it: such hooks are private, or named with one verb.
    unread = (each for each in program.ancestors(owner) if isinstance(each, str))
    may_be_hook = method.name.startswith("_") or "_" not in method.name
    if may_be_hook and any(not each.startswith(_BARE_BASES) for each in unread):
        return True
    relatives = (each for cls in _family(program, owner)[:2] for each in program.subclasses(cls))
    return any(each is not owner and method.name in each.flow.bindings for each in relatives)


def _hands_on_others(function: Function) -> bool:
    """Tell whether a method passes its other arguments, by name, to its namesake."""
    return function.name != "__init__" and any(
        site.node.children[0].text == function.name
        and any(
            child.op == "keyword" and child.children[0].text == child.text
            for child in site.node.children
        )
        for site in function.flow.calls
    )


def _has_lookalike(function: Function) -> bool:
    """Tell whether the module has another function that could be called in this one's place."""
    names = [each.name for each in passed_parameters(function)]
    is_fixed = len(names) > 1 and all(each.default is None for each in function.parameters)
    return any(
        [each.name for each in passed_parameters(other)] == names
        for other in function.module.functions
        if other is not function and (is_fixed or other.name == function.name)
    )


def _is_handed_around(function: Function) -> bool:
    """Tell whether the module uses the function as a value, as it would a callback."""
    module, name = function.module, function.name
    mention = re.compile(rf"\b{re.escape(name)}\b(?![(`'\"])")
    lines = {at for at, line in enumerate(module.lines, 1) if name in line and mention.search(line)}
    scopes = [
        each
        for each in module.definitions
        if any(each.line <= at <= each.facts.end_line for at in lines)
    ]
    return bool(lines) and any(
        node.op in ("name", "attr") and node.text == name and node.line in lines
        for body in (module.body, *(scope.body for scope in scopes))
        for node in walk(body)
    )
