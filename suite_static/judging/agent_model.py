"""`--model agent`: the user's coding agent, whose answers come from the store alone."""

from dataclasses import dataclass

from suite_static.analyzer.results import AGENT
from suite_static.providers.models import Model


@dataclass(frozen=True)
class AgentModel(Model):
    """It has no address, no settings and no price."""

    provider: str = AGENT
    name: str = ""
    base_url: str = ""

    def __str__(self) -> str:
        return AGENT
