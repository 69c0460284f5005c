import genai_prices
import pytest

from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import DEFAULT_MODELS, parse_model
from suite_static.providers.openai_format import read_body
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


def price(name, url=None):
    return cost(parse_model(name, url, {}), Usage(1000, 1000))


@pytest.mark.parametrize(
    ("name", "url", "seller"),
    [
        ("gpt-oss-120b", "https://api.cerebras.ai/v1", "cerebras"),
        ("deepseek-chat", "https://api.deepseek.com", "deepseek"),
        ("gemini-2.5-flash", "https://generativelanguage.googleapis.com/v1beta/openai/", "google"),
    ],
)
@pytest.mark.parametrize("provider", ["openai", "ollama"])
def test_the_address_decides_the_price(provider, name, url, seller):
    usage = genai_prices.Usage(input_tokens=1000, output_tokens=1000)
    listed = genai_prices.calc_price(usage, name, provider_id=seller).total_price
    assert price(f"{provider}/{name}", url) == listed > 0


def test_an_unlisted_public_address_has_no_price():
    assert price("openai/gpt-6-luna", "https://llm.example.com/v1") is None
    assert price("ollama/qwen3", "https://llm.example.com/v1") is None
    assert price("ollama/qwen3", "https://ollama.com") is None


@pytest.mark.parametrize("host", ["localhost", "[::1]", "192.168.1.9", "gpu-box", "gpu.internal"])
def test_a_local_address_is_a_gateway_or_a_free_ollama(host):
    url = f"http://{host}:4000/v1"
    assert price("openai/gpt-6-luna", url) == price("openai/gpt-6-luna") > 0
    assert price("ollama/qwen3", url) == 0
    assert price("ollama/gpt-6-luna", url) is None


def test_reasoning_that_is_counted_only_in_the_total_is_priced_as_output():
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 915}
    reply = read_body({"choices": [{"message": {"content": "PASS"}}], "usage": usage})
    assert reply.usage == Usage(10, 905)
