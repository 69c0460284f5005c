"""A sentence that was copied from a sibling and still describes the sibling."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from suite_static.analyzer.claims.sentences import first_sentence
from suite_static.analyzer.claims.vocabulary import (
    constructed_class,
    key_words,
    mentions,
    opposites,
)
from suite_static.analyzer.claims.words import has_word, split_words, stems
from suite_static.analyzer.docstrings.prose.history import speaks_of_the_past
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.rules.wording._siblings import is_written_with, words_of_siblings
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.semantics.signatures import passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.values import ClassValue
from suite_static.analyzer.syntax.nodes import walk

_Copies = Iterator[tuple[str, str, int, int, str]]
"""A message, what it is about, the docstring's line, the code's line, and the wrong words."""


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    # The name of a test or a fixture is a label, and not an account of what it does.
    is_test = "fixture" in function.decorator_names or key_words(function.name)[:1] == ("test",)
    if function.is_overload or is_test or subject.is_inherited:
        return
    finders = [_copied_entries, _repeated_name]
    if subject.parsed.summary and not subject.from_class:
        finders += [_other_class if function.name == "__init__" else _summary, _example]
    for message, about, doc_line, line, words in (found for f in finders for found in f(subject)):
        evidence = Evidence(function, line)
        yield subject.contradiction(
            message, about, doc_line, evidence, words=words, wrong_side="docs"
        )


def _summary(subject: Subject) -> _Copies:
    function, parsed = subject.function, subject.parsed
    for sibling, word in words_of_siblings(function):
        names = f"`{sibling.qualname}` and not `{function.qualname}`"
        message = f'speaks of "{word}", so it describes {names}'
        yield message, "summary", parsed.summary.line, function.line, word
        return


def _example(subject: Subject) -> _Copies:
    """Catch doctests that show a look-alike sibling, and never the function itself."""
    function, examples = subject.function, subject.parsed.examples
    if function.name[0] == "_" or function.accessor or has_word(subject.parsed.text, function.name):
        return
    if speaks_of_the_past(subject.parsed.summary.text):
        return  # It shows what to use now.
    for example in examples if all(example.kind == "doctest" for example in examples) else ():
        for sibling in function.module.functions:
            at = example.source.find(f"{sibling.name}(")
            if at >= 0 and has_word(example.source, sibling.name) and _is_alike(function, sibling):
                line = example.lines[example.source.count("\n", 0, at)]
                message = f"has an example that shows `{sibling.name}`, and never `{function.name}`"
                yield message, "example", line, function.line, sibling.name
                return


def _is_alike(function: Function, sibling: Function) -> bool:
    """Tell whether two siblings have like names and parameters, yet neither is a variant."""
    mine, theirs = stems(function.name), stems(sibling.name)
    is_variant = function.name in sibling.name or sibling.name in function.name
    if sibling.parent is not function.parent or is_variant or all(map(str.isdigit, mine ^ theirs)):
        return False
    is_named_alike = 2 * len(mine & theirs) >= max(len(mine), len(theirs))
    counts = {sum(p.default is None for p in found.parameters) for found in (function, sibling)}
    return is_named_alike and len(counts) == 1 and not is_written_with(function, sibling)


def _other_class(subject: Subject) -> _Copies:
    function, owner, program = subject.function, subject.function.owner, subject.program
    name = constructed_class(first_sentence(subject.parsed.summary))
    if not name or not owner or stems(name) <= stems(owner.name):
        return
    is_class = any(isinstance(found, Class) for found in function.module.named.get(name, ()))
    if not is_class and not (len(split_words(name)) > 1 and program.defines(name)):
        return
    family = (*program.ancestors(owner), *program.subclasses(owner))
    known_as = {cls.rpartition(".")[2] if isinstance(cls, str) else cls.name for cls in family}
    known_as |= {node.text for node in walk(function.body)}
    aliases = (value for value in program.lookup(function, name) if isinstance(value, ClassValue))
    if known_as.isdisjoint((name, "?")) and all(value.cls not in family for value in aliases):
        message = f"says that it sets up `{name}`, but the class is `{owner.name}`"
        yield message, "summary", subject.parsed.summary.line, owner.line, name


def _copied_entries(subject: Subject) -> _Copies:
    """Catch `max_width` described in the very words of `min_width`."""
    lines = {parameter.name: parameter.line for parameter in subject.function.parameters}
    alike = defaultdict(list)
    for claim in subject.parsed.parameters:
        if claim.name in lines and not claim.shared:
            alike[first_sentence(claim.description)].append(claim)
    for sentence, parsed in alike.items():
        for claim, other in permutations(parsed[:20], 2):
            mine, theirs = {*key_words(claim.name)}, {*key_words(other.name)}
            if len(mine - theirs) == len(theirs - mine) == 1:
                (own,), (word,), said = mine - theirs, theirs - mine, {*key_words(sentence)}
                if word in opposites(own) and word in said and not mentions(said, own):
                    message = (
                        f"describes `{claim.name}` in the words of `{other.name}`, "
                        f"which fit only `{other.name}`"
                    )
                    yield message, claim.name, claim.description.line, lines[claim.name], ""


def _repeated_name(subject: Subject) -> _Copies:
    """Catch a second entry for `low` that stands where the one for `high` belongs."""
    entries = subject.parsed.parameters
    written = [entry.name for entry in entries]
    if len({*written}) != len(written) - 1:
        return
    parameters = passed_parameters(subject.function)
    misplaced = [(e, p) for e, p in zip(entries, parameters, strict=False) if e.name != p.name]
    for entry, parameter in misplaced if len(misplaced) == 1 else ():
        texts = {other.description.text for other in entries if other.name == entry.name}
        if len(texts) > 1 and parameter.name not in written:
            message = f"has two entries for `{entry.name}`; this one is for `{parameter.name}`"
            yield message, entry.name, entry.line, parameter.line, ""


RULE = Rule(
    name="copied-docstring",
    summary="A sentence was copied from a sibling, and still describes the sibling.",
    explanation=(
        "A summary is reported if it repeats that of a function in the same class or module, or "
        "of the same method in another class, and has a word that fits only that other function. "
        "So is a parameter's description that was copied from its opposite, an entry that still "
        "has its neighbour's name, a doctest that shows a look-alike sibling and never the "
        "function itself, and an `__init__` summary that names an unrelated class. Aliases, "
        "wrappers and shared sentences that are true of both are left alone, and so are tests and "
        "fixtures."
    ),
    check=check,
    should_fail=(
        '''
class Pager:
    def next_page(self):
        """Return the next page."""
        return self.pages[self.at + 1]

    def prev_page(self):
        """Return the next page."""
        return self.pages[self.at - 1]
''',
        '''
def crop(image, min_width, max_width):
    """Crop the image.

    Args:
        min_width: The minimum width in pixels.
        max_width: The minimum width in pixels.
    """
    return image[min_width:max_width]
''',
        '''
class Reader:
    def __init__(self, path):
        """Create a Reader instance."""
        self.path = path

class Writer:
    def __init__(self, path):
        """Create a Reader instance."""
        self.path = path
''',
    ),
    should_pass=(
        '''
class Pager:
    def next_page(self):
        """Turn the page."""
        self.at += 1

    def prev_page(self):
        """Turn the page."""
        self.at -= 1
''',
        '''
def colour(pixel):
    """Return the colour of a pixel."""
    return pixel.colour

def hue(pixel):
    """Return the colour of a pixel."""
    return colour(pixel)
''',
    ),
)
