"""Price a run without sending anything."""

from collections.abc import Sequence
from dataclasses import dataclass

from suite_static.judging.polling import poll
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.rounds import model_of
from suite_static.judging.sources import AnswerSource
from suite_static.judging.spending import CostMeter, dollars
from suite_static.judging.verdicts.store import VerdictStore
from suite_static.options import Options
from suite_static.output.wording import money
from suite_static.providers.interface import Usage
from suite_static.providers.running import run_sync
from suite_static.providers.tokens import estimate_input_tokens

# Assumed, not measured: a model that thinks at length writes several times as much.
_REPLY_TOKENS = {"json": 300, "pass-fail": 30}


@dataclass(frozen=True)
class Estimate:
    """What judging would send."""

    model: str
    functions: int
    requests: int
    reused: int
    """Requests that the store already answers; they are in no other figure."""
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """None when the model's price is unknown."""
    batch_cost_usd: float | None
    skipped: int = 0
    """Functions that cannot be sent, such as those over the size limit."""
    documents: int = 0
    """The classes, and the sections of pages."""

    def describe(self) -> str:
        cost = "unknown: the price list does not have this model at this address"
        if self.cost_usd is not None:
            cost = f"about {money(self.cost_usd)}"
            if self.batch_cost_usd is not None and self.batch_cost_usd < self.cost_usd:
                cost += f", or {money(self.batch_cost_usd)} as a batch"
        rows = {
            "Model": self.model,
            "Functions": f"{self.functions:,}"
            + (f" ({self.skipped:,} cannot be sent)" if self.skipped else ""),
            **({"Documents": f"{self.documents:,} classes and sections"} if self.documents else {}),
            "Requests": f"{self.requests:,}"
            + (f" ({self.reused:,} more are already stored)" if self.reused else ""),
            "Tokens": f"about {self.input_tokens:,} in and {self.output_tokens:,} out",
            "Cost": cost,
        }
        table = "".join(f"{label + ':':<11}{value}\n" for label, value in rows.items())
        return f"{table}Nothing was sent. Retries and a model's hidden reasoning cost extra.\n"


def price(
    prompts: Sequence[Prompt], options: Options, store: VerdictStore, documents: int = 0
) -> Estimate:
    model = model_of(options)
    source = AnswerSource(store, CostMeter(model))
    run_sync(poll(prompts, source, options.votes))
    written = min(_REPLY_TOKENS[options.verdict], options.max_output_tokens)
    usages = [
        Usage(estimate_input_tokens(question.request), written) for question in source.unanswered
    ]
    total = sum(usages, Usage())
    return Estimate(
        model=str(model),
        functions=len(prompts) - documents,
        documents=documents,
        requests=len(usages),
        reused=source.meter.spending().reused,
        input_tokens=total.input_tokens,
        output_tokens=total.output_tokens,
        cost_usd=dollars(model, usages),
        batch_cost_usd=dollars(model, usages, batch=True),
        skipped=sum(bool(prompt.problem) for prompt in prompts),
    )
