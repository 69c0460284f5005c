"""Cut a tool's output into pages that no agent truncates."""

import re
from collections.abc import Iterator

from suite_static.judging.prompt.layout import size_of

PAGE = 7500
"""In estimated tokens. The smallest limit of an agent is 10,000, or 40,000 characters."""
_LONGEST_PIECE = 1000
_OPENS_A_FENCE = re.compile(r"<data-[0-9a-f]{6}>\n")


def pages_of(text: str) -> list[str]:
    """Cut between lines where that is possible. A fence that is cut is closed, and opened again."""
    pages, page, used, fence = [], "", 0, ""
    for piece in _pieces(text):
        closing = fence.replace("<", "</")
        if used + (size := _most_tokens(piece)) > PAGE:
            pages.append(page.removesuffix("\n") + "\n" + closing)
            page, used = fence, 0
        page, used = page + piece, used + size
        if fence and piece.rstrip() == closing.rstrip():
            fence = ""
        elif not fence and _OPENS_A_FENCE.fullmatch(piece):
            fence = piece
    return [*pages, page]


def _pieces(text: str) -> Iterator[str]:
    return (found[0] for found in re.finditer(rf".{{1,{_LONGEST_PIECE}}}\n?|\n", text))


def _most_tokens(text: str) -> int:
    """A rare character costs a token for each byte, and a hash or base64 nearly one a letter."""
    rare = len(text.encode(errors="backslashreplace")) - len(text)
    return size_of(text) + rare + sum(map(len, re.findall(r"[A-Za-z\d+/]{40,}", text))) // 3
