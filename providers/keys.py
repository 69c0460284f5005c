"""Which key goes to which server, and how keys are kept out of everything else."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from suite_static.providers.errors import KeyProblem
from suite_static.providers.models import PROVIDERS, Model

# The SDKs insist on a key, and would otherwise fall back on the environment's.
_NO_KEY = "none"
# A shorter "key" is a placeholder for a local server; hiding it would mangle ordinary words.
_SHORTEST_SECRET = 7
_LONGEST_QUOTATION = 300


def key_variable(model: Model) -> str:
    """Name the environment variable that holds the model's key."""
    return f"{model.provider.upper()}_API_KEY"


def custom_headers(provider: str) -> dict[str, str]:
    """Read the headers that the provider's SDK adds from the environment."""
    lines = os.environ.get(f"{provider.upper()}_CUSTOM_HEADERS", "").split("\n")
    pairs = (line.partition(":") for line in lines)
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


@dataclass(frozen=True)
class Credentials:
    """The key to send, and every secret that a server could echo."""

    key: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    @property
    def missing(self) -> bool:
        """Whether a placeholder is sent for want of a key."""
        return self.key == _NO_KEY

    def redact(self, text: str) -> str:
        """Replace each secret in the text."""
        for secret in self.secrets:
            text = text.replace(secret, "[redacted]")
        return text

    def quote(self, text: str) -> str:
        """Make a server's words fit an error message: one short line with no secret."""
        # Services echo keys with the middle starred out, which no exact match finds.
        line = " ".join(self.redact(text)[:5000].split())
        words = ("[redacted]" if re.search(r"\w\*{3,}\w", word) else word for word in line.split())
        return _shortened(" ".join(words))


def _shortened(text: str) -> str:
    """Cut the text to one printable line of limited length."""
    line = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_QUOTATION])
    return line + "..." if len(text) > _LONGEST_QUOTATION else line


def find_credentials(model: Model, api_key: str | None = None) -> Credentials:
    """Take the given key, or the one in the provider's own variable and no other's.

    Raises:
        KeyProblem: A hosted service has no key, or the key cannot be sent as a header.
    """
    variable = key_variable(model)
    key = (api_key or os.environ.get(variable, "")).strip()
    if not key and model.provider == "anthropic":
        key = os.environ.get("ANTHROPIC_AUTH_TOKEN", "").strip()
    if not key and model.hosted:
        raise KeyProblem(f"{model} needs a key: set {variable}.")
    if not (key.isascii() and key.isprintable()):
        raise KeyProblem(f"The key for {model} holds characters that no key has: check {variable}.")
    candidates = {key, urlsplit(model.base_url).password or ""}
    candidates |= {value for name, value in model.query if name != "api-version"}
    for value in custom_headers(model.provider).values():
        candidates |= {value, value.rpartition(" ")[2]}
    return Credentials(key or _NO_KEY, _worth_hiding(candidates))


def known_secrets() -> Credentials:
    """Gather every provider's key, to clean text that came from no connection of ours."""
    names = (*(f"{provider.upper()}_API_KEY" for provider in PROVIDERS), "ANTHROPIC_AUTH_TOKEN")
    return Credentials(_NO_KEY, _worth_hiding({os.environ.get(name, "").strip() for name in names}))


def _worth_hiding(candidates: set[str]) -> tuple[str, ...]:
    secrets = (secret for secret in candidates if len(secret) >= _SHORTEST_SECRET)
    return tuple(sorted(secrets, key=len, reverse=True))
