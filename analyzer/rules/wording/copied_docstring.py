"""A sentence that was copied from a sibling and still describes the sibling."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.examples import ExampleClaim
from suite_static.analyzer.claims.history import speaks_of_the_past
from suite_static.analyzer.claims.vocabulary import key_words, mentions, opposites
from suite_static.analyzer.claims.wording import WordingClaim
from suite_static.analyzer.claims.words import has_word, split_words, stems
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.scopes import Class, names_in
from suite_static.analyzer.semantics.siblings import (
    is_look_alike,
    is_opposite,
    is_written_with,
    result_origins,
    summary_origins,
)
from suite_static.analyzer.semantics.signatures import STARS, passed_parameters
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.semantics.types import class_name
from suite_static.analyzer.semantics.values import ClassValue

_Copies = Iterator[tuple[str, str, Claim, int]]
"""A message, what it is about, the copied words and the line of code."""


def check(subject: Subject) -> Iterator[Contradiction]:
    function = subject.function
    # The name of a test or a fixture is a label, and not an account of what it does.
    is_test = "fixture" in function.decorator_names or split_words(function.name)[:1] == ["test"]
    if function.is_overload or is_test or subject.is_inherited:
        return
    for claim in subject.claims(WordingClaim):
        finders = [_copied_entries, _repeated_name]
        if claim.summary and not subject.from_class:
            finders += [_other_class if function.name == "__init__" else _sentence, _example]
        for message, about, copied, line in (c for find in finders for c in find(subject, claim)):
            evidence = Evidence(function, line)
            yield subject.contradiction(message, about, copied, evidence, wrong_side="docs")


def _sentence(subject: Subject, claim: WordingClaim) -> _Copies:
    function = subject.function
    copies = [("summary", claim.line, *found) for found in summary_origins(function)]
    for result in claim.results:
        copies += [
            ("return", result.sentence_line, *f) for f in result_origins(function, result.sentence)
        ]
    for about, line, sibling, word in copies[:1]:
        names = f"`{sibling.qualname}` and not `{function.qualname}`"
        # "Left" in the summary of `right` has one reading. Any other word may fit both functions.
        reading: Reading = "structured" if is_opposite(function, word) else "prose"
        copied = Claim(line=line, words=word, reading=reading)
        yield f'speaks of "{word}", so it describes {names}', about, copied, function.line


def _example(subject: Subject, claim: WordingClaim) -> _Copies:
    """Catch doctests that show a sibling, and never the function itself."""
    function, examples = subject.function, [c.example for c in subject.claims(ExampleClaim)]
    if not examples or function.name[0] == "_" or function.accessor:
        return
    # A text about the past shows what to use now.
    if has_word(claim.docstring, function.name) or speaks_of_the_past(claim.docstring):
        return
    for example in examples if all(example.kind == "doctest" for example in examples) else ():
        for sibling in function.module.functions:
            at = example.source.find(f"{sibling.name}(")
            if at < 0 or not has_word(example.source, sibling.name):
                continue
            # Where one line is all that is shown, any sibling is out of place.
            is_all = len(examples) == 1 and example.output and sibling.parent is function.parent
            if is_look_alike(function, sibling) or (
                is_all and not is_written_with(function, sibling)
            ):
                line = example.lines[example.source.count("\n", 0, at)]
                message = f"has an example that shows `{sibling.name}`, and never `{function.name}`"
                copied = Claim(line=line, words=sibling.name, reading="prose")
                yield message, "example", copied, function.line
                return


def _other_class(subject: Subject, claim: WordingClaim) -> _Copies:
    """Catch "Create a Reader" on the constructor of `Writer`."""
    function, program, name = subject.function, subject.program, claim.constructs
    owner = function.owner
    if not name or not owner or stems(name) <= stems(owner.name):
        return
    is_class = any(isinstance(found, Class) for found in function.module.named.get(name, ()))
    if not is_class and not (len(split_words(name)) > 1 and program.defines(name)):
        return
    family = (*program.ancestors(owner), *program.subclasses(owner))
    known_as = {*map(class_name, family)} | names_in(function)
    aliases = (value for value in program.lookup(function, name) if isinstance(value, ClassValue))
    if known_as.isdisjoint((name, "?")) and all(value.cls not in family for value in aliases):
        message = f"says that it sets up `{name}`, but the class is `{owner.name}`"
        yield message, "summary", Claim(line=claim.line, words=name), owner.line


def _copied_entries(subject: Subject, claim: WordingClaim) -> _Copies:
    """Catch `max_width` described in the very words of `min_width`."""
    lines = {parameter.name: parameter.line for parameter in subject.function.parameters}
    alike = defaultdict(list)
    for entry in claim.parameters:
        if entry.name in lines and not entry.is_shared:
            alike[entry.sentence].append(entry)
    for sentence, entries in alike.items():
        for entry, other in permutations(entries[:20], 2):
            mine, theirs = {*key_words(entry.name)}, {*key_words(other.name)}
            if len(mine - theirs) == len(theirs - mine) == 1:
                (own,), (word,), said = mine - theirs, theirs - mine, {*key_words(sentence)}
                if word in opposites(own) and word in said and not mentions(said, own):
                    message = f"describes `{entry.name}` in words that fit only `{other.name}`"
                    yield message, entry.name, Claim(line=entry.sentence_line), lines[entry.name]


def _repeated_name(subject: Subject, claim: WordingClaim) -> _Copies:
    """Catch a second entry for `low` that stands where the one for `high` belongs."""
    entries = claim.parameters
    written = [entry.name for entry in entries]
    if len({*written}) != len(written) - 1:
        return
    parameters = passed_parameters(subject.function)
    misplaced = [(e, p) for e, p in zip(entries, parameters, strict=False) if e.name != p.name]
    for entry, parameter in misplaced if len(misplaced) == 1 else ():
        texts = {other.sentence for other in entries if other.name == entry.name}
        if len(texts) > 1 and parameter.name not in written and parameter.kind not in STARS:
            message = f"has two entries for `{entry.name}`; this one is for `{parameter.name}`"
            yield message, entry.name, Claim(line=entry.line), parameter.line


RULE = Rule(
    name="copied-docstring",
    summary="A sentence was copied from a sibling, and still describes the sibling.",
    explanation=(
        "A summary, or the description of a parameter or a result, repeats that of a sibling and "
        "has a word that fits only the sibling. It is a finding if that word is the opposite of "
        'one in its own name, as "next" is in `prev_page`. So is an entry that still has the name'
        " of its neighbour, and an `__init__` summary that names an unrelated class. Any other "
        "such word is a suspicion, as is a doctest that shows only a sibling. Aliases,"
        " wrappers, tests and fixtures are left alone."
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
