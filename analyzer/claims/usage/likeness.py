"""How a name that the docs use may be related to one that the project has."""

import os

from suite_static.analyzer.claims.words import is_misspelling, split_words


def may_be_renamed(name: str, other: str) -> bool:
    """Tell a new name from an opposite, another test, or the like variable of another service."""
    old, new = _words(name), _words(other)
    if {"no", "non"} & ({*old} ^ {*new}) or len(name) < 3:
        return False
    is_other_service = name.isupper() and old[:1] != new[:1] and old != new[1:]
    return (bool({*old} & {*new}) and not is_other_service) or _is_mistyped(old, new)


def is_slip(name: str, other: str) -> bool:
    """Tell whether two names are so alike that one was surely meant for the other."""
    old, new = _words(name), _words(other)
    if name.startswith("--") and len(old) <= len(new) and len({*old} & {*new}) > 1:
        return True
    is_series = any(word.isdigit() for word in {*old} ^ {*new})  # `part2.md`
    is_same_kind = ("." in name) == ("." in other)
    is_alike = old == new or (not is_series and _is_mistyped(old, new))
    return is_same_kind and is_alike and len(name) > 6


def is_variant(name: str, other: str) -> bool:
    """Recognise names that often stand side by side, so that one says nothing of the other.

    Code may put `KILN_PEAK_LINUX` together from `KILN_PEAK`, and `--user` is not `--find-user`.
    """
    old, new = {*_words(name)}, {*_words(other)}
    if name.startswith("-"):
        return old > new or len(old) == 1
    return name.isupper() and name.startswith(f"{other}_")


def has_one_more_word(name: str, other: str) -> bool:
    """Recognise `--top-heat` for `--heat`, but not the opposite, `--no-heat`."""
    old, new = _parts(name), _parts(other)
    return len(new) == len(old) + 1 and {*old} < {*new} and "no" not in {*new} - {*old}


def has_one_other_word(name: str, other: str) -> bool:
    """Recognise `--top-fire` for `--top-heat`. A variable's prefix is no word that they share."""
    old, new = _parts(name), _parts(other)
    if len(old) != len(new):
        return False
    same = [first for first, second in zip(old, new, strict=True) if first == second]
    is_of_kin = not name.isupper() or old[0] == new[0]
    return len(same) == len(old) - 1 and is_of_kin and bool({*same[name.isupper() :]} - {"no"})


def abbreviates(prefix: str, project: str) -> bool:
    """Tell whether a prefix is a project's name with letters left out, as `KLN` is of `kiln`."""
    letters = iter(project)
    return all(letter in letters for letter in prefix.lower())


def _parts(name: str) -> list[str]:
    return name.lower().replace("_", "-").strip("-").split("-")


def _words(name: str) -> list[str]:
    return split_words(os.path.splitext(name)[0].removeprefix("test_"))


def _is_mistyped(old: list[str], new: list[str]) -> bool:
    """One word is misspelt, and not replaced by another short one."""
    differing = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new):
        return "".join(old) == "".join(new)
    return len(differing) == 1 and is_misspelling(*differing[0])
