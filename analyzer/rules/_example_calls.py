"""Calls and attribute reads in examples that do not fit the definition."""

import ast
from collections.abc import Iterator

from suite_static.analyzer.rules._example_code import Examples
from suite_static.analyzer.rules._example_syntax import Snippet, last_name
from suite_static.analyzer.rules._parameters import (
    STARRED,
    has_word,
    passed_parameters,
    starred,
    unusual_decorators,
)
from suite_static.analyzer.rules._words import stems
from suite_static.analyzer.rules.rule import Contradiction
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue, Instance, Unknown
from suite_static.analyzer.syntax.facts import Parameter
from suite_static.analyzer.syntax.nodes import walk

_NOT_CALLABLE = ("int", "float", "str", "bytes", "bool", "list", "tuple", "dict", "set")


def misfit_calls(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    """Check the calls of what this module defines, so that other files are seldom opened."""
    if not any(_candidates(examples, name) for _, name in snippet.called):
        return
    for call in snippet.calls:
        if _is_abridged(call):
            continue
        name = last_name(call.func)
        for callee, function in _candidates(examples, name):
            if problem := _problem(examples, snippet, call, callee, function):
                yield Contradiction(problem, name, snippet.line_of(call), function.line)


def _candidates(examples: Examples, name: str) -> list[tuple[Class | Function, Function]]:
    """Pair what a called name may stand for with the function whose signature then applies."""
    found: list[tuple[Class | Function, Function]] = []
    for each in examples.defined_here.get(name, ()):
        if isinstance(each, Class):
            found += [(each, init) for init in [_constructor(examples, each)] if init]
        # Another class's method of the same name is seldom the one called, and costly to rule out.
        elif each.owner in (None, examples.function.owner):
            found.append((each, each))
    return found


def _problem(
    examples: Examples,
    snippet: Snippet,
    call: ast.Call,
    callee: Class | Function,
    function: Function,
) -> str | None:
    if function.accessor == "getter":
        if _is_called_property(examples, call, function):
            return f"shows a call of `{function.name}`, which is a property"
        return None
    problem = _misfit(call, function)
    if problem is None:
        return None
    stray = _stray_keyword(call, function)
    if unusual_decorators(function) and not (
        stray and _no_decorator_takes(examples, function, stray)
    ):
        return None
    if not refers_to(examples, call.func, callee):
        is_own = function is examples.function and function.owner and callee is function
        if not (is_own and stray and _is_only_candidate(examples, call, stray)):
            return None
    # Outside a doctest, `name()` is a common way to mention a function.
    is_mention = not call.args and not call.keywords and snippet.example.kind != "doctest"
    return None if is_mention else f"shows a call of `{callee.name}` {problem}"


def _is_abridged(call: ast.Call) -> bool:
    return any(each.arg is None for each in call.keywords) or any(
        isinstance(each, ast.Starred) or (isinstance(each, ast.Constant) and each.value is ...)
        for each in call.args
    )


def _constructor(examples: Examples, cls: Class) -> Function | None:
    own = [
        each
        for each in examples.defined_here.get("__init__", ())
        if each.parent is cls and isinstance(each, Function)
    ]
    is_made = cls.facts.decorators or any(base.op == "keyword" for base in cls.facts.bases)
    return own[-1] if own and not is_made and "__new__" not in cls.flow.bindings else None


def _misfit(call: ast.Call, function: Function) -> str | None:
    parameters = [each for each in passed_parameters(function) if each.kind not in STARRED]
    by_place = [each for each in parameters if each.kind != "keyword_only"]
    filled = {each.name for each in by_place[: len(call.args)]}
    if stray := _stray_keyword(call, function):
        return f"with the keyword `{stray}`, which it does not take"
    for keyword in call.keywords:
        if keyword.arg in filled & _keyword_names(function):
            return f"with two values for `{keyword.arg}`"
    if len(call.args) > len(by_place) and not starred(function, "args"):
        return f"with too many positional arguments: it takes {_most(by_place)}"
    given = filled | {keyword.arg for keyword in call.keywords}
    missing = [each.name for each in parameters if each.default is None and each.name not in given]
    return f"without the required argument `{missing[0]}`" if missing else None


def _keyword_names(function: Function) -> set[str]:
    kinds = ("positional", "keyword_only")
    return {each.name for each in function.parameters if each.kind in kinds}


def _stray_keyword(call: ast.Call, function: Function) -> str | None:
    strays = (each.arg for each in call.keywords if each.arg not in _keyword_names(function))
    return None if starred(function, "kwargs") else next(strays, None)


def _no_decorator_takes(examples: Examples, function: Function, keyword: str) -> bool:
    """Tell whether the decorators are the project's, and none knows a keyword."""
    if function is not examples.function or keyword in examples.parameters:
        return False
    for node in unusual_decorators(function):
        if any(keyword in each.text for each in walk(node)):
            return False
        for value in examples.program.infer(function.parent, node):
            if not isinstance(value, FunctionValue):
                return False
            if has_word(value.function.module.source, keyword):
                return False
    return wrapping_of(examples.program, function).keeps_result


def _is_only_candidate(examples: Examples, call: ast.Call, keyword: str) -> bool:
    """Tell whether a call on an unknown object is all that can show the documented method."""
    if not isinstance(call.func, ast.Attribute) or examples.is_in_code(keyword):
        return False
    root = examples.root(call.func)
    is_unknown = isinstance(root, ast.Name) and examples.is_undefined(root.id)
    calls = (call for each in examples.snippets for call in each.calls)
    callees = {ast.dump(each.func) for each in calls if last_name(each.func) == call.func.attr}
    return is_unknown and len(callees) == 1 and not examples.program.overrides(examples.function)


def _most(parameters: list[Parameter]) -> str:
    return f"at most {len(parameters)}" if parameters else "none"


def refers_to(examples: Examples, node: ast.expr, target: Class | Function) -> bool:
    """Tell whether an expression is surely `target`, and bound if that is a method."""
    if isinstance(target, Function) and target.owner:
        return isinstance(node, ast.Attribute) and _has_method(examples, node.value, target)
    if isinstance(node, ast.Attribute) and not examples.may_be_module(node.value):
        return False
    value = examples.value(node)
    if isinstance(value, ClassValue):
        return value.cls is target
    return isinstance(value, FunctionValue) and value.function is target and not value.receiver


def _has_method(examples: Examples, receiver: ast.expr, method: Function) -> bool:
    program, owner = examples.program, examples.value(receiver)
    if method.owner is None or method.name in examples.variables.assigned_attributes:
        return False
    # An interface may list its methods without `self`.
    if method.receives == "instance" and [each.name for each in method.parameters[:1]] != ["self"]:
        return False
    if method.owner.flow.bindings[method.name][-1].node.line > method.facts.end_line:
        return False
    if isinstance(owner, ClassValue):
        return owner.cls is method.owner and method.receives != "instance"
    if isinstance(owner, Instance):
        is_sure = method.owner in program.ancestors(owner.cls)
    else:
        is_sure = isinstance(owner, Unknown) and _stands_for_self(examples, receiver, method)
    return is_sure and not program.overrides(method)


def _stands_for_self(examples: Examples, receiver: ast.expr, method: Function) -> bool:
    """Take an undefined `deck` in the docstring of `Deck.deal` for the object itself."""
    if method is not examples.function or not isinstance(receiver, ast.Name) or not method.owner:
        return False
    name, cls = receiver.id, method.owner.name
    is_like = name in ("self", "obj", "instance", cls[0].lower()) or stems(name) <= stems(cls)
    return is_like and name.islower() and examples.is_undefined(name)


def _is_called_property(examples: Examples, call: ast.Call, getter: Function) -> bool:
    if getter is not examples.function or getter.decorator_names != ("property",):
        return False
    if not isinstance(call.func, ast.Attribute) or call.args or call.keywords:
        return False
    if not _has_method(examples, call.func.value, getter):
        return False
    results = examples.program.result_of(FunctionValue(getter))
    is_data = all(isinstance(each, Instance) and each.cls in _NOT_CALLABLE for each in results)
    computed = [child.op for site in getter.flow.returns for child in site.node.children]
    return is_data or (bool(computed) and {*computed} <= {"binary", "compare"})


def uncalled_methods(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    """Find a doctest that reads a method and shows the value that calling it would give."""
    output = snippet.example.output
    if not output or "<" in output[0] or "..." in output[0]:
        return
    if snippet.source.rpartition(".")[2].removesuffix(")") not in examples.defined_here:
        return
    shown = snippet.expression
    if isinstance(shown, ast.Call) and last_name(shown.func) == "print" and len(shown.args) == 1:
        shown = shown.args[0]
    if not isinstance(shown, ast.Attribute):
        return
    for method in examples.defined_here.get(shown.attr, ())[:8]:
        is_method = isinstance(method, Function) and method.owner and not unusual_decorators(method)
        if is_method and refers_to(examples, shown, method):
            message = f"shows `{shown.attr}` read as an attribute, but it is a method"
            yield Contradiction(message, shown.attr, snippet.line_of(shown), method.line)
