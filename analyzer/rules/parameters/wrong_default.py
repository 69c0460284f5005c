"""A documented default that is not the real one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from suite_static.analyzer.claims.defaults import DefaultClaim
from suite_static.analyzer.claims.values import spelled_like
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.parameters import (
    DEFAULT_IN_WORDS,
    NAMES_THE_VALUE,
    NO_ONE_DEFAULT,
    REQUIRED,
    SPECIAL_DEFAULT,
    STANDS_IN,
)
from suite_static.analyzer.rules.parameters._signatures import with_signature
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject, Unsettled
from suite_static.analyzer.semantics.attributes import is_set_later
from suite_static.analyzer.semantics.constants import NOT_CONSTANT
from suite_static.analyzer.semantics.declarations import Declaration, declared
from suite_static.analyzer.semantics.decorators import wrapping_of
from suite_static.analyzer.semantics.defaults import (
    Default,
    default_of,
    fallback_of,
    is_special_value,
    replacements_of,
)
from suite_static.analyzer.semantics.keywords import keyword_uses
from suite_static.analyzer.semantics.refusals import refusal_of
from suite_static.analyzer.semantics.scopes import Class
from suite_static.analyzer.semantics.signatures import Signature
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import Foreign


def compare(subject: Subject, signature: Signature) -> Iterator[Answer]:
    program, function, cls = subject.program, signature.function, subject.owner
    for name, claims in stated_defaults(subject, "parameter").items():
        if found := declared(signature, name):
            is_set = isinstance(cls, Class) and is_set_later(program, cls, found)
            yield compare_default(subject, claims, found, [NO_ONE_DEFAULT] * is_set)
        elif function and signature.starred("kwargs"):
            uses = [*keyword_uses(program, function, name)]
            if len(uses) == 1 and (found := uses[0].declaration) and found.default:
                yield compare_default(subject, claims, replace(found, function=None))


def stated_defaults(subject: Subject, role: str) -> dict[str, list[DefaultClaim]]:
    found: dict[str, list[DefaultClaim]] = {}
    for claim in (claim for claim in subject.claims(DefaultClaim) if claim.role == role):
        found.setdefault(claim.name, []).append(claim)
    return found


def compare_default(
    subject: Subject,
    claims: list[DefaultClaim],
    declaration: Declaration,
    doubts: Sequence[Doubt] = (),
) -> Answer:
    """Compare the real default with all that a text says of it. One that agrees is enough."""
    return _Comparison(subject, claims, declaration, doubts).answer()


@dataclass(frozen=True)
class _Comparison:
    subject: Subject
    claims: list[DefaultClaim]
    declaration: Declaration
    doubts: Sequence[Doubt]

    def answer(self) -> Answer:
        program, name, function = self.subject.program, self.name, self.declaration.function
        default, first = default_of(program, self.declaration), self.claims[0]
        if default is None:
            if first.reading == "prose" or first.value in (NOT_CONSTANT, None):
                return Unsettled(name, DEFAULT_IN_WORDS)
            return self._wrong(first, "required", self.declaration.evidence, REQUIRED, fix=False)
        if default.name and (answer := self._by_name(default)):
            return answer
        actual, values = default.value, [claim.value for claim in self.claims]
        if actual is None or (actual in ("", (), [], {}) and all(map(_is_substantial, values))):
            return self._when_not_given()
        if default.marks_absence and not first.quotes(str(actual)):
            return Unsettled(name, NO_ONE_DEFAULT)
        # "Defaults to 'fast'" may stand for `FAST = 1`.
        if default.name and isinstance(actual, int) and any(isinstance(v, str) for v in values):
            return Unsettled(name, DEFAULT_IN_WORDS)
        for value in replacements_of(program, function, name) if function else ():
            if value not in (NOT_CONSTANT, None) and value in values:
                return Agreement(name, f"the body puts {value!r} in its place")
        return self._by_value([claim for claim in self.claims if not claim.is_effective], default)

    @property
    def name(self) -> str:
        return self.declaration.name

    def _by_name(self, default: Default) -> Answer | None:
        """Settle a default that is a name: it is the same, or another member of the same set."""
        (owner, _, real), first = default.name.rpartition("."), self.claims[0]
        if any(claim.words.rpartition(".")[2].lower() == real.lower() for claim in self.claims):
            return Agreement(self.name, f"it is `{default.name}`")
        stated_owner, _, member = first.words.rpartition(".")
        short, long = sorted((member, real), key=len)
        may_be_alias = len(short) == 1 or long.startswith(short)  # `re.S`, `logging.WARN`
        is_sibling = owner and owner == stated_owner and member.isupper() and real.isupper()
        if is_sibling and not may_be_alias and len(self.claims) == 1 and real not in first.rest:
            return self._wrong(first, default.name, default.evidence)
        return None

    def _when_not_given(self) -> Answer:
        program, name, function = self.subject.program, self.name, self.declaration.function
        claims = [claim for claim in self.claims if claim.value is not None]
        if not claims:
            return Agreement(name, "it is None")
        if function and wrapping_of(program, function).keeps_arguments:
            if (fallback := fallback_of(program, function, name)) and fallback.value is not None:
                return self._by_value(claims, fallback)
            if not claims[0].is_in_passing and (
                refusal := refusal_of(program, function, name, None)
            ):
                return self._wrong(claims[0], "None, which the code refuses", refusal, fix=False)
        return Unsettled(name, NO_ONE_DEFAULT)

    def _by_value(self, claims: list[DefaultClaim], default: Default) -> Answer:
        actual = default.value
        if actual is NOT_CONSTANT:
            return Unsettled(self.name, NO_ONE_DEFAULT)
        # A flag's default in the type is wrong even where the description has the right one.
        if claims and claims[0].is_in_type and type(actual) is type(claims[0].value) is bool:
            claims = claims[:1]
        if any(claim.agrees_with(actual) for claim in claims):
            return Agreement(self.name, f"it is {actual!r}")
        for claim in claims:
            if claim.agrees_with(actual) is False and not self._may_be_variable(claim):
                doubts = self._doubts_about(claim, actual)
                return self._wrong(
                    claim, spelled_like(claim.words, actual), default.evidence, *doubts
                )
        return Unsettled(self.name, DEFAULT_IN_WORDS)

    def _doubts_about(self, claim: DefaultClaim, actual: object) -> Iterator[Doubt]:
        function, stated = self.declaration.function, claim.value
        if function and is_special_value(self.subject.program, function, self.name, actual):
            yield SPECIAL_DEFAULT
        if claim.goes_on_to(actual):
            yield NAMES_THE_VALUE
        # "Open File" may be what a user sees for the code or key "dialog.open".
        is_title = isinstance(stated, str) and stated.istitle()
        if is_title and isinstance(actual, str) and not actual.istitle():
            yield STANDS_IN

    def _may_be_variable(self, claim: DefaultClaim) -> bool:
        """Tell whether a bare word may be the name of something that holds the default."""
        word, subject = claim.words, self.subject
        is_bare = claim.value is NOT_CONSTANT and word.isidentifier() and not claim.quotes(word)
        if not is_bare or (word == self.name and claim.is_marked):
            return False
        return not all(isinstance(v, Foreign) for v in subject.program.lookup(subject.owner, word))

    def _wrong(
        self, claim: DefaultClaim, actual: str, evidence: Evidence, *doubts: Doubt, fix: bool = True
    ) -> Answer:
        stated = f"{claim.words} {claim.unit}" if claim.is_scaled else claim.words
        message = f"documents the default of `{self.name}` as {stated}, but it is {actual}"
        fits = fix and not claim.is_scaled and "\\" not in actual
        repair = Fix(claim.words, actual, safe=False, after="default") if fits else None
        return self.subject.contradiction(
            message, self.name, claim, evidence, fix=repair, doubts=[*self.doubts, *doubts]
        )


def _is_substantial(value: object) -> bool:
    """Beside a value that is not empty, an empty default means "not given", as None does."""
    if isinstance(value, str):
        return any(map(str.isalnum, value))
    return value is not NOT_CONSTANT and bool(value)


RULE = Rule(
    name="wrong-default",
    summary="The documented default of a parameter is not the real one.",
    explanation=(
        "Defaults are compared by value, so `1e3` agrees with `1000`. Constants, `**kwargs` and "
        "calls such as `Query(5)` are followed. If the signature says `None`, the documented "
        "value is compared with what the body falls back on, and is wrong if the body refuses "
        '`None`. A set phrase in an entry, such as "Defaults to 2.", gives a finding. A suspicion '
        "is a default in other words or on a condition, a real one that the body treats "
        "specially, or one for a "
        "required parameter. The fix changes the docstring; it is unsafe because the code may be "
        "the wrong side."
    ),
    check=with_signature(compare),
    kinds=("function", "class"),
    should_fail=(
        '''
def wrap(text, width=100):
    """Cut the text short.

    Args:
        width (int): The longest line. Defaults to 88.
    """
    return text[:width]
''',
        '''
RETRIES = 5

def fetch(url, retries=RETRIES):
    """Fetch a page.

    Parameters
    ----------
    retries : int, default=3
        How often to try again.
    """
    return [url] * retries
''',
        '''
def decode(data, encoding=None):
    """Decode the data.

    :param encoding: The codec (default: ``"utf-8"``).
    """
    if encoding is None:
        encoding = "ascii"
    return data.decode(encoding)
''',
        '''
def join(parts, separator=";"):
    """Join the parts. `separator` defaults to ","."""
    return separator.join(parts)
''',
    ),
    should_pass=(
        '''
def wait(timeout=None, step=1000):
    """Work out the steps.

    Args:
        timeout: In seconds. Defaults to 30.
        step: Defaults to 1e3.
    """
    timeout = timeout or 30
    return timeout / step
''',
        '''
def resize(image, order=1):
    """Resize an image.

    :param order: The default is 0 for masks and 1 otherwise.
    """
    return image, order
''',
    ),
)
