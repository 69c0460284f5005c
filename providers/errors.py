"""Every way that asking a model can fail. No message holds a key."""


class ProviderError(Exception):
    """The root of this package's errors."""

    maybe_billed = False


class InvalidModel(ProviderError, ValueError):
    """A model name or base URL that is wrong as written."""


class InvalidBatch(ProviderError, ValueError):
    """A line that is not a batch request or result."""


class FatalError(ProviderError):
    """No later request can succeed; the message says what to do."""


class KeyProblem(FatalError):
    """The key is missing, rejected or not allowed to use the model."""


class NotFound(FatalError):
    """The server has nothing at this address. `reason` is what it said."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class UnknownModel(NotFound):
    """The server does not have the model."""


class QuotaSpent(FatalError):
    """The account has no credit or quota left."""


class Unreachable(FatalError):
    """The server has never answered."""


class RequestError(ProviderError):
    """This request failed; others may succeed."""


class PromptTooLong(RequestError):
    """The server refused the prompt for its length."""


class PromptTruncated(PromptTooLong):
    """The server answered, but had read only part of the prompt."""

    maybe_billed = True


class RetriesUsedUp(RequestError):
    """Every attempt met a temporary failure."""


class UnreadableReply(RequestError):
    """A reply holds no verdict. Parse functions raise this with the cause."""


class TemporaryError(RequestError):
    """One attempt failed in a way that is worth another. `Client` never lets this out."""

    def __init__(
        self,
        message: str,
        *,
        retry_after: float | None = None,
        throttled: bool = False,
        maybe_billed: bool = False,
        connected: bool = True,
    ) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.throttled = throttled
        self.maybe_billed = maybe_billed
        self.connected = connected


class ParameterRefused(RequestError):
    """The server refused an optional parameter, which the provider will leave out from now on."""
