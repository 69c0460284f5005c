"""A documented exception where the code raises another."""

from functools import partial

from suite_static.analyzer.rules.raises._diagnosis import answers_of
from suite_static.analyzer.rules.rule import Rule

RULE = Rule(
    name="wrong-exception",
    summary="For the documented condition, the code raises a different exception.",
    explanation=(
        'The promise may be in a Raises section or in a sentence such as "Raises KeyError if...". '
        "The `raise` whose test and message share the most words with its condition is quoted. It "
        "is a finding if the documented class does not exist or cannot be raised, or if that line "
        "repeats the whole condition. Otherwise it is a suspicion. A subclass agrees, and an "
        "exception that is merely undocumented is never reported."
    ),
    check=partial(answers_of, "wrong-exception"),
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
