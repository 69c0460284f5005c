"""Notice a server that dropped part of the prompt and answered as if it had not."""

import re
from contextlib import suppress

from suite_static.providers.errors import PromptTruncated
from suite_static.providers.interface import Request, Usage
from suite_static.providers.models import Model
from suite_static.providers.ollama_api import OllamaApi
from suite_static.providers.tokens import ESTIMATE_SLACK, estimate_tokens, least_input_tokens
from suite_static.providers.transport import CONNECT_ERRORS

_SMALLEST_WINDOW = 128
_KEPT_TOKENS = 8  # A cut prompt keeps a few tokens from its start, on top of its share.
# Tokenizers differ severalfold on other scripts and on long runs of spacing or signs.
_HARD_TO_COUNT = re.compile(r"[^\x00-\x7f]+|[\W_]{8,}")


async def check_whole(
    model: Model, request: Request, usage: Usage, ollama: OllamaApi, is_ollama: bool
) -> None:
    """Accept a reply only if its token counts say that the whole prompt was in view.

    Raises:
        PromptTruncated: They do not.
    """
    text, read = request.system + request.user, usage.input_tokens
    # Some imitations of OpenAI leave the cached tokens out of the prompt's count.
    cached = (usage.cache_read_tokens + usage.cache_write_tokens) * (model.provider != "anthropic")
    truncated, window = read + cached < least_input_tokens(request), 0
    if not model.hosted:
        sent = estimate_tokens(text)
        is_low = sent > read * ESTIMATE_SLACK
        if is_ollama or is_low or _is_round(read):
            with suppress(*CONNECT_ERRORS):
                window = await ollama.loaded_window()
        if window:
            # Ollama cuts a prompt to the window or, in later versions, to half of it. It also
            # drops the prompt's start when the reply reaches the window's end.
            was_cut = read >= window or (is_low and sent * ESTIMATE_SLACK > window)
            truncated = was_cut or read + usage.output_tokens > window + 1
        elif _is_round(read):
            truncated |= estimate_tokens(_HARD_TO_COUNT.sub(" ", text)) > read * ESTIMATE_SLACK
    if truncated:
        size = f" of {window} tokens" if window else f" (it read only {read} tokens)"
        raise PromptTruncated(
            f"the server truncated the prompt to fit its context window{size}: raise the window "
            "(for Ollama, name the model as ollama/NAME) or lower --max-prompt-tokens"
        )


def _is_round(tokens: int) -> bool:
    """Tell whether a count is that of a prompt cut to a window of the usual sizes."""
    power_of_two = 1 << (tokens + _KEPT_TOKENS).bit_length() - 1
    return power_of_two >= _SMALLEST_WINDOW and tokens - power_of_two <= _KEPT_TOKENS
