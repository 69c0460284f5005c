"""Put the surprises to a judge. The code may be hostile, so an answer only adds an opinion."""

from functools import partial

from suite_static.analyzer.results import FunctionResult
from suite_static.analyzer.semantics.capabilities import CAPABILITIES
from suite_static.audit.chains import Chain
from suite_static.audit.run import Examined
from suite_static.engine import Engine
from suite_static.judging.prompt.layout import quoted
from suite_static.judging.runner import Judged, judge
from suite_static.judging.topics import Candidate, claim_about
from suite_static.pipeline import Progress

_MOST_LINKS = 6
_VERDICTS = {
    "fail": "confirmed",
    "pass": "explained",
    "uncertain": "undecided",
    "error": "undecided",
}
_OCCASIONS = {
    "install": "Installing",
    "import": "Importing",
    "script": "Running",
    "call": "Calling",
}


def judge_surprises(engine: Engine, found: Examined, on_progress: Progress) -> Judged:
    """Give each surprise its verdict, if there is one."""
    candidates = [_candidate(found, chain) for chain, _ in found.surprises]
    judged = judge(engine, candidates, None, partial(on_progress, "Judging"))
    for place, result in enumerate(judged.results):
        chain, surprise = found.surprises[place]
        opinion = {"verdict": _VERDICTS.get(result.status), "reason": _reason(result)}
        found.surprises[place] = chain, surprise.model_copy(update=opinion)
    return judged


def _candidate(found: Examined, chain: Chain) -> Candidate:
    start, action = chain.start, chain.action
    claim = (
        f"{_OCCASIONS[start.when]} {quoted(start.full_name)} does nothing that a user would not "
        f"expect, though it can {CAPABILITIES[action.capability].action} ({quoted(action.what)})."
    )
    first, *rest = ((link.start.key[0], link.line) for link in chain.links())
    shows = first, *rest[1 - _MOST_LINKS :]
    return claim_about(found.files[chain.end.key[0]], start.qualname, claim, shows)


def _reason(result: FunctionResult) -> str | None:
    said = "; ".join(finding.message for finding in result.findings)
    parts = said or result.reason or result.reasoning, *result.warnings
    return "; ".join(filter(None, parts)) or None
