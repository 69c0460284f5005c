"""What the names in a docstring's examples stand for."""

import ast
import re
from collections import Counter
from functools import cached_property, lru_cache

from suite_static.analyzer.rules._example_syntax import Snippet, Variables, last_name
from suite_static.analyzer.rules.rule import Subject
from suite_static.analyzer.semantics.scopes import Class, Function, Module
from suite_static.analyzer.semantics.values import (
    UNKNOWN,
    ClassValue,
    FunctionValue,
    Instance,
    ModuleValue,
    Unknown,
    Value,
)

OTHERS_NICKNAMES = ("np", "sp", "plt", "tf", "os", "re")
_MOST_EXAMPLES = 500
_LONGEST_CHAIN = 12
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


class Examples:
    """All the examples of one docstring, which share their variables."""

    def __init__(self, subject: Subject) -> None:
        self.function, self.program = subject.function, subject.program
        self.text = subject.claims.text
        self.parameters = {each.name for each in subject.claims.parameters}
        self.defined_here = _definitions_by_name(subject.function.module)
        self.package = subject.function.module.name.partition(".")[0]
        examples = subject.claims.examples
        self.snippets = [*map(Snippet, examples)] if len(examples) <= _MOST_EXAMPLES else []
        self.code = "\n".join(each.source for each in self.snippets)

    @cached_property
    def words(self) -> Counter[str]:
        """The number of times that each word stands in the examples, other than after a dot."""
        return Counter(re.findall(r"(?<![\w.])\w+", self.code))

    @cached_property
    def variables(self) -> Variables:
        """The examples' names, for which all of them have to be parsed."""
        return Variables(self.snippets)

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
        if (
            name in self.variables.bound
            or "*" in self.variables.bound
            or name in self.variables.unparsed
        ):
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
        if isinstance(node, ast.Attribute) and node.attr not in self.variables.assigned_attributes:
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
            elif isinstance(node, ast.Name) and self.variables.bound.get(node.id):
                node = self.variables.values.get(self.variables.bound[node.id][0], node)
        return node

    def may_be_module(self, node: ast.expr) -> bool:
        """Tell whether an expression is a dotted name that does not start with a variable."""
        while isinstance(node, ast.Attribute):
            node = node.value
        sources = self.variables.bound.get(last_name(node), ())
        return isinstance(node, ast.Name) and all(s in self.variables.imports for s in sources)

    def starts_in_project(self, node: ast.expr) -> bool:
        """Guess, without opening another file, whether a chain starts from the project's code."""
        root = self.root(node)
        if not isinstance(root, ast.Name):
            return False
        sources = self.variables.bound.get(root.id)
        path = self.variables.imports.get(sources[0], "") if sources else root.id
        is_local = not sources and root.id in self.defined_here
        return is_local or path.partition(".")[0] == self.package

    def _variable(self, name: str, depth: int) -> Value:
        if name in self.variables.unparsed or (
            "*" in self.variables.bound and name not in self.variables.bound
        ):
            return Unknown("foreign")
        if name not in self.variables.bound:
            return _only(self._from_outside(name) or self._by_nickname(name))
        sources = self.variables.bound[name]
        if len(sources) == 1 and sources[0] in self.variables.values:
            return self.value(self.variables.values[sources[0]], depth + 1)
        path, *others = {self.variables.imports.get(each, "") for each in sources}
        if others or not path:
            return Unknown("foreign")
        return _only(self.program.imported(self.function.module, path))

    def _by_nickname(self, name: str) -> tuple[Value, ...]:
        """Take two or three letters out of the package's name for its usual `import ... as`."""
        is_short = 1 < len(name) <= 3 and name.isalpha() and name not in OTHERS_NICKNAMES
        is_nickname = is_short and re.match(".*".join(name), self.package)
        return self.program.imported(self.function.module, self.package) if is_nickname else ()

    def _from_outside(self, name: str) -> tuple[Value, ...]:
        module = self.function.module
        if name == self.package and name not in module.flow.bindings:
            return self.program.imported(module, name)
        return self.program.lookup(module, name)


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
