"""A documented parameter that the function does not take."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from suite_static.analyzer.claims.entry_types import MAPPING
from suite_static.analyzer.claims.parameters import ParameterClaim
from suite_static.analyzer.claims.words import has_word, resembles
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import DECORATED
from suite_static.analyzer.doubts.parameters import (
    FOR_ANOTHER_MEMBER,
    NO_PARAMETER_MEANT,
    OPEN_SIGNATURE,
    PART_OF_ARGUMENT,
    TAKEN_BY_STARS,
)
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject
from suite_static.analyzer.semantics.declarations import Declaration, annotated_values, declared
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.interfaces import is_made_elsewhere
from suite_static.analyzer.semantics.keywords import (
    is_descriptor,
    is_for_class,
    is_for_decorator,
    is_name_for_options,
    is_name_for_rest,
    is_part_of_argument,
    is_taken_inside,
    keyword_uses,
    names_in,
)
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.signatures import Signature, namesakes
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import can_agree

_MOST_STRAYS = 50
_FEW = 2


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
    listing = _Listing(subject, signature, claims, strays, spare)
    for claim in strays[:_MOST_STRAYS]:
        meant = listing.meant_by(claim)
        # Prose and lists with no heading name many other things.
        if meant or claim.reading == "structured":
            yield listing.contradiction(claim, meant)


@dataclass(frozen=True)
class _Listing:
    """The parameters that a text names, beside the real ones."""

    subject: Subject
    signature: Signature
    claims: list[ParameterClaim]
    strays: list[ParameterClaim]
    """The claims that name no parameter."""
    spare: list[Declaration]
    """The parameters that no claim names."""

    def contradiction(self, claim: ParameterClaim, meant: Declaration | None) -> Answer:
        message = f"documents a parameter `{claim.stars}{claim.name}` that it does not take"
        home = self.signature.function or self.subject.owner
        if meant and (
            resembles(claim.name, meant.name)
            or claim.shares_word_with(meant.name)
            or claim.fits(meant.name)
        ):
            message += f"; did you mean `{meant.name}`?"
        return self.subject.contradiction(
            message,
            claim.name,
            claim,
            meant.evidence if meant else Evidence(home, getattr(home, "line", claim.line)),
            wrong_side="docs",
            fix=None if claim.place == "sentence" else self._fix(claim, meant),
            doubts=[
                *self._of_the_text(claim, meant),
                *self._of_stars(claim, meant),
                *self._of_other_takers(claim, meant),
            ],
        )

    def meant_by(self, claim: ParameterClaim) -> Declaration | None:
        """Find the spare parameter that has a like name, or else stands in the entry's place."""
        alike = [parameter for parameter in self.spare if resembles(claim.name, parameter.name)]
        if claim.place == "sentence":
            unnamed = [p for p in self.spare if not has_word(claim.description, p.name)]
            is_only = len(unnamed) == 1 and claim.shares_word_with(unnamed[0].name)
            return next((p for p in unnamed if is_only or alike == [p]), None)
        if alike or claim.stars:
            return alike[0] if len(alike) == 1 and not claim.stars else None
        written = [other.name for other in self.claims]
        real = [parameter.name for parameter in self.signature.parameters]
        place = self.claims.index(claim)
        for _, start, end, first, last in SequenceMatcher(None, written, real, False).get_opcodes():
            # After the last entry, any number of parameters may go undocumented.
            is_even = end - start == last - first or (end == len(written) and end - start == 1)
            if start <= place < end and is_even and first < last:
                return next((p for p in self.spare if p.name == real[first + place - start]), None)
        return None

    def _of_the_text(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        function = self.signature.function
        is_sure = meant and (len(self.spare) == 1 or resembles(claim.name, meant.name))
        if claim.place == "sentence":
            program, name = self.subject.program, claim.name
            is_other = (
                not function
                or name in names_in(function)
                or program.defines(name)
                or program.occurs(name, "stored")
            )
        elif claim.place == "unheaded":
            # A list with no heading is one of parameters if at least half of it names them.
            is_other = len(self.strays) * 2 > len(self.claims)
        else:
            is_other = claim.may_be_other and not is_sure
        if is_other:
            yield NO_PARAMETER_MEANT

    def _of_stars(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        name, function = claim.name, self.signature.function
        rest, keywords = self.signature.starred("args"), self.signature.starred("kwargs")
        if claim.stars or is_name_for_rest(name):
            # It may also stand for many options, or for what implementations of a stub add.
            is_for_many = len(self.spare) > _FEW or (
                function and function.owner and is_stub(function)
            )
            if rest or keywords or (claim.stars and is_for_many):
                yield TAKEN_BY_STARS
        elif rest and claim.place != "keywords" and not meant:
            yield TAKEN_BY_STARS
        elif keywords and function:
            kinds = {use.kind for use in keyword_uses(self.subject.program, function, name)}
            is_for_them = has_word(claim.description.lower(), "keyword")
            if "taken" in kinds or is_for_them or resembles(name, keywords.name):
                yield TAKEN_BY_STARS
            elif kinds != {"refused"}:
                is_misnamed = meant and claim.place != "keywords" and self._is_for(claim, meant)
                yield OPEN_SIGNATURE if is_misnamed else TAKEN_BY_STARS

    def _is_for(self, claim: ParameterClaim, meant: Declaration) -> bool:
        """Tell whether an entry misspells a parameter, or fills the only gap in the list."""
        # In the last place, an entry may as well be for the first of the keywords.
        is_last = meant.name == self.signature.parameters[-2].name
        is_only = len(self.strays) == len(self.spare) == 1
        return claim.is_misspelling_of(meant.name) or (is_only and not is_last)

    def _of_other_takers(self, claim: ParameterClaim, meant: Declaration | None) -> Iterator[Doubt]:
        program, function, name = self.subject.program, self.signature.function, claim.name
        is_alike = meant and resembles(name, meant.name)
        if (not is_alike and self._may_be_key(claim)) or (
            function
            and is_part_of_argument(function, name)
            and (not meant or name in function.flow.bindings)
        ):
            yield PART_OF_ARGUMENT
        if function and not wrapping_of(program, function).keeps_arguments:
            is_known = not meant or is_for_decorator(program, function, name, meant.name)
            yield DECORATED if is_known else OPEN_SIGNATURE
        if function and (
            any(p.name == name for other in namesakes(function) for p in other.parameters)
            or (not meant and is_taken_inside(function, name))
        ):
            yield FOR_ANOTHER_MEMBER
        cls = self.subject.author
        if isinstance(cls, Class) and is_descriptor(program, cls):
            yield FOR_ANOTHER_MEMBER
        elif isinstance(cls, Class) and not (is_alike and self.subject.from_class):
            # One such entry shows that the list is not of the constructor alone.
            names = (
                [name]
                if self.signature.parameters and self.subject.from_class
                else [c.name for c in self.strays]
            )
            if name.endswith("_") or any(is_for_class(program, cls, other) for other in names):
                yield OPEN_SIGNATURE if meant and self.subject.from_class else FOR_ANOTHER_MEMBER
            elif not meant and self.subject.from_class and is_made_elsewhere(program, cls):
                yield FOR_ANOTHER_MEMBER

    def _may_be_key(self, claim: ParameterClaim) -> bool:
        """Tell whether the entries may spell out a parameter that is a mapping."""
        parameters = self.signature.parameters
        has_more = len(self.claims) > len(parameters)
        bags = [p.name for p in self.spare if has_more and is_name_for_options(p.name)]
        keywords = [other for other in self.claims if other.place == "keywords"]
        if claim in keywords and len(keywords) > 1 and all(k in self.strays for k in keywords):
            bags += [p.name for p in parameters if p.annotation and not p.default]
        program, author = self.subject.program, self.subject.author
        return any(
            can_agree(program, author, MAPPING, annotated_values(program, bag))
            for name in bags
            if (bag := declared(self.signature, name))
        )

    def _fix(self, claim: ParameterClaim, meant: Declaration | None) -> Fix | None:
        name, program = claim.name, self.subject.program
        if meant is None:
            if not claim.lines or any(resembles(name, other.name) for other in self.spare):
                return None
            return Fix(
                name, None, safe=False, other_lines=tuple(n for n in claim.lines if n != claim.line)
            )
        if any(resembles(other.name, meant.name) for other in self.strays if other is not claim):
            return None
        allowed = annotated_values(program, meant)
        is_safe = claim.fits(meant.name) and can_agree(
            program, self.subject.author, claim.type, allowed, loose=True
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
