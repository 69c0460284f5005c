"""Dollars, from the price list that ships inside genai-prices. Nothing is fetched."""

import re
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import Model
from suite_static.providers.tokens import most_input_tokens

# No one runs these on their own machine, so a local address that serves one passes it on.
_SERVED_REMOTELY = re.compile(r".*cloud$|gpt-(?!oss)|claude-|gemini-")


def cost(model: Model, usage: Usage, batch: bool = False) -> Decimal | None:
    """Price one request's usage at the model's address; None if the price is unknown.

    A local address is a gateway to the named provider or, for Ollama, free. Price requests one by
    one: some models charge more for each token of a long prompt.
    """
    if model.provider == "ollama" and model.local:
        return None if _SERVED_REMOTELY.match(model.name) else Decimal(0)
    import genai_prices

    seller: dict[str, Any] = (
        {"provider_id": model.provider} if model.local else {"provider_api_url": model.endpoint}
    )
    try:
        price: genai_prices.types.PriceCalculation = genai_prices.calc_price(
            genai_prices.Usage(**asdict(usage)),
            model.name.removeprefix("models/"),  # Gemini lists its names so.
            **seller,
            price_context={"processing": "batch"} if batch else None,
        )
    except LookupError:
        return None
    return price.total_price


def cost_ceiling(model: Model, request: Request, batch: bool = False) -> Decimal | None:
    """Give the most that one attempt can cost; None if the price is unknown."""
    tokens, output = most_input_tokens(request), model.output_cap(request)
    # Writing to the prompt cache can cost more than plain input.
    plain = cost(model, Usage(tokens, output), batch)
    cached = cost(model, Usage(tokens, output, cache_write_tokens=tokens), batch)
    return None if plain is None or cached is None else max(plain, cached)
