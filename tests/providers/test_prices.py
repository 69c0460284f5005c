from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import DEFAULT_MODELS, parse_model
from suite_static.providers.prices import cost, cost_ceiling


def test_default_models_have_a_price_and_batches_cost_half():
    for provider, name in DEFAULT_MODELS.items():
        model, usage = parse_model(f"{provider}/{name}"), Usage(1000, 100)
        assert cost(model, usage) == 2 * cost(model, usage, batch=True) > 0
        assert cost(model, Usage(1000, 100, cache_read_tokens=900)) < cost(model, usage)


def test_an_unknown_price_is_a_value_and_a_local_model_is_free():
    for unknown in map(parse_model, ["openai/no-such-model", "ollama/big:cloud"]):
        assert cost(unknown, Usage(1, 1)) is cost_ceiling(unknown, Request("s", "u")) is None
    assert cost(parse_model("ollama/small"), Usage(1, 1)) == 0


def test_the_ceiling_covers_a_token_for_each_byte_written_to_the_cache(name):
    model, request = parse_model(name), Request("", "\u4e16" * 10_000)
    assert cost(model, Usage(30_000, 4096, cache_write_tokens=30_000)) < cost_ceiling(
        model, request
    )
