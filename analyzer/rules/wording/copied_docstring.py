"""A sentence that was copied from a sibling and still describes the sibling."""

import re
from collections.abc import Iterator

from suite_static.analyzer.docstrings import ParameterClaim, plain
from suite_static.analyzer.rules._copied_summaries import copied_summary, looks_alike, surroundings
from suite_static.analyzer.rules._copies import (
    are_different_actions,
    are_opposites,
    is_action,
    mentions,
    name_stems,
    opening,
    said,
)
from suite_static.analyzer.rules._parameters import documented_parameters, has_word, source_of
from suite_static.analyzer.rules._words import (
    first_sentence,
    split_words,
    stem,
    stems,
)
from suite_static.analyzer.rules.rule import Contradiction, Rule, Subject
from suite_static.analyzer.semantics.scopes import Class, Function
from suite_static.analyzer.syntax.nodes import walk

_CONSTRUCTS = re.compile(
    r"(?:(?:creat|initiali[sz]|instantiat)es?|(?:construct|init|build)s?|"
    r"(?:constructor|initiali[sz]er) (?:for|of))"
    r"(?: (?:an?|the|new|(?:instance|object) of))* (?:\w+\.)*(\w+)(?: (?:instance|object|class))?",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r"\bto (?:be )?([a-z]+)$")


def check(subject: Subject) -> Iterator[Contradiction]:
    if subject.function.is_overload or _is_test(subject.function):
        return
    if subject.claims.summary and not subject.from_class:
        is_constructor = subject.function.name == "__init__"
        if found := _other_class(subject) if is_constructor else copied_summary(subject):
            yield found
        yield from _copied_example(subject)
    entries = [claim for claim, _ in documented_parameters(subject) if not claim.shared]
    sentences = [first_sentence(claim.description.text) for claim in entries]
    for claim, sentence in zip(entries, sentences, strict=True):
        if sentence and sentences.count(sentence) > 1:
            alike = [
                each for each, text in zip(entries, sentences, strict=True) if text == sentence
            ]
            yield from _copied_entry(subject, claim, sentence, alike)
        if purpose := _PURPOSE.search(sentence):
            yield from _copied_purpose(subject, claim, purpose[1])


def _is_test(function: Function) -> bool:
    """Tell a test or a fixture, whose name is a label and not an account of what it does."""
    is_fixture = any(n.text == "fixture" for each in function.facts.decorators for n in walk(each))
    return is_fixture or name_stems(function.name)[:1] == ("test",)


def _copied_example(subject: Subject) -> Iterator[Contradiction]:
    """Catch doctests that show a look-alike sibling, and never the function itself."""
    function, claims = subject.function, subject.claims
    if not claims.examples or function.name in claims.text:
        return
    if (
        function.name[0] == "_"
        or function.accessor
        or any(e.kind != "doctest" for e in claims.examples)
    ):
        return
    for example in claims.examples:
        for sibling in function.module.functions:
            at = example.source.find(f"{sibling.name}(")
            if at < 0 or sibling.parent is not function.parent:
                continue
            if has_word(example.source, sibling.name) and looks_alike(function, sibling):
                line = example.lines[example.source.count("\n", 0, at)]
                message = f"has an example that shows `{sibling.name}`, and never `{function.name}`"
                yield Contradiction(message, "example", line, function.line)
                return


def _other_class(subject: Subject) -> Contradiction | None:
    function, owner = subject.function, subject.function.owner
    match = _CONSTRUCTS.fullmatch(plain(first_sentence(opening(function))))
    if not match or not owner or not match[1][0].isupper() or stems(match[1]) <= stems(owner.name):
        return None
    name = match[1]
    is_class = any(isinstance(d, Class) and d.name == name for d in function.module.definitions)
    is_compound = len(split_words(name)) > 1
    if any(node.text == name for node in walk(function.body)):
        return None
    if not is_class and not (is_compound and subject.program.defines(name)):
        return None
    for relative in (*subject.program.ancestors(owner), *subject.program.subclasses(owner)):
        known_as = relative if isinstance(relative, str) else relative.name
        if known_as == "?" or known_as.rpartition(".")[2] == name:
            return None
    if re.search(rf"\b{re.escape(name)} = |\bas {re.escape(name)}\b", function.module.source):
        return None
    message = f"says that it sets up `{name}`, but the class is `{owner.name}`"
    return Contradiction(message, "summary", subject.claims.summary.line, owner.line)


def _copied_entry(
    subject: Subject, claim: ParameterClaim, sentence: str, alike: list[ParameterClaim]
) -> Iterator[Contradiction]:
    mine, spoken = {*name_stems(claim.name)}, said(sentence)
    for other in alike:
        theirs = {*name_stems(other.name)}
        if len(mine - theirs) != 1 or len(theirs - mine) != 1:
            continue
        (own,), (word,) = mine - theirs, theirs - mine
        if are_opposites(own, word) and word in spoken and not mentions(spoken, own):
            line = next(p.line for p in subject.function.parameters if p.name == claim.name)
            message = (
                f"describes `{claim.name}` in the words of `{other.name}`, "
                f"which fit only `{other.name}`"
            )
            yield Contradiction(message, claim.name, claim.description.line, line)
            return


def _copied_purpose(subject: Subject, claim: ParameterClaim, verb: str) -> Iterator[Contradiction]:
    """Catch "the item to remove" on a function that does something else than remove."""
    function = subject.function
    own_verb, *rest = name_stems(function.name) or ("",)
    if not are_different_actions(own_verb, stem(verb)):
        return
    deeds = surroundings(function) | said(subject.claims.summary.text)
    if any(is_action(word) and not are_different_actions(word, stem(verb)) for word in deeds):
        return
    for sibling in function.module.functions:
        if (
            sibling.parent is function.parent
            and name_stems(sibling.name) == (stem(verb), *rest)
            and claim.description.parts[0] in source_of(sibling)
            and has_word(source_of(sibling), claim.name)
        ):
            message = (
                f"describes `{claim.name}` as `{sibling.qualname}` does, with the word "
                f'"{verb}", which does not fit `{function.qualname}`'
            )
            yield Contradiction(message, claim.name, claim.description.line, function.line)
            return


RULE = Rule(
    name="copied-docstring",
    summary="A sentence was copied from a sibling, and still describes the sibling.",
    explanation=(
        "A summary is reported if it repeats that of a function in the same class or module, or of "
        "the same method in another class, and has a word that fits only that other function. So "
        "is a parameter's description that was copied from its opposite or from a sibling "
        "function, a doctest that shows a look-alike sibling and never the function itself, and an "
        "`__init__` summary that names an unrelated class. Aliases, wrappers and shared sentences "
        "that are true of both are left alone, and so are tests and fixtures."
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
