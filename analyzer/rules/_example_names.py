"""Names in examples that stand for nothing."""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher

from suite_static.analyzer.rules._example_code import OTHERS_NICKNAMES, Examples, is_ours
from suite_static.analyzer.rules._example_syntax import Snippet, imported_names, last_name
from suite_static.analyzer.rules._parameters import has_word, passed_parameters
from suite_static.analyzer.rules._words import split_words
from suite_static.analyzer.rules.rule import Contradiction
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Module
from suite_static.analyzer.semantics.values import ClassValue, Instance, ModuleValue, Value

_BUILT_IN = {name for each in (builtins, str, list, dict, set) for name in dir(each)}
_PLACEHOLDER = re.compile(r"(?i)^(?:my|your|some|other|custom)|foo|bar\b|baz|example|xxx")
_MAKES_NAMES = re.compile(r"\b(?:globals|locals|vars)\(\)(?:\[|\.update)|sys\.modules\[|\bexec\(")
_DEEPEST_STAR = 2


def missing_names(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    if f"from {examples.package}" in snippet.source:
        for node in snippet.nodes:
            if isinstance(node, ast.ImportFrom):
                yield from _missing_imports(examples, snippet, node)
    doubtful = {name for first, name in snippet.called if _is_doubtful(examples, first, name)}
    for call in snippet.calls if doubtful else ():
        name = last_name(call.func)
        if name in doubtful and (message := _missing_callee(examples, call)):
            yield Contradiction(message, name, snippet.line_of(call), examples.function.line)


def _is_doubtful(examples: Examples, first: str, name: str) -> bool:
    """Tell, before anything is parsed, whether a called name may be one that nothing defines."""
    if first != examples.package and (
        first in OTHERS_NICKNAMES or first in sys.stdlib_module_names
    ):
        return False
    if name in examples.defined_here or name in _BUILT_IN or _PLACEHOLDER.search(name):
        return False
    return not examples.program.defines(name)


def _missing_imports(
    examples: Examples, snippet: Snippet, node: ast.ImportFrom
) -> Iterator[Contradiction]:
    program, function = examples.program, examples.function
    for _, path in imported_names(node):
        source, _, name = path.rpartition(".")
        if path.partition(".")[0] != examples.package or name == "*":
            continue
        if name in function.module.name.split("."):
            continue
        if name in examples.defined_here or _PLACEHOLDER.search(name) or program.defines(name):
            continue
        owners = program.imported(function.module, source)
        if len(owners) == 1 and _lacks(examples, owners[0], name):
            message = f"shows an import of `{name}`, which `{source}` does not have"
            yield Contradiction(message, name, snippet.line_of(node), function.line)


def _missing_callee(examples: Examples, call: ast.Call) -> str | None:
    callee, name, own = call.func, last_name(call.func), examples.function.name
    if name in examples.variables.bound or name in examples.variables.assigned_attributes:
        return None
    if isinstance(callee, ast.Attribute) and examples.starts_in_project(callee):
        owner = examples.value(callee.value)
        if _lacks(examples, owner, name):
            return f"shows a call of `{name}`, which `{_name_of(owner)}` does not have"
    elif _replaces_own_name(examples, call):
        return f"shows a call of `{name}`, which is not defined, and never `{own}`"
    return None


def _lacks(examples: Examples, owner: Value, name: str) -> bool:
    program = examples.program
    if not is_ours(owner) or name in examples.variables.unparsed or program.attribute(owner, name):
        return False
    if isinstance(owner, ModuleValue):
        # Another portion of a namespace package may hold anything.
        return owner.file is not None and not _is_filled_as_it_runs(program, owner)
    if not isinstance(owner, Instance | ClassValue):
        return False
    classes = [cls for cls in program.ancestors(owner.cls) if isinstance(cls, Class)]
    grown = re.compile(rf"setattr\(|__dict__|\.{re.escape(name)} = ")
    return not any("__new__" in c.flow.bindings or grown.search(c.module.source) for c in classes)


def _is_filled_as_it_runs(program: Program, value: Value, depth: int = 0) -> bool:
    """Tell whether a module, or one whose names it takes with `*`, makes names as it is loaded."""
    module = (
        program.module_at(value.file) if isinstance(value, ModuleValue) and value.file else None
    )
    if module is None or depth > _DEEPEST_STAR:
        return False
    if _MAKES_NAMES.search(module.source):
        return True
    stars = (_absolute(module, star.node.text) for star in module.flow.bindings.get("*", ()))
    sources = (each for star in stars for each in program.imported(module, star))
    return any(_is_filled_as_it_runs(program, each, depth + 1) for each in sources)


def _absolute(importer: Module, source: str) -> str:
    name = source.lstrip(".")
    if name == source:
        return name
    parts = importer.name.split(".")
    levels = len(source) - len(name) - importer.path.endswith("__init__.py")
    return ".".join(filter(None, [*parts[: len(parts) - levels], name]))


def _name_of(owner: Value) -> str:
    if isinstance(owner, Instance | ClassValue) and isinstance(owner.cls, Class):
        return owner.cls.name
    return owner.name if isinstance(owner, ModuleValue) else ""


def _replaces_own_name(examples: Examples, call: ast.Call) -> bool:
    """Tell whether a call stands where one of the documented function was meant."""
    function, callee, name = examples.function, call.func, last_name(call.func)
    if function.name.startswith("_") or function.accessor:
        return False
    words, own_words = split_words(name), split_words(function.name)
    arguments = [last_name(each) for each in call.args]
    same_arguments = arguments == [each.name for each in passed_parameters(function)]
    is_variant = bool(arguments) and same_arguments and words[:1] == own_words[:1]
    is_shortened = {*words} < {*own_words} or {*own_words} < {*words}
    if not (is_variant or is_shortened or is_slip(name, function.name)):
        return False
    if has_word(examples.text, function.name) or examples.is_in_code(name):
        return False
    if isinstance(callee, ast.Attribute):
        holder = callee.value
        is_unknown = isinstance(holder, ast.Name) and examples.is_undefined(holder.id)
        return bool(function.owner) and is_unknown and (is_variant or not is_shortened)
    return not function.owner and examples.is_undefined(name)


def is_slip(written: str, meant: str) -> bool:
    if min(len(written), len(meant)) < 4 or abs(len(written) - len(meant)) > 4:
        return False
    return SequenceMatcher(None, written.lower()[:80], meant.lower()[:80]).ratio() >= 0.8
