"""Count what a run uses, and hold it under `--max-cost`."""

import asyncio
from decimal import Decimal

from suite_static.analyzer.results import Spending
from suite_static.errors import UsageError
from suite_static.judging.agent_model import AgentModel
from suite_static.judging.verdicts.store import StoredReply
from suite_static.providers.errors import RequestError
from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import Model
from suite_static.providers.prices import cost, cost_ceiling


class CostLimit(RequestError):
    """A request was not sent, because it could have passed the limit."""


class CostMeter:
    """Sets aside the most that an attempt can cost before letting it start."""

    def __init__(self, model: Model, limit: float | None = None, *, batch: bool = False) -> None:
        self.model = model
        self.limit = None if limit is None or isinstance(model, AgentModel) else Decimal(str(limit))
        self.batch = batch
        self.refused = 0
        self.unbilled = 0
        self._used: list[Usage] = []
        self._reused: list[Usage] = []
        self._committed = Decimal(0)
        self._in_flight = 0
        self._settled = asyncio.Event()
        self._turn = asyncio.Lock()
        if self.limit is not None and cost(model, Usage(1, 1)) is None:
            raise UsageError(
                f"the price of {model} is unknown at {model.endpoint}, so --max-cost cannot be "
                "kept: drop the limit, or name another model"
            )

    async def reserve(self, request: Request) -> None:
        """Wait for room. Requests keep their order, so no cheaper one takes a riskier one's."""
        async with self._turn:
            while self.refused or not self.affords(request):
                if self.refused or not self._in_flight:
                    self.refused += 1
                    raise CostLimit(f"not sent: it could take the run over --max-cost {self.limit}")
                self._settled.clear()
                await self._settled.wait()
            self._in_flight += 1

    def affords(self, request: Request) -> bool:
        """Set the request's greatest cost aside if the limit allows, and say whether it did."""
        if self.limit is None:
            return True
        committed = self._committed + self._ceiling(request)
        if committed <= self.limit:
            self._committed = committed
        return committed <= self.limit

    def settle(self, request: Request, usage: Usage | None) -> None:
        self._in_flight -= 1
        self._settled.set()
        self.bill(request, usage)

    def bill(self, request: Request, usage: Usage | None) -> None:
        """Replace what was set aside by what was used."""
        self.record(usage)
        if usage is not None and self.limit is not None:
            self._committed += (cost(self.model, usage) or 0) - self._ceiling(request)

    def record(self, usage: Usage | None) -> None:
        self._used.append(usage or Usage())
        self.unbilled += usage is None

    def record_reuse(self, reply: StoredReply) -> None:
        self._reused.append(Usage(reply.input_tokens, reply.output_tokens))

    def spending(self) -> Spending:
        used = sum(self._used, Usage())
        return Spending(
            requests=len(self._used),
            input_tokens=used.input_tokens,
            output_tokens=used.output_tokens,
            cost_usd=self._spent(),
            reused=len(self._reused),
            saved_usd=dollars(self.model, self._reused),
        )

    def _spent(self) -> float | None:
        """A server that never counts tokens leaves the cost unknown, unless the model is free."""
        is_uncounted = self.unbilled and not any(usage.input_tokens for usage in self._used)
        if is_uncounted and cost(self.model, Usage(1, 1)):
            return None
        return dollars(self.model, self._used, batch=self.batch)

    def _ceiling(self, request: Request) -> Decimal:
        return cost_ceiling(self.model, request, batch=self.batch) or Decimal(0)


def dollars(model: Model, usages: list[Usage], *, batch: bool = False) -> float | None:
    """Price requests one by one, since some models charge more for a long prompt."""
    if isinstance(model, AgentModel):
        return None
    total = Decimal(0)
    for usage in usages or [Usage()]:
        price = cost(model, usage, batch=batch)
        if price is None:
            return None
        total += price
    return float(total)
