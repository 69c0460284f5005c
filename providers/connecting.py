"""The adapter for a model. Its SDK is imported here, and only now: each takes seconds."""

from typing import TYPE_CHECKING

from suite_static.providers.keys import find_credentials
from suite_static.providers.models import Model

if TYPE_CHECKING:
    from suite_static.providers.sdk_provider import SdkProvider


def connect(model: Model, timeout: float, api_key: str | None = None) -> "SdkProvider":
    """Make the model's provider, sending nothing yet."""
    credentials = find_credentials(model, api_key)
    if model.provider == "anthropic":
        from suite_static.providers.anthropic_provider import AnthropicProvider

        return AnthropicProvider(model, credentials, timeout)
    if model.provider == "openai":
        from suite_static.providers.openai_provider import OpenAIProvider

        return OpenAIProvider(model, credentials, timeout)
    if model.provider == "ollama":
        from suite_static.providers.ollama_provider import OllamaProvider

        return OllamaProvider(model, credentials, timeout)
    from suite_static.providers.compatible_provider import CompatibleProvider

    return CompatibleProvider(model, credentials, timeout)
