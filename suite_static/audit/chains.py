"""Follow each use of a capability back to its callers, and decide which uses are surprises."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from suite_static.analyzer.audit_results import AUDIT_RULES
from suite_static.analyzer.semantics.capabilities import CAPABILITIES
from suite_static.audit.bodies import Action, Body, BodyKey

_FEW_CALLERS = 3
"""What more public functions than this share, and one of them declares, is the package's job."""
_RARE = 2
_GRAVE = ("credentials", "network", "processes", "code", "native")


@dataclass(frozen=True, eq=False)
class Chain:
    """The calls from `start` down to an action."""

    action: Action
    start: Body
    line: int
    """That of the call in `start`, or of the action."""
    rest: "Chain | None" = None
    is_declared: bool = False
    """The words of some body on it lead a reader to expect the capability."""

    def links(self) -> Iterator["Chain"]:
        link: Chain | None = self
        while link:
            yield link
            link = link.rest

    @property
    def end(self) -> Body:
        return [*self.links()][-1].start


Cause = list[Chain]
"""The chains to one action from each place where one can start, the shortest first."""


def causes_in(bodies: Sequence[Body]) -> list[Cause]:
    callers: dict[BodyKey, list[tuple[Body, int]]] = defaultdict(list)
    for body in bodies:
        for callee, line in body.calls:
            if callee != body.key:
                callers[callee].append((body, line))
    return [_cause(body, action, callers) for body in bodies for action in body.actions]


def _cause(body: Body, action: Action, callers: dict[BodyKey, list[tuple[Body, int]]]) -> Cause:
    chains = [Chain(action, body, action.line, None, action.capability in body.expected)]
    seen, starts = {body}, []
    for chain in chains:
        # That a test calls the package says nothing of the package.
        above = [pair for pair in callers[chain.start.key] if body.is_test or not pair[0].is_test]
        if chain.start.is_public or chain.start.when != "call" or not above:
            starts.append(chain)
        for caller, line in above:
            if caller not in seen:
                seen.add(caller)
                is_declared = chain.is_declared or action.capability in caller.expected
                chains.append(Chain(action, caller, line, chain, is_declared))
    return starts or chains[:1]


def gained(now: Sequence[Cause], before: Sequence[Cause]) -> list[Cause]:
    """Keep the chains that the earlier version lacks: a new action, or a new way to an old one."""
    spare = Counter(key for cause in before for key in _identities(cause))
    kept = []
    for cause in now:
        keys = _identities(cause)
        spare.subtract(keys)
        kept.append([chain for chain, key in zip(cause, keys, strict=True) if spare[key] < 0])
    return [cause for cause in kept if cause]


def _identities(cause: Cause) -> list[Hashable]:
    """Name chains by what stays the same when lines move or private helpers are renamed."""
    action = cause[0].action
    what = action.capability, action.what, action.strings, action.is_decoded
    return [(c.start.key[0], c.start.qualname, c.start.when, what) for c in cause]


def surprises_in(causes: Sequence[Cause]) -> list[tuple[str, list[Chain]]]:
    """Give each surprise's rule and its chains of one kind from one start, the gravest first."""
    usual = {_habit(cause[0]) for cause in causes if cause[0].is_declared}
    found: dict[Hashable, tuple[str, list[Chain]]] = {}
    for rule, chain in filter(None, (_surprise(cause, usual) for cause in causes)):
        kind = chain.action.capability if chain.start.qualname else chain.action.what
        found.setdefault((chain.start, kind, rule), (rule, []))[1].append(chain)
    counts = Counter(cause[0].action.capability for cause in causes)

    def rank(surprise: tuple[str, list[Chain]]) -> tuple[int, ...]:
        rule, (chain, *_) = surprise
        capability = chain.action.capability
        is_grave, is_unasked = capability in _GRAVE, rule != "unexpected-capability"
        # A docstring that says something else weighs more than none.
        weight = 1 + is_grave if is_unasked else bool(chain.start.summary)
        weight += is_grave + (counts[capability] <= _RARE)
        return (
            not chain.action.is_decoded,
            chain.start.is_test,
            chain.is_declared and not is_unasked,
            -weight,
            not is_grave,
            [*AUDIT_RULES].index(rule),
            counts[capability],
            [*CAPABILITIES].index(capability),
        )

    return sorted(found.values(), key=rank)


def _habit(chain: Chain) -> tuple[str, str]:
    return chain.start.key[0], chain.action.capability


def _surprise(cause: Cause, usual: set[tuple[str, str]]) -> tuple[str, Chain] | None:
    action = cause[0].action
    unasked = [c for when in ("install", "import") for c in cause if c.start.when == when]
    if action.is_decoded:
        return "runs-decoded-data", (unasked or cause)[0]
    if unasked:
        return f"runs-at-{unasked[0].start.when}", unasked[0]
    silent = [c for c in cause if action.capability not in c.start.expected and not c.start.is_test]
    if len(cause) > _FEW_CALLERS:
        silent = [chain for chain in silent if not chain.is_declared]
    if action.capability not in _GRAVE:
        # With no docstring to go by, a reader expects what the module openly does elsewhere.
        silent = [chain for chain in silent if chain.start.summary or _habit(chain) not in usual]
    silent.sort(key=lambda chain: chain.is_declared)
    return ("unexpected-capability", silent[0]) if silent else None
