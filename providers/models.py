"""`PROVIDER/NAME`, and the address that it stands for."""

import ipaddress
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from suite_static.providers.errors import InvalidModel
from suite_static.providers.interface import Request

HOSTED_URLS = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com",
    "openrouter": "https://openrouter.ai/api/v1",
}
PROVIDERS = ("openai", "anthropic", "ollama", "openrouter")
# Chosen on price and on having no shutdown date.
DEFAULT_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-haiku-5-5"}
DEFAULT_MAX_OUTPUT_TOKENS = 4096

# The names that LangChain reads, and so llm-app-test.
_OTHER_URL_VARIABLES = {"openai": "OPENAI_API_BASE", "anthropic": "ANTHROPIC_API_URL"}
_OLLAMA_PORT = 11434
# Ollama's /v1 reads none as 1.0, which makes verdicts erratic. At zero, votes could not differ.
_OLLAMA_TEMPERATURE = 0.2
_LOOPBACK = re.compile(r"localhost|::1|127(\.\d+){3}|0\.0\.0\.0")
_PRIVATE_NAME = re.compile(r"[^.]+|.+\.(localhost|local|lan|internal|home\.arpa|svc)")
_OPENAI_NAME = re.compile(r"(ft:)?(gpt-(?!oss)|chatgpt-|o\d)")
# OpenAI's later models all reason, and refuse a temperature.
_TAKES_TEMPERATURE = re.compile(r"(ft:)?(chat)?gpt-[34]")


@dataclass(frozen=True)
class ModelSettings:
    """How the model is to answer. None leaves the choice to the server."""

    max_output_tokens: int = DEFAULT_MAX_OUTPUT_TOKENS
    temperature: float | None = None
    effort: str | None = None

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """What a stored verdict's key takes from these. Keys without an effort are released."""
        return self.max_output_tokens, self.temperature, *filter(None, [self.effort])


@dataclass(frozen=True)
class Model:
    """A model on a server. Make one with `parse_model`."""

    provider: str
    name: str
    base_url: str = field(repr=False)
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    settings: ModelSettings = field(default_factory=ModelSettings)

    def __str__(self) -> str:
        return f"{self.provider}/{self.name}"

    @property
    def endpoint(self) -> str:
        """The server's address without password or query, safe to show and to store."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    @property
    def hosted(self) -> bool:
        """Whether the server is the provider's own public service."""
        return self.endpoint == HOSTED_URLS.get(self.provider)

    @property
    def host(self) -> str:
        """The server's name or IP address."""
        return urlsplit(self.base_url).hostname or ""

    @property
    def on_loopback(self) -> bool:
        """Whether the server is on this machine."""
        return bool(_LOOPBACK.fullmatch(self.host))

    @property
    def local(self) -> bool:
        """Whether the address is on this machine or a private network, by its spelling."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return bool(_PRIVATE_NAME.fullmatch(self.host))

    @property
    def temperature(self) -> float | None:
        """The temperature to send, if any."""
        if self.settings.temperature is None and self.provider == "ollama":
            return _OLLAMA_TEMPERATURE
        return self.settings.temperature

    @property
    def made_by_openai(self) -> bool:
        """Whether OpenAI's own rules for request parameters apply."""
        return self.provider == "openai" and (self.hosted or bool(_OPENAI_NAME.match(self.name)))

    @property
    def takes_temperature(self) -> bool:
        """Whether a temperature is safe to send when the user did not ask for one."""
        if self.made_by_openai:
            return bool(_TAKES_TEMPERATURE.match(self.name))
        return self.provider != "anthropic"

    def output_cap(self, request: Request) -> int:
        """Give the most tokens that the reply may take, reasoning included."""
        return self.settings.max_output_tokens * (2 if request.more_room else 1)


def parse_model(
    spec: str, base_url: str | None = None, variables: Mapping[str, str] = os.environ
) -> Model:
    """Read `PROVIDER/NAME`. With no `base_url`, the provider's own variable or service applies.

    Raises:
        InvalidModel: The provider is unknown, or the name or the URL is malformed.
    """
    provider, _, name = spec.strip().partition("/")
    provider = provider.lower()
    if provider not in PROVIDERS or not name or not name.isprintable():
        raise InvalidModel(
            f"{spec!r} is not a model: write PROVIDER/NAME, such as "
            f"openai/{DEFAULT_MODELS['openai']}, where PROVIDER is one of {', '.join(PROVIDERS)} "
            "(for any other OpenAI-compatible server, openai/NAME with a base URL)"
        )
    address, _, query = (base_url or _default_url(provider, variables)).strip().partition("?")
    return Model(provider, name, _normalised(provider, address), tuple(parse_qsl(query, True)))


def _default_url(provider: str, variables: Mapping[str, str]) -> str:
    if provider != "ollama":
        names = f"{provider.upper()}_BASE_URL", _OTHER_URL_VARIABLES.get(provider, "")
        return next(filter(None, map(variables.get, names)), HOSTED_URLS[provider])
    # Ollama's variable may leave out the scheme, the host or the port.
    host = variables.get("OLLAMA_HOST", "").strip().rstrip("/")
    if "://" in host:
        return host
    if not host or host.startswith(":"):
        host = f"127.0.0.1{host}"
    return f"http://{host}" if re.search(r":\d+(/|$)", host) else f"http://{host}:{_OLLAMA_PORT}"


def _normalised(provider: str, url: str) -> str:
    url = url.rstrip("/").removesuffix("/chat/completions")  # Azure shows the whole URL.
    if not _is_web_address(url):
        # The URL may hold a password, so it is not repeated.
        raise InvalidModel(
            f"the base URL for {provider}/ is not a web address: "
            "write it like http://localhost:8000/v1"
        )
    if provider == "anthropic":
        return url.removesuffix("/v1")  # The SDK adds it.
    if provider == "ollama" and not urlsplit(url).path:
        return f"{url}/v1"
    return url


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_address and parts.scheme in ("http", "https") and url.isprintable()
