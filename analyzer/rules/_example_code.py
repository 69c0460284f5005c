"""A docstring's examples as syntax trees, and what the names in them stand for. Nothing is run."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from suite_static.analyzer.docstrings import Example
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.scopes import Class, Function, Module
from suite_static.analyzer.values import (
    UNKNOWN,
    ClassValue,
    FunctionValue,
    Instance,
    ModuleValue,
    Unknown,
    Value,
)

_LONGEST_EXAMPLE = 4000
_MOST_EXAMPLES = 200
_LONGEST_CHAIN = 12
_PYTHON = ("", "python", "python3", "py", "py3", "pycon")
_OTHERS_NICKNAMES = ("np", "sp", "plt", "tf", "os", "re")
_BINDS_BY_NAME = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)
_SHOWN_ERROR = re.compile(r"Traceback|[\w.]*(?:Error|Exception)\b")
_ADMITS_ERROR = re.compile(
    r"#.*(?:error|exception|raise|fail|wrong|bad|invalid|incorrect|n't|\bnot\b|\bold\b|before)"
    r"|\braises\(|assertRaises|^\s*except\b.*(?:Type|Attribute|Name|Import)Error",
    re.IGNORECASE | re.MULTILINE,
)
_WARNS_OFF = re.compile(
    r"\b(?:instead of|no longer|previously|formerly|used to|old|deprecated|legacy|avoid|wrong|"
    r"incorrect|invalid|bad|not (?:work|allowed|valid|supported)|do not|don't|won't|cannot|"
    r"errors?|fails?|will raise|pseudo\w*|equivalent|roughly)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Snippet:
    example: Example
    tree: ast.Module
    nodes: list[ast.AST]

    def line_of(self, node: ast.expr | ast.stmt) -> int:
        """Give the line of the file on which a node's own name stands."""
        named = node.func if isinstance(node, ast.Call) else node
        row = (named.end_lineno if isinstance(named, ast.Attribute) else None) or named.lineno
        return self.example.lines[min(row, len(self.example.lines)) - 1]


