"""A documented type of result that the annotation or the body rules out."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import DocType, TypeTerm
from suite_static.analyzer.rules._result_claims import Promise, promises
from suite_static.analyzer.rules._result_types import Comparison
from suite_static.analyzer.rules._returned import (
    Evidence,
    Result,
    alternatives,
    may_be_replaced,
    result_of,
)
from suite_static.analyzer.rules._stubs import invites_overriding, is_stub
from suite_static.analyzer.rules._types import builtin_word, share_a_name, shown, with_items
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.values import (
    ASYNC_GENERATOR,
    GENERATOR,
    UNKNOWN,
    Instance,
    Unknown,
    Values,
    is_certain,
    is_nothing,
    union,
)
from suite_static.analyzer.syntax.nodes import Node

_Found = tuple[str, Evidence]
_ITERATOR = DocType((TypeTerm("iterator"),))
_PLAIN_TO_SEE = ("list", "tuple", "set", "dict", "comprehension", "str", "bytes", "fstring")
_HEDGE = re.compile(
    r"\b(?:if|when|or|otherwise|else|unless|depend\w*|optional\w*|either|case)\b", re.I
)


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if function.is_overload:
        return
    for promise in promises(subject):
        found = _against_yields(subject, promise) if promise.form == "yields" else None
        if promise.form != "yields" and not promise.type.vague:
            found = _against_returns(subject, promise)
        if found and keeps_result(subject.program, function):
            message, evidence = found
            yield evidence.against(function, promise.line, "return", message)
            return


def _against_returns(subject: Subject, promise: Promise) -> _Found | None:
    function, annotation = subject.function, subject.function.facts.returns
    comparison = Comparison(subject, promise.type, promise)
    if not comparison.is_checkable:
        return None
    said = f"says that it returns {shown(promise.type)}"
    if function.flow.yields:
        return _against_generator(subject, promise, said)
    has_parts = any(term.length or len(term.arguments) > 1 for term in promise.type.terms)
    if annotation and (has_parts or not share_a_name(promise.type, annotation)):
        declared = subject.program.annotation(function.parent, annotation)
        if comparison.rules_out(declared):
            evidence = Evidence(function, annotation.line)
            return f"{said}, but it is annotated as {with_items(declared)}", evidence
    if result := _odd_result(subject, comparison):
        return f"{said}, but it returns {with_items(result.values)}", result.evidence
    return None


def _against_generator(subject: Subject, promise: Promise, said: str) -> _Found | None:
    """A generator's "Returns" often describes its items, so only a container is held against it."""
    function, program = subject.function, subject.program
    words = {builtin_word(term) for term in promise.type.terms}
    if not words or not words <= {"list", "dict", "dictionary"} or subject.claims.yields:
        return None
    made = (Instance(ASYNC_GENERATOR if function.is_async else GENERATOR),)
    if not Comparison(subject, promise.type, promise).rules_out(made):
        return None
    if any(site.node.children for site in function.flow.returns):
        return None
    first = function.flow.yields[0].node
    if first.op == "yield" and first.children:
        items = program.infer(function, first.children[0])
        if is_certain(items) and not Comparison(subject, promise.type, promise).rules_out(items):
            return None
    return f"{said}, but it is a generator", Evidence(function, first.line)


def _against_yields(subject: Subject, promise: Promise) -> _Found | None:
    function = subject.function
    if not function.flow.yields:
        # In a summary, "yields" may only mean "gives".
        is_all_it_says = not subject.claims.returns and not promise.text.startswith("Yields")
        comparison = Comparison(subject, _ITERATOR, promise)
        result = _odd_result(subject, comparison) if is_all_it_says else None
        problem = f"it is not a generator: it returns {with_items(result.values)}" if result else ""
        return (f"says that it yields values, but {problem}", result.evidence) if result else None
    if promise.type.vague or any(site.node.op != "yield" for site in function.flow.yields):
        return None
    # Some write the generator's own type under Yields.
    if {builtin_word(term) for term in promise.type.terms} & {"iterator", "generator", "iterable"}:
        return None
    if result := _odd_result(subject, Comparison(subject, promise.type, promise)):
        said = f"says that it yields {shown(promise.type)}"
        return f"{said}, but it yields {with_items(result.values)}", result.evidence
    return None


