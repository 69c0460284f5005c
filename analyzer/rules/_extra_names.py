"""The ways in which a function can take a name that is not in its signature."""

import re

from suite_static.analyzer.docstrings import ParameterClaim
from suite_static.analyzer.rules._parameters import (
    has_metaclass,
    has_string,
    has_word,
    inner_scopes,
    is_misspelling,
    passed_parameters,
    resembles,
    source_of,
    starred,
    unusual_decorators,
)
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.values import ClassValue, FunctionValue
from suite_static.analyzer.syntax.nodes import walk

_NAMES_FOR_THE_REST = re.compile(r"(?:\w*_)?(?:kw|kws|kwds?|kwargs?|kargs|keywords|args)")
_WITHDRAWN = re.compile(r"\b(?:removed|no longer|deprecated)\b", re.I)
_TEMPLATE = re.compile(r"[A-Z]+_[A-Z_]+|%\(\w+\)s|\$?\{\w+\}")
_HANDS_ON = re.compile(r"(?<!def )\b\w+\((?:self, |cls, )?\*(\w+), \*\*\w+\)(?!:)")
_BAG_OF_OPTIONS = re.compile(r"(?:\w*_)?(?:kws?|kwds|kwargs|opts|options|params|settings|config)")
_DEEPEST = 3


def may_be_taken(subject: Subject, claim: ParameterClaim, misspelled: bool) -> bool:
    """Tell whether `*args` or `**kwargs` could stand for the documented name."""
    function = subject.function
    positional, keywords = starred(function, "args"), starred(function, "kwargs")
    if claim.stars or _NAMES_FOR_THE_REST.fullmatch(claim.name):
        return bool(positional or keywords)
    if positional and claim.section != "keywords" and not misspelled:
        return True
    if keywords is None:
        return not misspelled and _has_undocumented_bag(subject, claim)
    if resembles(claim.name, keywords.name) or has_word(claim.description.text, "keyword"):
        return True
    takes = _takes_keyword(subject.program, function, claim.name, _DEEPEST)
    # Keywords that are never read are ignored, not refused.
    return takes or (not misspelled and keywords.name not in function.flow.reads)


def _has_undocumented_bag(subject: Subject, claim: ParameterClaim) -> bool:
    """Tell whether several entries may be the keys of one parameter, such as `options`."""
    function, entries = subject.function, subject.claims.parameters
    real, documented = {each.name for each in function.parameters}, {each.name for each in entries}
    has_bag = any(map(_BAG_OF_OPTIONS.fullmatch, real - documented))
    return has_bag and bool(documented - real - {claim.name})


def stands_for(subject: Subject, claim: ParameterClaim, name: str) -> bool:
    """Tell whether an entry is meant for the undocumented `name`, whatever `**kwargs` takes."""
    function, program = subject.function, subject.program
    if starred(function, "kwargs") is None or claim.section == "keywords" or name[0] == "_":
        return False
    if _NAMES_FOR_THE_REST.fullmatch(claim.name) or has_word(subject.claims.text, name):
        return False
    if not (_is_a_slip(claim.name, name) or _fills_the_only_gap(subject, claim, name)):
        return False
    calls = (s.node for s in function.flow.calls if any(k.op == "star" for k in s.node.children))
    callees = (
        each.function for call in calls for each in program.callees(function, call).functions
    )
    return not any(
        has_word(source_of(each), claim.name) for each in callees if each is not function
    )


def _is_a_slip(written: str, name: str) -> bool:
    """Compare the words that differ, as `min_length` is no misspelling of `max_length`."""
    first, second = written.split("_"), name.split("_")
    old = "".join(each for each in first if each not in second)
    new = "".join(each for each in second if each not in first)
    return len(old) > 3 and (sorted(old) == sorted(new) or is_misspelling(old, new))


def _fills_the_only_gap(subject: Subject, claim: ParameterClaim, name: str) -> bool:
    """Tell whether the entries repeat the signature in order, but for one that is not the last."""
    entries = [name if each is claim else each.name for each in subject.claims.parameters]
    real = [each.name for each in passed_parameters(subject.function)]
    # In the last place, it may as well be the first of the keywords.
    return entries in (real, real[:-1]) and name not in real[-2:]


