"""What the `reliability` and `lint-spec` commands share: text files and usage errors."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from suite_static.behavioral.errors import InvalidPromptError, LLMConfigurationError
from suite_static.errors import UsageError


def read_text(path: Path) -> str:
    """Read a file, or stdin for "-", whatever its byte-order mark and line ends."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"cannot read {path}: it is not UTF-8 text") from error
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")


@contextmanager
def as_usage_errors() -> Iterator[None]:
    """Report the library's complaints about its arguments as bad usage."""
    try:
        yield
    except (InvalidPromptError, LLMConfigurationError) as error:
        raise UsageError(error.reason or error.message.partition(": ")[2]) from error
