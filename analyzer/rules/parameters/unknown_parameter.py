"""A documented parameter that the function does not take."""

from collections.abc import Iterator

from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.claims.words import resembles
from suite_static.analyzer.rules.parameters._listing import Listing
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject
from suite_static.analyzer.semantics.declarations import Declaration, annotated_values, declared
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree

_MOST_STRAYS = 50


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    function, claims = signature.function, subject.claims(ParameterClaim)
    if not claims or (function and function.accessor == "getter"):
        return
    real = {p.name.lstrip("_") for p in (function.parameters if function else signature.parameters)}
    listed = {claim.name.lstrip("_") for claim in claims}
    spare = [
        found
        for parameter in signature.parameters
        if parameter.name.lstrip("_") not in listed
        if (found := declared(signature, parameter.name))
    ]
    strays = []
    for claim in claims:
        # In ":param size int:" the name is right, and only stands before its type.
        if claim.name.lstrip("_") in real or claim.type.written in real - listed:
            yield Agreement(claim.name, "it is in the signature")
        else:
            strays.append(claim)
    listing = Listing(subject, signature, claims, strays, spare)
    for claim in strays[:_MOST_STRAYS]:
        meant, home = listing.meant_by(claim), function or subject.owner
        if not meant and claim.reading == "prose":
            continue  # Sentences, and lists with no heading, name many other things.
        message = f"documents a parameter `{claim.stars}{claim.name}` that it does not take"
        if meant and claim.suggests(meant.name):
            message += f"; did you mean `{meant.name}`?"
        yield subject.contradiction(
            message,
            claim.name,
            claim,
            meant.evidence if meant else Evidence(home, getattr(home, "line", claim.line)),
            wrong_side="docs",
            fix=None if claim.place == "sentence" else _fix(subject, listing, claim, meant),
            doubts=listing.doubts(claim, meant),
        )


def _fix(
    subject: Subject, listing: Listing, claim: ParameterClaim, meant: Declaration | None
) -> Fix | None:
    name, program = claim.name, subject.program
    if meant is None:
        if not claim.lines or any(resembles(name, other.name) for other in listing.spare):
            return None
        others = tuple(line for line in claim.lines if line != claim.line)
        return Fix(name, None, safe=False, other_lines=others)
    if any(resembles(other.name, meant.name) for other in listing.strays if other is not claim):
        return None
    allowed = annotated_values(program, meant)
    is_safe = claim.fits(meant.name) and can_agree(
        program, subject.author, claim.type, allowed, loose=True
    )
    # An entry that speaks of something else needs rewriting, which a new name would hide.
    if not is_safe and not claim.is_misspelling_of(meant.name):
        return None
    return Fix(name, meant.name, is_safe, other_lines=(*{claim.type_line} - {0, claim.line},))


RULE = Rule(
    name="unknown-parameter",
    summary="The docstring describes a parameter that the function does not take.",
    explanation=(
        "A caller who trusts the docstring gets a TypeError. A finding is an entry under a "
        "heading whose name nothing can take: `**kwargs` is followed into callees, and all of "
        "them must refuse it. It is a suspicion if `**kwargs` or a decorator could take the name, "
        "but the entry is plainly meant for a parameter that has none; or if the name stands in "
        "a sentence, or in a list with no heading. A class's docstring is compared with the "
        "constructor that really runs. To rename the entry is a safe fix only if its words and "
        "its type fit the real parameter. To delete it is unsafe."
    ),
    check=with_signature(compare),
    kinds=("function", "class"),
    should_fail=(
        '''
def connect(host, timeout=10):
    """Open a connection.

    Args:
        hostname (str): Where to connect.
        timeout (int): How long to wait.
    """
    return host, timeout
''',
        '''
def _send(url, retries=0):
    return url, retries

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
class Grid:
    """A grid of cells.

    Parameters
    ----------
    rows, columns : int
        Its size.
    """

    def __init__(self, rows):
        self.rows = rows
''',
        '''
from dataclasses import dataclass

@dataclass
class Tyre:
    """A tyre.

    Args:
        maker: Who made it.
    """

    brand: str
''',
    ),
    should_pass=(
        '''
def _send(url, timeout=0):
    return url, timeout

def fetch(url, **options):
    """Fetch a page.

    :param url: The address.
    :param timeout: How long to wait.
    """
    return _send(url, **options)
''',
        '''
def double(number):
    """Double a number.

    Parameters
    ----------
    number : int
        Any number.
    Returns
    -------
    int
        Twice as much.
    """
    return number * 2
''',
        '''
def retried(function):
    def wrapper(*args, attempts=3, **kwargs):
        return [function(*args, **kwargs) for _ in range(attempts)]
    return wrapper

@retried
def ping(host):
    """Ping a host.

    Args:
        host: Which one.
        attempts: How often to try.
    """
    print(host)
''',
    ),
)