def _takes_keyword(program: Program, function: Function, name: str, depth: int) -> bool:
    """Follow `**kwargs`. False only if it goes nowhere but into callees that refuse `name`."""
    if any(each.name == name for each in function.parameters):
        return True
    keywords = starred(function, "kwargs")
    if keywords is None:
        return False
    reads = function.flow.reads.get(keywords.name, [])
    if not depth or inner_scopes(function) or (not reads and depth < _DEEPEST):
        return True
    calls = [
        site.node
        for site in function.flow.calls
        if any(child.op == "star" and child.children[0] in reads for child in site.node.children)
    ]
    if len(calls) != len(reads):
        return True
    for call in calls:
        callees = program.callees(function, call)
        if callees.unresolved or callees.foreign or not callees.functions:
            return True
        targets = [each.function for each in callees.functions]
        if any(_callee_takes(program, each, name, depth) for each in targets):
            return True
        overrides = (each for target in targets for each in program.overrides(target))
        if any(_callee_takes(program, each, name, depth) for each in overrides):
            return True
    return False


def _callee_takes(program: Program, callee: Function, name: str, depth: int) -> bool:
    return bool(unusual_decorators(callee)) or _takes_keyword(program, callee, name, depth - 1)


def belongs_elsewhere(subject: Subject, claim: ParameterClaim) -> bool:
    """Tell whether the entry may describe something other than this function's signature."""
    function, name = subject.function, claim.name
    described = claim.description.text
    if _WITHDRAWN.search(described) or _TEMPLATE.fullmatch(described):
        return True
    # ":param type: int" is a slip for a type field.
    if has_string(function.body, name) or (name == "type" and " " not in described):
        return True
    twins = [
        each for each in function.module.named[function.name] if each.parent is function.parent
    ]
    relatives = [*twins, *inner_scopes(function)]
    owner = function.owner
    if subject.from_class and owner and _is_for_the_class(subject.program, owner, name):
        return True
    if any(each.name == name for scope in relatives for each in scope.facts.parameters):
        return True
    if any(node.op == "param" and node.text == name for node in walk(function.body)):
        return True
    return _decorator_may_add(subject.program, function, name)


def _is_for_the_class(program: Program, cls: Class, name: str) -> bool:
    """Tell whether a class's entry may be for an attribute, another method or a subclass."""
    if name in cls.flow.bindings or any(has_string(each, name) for each in cls.facts.decorators):
        return True
    family = [each for each in program.ancestors(cls) if isinstance(each, Class)]
    if any(has_metaclass(each) or "__set__" in each.flow.bindings for each in family):
        return True
    if any(_has_method_taking(each, ("__new__", "__call__"), (name, "**")) for each in family):
        return True
    return any(_has_method_taking(each, ("__init__",), (name,)) for each in program.subclasses(cls))


def _has_method_taking(cls: Class, methods: tuple[str, ...], names: tuple[str, ...]) -> bool:
    return any(
        ("**" if parameter.kind == "kwargs" else parameter.name) in names
        for method in cls.module.functions
        if method.parent is cls and method.name in methods
        for parameter in method.parameters
    )


def _decorator_may_add(program: Program, function: Function, name: str) -> bool:
    for node in unusual_decorators(function):
        if any(each.text == name for each in walk(node)):
            return True
        values = program.infer(function.parent, node.children[0] if node.op == "call" else node)
        for value in values:
            if not isinstance(value, FunctionValue | ClassValue):
                return True
            decorator = value.function if isinstance(value, FunctionValue) else value.cls
            source = source_of(decorator)
            if has_word(source, name) or not _keeps_arguments(source):
                return True
    return False


def _keeps_arguments(decorator_source: str) -> bool:
    """Tell whether a decorator has no wrapper, or only one that hands on all it is given."""
    wrappers = decorator_source.count("def ") > 1 or "lambda" in decorator_source
    hands_on = _HANDS_ON.search(decorator_source)
    if hands_on and re.search(rf"\b{hands_on[1]}(?:\[.{{0,80}}\])? \+?= ", decorator_source):
        return False  # It rewrites the arguments first.
    return not wrappers or bool(hands_on)
