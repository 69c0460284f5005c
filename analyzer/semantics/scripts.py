"""The examples of one text as one module, so that names carry from each to the next."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from suite_static.analyzer.docstrings.markup import open_brackets
from suite_static.analyzer.docstrings.parsed import Example
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.grammar import syntax_error
from suite_static.analyzer.syntax.nodes import Node

_LONGEST_EXAMPLE = 8000
_LONGEST_SCRIPT = 300_000
_MOST_JOINED = 30
_MOST_BAD_LINES = 5
_IMPORT = re.compile(r"(?m)^(?:from [\w.]+ )?import \w")
_QUALIFIER = re.compile(r"(?<![\w.])([^\W\d]\w++)\.\w")
_MAY_BE_BOUND = re.compile(
    r"\b(?:def|class|as) +([A-Za-z_]\w*)|(?<![\w.])([A-Za-z_]\w*+)(?![.(])", re.ASCII
)


@dataclass
class Script:
    module: Module
    places: Sequence[tuple[Example, int] | None] = ()
    """For each of the module's lines, its example and its line in the file. None if we wrote it."""
    unparsed: dict[Example, UnreadableFile] = field(default_factory=dict)

    def place_of(self, line: int) -> tuple[Example, int] | None:
        return self.places[line - 1] if 0 < line <= len(self.places) else None

    @cached_property
    def scopes(self) -> list[Scope]:
        return [self.module, *self.module.definitions]

    @cached_property
    def stored_attributes(self) -> set[str]:
        """Those that the examples assign, or ask about before they use them."""
        calls = (site.node for scope in self.scopes for site in scope.flow.calls)
        named = (call for call in calls if call.callee.text in ("setattr", "hasattr"))
        names = {name.text for call in named for name in call.arguments[1:2]}
        return names | {target.text for scope in self.scopes for target, _ in scope.flow.stores}

    @cached_property
    def bound_names(self) -> set[str]:
        return {name for scope in self.scopes for name in scope.flow.bindings}

    def sources_of(self, scope: Scope, node: Node) -> Iterator[Node]:
        """Yield an expression, then the assigned values and imports that it starts from."""
        pending = [node]
        for found in pending:
            yield found
            if (root := root_of(found)).op == "name":
                bindings = scope.flow.reaching(root) or self.module.flow.reaching(root)
                pending += [binding.node for binding in bindings if binding.node not in pending]

    def shown_results(self) -> Iterator[tuple[Example, Node]]:
        """Pair each doctest that shows output with the expression that is said to give it."""
        for statement in self.module.body.children:
            place = self.place_of(statement.line)
            if place and place[0].output and statement.op in ("name", "attr", "call"):
                is_printed = statement.callee.text == "print" and len(statement.arguments) == 1
                yield place[0], statement.arguments[0] if is_printed else statement


def root_of(node: Node) -> Node:
    """Go back along attributes, calls and subscripts to where a chain starts."""
    while node.op in ("attr", "call", "index", "await"):
        node = node.value
    return node


def read_script(program: Program, host: Module, examples: Sequence[Example]) -> Script:
    """Parse the Python among a text's examples. They see the globals of `host`, as doctests do."""
    python = [example for example in examples if example.is_python]
    lines = [_implied_imports(program, host, "\n".join(example.source for example in python))]
    places: list[tuple[Example, int] | None] = [None]
    unparsed: dict[Example, UnreadableFile] = {}
    for group, error in _statements(program, host, python):
        if error and (mended := _without_bad_lines(group[0])):
            lines.append(mended)
            places += [(group[0], line) for line in group[0].lines]
            continue
        if error:
            unparsed[group[0]] = error
            lines.append(_forgetting(group[0].source))
            places.append(None)
            continue
        for example in group:
            lines.append(example.source)
            places += [(example, line) for line in example.lines]
    source = "\n".join(lines) + "\n"
    if any(places) and len(source) <= _LONGEST_SCRIPT:
        with suppress(UnreadableFile):
            return Script(program.parse(host, source), places, unparsed)
    return Script(program.parse(host, ""), (), unparsed)


