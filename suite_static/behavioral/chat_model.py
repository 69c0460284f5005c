"""The model behind a text assertion, when the caller brings none of their own."""

from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

from suite_static.behavioral.errors import (
    InvalidPromptError,
    LLMConfigurationError,
    LLMConnectionError,
)
from suite_static.behavioral.pacing import RateLimiter
from suite_static.behavioral.settings import LLMProvider, Settings, checked_count, checked_number
from suite_static.providers.bodies import text_of
from suite_static.providers.client import Client
from suite_static.providers.errors import InvalidModel, ProviderError
from suite_static.providers.interface import Meter, Reply, Request
from suite_static.providers.models import (
    DEFAULT_MAX_OUTPUT_TOKENS,
    DEFAULT_MODELS,
    PROVIDERS,
    Model,
    ModelSettings,
    parse_model,
)
from suite_static.providers.running import run_sync
from suite_static.testing import run_settings

_SYSTEM_ROLES = ("system", "developer")


@dataclass(frozen=True)
class ChatModel:
    """One of our providers with its settings: what `BehavioralAssertion.llm` holds by default."""

    target: Model
    api_key: str | None = field(default=None, repr=False)
    temperature: float = 0.0
    max_tokens: int = DEFAULT_MAX_OUTPUT_TOKENS
    max_retries: int = 2
    timeout: float | None = None
    rate_limiter: RateLimiter | None = None

    @property
    def model_name(self) -> str:
        """The name without its provider."""
        return self.target.name

    def client(self, concurrency: int = 1, meter: Meter | None = None, rounds: int = 1) -> Client:
        """Make a client that goes through its attempts `rounds` times over."""
        temperature = self.temperature if self.target.takes_temperature else None
        return Client(
            replace(self.target, settings=ModelSettings(self.max_tokens, temperature)),
            concurrency=concurrency,
            meter=meter or self.rate_limiter,
            api_key=self.api_key,
            timeout=self.timeout,
            max_retries=(self.max_retries + 1) * rounds - 1,
        )

    def invoke(self, messages: Any) -> SimpleNamespace:
        """Send a text, a LangChain prompt or messages, and return the reply as `content`."""
        if hasattr(messages, "to_messages"):
            messages = messages.to_messages()
        pairs = list(map(_role_and_text, [messages] if isinstance(messages, str) else messages))
        system = "\n\n".join(text for role, text in pairs if role in _SYSTEM_ROLES)
        user = "\n\n".join(text for role, text in pairs if role not in _SYSTEM_ROLES)

        async def ask() -> Reply:
            async with self.client() as client:
                return await client.ask(Request(system, user))

        try:
            return SimpleNamespace(content=run_sync(ask()).text)
        except ProviderError as error:
            raise LLMConnectionError(f"no reply from {self.target}", reason=str(error)) from error


def _role_and_text(message: Any) -> tuple[str, str]:
    match message:
        case str():
            return "human", message
        case (role, content) | {"role": role, "content": content}:
            return role, text_of(content)
        case object(type=role, content=content):
            return getattr(message, "role", role), text_of(content)
    raise InvalidPromptError(f"A {type(message).__name__} is not a message")


def configured_model(
    settings: Settings,
    *,
    api_key: str | None,
    provider: str | LLMProvider | None,
    model: str | None,
    temperature: float | None,
    max_tokens: int | None,
    max_retries: int | None,
    timeout: float | None,
    rate_limiter: RateLimiter | None,
) -> ChatModel:
    """Check the constructor's arguments and the `LLM_*` variables, and fill in the defaults."""
    target = _target(settings, provider, model)
    chosen = settings.get("LLM_TEMPERATURE", temperature, 0.0)
    cap = settings.get("LLM_MAX_TOKENS", max_tokens, DEFAULT_MAX_OUTPUT_TOKENS)
    retries = settings.get("LLM_MAX_RETRIES", max_retries, 2)
    seconds = settings.get("LLM_TIMEOUT", timeout, 60.0)
    return ChatModel(
        target,
        temperature=checked_number("temperature", chosen, "between 0 and 1", lambda n: 0 <= n <= 1),
        max_tokens=checked_count("max_tokens", cap),
        max_retries=checked_count("max_retries", retries, least=0),
        timeout=checked_number("timeout", seconds, "positive", lambda n: n > 0),
        rate_limiter=rate_limiter,
        api_key=_key(settings, target, api_key),
    )


def _target(settings: Settings, provider: str | LLMProvider | None, model: str | None) -> Model:
    given = provider.value if isinstance(provider, LLMProvider) else provider
    service = settings.get("LLM_PROVIDER", given or None)
    name = str(settings.get("LLM_MODEL", model or None, ""))
    prefix, _, rest = name.partition("/")
    if service is None and prefix in PROVIDERS and rest:
        service, name = prefix, rest
    service = str(service or "openai").lower()
    if service not in PROVIDERS:
        choices = ", ".join(PROVIDERS)
        raise LLMConfigurationError(f"Invalid provider: {service}", reason=f"use one of {choices}")
    name = name or DEFAULT_MODELS.get(service, "")
    if not name:
        raise LLMConfigurationError(f"{service} has no default model", reason="set LLM_MODEL")
    try:
        return parse_model(f"{service}/{name}", variables=settings.variables)
    except InvalidModel as error:
        raise LLMConfigurationError("Invalid model or base URL", reason=str(error)) from error


def _key(settings: Settings, target: Model, given: object) -> str | None:
    if hasattr(given, "get_secret_value"):
        given = given.get_secret_value()
    variable = f"{target.provider.upper()}_API_KEY"
    key = settings.get(variable, given or None)
    if key is None and target.provider == "anthropic":
        key = settings.get("ANTHROPIC_AUTH_TOKEN")
    # Recorded verdicts are replayed with no key.
    if key is None and target.provider != "ollama" and not run_settings.current().recording:
        raise LLMConfigurationError(
            "API key must be provided", reason=f"set {variable}, or pass api_key"
        )
    return None if key is None else str(key)
