"""Whether a missing name is meant as the project's, where it could as well be another's."""

from collections.abc import Collection, Iterable

from suite_static.analyzer.claims.usage.likeness import has_one_more_word, has_one_other_word
from suite_static.analyzer.inventory import ANY, files_naming, is_documented
from suite_static.analyzer.inventory.settings import is_phrase
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.program import Program

_FEW = 10
"""Among so few names, any that the docs leave out may be the new one."""


def most_are_ours(are_offered: Collection[bool], least: int = 2) -> bool:
    """Tell whether the project has two in three of the names around a missing one."""
    return sum(are_offered) >= max(least, len(are_offered) * 2 / 3)


def most_are_unknown(are_offered: Collection[bool]) -> bool:
    return sum(are_offered) * 2 < len(are_offered)


def has_grown(program: Program, name: str, offers: Iterable[str]) -> bool:
    """A rename leaves the new name undocumented. Tell whether one is this with a word added."""
    longer = (other for other in offers if name[-2:] in other and has_one_more_word(name, other))
    return not all(ANY in other or is_documented(program, other) for other in longer)


def seems_stale(subject: Subject, name: str, offers: Iterable[str], is_declared: bool) -> bool:
    """Judge a name among the project's. `is_declared` if the text presents it as one of them."""
    program = subject.program
    known = [other for other in offers if ANY not in other and other[2:] not in ("", "help")]
    if has_grown(program, name, known):
        return True
    reworded = (other for other in known if len(known) <= _FEW or has_one_other_word(name, other))
    # A changelog or a second guide seldom names the same thing of another program.
    is_repeated = is_phrase(name) and len(files_naming(program, name, "pages")) > 1
    has_reason = is_repeated or not all(is_documented(program, other) for other in reworded)
    if is_declared == has_reason:
        return is_declared
    # What a test or a comment still names is more often another program's than left over.
    # A key is different, since it outlives a rename as the name of a variable.
    is_key = not (name.isupper() or name[0] == "-")
    return is_key or subject.kind != "page" or not files_naming(program, name, "code")
