"""Find the word of the project's code that a page's name is a slip for."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.names import NameClaim
from suite_static.analyzer.claims.words import (
    closest,
    is_capitalised,
    is_misspelling,
    split_words,
    stem,
    stems,
)
from suite_static.analyzer.inventory.manifests import own_names
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.program import Program


def meant_by(subject: Subject, claim: NameClaim) -> str | None:
    """A name with a word more, less or replaced is not enough: it is mostly the reader's own."""
    program, name, place = subject.program, claim.words, claim.place
    if len(split_words(name)) == 1:
        return _meant_by_word(subject, claim) if place != "text" or claim.owner else None
    alike = [other for other in program.workspace.words_like(name) if _form(other) == _form(name)]
    for other in sorted(alike, key=lambda other: not program.defines(other)):
        is_code = place in ("span", "call") or (place == "example" and program.defines(other))
        if _is_mistyped(program, name, other) or (is_code and _is_inflected(name, other)):
            return other
    turned = (other for other in _turned(name) if _form(other) == _form(name))
    is_named = place in ("span", "call") or (place == "example" and claim.owner)
    meant = next(filter(program.defines, turned), None) if is_named else None
    return None if meant and _is_in_anothers_series(subject, name) else meant


def _is_in_anothers_series(subject: Subject, name: str) -> bool:
    """Beside `pot_break` and `pot_sell`, which no code has, `pot_fire` is not for `fire_pot`."""
    first = split_words(name)[:1]
    kin = {c.words for c in subject.claims(NameClaim) if split_words(c.words)[:1] == first}
    return len(kin) > 2 and not any(subject.program.occurs(other, "product") for other in kin)


def _meant_by_word(subject: Subject, claim: NameClaim) -> str | None:
    """One word is near another by chance, as `reload` is to `preload` and `string` to `strong`."""
    program, name = subject.program, claim.words
    alike = [] if claim.owner else [*own_names(program, subject.source)]
    for other in program.workspace.words_like(name) if len(name) > 5 else ():
        is_one_slip = abs(len(other) - len(name)) == 1 or sorted(other) == sorted(name)
        alike += [other] * (
            (is_one_slip or len(name) > 11) and (other[0], other[-1]) == (name[0], name[-1])
        )
    meant = closest(name, (other for other in alike if _form(other) == _form(name)))
    return meant if meant and _is_mistyped(program, name, meant) else None


def _form(name: str) -> tuple[object, ...]:
    """Names that differ in style or in a number are different things."""
    digits = [character for character in name if character.isdigit()]
    return name.isupper(), is_capitalised(name), name[0] == "_", "_" in name, digits


def _is_mistyped(program: Program, name: str, other: str) -> bool:
    """Tell `on_startpu` from `min_size`, which is as near to `max_size` but is made of words."""
    words, others = split_words(name), split_words(other)
    odd = [word for word in words if stem(word) not in stems(other)]
    is_acronym = not name.isupper() and any(word.upper() in name for word in odd)
    is_near = is_misspelling(name, other) and name.lower() != other.lower() and not is_acronym
    # Two letters may make another word of a short one: `backup` is no slip for `markup`.
    if len(words) == len(others):
        is_near &= all(a == b or is_misspelling(a, b) for a, b in zip(words, others, strict=True))
    return is_near and bool(odd) and not any(_is_word(program, word) for word in odd)


def _is_word(program: Program, word: str) -> bool:
    """The project's code, with its comments, serves as the dictionary."""
    spellings = [f"{one}(?<![A-Za-z]{one})" for one in (word, word.upper())] + [word.title()]
    return any(program.workspace.matching(f"{one}(?![a-z])", "code") for one in spellings)


def _is_inflected(name: str, other: str) -> bool:
    """Recognise `add_items` for `add_item`, and `PDFReader` for `PdfReader`. `Carts` is English."""
    is_plural = is_capitalised(name) and name in (f"{other}s", f"{other}es")
    old, new = ([*map(stem, split_words(text))] for text in (name, other))
    return not is_plural and (old == new or (name.lower() == other.lower() and bool(new[1:])))


def _turned(name: str) -> Iterator[str]:
    """Yield the name with each two neighbouring words exchanged."""
    words = split_words(name)
    for at in range(len(words) - 1):
        turned = [*words[:at], words[at + 1], words[at], *words[at + 2 :]]
        yield "_".join(turned) if "_" in name else "".join(map(str.title, turned))
