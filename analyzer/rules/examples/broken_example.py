"""An example that could not work as shown."""

from collections.abc import Iterator

from suite_static.analyzer.rules._example_calls import misfit_calls, uncalled_methods
from suite_static.analyzer.rules._example_code import Examples
from suite_static.analyzer.rules._example_errors import wrong_errors
from suite_static.analyzer.rules._example_names import missing_names
from suite_static.analyzer.rules._example_variables import mistaken_variables
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject

_FINDERS = (misfit_calls, uncalled_methods, missing_names, mistaken_variables)


def check(subject: Subject) -> Iterator[Contradiction]:
    if not subject.claims.examples or subject.function.is_overload:
        return
    examples = Examples(subject)
    found: list[Contradiction] = []
    for snippet in examples.snippets:
        found += wrong_errors(examples, snippet)
        faults = [each for finder in _FINDERS for each in finder(examples, snippet)]
        found += faults if faults and not examples.is_meant_to_fail(snippet) else ()
    # A mistake is usually repeated all through the examples.
    yield from {each.message: each for each in reversed(found)}.values()


RULE = Rule(
    name="broken-example",
    summary="An example in the docstring could not work as shown.",
    explanation=(
        "Doctests and code blocks are parsed, never run. Reported are a call that does not fit the "
        "signature, a name that the project lacks, a method read as an attribute or a property "
        "called, an undefined variable where the example plainly meant another, and an expected "
        "exception that is not the one raised for the arguments shown. Errors shown on purpose, "
        "pseudo-code and names that a doctest set-up may supply are left alone."
    ),
    check=check,
    should_fail=(
        '''
def shorten(text, width=70):
    """Cut the text short.

    >>> shorten("a long story", limit=6)
    'a long'
    """
    return text[:width]
''',
        '''
class Deck:
    def size(self):
        """Count the cards.

        >>> Deck().size
        52
        """
        return 52
''',
        '''
def root(number):
    """Take the square root.

    >>> root(-1)
    Traceback (most recent call last):
    TypeError: negative number
    """
    if number < 0:
        raise ValueError("negative number")
    return number**0.5
''',
    ),
    should_pass=(
        '''
def shorten(text, width=70):
    """Cut the text short.

    >>> shorten(story, width=6)
    'a long'
    >>> shorten()
    Traceback (most recent call last):
    TypeError: shorten() missing 1 required positional argument: 'text'
    """
    return text[:width]
''',
    ),
)
