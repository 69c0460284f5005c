"""Dollars, from the price list that ships inside genai-prices. Nothing is fetched."""

from dataclasses import asdict
from decimal import Decimal

from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import Model
from suite_static.providers.tokens import estimate_input_tokens, estimate_tokens, most_input_tokens

__all__ = ["cost", "cost_ceiling", "estimate_input_tokens", "estimate_tokens"]


def cost(model: Model, usage: Usage, batch: bool = False) -> Decimal | None:
    """Price one request's usage; None if the price is unknown. Ollama's local models are free.

    Price requests one by one: some models charge more for each token of a long prompt.
    """
    if model.provider == "ollama":
        is_cloud = model.name.endswith("cloud") or "//ollama.com" in model.endpoint
        return None if is_cloud else Decimal(0)
    import genai_prices

    try:
        price = genai_prices.calc_price(
            genai_prices.Usage(**asdict(usage)),
            model.name,
            provider_id=model.provider,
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