def _statements(
    program: Program, host: Module, examples: Sequence[Example]
) -> Iterator[tuple[Sequence[Example], UnreadableFile | None]]:
    """Group the examples into what parses. Many a doctest goes on with `>>>` in place of `...`."""
    start = 0
    while start < len(examples):
        end, depth = start + 1, open_brackets(examples[start].source)
        while (depth > 0 or end - start < _MOST_JOINED) and _follows(examples, end):
            end, depth = end + 1, depth + open_brackets(examples[end].source)
        error = _parse_error(program, host, examples[start].source)
        count = 1
        if error or (end > start + 1 and examples[start + 1].source[:1].isspace()):
            sources = [example.source for example in examples[start:end]]
            counts = [len(sources), *range(min(len(sources) - 1, _MOST_JOINED), 1, -1)]
            count = next((n for n in counts if not syntax_error("\n".join(sources[:n]))), 1)
        yield examples[start : start + count], error if count == 1 else None
        start += count


def _follows(examples: Sequence[Example], at: int) -> bool:
    kinds = [example.kind for example in examples[at - 1 : at + 1]]
    return kinds == ["doctest", "doctest"] and not examples[at - 1].output


def _parse_error(program: Program, host: Module, source: str) -> UnreadableFile | None:
    if len(source) > _LONGEST_EXAMPLE:
        return UnreadableFile("it is too long")
    error = syntax_error(source)
    if error and error.line and re.search(r"""\btype \w|(?:def|class) \w+\[|\b[ft]["']""", source):
        with suppress(UnreadableFile):  # The syntax may be that of a later Python than this one.
            program.parse(host, source + "\n")
            return None
    return error


def _without_bad_lines(example: Example) -> str:
    """Replace each statement of a block that does not parse. Empty if it may not be Python."""
    lines = example.source.split("\n")
    is_python = example.language or _IMPORT.search(example.source)
    if example.kind == "doctest" or not is_python or len(example.source) > _LONGEST_EXAMPLE:
        return ""
    # A statement ends on a line after which no bracket is open.
    ends = [0, *(at for at, n in enumerate(accumulate(map(open_brackets, lines)), 1) if n <= 0)]
    for _ in range(_MOST_BAD_LINES + 1):
        if not (error := syntax_error(source := "\n".join(lines))):
            return source
        bad = min(error.line or 1, len(lines))
        start = max(at for at in ends if at < bad)
        end = min((at for at in ends if at >= bad), default=len(lines))
        statement = "\n".join(lines[start:end])
        indent = " " * (len(statement) - len(statement.lstrip(" ")))
        is_for_a_shell = statement.lstrip().startswith(("$", "!", "pip "))
        stand_in = _forgetting("" if is_for_a_shell else statement)
        if statement.lstrip().startswith("except"):  # Python 2's `except OSError, error:`
            stand_in = f"except _unparsed_ as {stand_in.split(' = ')[-2:][0]}:"
        elif statement.partition("  #")[0].endswith(":"):
            stand_in = f"for {stand_in.replace(' = ', ', ')} in _unparsed_:"
        lines[start:end] = [indent + stand_in, *[""] * (end - start - 1)]
    return ""


def _forgetting(source: str) -> str:
    """Write a statement that leaves unknown all that some unparsed code may have bound."""
    found = (defined or plain for defined, plain in _MAY_BE_BOUND.findall(source))
    names = [name for name in dict.fromkeys(found) if not keyword.iskeyword(name)]
    return " = ".join([*names, "_unparsed_"])


def _implied_imports(program: Program, host: Module, source: str) -> str:
    """Import the project's packages that examples use unannounced, also by their usual nickname."""
    imports = []
    for name in dict.fromkeys(_QUALIFIER.findall(source)):
        kinds = {binding.kind for binding in host.flow.bindings.get(name, ())}
        if kinds - {"def"} or re.search(rf"(?m)^ *{name} = ", source):
            continue
        # A class that has the nickname only stands in for the package, which cannot be imported.
        if (package := program.own_package(host, name)) and not (kinds and package == name):
            imports.append(f"import {package} as {name}")
    return "; ".join(imports)
