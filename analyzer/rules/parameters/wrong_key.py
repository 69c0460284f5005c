"""A mapping whose documented keys are not those that the code needs."""

from collections.abc import Iterator

from suite_static.analyzer.claims.keys import KeysClaim
from suite_static.analyzer.claims.words import has_word
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.semantics.needs import required_keys
from suite_static.analyzer.semantics.scopes import names_in
from suite_static.analyzer.semantics.signatures import Signature


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    function = subject.function
    for claim in (claim for claim in subject.claims(KeysClaim) if signature.named(claim.name)):
        name, needed = claim.name, required_keys(subject.program, function, claim.name)
        unlisted = [key for key in needed if not has_word(claim.text, key)]
        unread = [key for key in claim.keys if key not in names_in(function)]
        if unlisted and unread:
            listed, missing = (", ".join(map(repr, sorted(keys))) for keys in (unread, unlisted))
            message = f"lists {listed} among the keys of `{name}`, but the code needs {missing}"
            yield subject.contradiction(message, name, claim, needed[min(unlisted)])
        elif needed and not unlisted:
            yield Agreement(name, "each key that the body needs is listed")


RULE = Rule(
    name="wrong-key",
    summary="The documented keys of a dict argument are not those that the code needs.",
    explanation=(
        "The body reads a key that the docstring does not name, and never mentions one that it "
        "lists. A caller who trusts the list gets a KeyError. Keys are read from prose, so this "
        "is always a suspicion."
    ),
    check=with_signature(compare),
    should_fail=(
        '''
def area(room):
    """Measure a floor.

    Args:
        room (dict): With the keys "width" and "length".
    """
    return room["width"] * room["depth"]
''',
    ),
    should_pass=(
        '''
def area(room):
    """Measure a floor.

    Args:
        room (dict): With the keys "width" and "length".
    """
    return room["width"] * room["length"] * room.get("floors", 1)
''',
    ),
)
