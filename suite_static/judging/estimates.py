"""Price a run without sending anything."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from suite_static.analyzer.results import kind_of
from suite_static.judging.polling import poll
from suite_static.judging.rounds import model_of
from suite_static.judging.sources import AnswerSource
from suite_static.judging.spending import CostMeter, dollars
from suite_static.judging.topics import Topic
from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import VerdictStore
from suite_static.options import Options
from suite_static.output.text_safety import visible
from suite_static.output.wording import money
from suite_static.providers.interface import Usage
from suite_static.providers.running import run_sync
from suite_static.providers.tokens import estimate_input_tokens

# Assumed, not measured: a model that thinks at length writes several times as much.
_REPLY_TOKENS = {"json": 300, "pass-fail": 30}
_MOST_NAMED = 5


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
    max_cost: float | None = None
    within_budget: int | None = None
    """How many of the requests `max_cost` is likely to buy, from the riskiest down."""
    riskiest: list[dict[str, str]] = field(default_factory=list)
    """The `path`, `qualname` and `why` of the first few."""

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
        if self.max_cost is not None:
            bought = f"the riskiest {self.within_budget:,} of the {self.requests:,} requests"
            rows["Budget"] = f"{money(self.max_cost)} buys about {bought}"
        table = "".join(f"{label + ':':<11}{value}\n" for label, value in rows.items())
        table += "Riskiest first:\n" * bool(self.riskiest)
        for first in self.riskiest:
            table += visible("  {path}::{qualname}: {why}".format_map(first)) + "\n"
        return f"{table}Nothing was sent. Retries and a model's hidden reasoning cost extra.\n"


def price(topics: Sequence[Topic], options: Options, store: VerdictStore) -> Estimate:
    model, prompts = model_of(options), [topic.prompt for topic in topics]
    documents = sum(kind_of(topic.result) != "function" for topic in topics)
    budget = CostMeter(model, options.max_cost)
    source = AnswerSource(store, CostMeter(model))
    run_sync(poll(prompts, source, options.votes))
    written = min(_REPLY_TOKENS[options.verdict], options.max_output_tokens)
    usages = [
        Usage(estimate_input_tokens(question.request), written) for question in source.unanswered
    ]
    unanswered = {question.prompt.code_digest for question in source.unanswered}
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
        max_cost=None if budget.limit is None else options.max_cost,
        within_budget=_bought(budget, source.unanswered, usages),
        riskiest=[
            {"path": topic.result.path, "qualname": topic.result.qualname, "why": topic.why}
            for topic in [t for t in topics if t.prompt.code_digest in unanswered][:_MOST_NAMED]
        ],
    )


def _bought(meter: CostMeter, questions: list[Question], usages: list[Usage]) -> int | None:
    """Spend the budget as a run would, if each request used what is expected."""
    for count, (question, usage) in enumerate(zip(questions, usages, strict=True)):
        if not meter.affords(question.request):
            return count
        meter.bill(question.request, usage)
    return None if meter.limit is None else len(questions)
