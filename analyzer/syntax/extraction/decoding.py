"""Bytes to text, as Python itself reads a source file."""

import codecs
import io
import tokenize
from itertools import islice

from suite_static.analyzer.syntax.facts import UnreadableFile


def decode_source(data: bytes) -> str:
    """Decode a file by its BOM or `coding:` line, and end every line with a line feed."""
    if b"\0" in data:
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        cause = "is saved as UTF-16, which Python cannot read" if wide else "is binary data"
        raise UnreadableFile(f"holds NUL bytes: it {cause}", _line_at(data, data.index(b"\0")))
    data = _with_line_feeds(data)
    try:
        return data.decode(source_encoding(data))
    except UnicodeDecodeError as error:
        message = f"is not valid {error.encoding}; name its encoding in a `# coding:` line"
        raise UnreadableFile(message, _line_at(data, error.start)) from error
    except (SyntaxError, LookupError, ValueError) as error:
        raise UnreadableFile(f"cannot be decoded: {error}", 1) from error


def source_encoding(data: bytes) -> str:
    """Name the codec of a source file.

    Raises:
        SyntaxError: If its `coding:` line names no codec.
    """
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    # Unlike Python itself, `tokenize` wants the lines that hold the declaration in UTF-8.
    lines = islice(io.BytesIO(_with_line_feeds(data)), 2)
    head = "".join(line.decode("ascii", "ignore") for line in lines)
    return tokenize.detect_encoding(io.BytesIO(head.encode()).readline)[0]


def _with_line_feeds(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1