class Examples:
    """All the examples of one docstring, which share their variables."""

    def __init__(self, subject: Subject) -> None:
        self.function, self.program = subject.function, subject.program
        self.text = subject.claims.text
        self.parameters = {each.name for each in subject.claims.parameters}
        self.defined_here = _definitions_by_name(subject.function.module)
        self.snippets: list[Snippet] = []
        self.bound: dict[str, list[ast.AST]] = defaultdict(list)
        """For each variable, everything that gives it a value."""
        self.read: dict[str, list[ast.Name]] = defaultdict(list)
        self.assigned_attributes: set[str] = set()
        self.unparsed = ""
        """The text of the examples that are not Python, in which anything may be defined."""
        self._values: dict[ast.AST, ast.expr] = {}
        self._imports: dict[ast.AST, str] = {}
        for place, example in enumerate(subject.claims.examples):
            if place < _MOST_EXAMPLES and (tree := _parse(example)):
                self.snippets.append(Snippet(example, tree, list(ast.walk(tree))))
                self._note_names(self.snippets[-1].nodes)
            else:
                self.unparsed += f"{example.source}\n"

    def _note_names(self, nodes: list[ast.AST]) -> None:
        for node in nodes:
            if isinstance(node, ast.Name):
                if isinstance(node.ctx, ast.Load):
                    self.read[node.id].append(node)
                else:
                    self.bound[node.id].append(node)
            elif isinstance(node, ast.Attribute):
                if isinstance(node.ctx, ast.Store):
                    self.assigned_attributes.add(node.attr)
            elif isinstance(node, ast.Assign):
                self._values.update(dict.fromkeys(node.targets, node.value))
            elif isinstance(node, ast.arg):
                self.bound[node.arg].append(node)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for name, path in imported_names(node):
                    self.bound[name].append(alias := ast.alias(name))
                    self._imports[alias] = path
            elif isinstance(node, (*_BINDS_BY_NAME, ast.MatchAs)) and node.name:
                self.bound[node.name].append(node)

    def is_meant_to_fail(self, snippet: Snippet) -> bool:
        """Tell whether an example shows an error, or the words before it warn against it."""
        example = snippet.example
        if any(map(_SHOWN_ERROR.match, example.output)) or _ADMITS_ERROR.search(example.source):
            return True
        first = example.lines[0] - 1
        for line in reversed(self.function.module.lines[max(first - 3, 0) : first]):
            if line.lstrip().startswith((">>>", "...", "def ")):
                return ">>> #" in line and bool(_ADMITS_ERROR.search(line))
            if _WARNS_OFF.search(line):
                return True
        return False

    def is_undefined(self, name: str) -> bool:
        """Tell whether neither the examples nor the module give a name a meaning."""
        if name in self.bound or "*" in self.bound or name in self.unparsed:
            return False
        return not self._from_outside(name)

    def is_in_code(self, name: str) -> bool:
        """Tell whether the module has a name in other places than this docstring."""
        word = re.compile(rf"\b{re.escape(name)}\b")
        return len(word.findall(self.function.module.source)) > len(word.findall(self.text))

    def value(self, node: ast.expr, depth: int = 0) -> Value:
        """Evaluate an expression, if it can be only one thing."""
        if depth > _LONGEST_CHAIN:
            return Unknown()
        if isinstance(node, ast.Name):
            return self._variable(node.id, depth)
        if isinstance(node, ast.Attribute) and node.attr not in self.assigned_attributes:
            owner = self.value(node.value, depth + 1)
            return _only(self.program.attribute(owner, node.attr)) if is_ours(owner) else owner
        if isinstance(node, ast.Call):
            callee = self.value(node.func, depth + 1)
            if isinstance(callee, FunctionValue) and not callee.function.facts.returns:
                return Unknown()
            return _only(self.program.result_of(callee)) if is_ours(callee) else Unknown("foreign")
        return Unknown("foreign")

    def root(self, node: ast.expr) -> ast.expr:
        """Go back along attributes, calls and variables to where a chain starts."""
        for _ in range(_LONGEST_CHAIN):
            if isinstance(node, ast.Attribute | ast.Call):
                node = node.value if isinstance(node, ast.Attribute) else node.func
            elif isinstance(node, ast.Name) and self.bound.get(node.id):
                node = self._values.get(self.bound[node.id][0], node)
        return node

    def starts_in_project(self, node: ast.expr) -> bool:
        """Guess, without opening another file, whether a chain starts from the project's code."""
        root, package = self.root(node), self.function.module.name.partition(".")[0]
        if not isinstance(root, ast.Name):
            return False
        sources = self.bound.get(root.id)
        path = self._imports.get(sources[0], "") if sources else root.id
        is_local = not sources and root.id in self.defined_here
        return is_local or path.partition(".")[0] == package

    def _variable(self, name: str, depth: int) -> Value:
        if name in self.unparsed or ("*" in self.bound and name not in self.bound):
            return Unknown("foreign")
        if name not in self.bound:
            return _only(self._from_outside(name) or self._by_nickname(name))
        return _only(tuple({self._given(each, depth) for each in self.bound[name][:8]}))

    def _given(self, target: ast.AST, depth: int) -> Value:
        if path := self._imports.get(target):
            return _only(self.program.imported(self.function.module, path))
        is_single = target in self._values and isinstance(target, ast.Name)
        if is_single and len(self.bound[ast.unparse(target)]) == 1:
            return self.value(self._values[target], depth + 1)
        return Unknown("foreign")

    def _by_nickname(self, name: str) -> tuple[Value, ...]:
        """Take two or three letters out of the package's name for its usual `import ... as`."""
        module = self.function.module
        package = module.name.partition(".")[0]
        is_short = 1 < len(name) <= 3 and name.isalpha() and name not in _OTHERS_NICKNAMES
        is_nickname = is_short and re.match(".*".join(name), package)
        return self.program.imported(module, package) if is_nickname else ()

    def _from_outside(self, name: str) -> tuple[Value, ...]:
        module = self.function.module
        if name == module.name.partition(".")[0] and name not in module.flow.bindings:
            return self.program.imported(module, name)
        return self.program.lookup(module, name)


def imported_names(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Yield each name that an import binds with its dotted path, which is empty if relative."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            yield alias.asname or alias.name, "" if node.level else f"{node.module}.{alias.name}"
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, alias.name if alias.asname else top


def is_ours(value: Value) -> bool:
    if isinstance(value, Instance):
        return isinstance(value.cls, Class)
    return isinstance(value, ModuleValue | ClassValue | FunctionValue)


@lru_cache(maxsize=2)
def _definitions_by_name(module: Module) -> dict[str, list[Class | Function]]:
    found: dict[str, list[Class | Function]] = {}
    for each in module.definitions:
        if not isinstance(each.parent, Function):
            found.setdefault(each.name, []).append(each)
    return found


def _only(values: tuple[Value, ...]) -> Value:
    return (values if len(values) == 1 else UNKNOWN)[0]


def _parse(example: Example) -> ast.Module | None:
    if example.language not in _PYTHON or len(example.source) > _LONGEST_EXAMPLE:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(example.source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
