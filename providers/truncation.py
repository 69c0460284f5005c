"""Notice a local server that cut the prompt to its window and answered as if it had not."""

from suite_static.providers.errors import PromptTruncated
from suite_static.providers.interface import Reply, Request
from suite_static.providers.tokens import estimate_tokens

_SMALLEST_WINDOW = 256
_ESTIMATE_SLACK = 1.25


def check_prompt_was_read(request: Request, reply: Reply, window: int | None = None) -> None:
    """Compare the tokens that the server read with its window, or else with what was sent.

    Raises:
        PromptTruncated: The prompt filled the window.
    """
    if reply.usage is None:
        return
    read = reply.usage.input_tokens
    if read >= window if window else _stopped_at_a_window_size(request, read):
        raise PromptTruncated(
            f"the server truncated the prompt to its context window of {read} tokens: raise the "
            "window (for Ollama, OLLAMA_CONTEXT_LENGTH) or send a shorter prompt"
        )


def _stopped_at_a_window_size(request: Request, read: int) -> bool:
    # A low count alone proves nothing: some servers leave out the tokens that they had cached.
    is_window_size = read >= _SMALLEST_WINDOW and read.bit_count() == 1
    sent = request.system + request.user
    return is_window_size and estimate_tokens(sent) > read * _ESTIMATE_SLACK
