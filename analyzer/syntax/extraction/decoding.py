"""Bytes to text, as Python itself reads a source file."""

import codecs
import io
import tokenize

from suite_static.analyzer.syntax.facts import UnreadableFile


def decode_source(data: bytes) -> str:
    """Decode a file by its BOM or `coding:` line, and end every line with a line feed."""
    if b"\0" in data:
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        cause = "is saved as UTF-16, which Python cannot read" if wide else "is binary data"
        raise UnreadableFile(f"holds NUL bytes: it {cause}", _line_at(data, data.index(b"\0")))
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        if data.startswith(codecs.BOM_UTF8):
            return data.decode("utf-8-sig")
        # Unlike Python itself, `tokenize` wants the lines that hold the declaration in UTF-8.
        head = [line.decode("ascii", "ignore").encode() for line in data.split(b"\n", 2)[:2]]
        encoding, _ = tokenize.detect_encoding(io.BytesIO(b"\n".join(head)).readline)
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"is not valid {error.encoding}; name its encoding in a `# coding:` line"
        raise UnreadableFile(message, _line_at(data, error.start)) from error
    except (SyntaxError, LookupError, ValueError) as error:
        raise UnreadableFile(f"cannot be decoded: {error}", 1) from error


def _line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1
