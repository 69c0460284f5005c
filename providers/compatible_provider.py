"""OpenRouter and any other server that speaks OpenAI's protocol."""

import openai

from suite_static.providers.bodies import Json
from suite_static.providers.keys import custom_headers
from suite_static.providers.openai_provider import OpenAIProvider


class CompatibleProvider(OpenAIProvider):
    """Keeps the OpenAI account's details, which the SDK finds by itself, from other services."""

    def headers(self) -> Json:
        private = ("OpenAI-Organization", "OpenAI-Project", *custom_headers("openai"))
        omitted = {name: openai.omit for name in private if name.lower() != "authorization"}
        return {**omitted, "Authorization": f"Bearer {self.credentials.key}"}
