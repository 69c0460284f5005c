"""An extra that the docs install and the project does not declare."""

from collections.abc import Iterator

from suite_static.analyzer.claims.usage.installing import ExtraClaim
from suite_static.analyzer.doubts.inventory import KILN, MAY_BE_ANOTHERS
from suite_static.analyzer.inventory import Listing
from suite_static.analyzer.inventory.manifests import canonical_name, manifest_for, manifests_above
from suite_static.analyzer.rules.rule import Answer, Rule, Subject
from suite_static.analyzer.rules.usage._comparing import missing, offered, speaks_to_users


def check(subject: Subject) -> Iterator[Answer]:
    for claim in subject.claims(ExtraClaim) if speaks_to_users(subject) else ():
        manifest = manifest_for(subject.program, subject.source)
        is_named = canonical_name(claim.package) == manifest.name
        if not manifest.home or not (is_named or claim.package == "."):
            continue
        about = f"{manifest.name}[{claim.words}]"
        listing = Listing(manifest.extras, next(iter(manifest.extras.values()), manifest.home))
        # In a workspace, the reader may stand at its root.
        above = [] if is_named else [*manifests_above(subject.program, subject.source)]
        if any(canonical_name(claim.words) in one.extras for one in (manifest, *above)):
            yield offered(about, listing.itself)
        else:
            is_ours = is_named or claim.context.is_for_developers(subject.source.name)
            is_ours &= is_named or not claim.has_moved
            message = f"installs `{about}`, but the project has no such extra"
            yield missing(
                subject,
                claim,
                claim.context,
                about,
                message,
                listing,
                [MAY_BE_ANOTHERS] * (not is_ours),
            )


RULE = Rule(
    name="unknown-extra",
    summary="A text installs the project with an extra that it does not declare.",
    explanation=(
        "Extras come from `pyproject.toml`, `setup.cfg` and `setup.py`, which is read and never "
        "run. `pip install .[dev]` and `uv sync --extra dev` mean the project only in a page or "
        "section for developers."
    ),
    check=check,
    kinds=("function", "class", "module", "page"),
    beside=(KILN,),
    should_fail=('"""Charts need `pip install kiln[charts]`."""',),
    should_pass=('"""Charts need `pip install kiln[plots] httpx[http2]`."""',),
)
