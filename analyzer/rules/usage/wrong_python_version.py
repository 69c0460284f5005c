"""A version of Python that the docs promise and an installer refuses."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.installing import PythonClaim
from suite_static.analyzer.claims.words import split_words
from suite_static.analyzer.doubts.inventory import KILN, MAY_BE_ANOTHERS
from suite_static.analyzer.inventory.manifests import manifest_for, own_names
from suite_static.analyzer.rules.rule import Agreement, Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import doubts_from, speaks_to_users


def check(subject: Subject) -> Iterator[Answer]:
    for claim in subject.claims(PythonClaim) if speaks_to_users(subject) else ():
        manifest = manifest_for(subject.program, subject.source)
        if not manifest.python:
            return
        if not claim.about <= {*split_words(" ".join(own_names(subject.program, subject.source)))}:
            continue
        (required, evidence), about = manifest.python, f"Python {claim.words}"
        if manifest.admits(claim.words):
            yield Agreement(about, f"the project requires {required}")
        else:
            message = f"says that {about} will do, but the project requires {required}"
            doubts = doubts_from(subject, claim.context)
            if subject.kind == "page" and not claim.is_about_the_whole(subject.source.name):
                doubts.append(MAY_BE_ANOTHERS)
            yield subject.contradiction(message, about, claim, evidence, doubts=doubts)


RULE = Rule(
    name="wrong-python-version",
    summary="A text promises a version of Python on which the project cannot be installed.",
    explanation=(
        "The oldest version that a text names is held against `requires-python`. A newer one is "
        "left alone, since one feature may need it."
    ),
    check=check,
    kinds=("module", "page"),
    beside=(KILN,),
    should_fail=('"""Fire pots.\n\nRequires Python 3.9 or later.\n"""',),
    should_pass=('"""Fire pots.\n\nRequires Python 3.11 or later.\n"""',),
)
