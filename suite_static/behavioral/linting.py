"""Point out loose wording in an expectation and, with a model, propose a tighter one."""

from pydantic import BaseModel, ConfigDict

from suite_static.behavioral.asking import Judge
from suite_static.behavioral.assertion import BehavioralAssertion
from suite_static.behavioral.errors import LLMConnectionError
from suite_static.behavioral.named_models import judge_for
from suite_static.behavioral.prompts import check_texts, fenced
from suite_static.behavioral.wording import LooseWording, find_loose_wording
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.interface import Request
from suite_static.providers.running import run_sync
from suite_static.providers.verdicts import ask_until_readable, unwrapped

_REWRITE = """\
You tighten expectations: plain-language statements that a judge checks a text against. Rewrite \
the one between the BEGIN and END lines so that two careful readers could not reach different \
verdicts. Keep its intent and add no new subject. Give each plural a number, replace each vague \
word with something a reader can point to, and say of each part whether it is required. Write \
several requirements as a numbered list. Reply with the rewritten expectation and nothing else."""


class SpecReport(BaseModel):
    """The loose wording in one expectation. `error` says why a model proposed no `rewrite`."""

    model_config = ConfigDict(frozen=True)

    expected_behavior: str
    findings: list[LooseWording]
    rewrite: str | None = None
    error: str | None = None


def lint_spec(
    expected_behavior: str,
    model: str | BehavioralAssertion | None = None,
    *,
    base_url: str | None = None,
) -> SpecReport:
    """Find wording that can be read two ways. Nothing is sent unless a `model` is given."""
    check_texts(expected_behavior=expected_behavior)
    findings = find_loose_wording(expected_behavior)
    rewrite = error = None
    if model is not None:
        judge = judge_for(model, base_url)
        try:
            rewrite = run_sync(_propose(judge, expected_behavior, findings))
        except LLMConnectionError as failure:
            error = failure.reason
        except UnreadableReply as failure:
            error = str(failure)
    return SpecReport(
        expected_behavior=expected_behavior, findings=findings, rewrite=rewrite, error=error
    )


async def _propose(judge: Judge, expectation: str, findings: list[LooseWording]) -> str:
    notes = "".join(f"\n- {finding.message}" for finding in findings)
    question = fenced(expectation) + (f"\n\nKnown problems:{notes}" if notes else "")
    async with judge.connected() as ask:
        request = Request(_REWRITE, question)
        return await ask_until_readable(
            lambda sent: ask(sent.system, sent.user), request, unwrapped
        )
