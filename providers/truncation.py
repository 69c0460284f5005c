"""Notice a server that dropped part of the prompt and answered as if it had not."""

from contextlib import suppress

from suite_static.providers.errors import PromptTruncated
from suite_static.providers.interface import Request, Usage
from suite_static.providers.ollama_api import OllamaApi
from suite_static.providers.tokens import ESTIMATE_SLACK, estimate_tokens
from suite_static.providers.transport import CONNECT_ERRORS

_SMALLEST_WINDOW = 128
_KEPT_TOKENS = 8  # A cut prompt keeps a few tokens from its start, on top of its share.


async def check_whole(request: Request, usage: Usage, ollama: OllamaApi, is_ollama: bool) -> None:
    """Accept a reply only if its token counts say that the whole prompt was in view.

    Raises:
        PromptTruncated: They do not.
    """
    read, sent = usage.input_tokens, estimate_tokens(request.system + request.user)
    is_low = sent > read * ESTIMATE_SLACK
    power_of_two = 1 << (read + _KEPT_TOKENS).bit_length() - 1
    is_round = power_of_two >= _SMALLEST_WINDOW and read - power_of_two <= _KEPT_TOKENS
    window = 0
    if is_ollama or is_round or is_low:
        with suppress(*CONNECT_ERRORS):
            window = await ollama.loaded_window()
    if window:
        # Ollama cuts a prompt to the window or, in later versions, to half of it. It also drops
        # the prompt's start when the reply reaches the window's end.
        was_cut = read >= window or (is_low and sent * ESTIMATE_SLACK > window)
        truncated = was_cut or read + usage.output_tokens > window + 1
    else:
        # A low count alone proves nothing: some servers leave out the tokens that they had cached.
        truncated = is_low and is_round
    if truncated:
        size = f" of {window} tokens" if window else f" (it read {read} tokens)"
        raise PromptTruncated(
            f"the server truncated the prompt to fit its context window{size}: raise the window "
            "(for Ollama, name the model as ollama/NAME) or lower --max-prompt-tokens"
        )
