"""Whether a missing name is meant as the project's, where it could as well be another's.

No one sign tells, so each counts for or against, and two in favour make a suspicion.
"""

from collections.abc import Collection, Iterable

from suite_static.analyzer.claims.usage.likeness import has_one_more_word, has_one_other_word
from suite_static.analyzer.inventory import ANY, files_naming, is_documented
from suite_static.analyzer.inventory.settings import key_of
from suite_static.analyzer.rules.rule import Subject

_ENOUGH = 2
_FEW = 10
"""Among so few names, any that the docs leave out may be the new one."""


def neighbours_sign(are_offered: Collection[bool], least: int = 2) -> int:
    """Give 1 if the project has most of the names around a missing one, and -1 if it lacks most."""
    offered, count = sum(are_offered), len(are_offered)
    return -1 if offered * 2 < count else int(offered >= max(least, count * 2 / 3))


def seems_ours(subject: Subject, name: str, offers: Iterable[str], signs: int) -> bool:
    """Add the signs that are the same for every kind of name to those of a rule."""
    program = subject.program
    if signs < _ENOUGH - 3:
        return False
    # A changelog or a second guide seldom names the same thing of another program.
    is_phrase = "_" in key_of(name).strip("_")
    signs += (is_phrase or name[0] == "-") and len(files_naming(program, name, "pages")) > 1
    if signs < _ENOUGH + 1:
        # A rename leaves the new name undocumented.
        known = [other for other in offers if ANY not in other and other[2:] not in ("", "help")]
        longer = [other for other in known if name[-2:] in other and has_one_more_word(name, other)]
        if not all(is_documented(program, other) for other in longer):
            signs += 1 + is_phrase
        elif signs >= _ENOUGH - 1:
            reworded = (o for o in known if len(known) <= _FEW or has_one_other_word(name, o))
            signs += not all(is_documented(program, other) for other in reworded)
    # What a test or a comment still names is more often another program's than left over.
    # A key is different, since it outlives a rename as the name of a variable.
    if signs == _ENOUGH and subject.kind == "page" and (name.isupper() or name[0] == "-"):
        return not files_naming(program, name, "code")
    return signs >= _ENOUGH
