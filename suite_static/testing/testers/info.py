"""A function's text, with that of the functions that it calls."""

from __future__ import annotations

from pydantic import BaseModel

from suite_static.startup import shielded_imports


class FunctionInfo(BaseModel):
    """A function or a class as it is written. `name` is bare: "deal" for `Deck.deal`."""

    name: str
    docstring: str | None
    source: str | None
    source_file: str | None
    dependencies: list[FunctionInfo] = []

    @classmethod
    def from_func(
        cls,
        func: object,
        max_depth: int = 2,
        current_depth: int = 0,
        visited: set[str] | None = None,
    ) -> FunctionInfo:
        """Describe a callable, or "FILE::QUALNAME", without calling or importing it.

        Args:
            func: What to describe.
            max_depth: How many levels of calls to follow.
            current_depth: How many of those levels count as used.
            visited: Names whose dependencies are left out.

        Raises:
            UsageError: There is no source to read.
        """
        with shielded_imports():
            from suite_static.engine import Engine
            from suite_static.options import make_options
            from suite_static.testing.definitions import DescribeRequest
            from suite_static.testing.testers.locating import find

            with Engine(make_options({"max_depth": max_depth})) as engine:
                found = find(engine, func)
                closed = tuple(sorted(visited or ()))
                request = DescribeRequest(found.chosen[0].line, max_depth - current_depth, closed)
                return cls.model_validate(found.described(engine, request), from_attributes=True)
