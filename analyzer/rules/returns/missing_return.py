"""A documented result that one path through the function does not give."""

from collections.abc import Iterator

from suite_static.analyzer.doubts.general import FOR_OVERRIDES
from suite_static.analyzer.doubts.results import NONE_ALLOWED
from suite_static.analyzer.rules.returns._results import contradiction, none_doubts, result_claims
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.semantics.fallthrough import fallthroughs
from suite_static.analyzer.semantics.returns import declared_result, exits_of, has_results
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import is_nothing


def check(subject: Subject) -> Iterator[Answer]:
    function, program, claims = subject.function, subject.program, result_claims(subject)
    if not claims or function.flow.yields or not has_results(function):
        return
    empty = [exit for exit in exits_of(function) if exit.is_empty and not exit.variable]
    denial = next((claim for claim in claims if claim.denies_none), None)
    if denial and empty and empty[0].kind == "return":
        message = "rules out None as a result, but this path returns it"
        yield contradiction(subject, message, denial, Evidence(function, empty[0].line))
    elif empty and empty[-1].kind == "end" and (paths := [*fallthroughs(program, function)]):
        claim, doubts = claims[0], none_doubts(subject)
        plain = [path for path in paths if path.is_plain(function, "bool" in claim.type.kinds)]
        # A summary without a type is often said of a look-up that may find nothing.
        is_search = all(path.is_search for path in plain) and claim.form != "type"
        is_meant = not plain or is_search or (not claim.is_entry and claim.type.vague)
        if is_meant or any(map(is_nothing, declared_result(program, function))):
            doubts.append(NONE_ALLOWED)
        if not doubts and program.overrides(function):
            doubts.append(FOR_OVERRIDES)
        message = "says that it returns a value, but it can run past this and return None"
        evidence = Evidence(function, (plain or paths)[0].line)
        yield contradiction(subject, message, claim, evidence, doubts, "code")


RULE = Rule(
    name="missing-return",
    summary="A result is documented, but one path returns None.",
    explanation=(
        "The docstring promises a value without any condition or mention of `None`, and a path "
        "runs off the end of the body. An `elif` chain is taken to cover every case, and a last "
        "`if` counts when it tests a required argument or the result is a `bool`. A deliberate "
        '`return None` counts only where the text rules it out, as in "False otherwise". It is a '
        "finding if the result has a written type, and otherwise a suspicion."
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
