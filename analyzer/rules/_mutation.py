"""Promises of a copy, or of a change made in place."""

import re

from suite_static.analyzer.rules._calculations import Breach
from suite_static.analyzer.rules._deeds import called
from suite_static.analyzer.rules._parameters import passed_parameters
from suite_static.analyzer.rules._results import Result
from suite_static.analyzer.rules._words import stems
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Function
from suite_static.analyzer.semantics.values import Instance
from suite_static.analyzer.syntax.nodes import Node, dotted, walk

_COPY = re.compile(
    r"^(?:(?:return|create|make|get|give|build)s?(?: and returns?)? )?an? "
    r"(?:(?:\w+ )?copy(?: of\b|$)|new (?:\w+ )?(?:list|dict|dictionary|set|array)\b)"
)
_UNTOUCHED = re.compile(
    r"\b(?:without (?:modify|mutat|chang|alter)ing|(?:does not|doesn't|never) "
    r"(?:modif(?:y|ies)|mutates?|changes?|alters?)) (?P<after>it$|(?:the )?\w+)"
    r"|\b(?P<before>\w+)(?: (?:list|dict|dictionary))? "
    r"(?:is (?:not|never) (?:modified|mutated|changed)"
    r"|(?:is left |is |remains )?(?:unchanged|unmodified|untouched)(?! (?!and|by|in|on)\w))"
)
_IN_PLACE = re.compile(r"\bin[- ]?place\b(?! of)")
_HEDGE = re.compile(r"\b(?:if|when|unless|optionally|or|may|except|instead)\b")
_NEGATION = re.compile(r"\b(?:not|no|never|without|unlike|like|than|version)\b|n't")
_MUTATORS = ("sort", "reverse", "append", "extend", "insert", "remove", "clear", "update", "add")
_BUILDERS = ("sorted", "reversed", "set")
_PURE = (*_BUILDERS, "list", "dict", "fromkeys", "len", "range", "items", "enumerate", "copy")


def broken_mutation(program: Program, function: Function, sentence: str) -> Breach | None:
    if _HEDGE.search(sentence):
        return None
    if _IN_PLACE.search(sentence):
        return None if _NEGATION.search(sentence) else _left_as_it_was(function)
    if _COPY.search(sentence) and (breach := _same_object(program, function, sentence)):
        return breach
    match = _UNTOUCHED.search(sentence)
    return _changed(function, (match["after"] or match["before"]).split()[-1]) if match else None


def _origin(function: Function, node: Node) -> str | None:
    """Name the parameter or attribute of `self` that an expression surely is."""
    for _ in range(4):
        bindings = function.flow.reaching(node) if node.op == "name" else []
        if len(bindings) != 1 or bindings[0].kind != "assign" or bindings[0].path:
            break
        node = bindings[0].node
    if node.op == "attr":
        is_own = function.receives and dotted(node.children[0]) == "self"
        return dotted(node) if is_own and not function.flow.stores else None
    is_given = [each.kind for each in bindings] == ["parameter"] and node.op == "name"
    return node.text if is_given and _kind(function, node.text) not in ("args", "kwargs") else None


def _kind(function: Function, name: str) -> str:
    return next((each.kind for each in function.parameters if each.name == name), "")


def _same_object(program: Program, function: Function, sentence: str) -> Breach | None:
    returns = function.flow.returns
    value = returns[0].node.children[0] if len(returns) == 1 and returns[0].node.children else None
    name = _origin(function, value) if value else None
    if value is None or name is None or name == "self":
        return None
    # A method that only hands its argument back is usually a hook for subclasses to fill.
    is_outright = not function.owner and "copy" in sentence and len(function.body.children) <= 2
    if "." in name:
        # What the object stores may itself be the copy that is meant, or be made by a property.
        is_stored = any(
            isinstance(each, Instance) and each.cls in ("list", "dict", "set") and each.literal
            for each in program.infer(function, value)
        )
        is_named = stems(name.partition(".")[2]) & stems(sentence)
        if not is_stored or not is_named or _is_property(function, name):
            return None
    elif name not in dict(_mutations(function)) and not is_outright:
        return None
    where = Result(returns[0].node, function)
    return f"promises a new object, but the code returns `{name}` itself", where


def _is_property(function: Function, name: str) -> bool:
    return any(each.name == name.partition(".")[2] for each in function.module.functions)


def _mutations(function: Function) -> list[tuple[str, Node]]:
    """List the statements that surely change an argument, with its name."""
    found: list[tuple[str | None, Node]] = []
    blocks = (node for node in walk(function.body) if node.op == "block")
    for statement in (each for block in blocks for each in block.children):
        if called(statement) in _MUTATORS and statement.children[0].children:
            found.append((_origin(function, statement.children[0].children[0]), statement))
        elif called(statement) == "shuffle" and len(statement.children) == 2:
            found.append((_origin(function, statement.children[1]), statement))
    stores = (target for target, _ in function.flow.stores if target.op == "index")
    found += [(_origin(function, target.children[0]), target) for target in stores]
    given = {each.name for each in passed_parameters(function)}
    return [(name, node) for name, node in found if name and name in given]


def _changed(function: Function, spoken_of: str) -> Breach | None:
    is_vague = spoken_of in ("it", "original", "input", "argument", "list", "dict", "dictionary")
    mutations, first = _mutations(function), passed_parameters(function)[:1]
    for name, node in mutations if len({name for name, _ in mutations}) == 1 else ():
        is_first = first[0].name == name and not function.receives
        if name.lower() == spoken_of or (is_vague and is_first):
            problem = f"promises to leave `{name}` as it was, but the code changes it"
            return problem, Result(node, function)
    return None


def _left_as_it_was(function: Function) -> Breach | None:
    """Report a body that only builds a new collection out of an argument."""
    flow, nodes = function.flow, list(walk(function.body))
    if flow.stores or any(node.op in ("augmented", "delete", "def") for node in nodes):
        return None
    if any(called(site.node) not in _PURE for site in flow.calls):
        return None
    given = {each.name for each in passed_parameters(function)}
    for node in nodes:
        is_reversal = node.op == "index" and node.children[1].op == "slice"
        builds = is_reversal or node.op == "comprehension" or called(node) in _BUILDERS
        if builds and any(each.op == "name" and each.text in given for each in walk(node)):
            problem = "promises a change in place, but the code only builds a new object"
            return problem, Result(node, function)
    return None
