"""A docstring's examples as syntax trees, parsed only when a check needs them and never run."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property

from suite_static.analyzer.docstrings import Example

_LONGEST_EXAMPLE = 4000
_PYTHON = ("", "python", "python3", "py", "py3", "pycon")
_CALLED = re.compile(r"\b(?:(\w++)\.(?:\w++\.)*)?(\w++)\(")
_NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler, ast.MatchAs)


class Snippet:
    def __init__(self, example: Example) -> None:
        self.example = example
        is_readable = example.language in _PYTHON and len(example.source) <= _LONGEST_EXAMPLE
        self.source = example.source if is_readable else ""
        self.called: list[tuple[str, str]] = _CALLED.findall(self.source)
        """The first and last word of each callee. A bare name has no first."""

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """The statements, or none if the example is not Python."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []

    @cached_property
    def nodes(self) -> list[ast.AST]:
        # Several times faster than `ast.walk`, and examples are mostly literals.
        nodes: list[ast.AST] = [*self.statements]
        for node in nodes:
            for part in vars(node).values():
                for each in part if type(part) is list else (part,):
                    if (
                        isinstance(each, ast.AST)
                        and each._fields
                        and type(each) is not ast.Constant
                    ):
                        nodes.append(each)
        return nodes

    @cached_property
    def calls(self) -> list[ast.Call]:
        return [node for node in self.nodes if isinstance(node, ast.Call)]

    @property
    def expression(self) -> ast.expr | None:
        """The expression whose value a doctest shows."""
        is_shown = self.example.output and len(self.statements) == 1
        first = self.statements[0] if is_shown else None
        return first.value if isinstance(first, ast.Expr) else None

    def line_of(self, node: ast.expr | ast.stmt) -> int:
        """Give the line of the file on which a node's own name stands."""
        named = node.func if isinstance(node, ast.Call) else node
        row = (named.end_lineno if isinstance(named, ast.Attribute) else None) or named.lineno
        return self.example.lines[min(row, len(self.example.lines)) - 1]


class Variables:
    """The names in all the examples of one docstring, which share them."""

    def __init__(self, snippets: Sequence[Snippet]) -> None:
        self.bound: dict[str, list[ast.AST]] = {}
        """For each variable, everything that gives it a value."""
        self.read: dict[str, list[ast.Name]] = {}
        self.values: dict[ast.AST, ast.expr] = {}
        self.imports: dict[ast.AST, str] = {}
        self.assigned_attributes: set[str] = set()
        self.unparsed = "\n".join(each.example.source for each in snippets if not each.statements)
        """The text of the examples that are not Python, in which anything may be defined."""
        for snippet in snippets:
            for node in snippet.nodes:
                self._note(node)

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            self.read.setdefault(node.id, []).append(node)
        elif isinstance(node, ast.Name):
            self.bound.setdefault(node.id, []).append(node)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.assigned_attributes.add(node.attr)
        elif isinstance(node, ast.Assign):
            self.values.update((t, node.value) for t in node.targets if isinstance(t, ast.Name))
        elif isinstance(node, ast.arg):
            self.bound.setdefault(node.arg, []).append(node)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias, (name, path) in zip(node.names, imported_names(node), strict=True):
                self.bound.setdefault(name, []).append(alias)
                self.imports[alias] = path
        elif isinstance(node, _NAMED) and node.name:
            self.bound.setdefault(node.name, []).append(node)


def imported_names(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Yield each name that an import binds with its dotted path, which is empty if relative."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, "" if node.level else f"{node.module}.{alias.name}"
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, alias.name if alias.asname else top


def last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
