"""The text of a prompt.

It holds no path and no line number, so a function that moves keeps its stored verdict.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from suite_static.judging.prompt.excerpts import Excerpt
from suite_static.judging.prompt.masking import mask_text
from suite_static.providers.tokens import estimate_tokens

_LONGEST_NAME = 120


@dataclass(eq=False)
class Block:
    """A title and the fenced text under it. A dependency's callees are its `children`."""

    title: str
    excerpt: Excerpt
    via: tuple[str, ...] = ()
    children: list[Block] = field(default_factory=list)
    is_project_code: bool = True


@dataclass
class PromptText:
    """Everything that one prompt shows."""

    docstring: Block
    function: Block | None
    context: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def blocks(self) -> Iterator[tuple[str, Block]]:
        """Each block with its dependency number, in the order of the text."""
        yield from (
            ("", block) for block in (self.docstring, self.function, *self.context) if block
        )
        stack = _numbered("", self.function) if self.function else []
        while stack:
            number, block = stack.pop()
            yield number, block
            stack += _numbered(f"{number}.", block)

    def render(self) -> str:
        fence = _fence_for("\n".join(block.excerpt.text for _, block in self.blocks()))
        parts = [f"Each fence opens with <{fence}> and closes only with </{fence}>."]
        for number, block in self.blocks():
            title = f"Dependency {number}: {block.title}" if number else block.title
            parts.append(f"{title}\n<{fence}>\n{block.excerpt.text}\n</{fence}>")
        return "\n\n".join([*parts, *self.notes])


def fenced(text: str) -> str:
    """Set scanned text apart, by a tag that it does not hold."""
    fence = _fence_for(text)
    return f"<{fence}>\n{text}\n</{fence}>"


def size_of(text: str) -> int:
    """Estimate tokens, by length too, since long runs of one character are few pieces."""
    return max(estimate_tokens(text), -(-len(text) // 4))


def quoted(name: str) -> str:
    """Make a scanned name safe to write outside a fence; a file's name can hold anything."""
    plain = re.sub(r"""(['"]).*\1""", "", mask_text(name))
    return "`" + re.sub(r"[^\w.()\[\]]", "-", plain)[-_LONGEST_NAME:] + "`"


def _numbered(prefix: str, parent: Block) -> list[tuple[str, Block]]:
    return [(f"{prefix}{place}", child) for place, child in enumerate(parent.children, 1)][::-1]


def _fence_for(content: str) -> str:
    """A tag that the content does not hold, and that is the same for the same content."""
    digest = sha256(content.encode()).hexdigest()
    while digest[:6] in content.lower():
        digest = sha256(digest.encode()).hexdigest()
    return f"data-{digest[:6]}"