def _odd_result(subject: Subject, comparison: Comparison) -> Result | None:
    """Find a `return`, or a generator's `yield`, whose value cannot be the documented one."""
    function, program, flow = subject.function, subject.program, subject.function.flow
    nodes = [each for site in flow.yields or flow.returns for each in alternatives(site.node)]
    if not nodes or not comparison.is_checkable or is_stub(function):
        return None
    # A type checker has seen the rest of an annotated body, and it costs other files to follow.
    wanted = [node for node in nodes if not function.facts.returns or _is_plain_to_see(node)]
    results = {node: result_of(program, function, node) for node in wanted}
    if [*map(builtin_word, comparison.documented.terms)] in (["int"], ["integer"]):
        # Whatever is divided, a quotient is not an int.
        for node in (each for each in wanted if each.op == "binary" and each.text == "/"):
            results[node] = Result((Instance("float"),), results[node].evidence)
    odd = [node for node, result in results.items() if comparison.rules_out(result.values)]
    # An attribute that starts out empty may get its real value from outside the class.
    odd = [node for node in odd if node.op != "attr" or not _is_a_marker(node, results[node])]
    if not odd or _is_a_default(subject, nodes):
        return None
    rest = [
        results[node].values if node in results else UNKNOWN for node in nodes if node not in odd
    ]
    if rest := [values for values in rest if not all(map(is_nothing, values))]:
        if not _is_the_rule(comparison, odd, rest):
            return None
        if not comparison.rules_out(_known(union(rest))) and _allows_exceptions(
            subject, comparison.promise
        ):
            return None
        odd = [node for node in reversed(odd) if not _is_a_marker(node, results[node])]
    return next((results[n] for n in odd if not may_be_replaced(program, function, n)), None)


def _is_the_rule(comparison: Comparison, odd: list[Node], rest: list[Values]) -> bool:
    """Tell a wrong result from a special case that the docstring only leaves out."""
    known = [*map(_known, rest)]
    if all(comparison.rules_out(values) for values in known if values):
        return len(odd) + sum(map(bool, known)) > known.count(())
    last = comparison.subject.function.body.children[-1]
    is_last = last.op == "return" and odd[-1] in last.children
    return is_last and odd[-1].op in _PLAIN_TO_SEE and all(map(is_certain, rest))


def _known(values: Values) -> Values:
    return tuple(each for each in values if not isinstance(each, Unknown))


def _is_a_default(subject: Subject, nodes: list[Node]) -> bool:
    """Tell whether a method only gives a fixed answer, for its subclasses to improve on."""
    function = subject.function
    if len(function.body.children) > 1 or nodes[0].children or len(nodes) > 1:
        return False
    return invites_overriding(subject) or bool(subject.program.overrides(function))


def _is_plain_to_see(node: Node) -> bool:
    return node.op in _PLAIN_TO_SEE or (node.op == "call" and node.children[0].op == "name")


def _is_a_marker(node: Node, result: Result) -> bool:
    """Tell whether a result stands for "nothing" or "no limit", as `()` and `float("inf")` do."""
    if node.op == "call" and [child.op for child in node.children] == ["name", "str"]:
        return node.children[0].text == "float"
    return all(
        isinstance(each, Instance)
        and each.literal is not None
        and each.literal.text in ("", "0", "False", "None")
        and not each.literal.children
        for each in result.values
    )


def _allows_exceptions(subject: Subject, promise: Promise) -> bool:
    """Tell whether the docstring admits that some paths give something else."""
    claims = subject.claims
    others = [*(each.description for each in claims.parameters), *claims.prose]
    return (
        promise.form == "words"
        or bool(_HEDGE.search(promise.text))
        or any("return" in each.text.lower() for each in others)
        or any(each.name.startswith("return") for each in subject.function.parameters)
    )


RULE = Rule(
    name="wrong-return-type",
    summary="The documented type of the result cannot agree with the code.",
    explanation=(
        'The type comes from Returns or Yields, or from a phrase such as "Return a list of". It is '
        "compared with the annotation and with what each `return` or `yield` gives, following "
        "calls. Subclasses agree, and a loose or unknown word agrees with everything. In a "
        "sentence, a tuple agrees with any word. A side path that gives another type passes."
    ),
    check=check,
    should_fail=(
        '''
def evens(numbers):
    """Return a list of the even numbers."""
    return (each for each in numbers if each % 2 == 0)
''',
        '''
def _pack(text: str):
    return text.encode()

def header(name: str):
    """Build the header.

    Returns:
        str: The header line.
    """
    return _pack(name)
''',
        '''
def labels(count) -> list[str]:
    """Label the columns.

    :rtype: list[int]
    """
    return [f"c{each}" for each in range(count)]
''',
        '''
def squares(count):
    """Square the first numbers.

    Yields
    ------
    int
        Each square.
    """
    return [each * each for each in range(count)]
''',
    ),
    should_pass=(
        '''
from collections import Counter

def tally(words):
    """Count the words.

    Returns:
        dict: How often each is used.
    """
    return Counter(words)
''',
        '''
def squares(count):
    """Square the first numbers.

    Yields:
        int: Each square.
    """
    return (each * each for each in range(count))
''',
    ),
)
