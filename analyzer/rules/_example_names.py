"""Names in examples that stand for nothing."""

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from suite_static.analyzer.rules._example_calls import last_name
from suite_static.analyzer.rules._example_code import Examples, Snippet, imported_names, is_ours
from suite_static.analyzer.rules._parameters import has_word, passed_parameters
from suite_static.analyzer.rules._words import split_words
from suite_static.analyzer.rules.rule import Contradiction
from suite_static.analyzer.scopes import Class
from suite_static.analyzer.values import ClassValue, Instance, ModuleValue, Value

_PLACEHOLDER = re.compile(r"(?i)^(?:my|your|some|other|custom)|foo|bar\b|baz|example|xxx")


def missing_names(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    for node in snippet.nodes:
        if isinstance(node, ast.ImportFrom):
            yield from _missing_imports(examples, snippet, node)
        elif isinstance(node, ast.Call) and (message := _missing_callee(examples, node)):
            name = last_name(node.func)
            yield Contradiction(message, name, snippet.line_of(node), examples.function.line)


def _missing_imports(
    examples: Examples, snippet: Snippet, node: ast.ImportFrom
) -> Iterator[Contradiction]:
    program, function = examples.program, examples.function
    for _, path in imported_names(node):
        source, _, name = path.rpartition(".")
        if path.partition(".")[0] != function.module.name.partition(".")[0] or name == "*":
            continue
        if name in examples.defined_here or _PLACEHOLDER.search(name) or program.defines(name):
            continue
        owners = program.imported(function.module, source)
        if len(owners) == 1 and _lacks(examples, owners[0], name):
            message = f"The example imports `{name}`, which `{source}` does not have."
            yield Contradiction(message, name, snippet.line_of(node), function.line)


def _missing_callee(examples: Examples, call: ast.Call) -> str | None:
    callee, name, own = call.func, last_name(call.func), examples.function.name
    if not name or name in examples.defined_here or name in examples.assigned_attributes:
        return None
    if name in examples.bound or _PLACEHOLDER.search(name):
        return None
    if isinstance(callee, ast.Attribute) and examples.starts_in_project(callee):
        if not examples.program.defines(name):
            owner = examples.value(callee.value)
            if _lacks(examples, owner, name):
                return f"The example calls `{name}`, which `{_name_of(owner)}` does not have."
    elif _replaces_own_name(examples, call) and not examples.program.defines(name):
        return f"The example calls `{name}`, which is not defined, and never `{own}`."
    return None


def _lacks(examples: Examples, owner: Value, name: str) -> bool:
    program = examples.program
    if not is_ours(owner) or name in examples.unparsed or program.attribute(owner, name):
        return False
    if isinstance(owner, ModuleValue):
        # Another portion of a namespace package may hold anything.
        return owner.file is not None
    if not isinstance(owner, Instance | ClassValue):
        return False
    classes = [cls for cls in program.ancestors(owner.cls) if isinstance(cls, Class)]
    grown = re.compile(rf"setattr\(|__dict__|\.{re.escape(name)} = ")
    return not any("__new__" in c.flow.bindings or grown.search(c.module.source) for c in classes)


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
    if not (is_variant or is_shortened or _is_slip(name, function.name)):
        return False
    if has_word(examples.text, function.name) or examples.is_in_code(name):
        return False
    if isinstance(callee, ast.Attribute):
        holder = callee.value
        is_unknown = isinstance(holder, ast.Name) and examples.is_undefined(holder.id)
        return bool(function.owner) and is_unknown and (is_variant or not is_shortened)
    return not function.owner and examples.is_undefined(name)


def _is_slip(written: str, meant: str) -> bool:
    if min(len(written), len(meant)) < 4 or abs(len(written) - len(meant)) > 4:
        return False
    return SequenceMatcher(None, written.lower()[:80], meant.lower()[:80]).ratio() >= 0.8


def mistaken_variables(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    """Find a variable that is set and never read, beside one that is read and never set."""
    for node in snippet.nodes:
        if not isinstance(node, ast.For | ast.AsyncFor | ast.Assign):
            continue
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if not isinstance(target, ast.Name) or target.id in examples.read or target.id[0] == "_":
            continue
        if target.id in examples.unparsed:
            continue
        if isinstance(node, ast.Assign):
            found = _misspelt(examples, snippet, node, target.id) or _shown(examples, snippet, node)
        else:
            found = _stranger_in_loop(examples, snippet, node)
        if found:
            name, line = found
            message = f"The example sets `{target.id}` but reads `{name}`, which it never defines."
            yield Contradiction(message, name, line, examples.function.line)


def _misspelt(
    examples: Examples, snippet: Snippet, statement: ast.Assign, unread: str
) -> tuple[str, int] | None:
    for name, reads in examples.read.items():
        if name in examples.bound or not _is_slip(name, unread) or name[0] != unread[0]:
            continue
        holder = next(each for each in examples.snippets if reads[0] in each.nodes)
        line = holder.line_of(reads[0])
        is_later = (
            line > snippet.line_of(statement) + (statement.end_lineno or 0) - statement.lineno
        )
        is_numbered = name.rstrip("0123456789") == unread.rstrip("0123456789")
        if is_later and not is_numbered and _is_variable(examples, name):
            return name, line
    return None


def _shown(examples: Examples, snippet: Snippet, statement: ast.Assign) -> tuple[str, int] | None:
    """Find the undefined name that a doctest displays right after it stores the result."""
    value, following = statement.value, examples.snippets[examples.snippets.index(snippet) + 1 :]
    if not isinstance(value, ast.Call) or last_name(value.func) != examples.function.name:
        return None
    if not following or not following[0].example.output:
        return None
    name = following[0].example.source.strip().removeprefix("print(").removesuffix(")")
    is_only_read = len(examples.read.get(name, ())) == 1
    return (
        (name, following[0].example.lines[0])
        if is_only_read and _is_variable(examples, name)
        else None
    )


def _stranger_in_loop(
    examples: Examples, snippet: Snippet, loop: ast.For | ast.AsyncFor
) -> tuple[str, int] | None:
    source = loop.iter.func if isinstance(loop.iter, ast.Call) else loop.iter
    if last_name(source) != examples.function.name:
        return None
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    calls = [node for node in inside if isinstance(node, ast.Call)]
    passed = {n for call in calls for argument in call.args for n in ast.walk(argument)}
    strangers = [
        reads[0]
        for name, reads in examples.read.items()
        if name not in examples.bound and {*reads} <= passed and _is_variable(examples, name)
    ]
    return (strangers[0].id, snippet.line_of(strangers[0])) if len(strangers) == 1 else None


def _is_variable(examples: Examples, name: str) -> bool:
    """Tell whether a name is undefined and used as data: a set-up may supply what is called."""
    nodes = (node for snippet in examples.snippets for node in snippet.nodes)
    is_called = any(isinstance(n, ast.Call) and last_name(n.func) == name for n in nodes)
    return name.islower() and name != "self" and not is_called and examples.is_undefined(name)
