"""A documented result that one path through the function does not give."""

import re
from collections.abc import Iterator

from suite_static.analyzer.rules._none_paths import empty_returns, firm_promise, gives_a_value
from suite_static.analyzer.rules._parameters import passed_parameters
from suite_static.analyzer.rules._result_claims import promises
from suite_static.analyzer.rules._types import builtin_word
from suite_static.analyzer.rules._wrappers import keeps_result
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.values import is_nothing
from suite_static.analyzer.syntax.nodes import Node, walk

_NOT_NONE = re.compile(
    r"\b[Nn]ever (?:returns? )?None\b"
    r"|\b[Aa]n empty (?:list|dict|dictionary|string|tuple|set) (?:is returned )?(?:if|when)\b"
)


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    if not gives_a_value(function):
        return
    found = _denied_none(subject) or _forgotten_return(subject)
    if found and keeps_result(subject.program, function):
        yield found


def _denied_none(subject: Subject) -> Contradiction | None:
    """Find a `return None` where the docstring says what comes back in its place."""
    empty = empty_returns(subject.function)
    for promise in promises(subject) if empty else ():
        denial = _NOT_NONE.search(promise.text)
        if denial and subject.claims.text.count("None") == denial[0].count("None"):
            message = "rules out None as a result, but this path returns it"
            return Contradiction(message, "return", promise.line, empty[0].line)
    return None


def _forgotten_return(subject: Subject) -> Contradiction | None:
    function, program = subject.function, subject.program
    promise = firm_promise(subject) if function.flow.falls_off_end else None
    # "Return the owner" is often said of a look-up that may find nothing.
    is_plain = promise and not (promise.in_prose and promise.type.vague)
    gap = _gap(subject, function.body) if is_plain else None
    if promise is None or gap is None:
        return None
    annotation = function.facts.returns
    declared = program.annotation(function.parent, annotation) if annotation else ()
    if any(map(is_nothing, declared)) or program.overrides(function):
        return None
    message = "says that it returns a value, but it can run past this and return None"
    return Contradiction(message, "return", promise.line, gap.line)


def _gap(subject: Subject, block: Node) -> Node | None:
    """Find the last statement of a path that plainly reaches the end of a block."""
    last = block.children[-1] if block.children else None
    if last is None or last.op in ("return", "raise", "assert", "while", "match"):
        return None
    if last.op == "if":
        test, then, otherwise = last.children
        if otherwise.children:
            is_chain = len(otherwise.children) == 1 and otherwise.children[0].op == "if"
            # The tests of an `elif` chain without `else` may well cover every case.
            is_open_chain = is_chain and not otherwise.children[0].children[2].children
            return _gap(subject, then) or (None if is_open_chain else _gap(subject, otherwise))
        follows_a_case = any(each.op == "if" and _returns(each) for each in block.children[-2:-1])
        is_open = _returns(then) and not follows_a_case and not _is_a_check(subject, test)
        return last if is_open and _is_an_oversight(subject, test) else None
    if last.op == "try":
        body, *handlers, otherwise, _ = last.children
        blocks = [
            otherwise if otherwise.children else body,
            *(each.children[1] for each in handlers),
        ]
        return next(filter(None, (_gap(subject, each) for each in blocks)), None)
    if last.op == "with":
        return _gap(subject, last.children[-1])
    if last.op == "for":
        return last if _is_callers_search(subject, last) else None
    return None if _may_leave(subject, last) else last


def _returns(node: Node) -> bool:
    return any(each.op == "return" and each.children for each in walk(node))


def _is_callers_search(subject: Subject, loop: Node) -> bool:
    """Tell whether the arguments decide if a loop finds anything. Other searches may never fail."""
    statement, *others = loop.children[2].children
    if (
        others
        or statement.op != "if"
        or statement.children[2].children
        or loop.children[3].children
    ):
        return False
    if not _returns(statement) or any(node.op == "raise" for node in walk(loop)):
        return False
    arguments = {each.name for each in passed_parameters(subject.function)}
    nodes = (*walk(loop.children[1]), *walk(statement.children[0]))
    return any(node.op == "name" and node.text in arguments for node in nodes)


def _is_an_oversight(subject: Subject, test: Node) -> bool:
    """Tell whether a plain call can fail the test, or False is due in place of None.

    A None for an optional argument, or for a state that is not there, is mostly on purpose.
    """
    function = subject.function
    if any(builtin_word(term) in ("bool", "boolean") for term in promises(subject)[0].type.terms):
        return True
    owners = [node.children[0] for node in walk(test) if node.op == "attr"]
    names = {node.text for node in walk(test) if node.op == "name" and node not in owners}
    names |= {node.text for node in owners} & {each.name for each in passed_parameters(function)}
    tested = [each for each in function.parameters if each.name in names]
    return bool(tested) and not any(each.default for each in tested)


def _is_a_check(subject: Subject, test: Node) -> bool:
    """Tell whether a test calls something that may raise in place of answering no."""
    callees = subject.program.callees(subject.function, test).functions if test.op == "call" else ()
    return any(each.function.flow.raises for each in callees)


def _may_leave(subject: Subject, statement: Node) -> bool:
    """Tell whether a statement may be a call that is there to raise or to exit."""
    call = statement.children[0] if statement.op == "await" else statement
    if call.op != "call":
        return False
    if call.children[0].text in (
        "print",
        "warn",
        "warning",
        "debug",
        "info",
        "exception",
        "append",
    ):
        return False
    callees = subject.program.callees(subject.function, call)
    if callees.unresolved or callees.foreign:
        return True
    flows = [each.function.flow for each in callees.functions]
    return any(flow.raises or not flow.returns for flow in flows)


RULE = Rule(
    name="missing-return",
    summary="A result is documented, but one path returns None.",
    explanation=(
        "The Returns section promises a value without any condition, and a path runs off the end "
        "of the body. Any mention of `None` or of a condition is enough to pass, and an `elif` "
        "chain is taken to cover every case. A last `if` counts when it tests a required argument, "
        "or when the result is a `bool`. A deliberate `return None` counts only where the "
        'docstring rules it out, as in "an empty list if there are none".'
    ),
    check=check,
    should_fail=(
        '''
def shortened(text, width):
    """Cut the text to a width.

    Returns:
        str: The text, at most `width` long.
    """
    if len(text) > width:
        return text[:width]
''',
        '''
def tags(post):
    """List the tags.

    :returns: The tags, or an empty list if the post has none.
    """
    if "tags" not in post:
        return None
    return post["tags"].split()
''',
    ),
    should_pass=(
        '''
def find(rows, key):
    """Look a row up.

    Returns
    -------
    dict or None
        The first row that has the key.
    """
    for row in rows:
        if key in row:
            return row
''',
        '''
def sign(number):
    """Name the sign.

    Returns:
        str: A word.
    """
    if number < 0:
        return "minus"
    elif number >= 0:
        return "plus"
''',
    ),
)
