"""A documented exception where the code raises another."""

from collections.abc import Iterator

from suite_static.analyzer.docstrings.prose.exceptions import exception_claims
from suite_static.analyzer.rules.raises._diagnosis import diagnose
from suite_static.analyzer.rules.rule import Contradiction, Rule, Silence, Subject


def check(subject: Subject) -> Iterator[Contradiction | Silence]:
    for claim in exception_claims(subject.parsed):
        name, found = claim.short_name, diagnose(subject.program, subject, claim)
        if found.kind == "other class" and found.evidence:
            message = f"says that it raises {name}, but the code raises {found.text}"
            yield subject.contradiction(message, name, claim.line, found.evidence)
        else:
            yield Silence(name, "no `raise` of an undocumented class fits its condition well")


RULE = Rule(
    name="wrong-exception",
    summary="For the documented condition, the code raises a different exception.",
    explanation=(
        'The promise may be in a Raises section or in a sentence such as "Raises KeyError if...". '
        "Its condition is matched with the test and the message of each `raise`, in the function "
        "and in those that it calls. Shared words and situations count for a line, as does being "
        "the only one; whatever else can raise the documented class counts against it. "
        "A subclass agrees. An exception that is merely undocumented is never reported, nor is a "
        "class of the project that one of its own decorators, too dynamic to follow, may raise."
    ),
    check=check,
    should_fail=(
        '''
def share(total, people):
    """Divide a bill.

    Raises:
        ZeroDivisionError: If people is zero.
    """
    if people == 0:
        raise ValueError("nobody to pay")
    return total / people
''',
        '''
def _require(settings, name):
    if name not in settings:
        raise RuntimeError(f"unknown setting {name}")

def read(settings, name):
    """Read a setting. Raises `KeyError` if the name is unknown."""
    _require(settings, name)
    return settings.get(name)
''',
    ),
    should_pass=(
        '''
class BadAge(ValueError):
    pass

def check_age(age):
    """Check an age.

    :raises ValueError: If the age is negative.
    """
    if not isinstance(age, int):
        raise TypeError("the age must be a whole number")
    if age < 0:
        raise BadAge(age)
''',
    ),
)
