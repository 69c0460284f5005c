"""How long to wait for one attempt."""

import math
import os
from collections import deque

from suite_static.providers.errors import FatalError
from suite_static.providers.models import Model

_REPLIES_TO_LEARN_FROM = 10
_REPLIES_REMEMBERED = 30
_MARGIN = 10
_SHORTEST_SECONDS = 10.0


class AdaptiveTimeout:
    """A time-out that was chosen holds as it is. The default one shrinks to fit a fast server.

    Otherwise each stalled connection would keep one of the few slots for minutes.
    """

    def __init__(self, model: Model, chosen: float | None) -> None:
        self._chosen = chosen or _from_environment()
        # Ollama answers one request at a time, often on a CPU, while the others wait.
        self.longest = self._chosen or (600.0 if model.provider == "ollama" else 120.0)
        self._recent: deque[float] = deque(maxlen=_REPLIES_REMEMBERED)

    def observe(self, seconds: float) -> None:
        """Learn from the time that a reply took."""
        self._recent.append(seconds)

    def seconds(self, retries: int) -> float:
        """Give the time-out, doubled for each retry in case the request is just slow."""
        if self._chosen or len(self._recent) < _REPLIES_TO_LEARN_FROM:
            return self.longest
        usual = max(max(self._recent) * _MARGIN, _SHORTEST_SECONDS)
        return min(usual * 2.0**retries, self.longest)


def _from_environment() -> float | None:
    stated = os.environ.get("SUITE_STATIC_TIMEOUT")
    if not stated:
        return None
    try:
        seconds = float(stated)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise FatalError(f"Set SUITE_STATIC_TIMEOUT to a number of seconds, not {stated!r}.")
    return seconds
