"""A name in a page that no code has, though the project has one like it or once had it."""

import sys
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from suite_static.analyzer.claims.examples import is_placeholder
from suite_static.analyzer.claims.usage.names import NameClaim
from suite_static.analyzer.claims.words import is_capitalised, likeliest, split_words
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.inventory import (
    MAY_BE_ANOTHERS,
    NOTHING_LIKE_IT,
    SPELT_IN_CODE,
)
from suite_static.analyzer.doubts.references import OTHER_LIBRARY, PLACEHOLDER
from suite_static.analyzer.rules.rule import Agreement, Answer, Fix, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import doubts_from, speaks_to_users
from suite_static.analyzer.rules.usage._spelling import meant_by
from suite_static.analyzer.semantics.members import heading_of, lacks
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.values import Instance


def check(subject: Subject) -> Iterator[Answer]:
    program, settled = subject.program, set[str]()
    for claim in subject.claims(NameClaim) if speaks_to_users(subject) else ():
        name, about = claim.words, _about(claim)
        if name in settled:
            continue
        if program.occurs(name, "product"):
            settled.add(name)
            yield Agreement(about, "the code has it", partial(_definitions_like, program, name))
            continue
        is_withdrawn = bool(subject.earlier.get(about))
        meant, doubts = (_by_history if is_withdrawn else _by_likeness)(subject, claim)
        message = f"names `{name}`, which no code has"
        message += " (the change took it away)" * is_withdrawn
        message += f"; did you mean `{meant}`?" if meant else ""
        found = program.definitions(subject.source, meant) if meant else []
        evidence = heading_of(found[0]) if found else subject.heading(claim.line)
        fix = Fix(name, meant, safe=False) if meant else None
        answer = subject.contradiction(
            message, about, claim, evidence, wrong_side="docs", fix=fix, doubts=doubts
        )
        # One suspicion is enough for a name that a page may use fifty times.
        settled |= {name} if answer.outcome == "suspicion" and not is_withdrawn else set()
        yield replace(answer, may_be_withdrawn=True)


def _about(claim: NameClaim) -> str:
    """The same word may be another rule's subject, as a variable or a command."""
    return f"the name {claim.words}"


def _definitions_like(program: Program, name: str) -> list[str]:
    """Only a function or a class is withdrawn. A variable's name may be the reader's as well."""
    return [name, *program.names_like(name)] if program.defines(name) else []


def _by_history(subject: Subject, claim: NameClaim) -> tuple[str | None, list[Doubt]]:
    name = claim.words
    meant = likeliest(name, {*subject.program.names_like(name)} - {*subject.earlier[_about(claim)]})
    is_plain = claim.place == "text" or len(split_words(name)) == 1
    return meant, [*_doubts(subject, claim), *[MAY_BE_ANOTHERS] * is_plain]


def _by_likeness(subject: Subject, claim: NameClaim) -> tuple[str | None, list[Doubt]]:
    meant = meant_by(subject, claim)
    if not (meant or _is_meant_as_ours(subject, claim)):
        return None, [NOTHING_LIKE_IT]
    files, name = subject.program.workspace, claim.words
    is_spelt = subject.program.occurs(name, "code") or files.is_in_other_files(name)
    return meant, [MAY_BE_ANOTHERS, *_doubts(subject, claim), *[SPELT_IN_CODE] * is_spelt]


def _is_meant_as_ours(subject: Subject, claim: NameClaim) -> bool:
    """Recognise `Cart.settle` for a class of ours, and `settle_up()` in a page for developers."""
    program, name, place = subject.program, claim.words, claim.place
    if place in ("call", "span") and is_capitalised(claim.owner):
        classes = program.classes_named(subject.source, claim.owner)
        return bool(classes) and all(lacks(program, Instance(cls), name) for cls in classes)
    is_called = place == "call" and "_" in name and not claim.owner
    return is_called and claim.context.is_for_developers(subject.source.name)


def _doubts(subject: Subject, claim: NameClaim) -> Iterator[Doubt]:
    program, name = subject.program, claim.words
    yield from doubts_from(subject, claim.context)
    if is_placeholder(name):
        yield PLACEHOLDER
    if program.workspace.module_files(name):
        yield SPELT_IN_CODE
    top = claim.owner.partition(".")[0] or name
    is_library = claim.package or top in sys.stdlib_module_names or program.occurs(top, "imported")
    if is_library and not program.own_package(subject.source, top):
        yield OTHER_LIBRARY


RULE = Rule(
    name="unresolved-name",
    summary="A page uses a name that no code has, beside one that it was probably meant for.",
    explanation=(
        "Names such as `open_cart` and `OpenCart` are read from sentences, backticks and blocks, "
        "with no module in front. Most are the reader's own, so one is suspected only if it "
        "misspells or inflects a name of the project, if a class of the project is in front of "
        "it, or if a page for developers calls it. With `--diff`, "
        "a function or class that the change took away is a finding."
    ),
    check=check,
    kinds=("module", "page"),
    should_fail=('"""Start with `fire_pot`."""\n\ndef fire_pots(peak): ...',),
    should_pass=('"""Give `fire_pots` your `clay_pots`."""\n\ndef fire_pots(peak): ...',),
)
