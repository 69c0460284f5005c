"""Variables that an example reads where it plainly meant another."""

import ast
import re
from collections.abc import Iterator

from suite_static.analyzer.rules._example_code import Examples
from suite_static.analyzer.rules._example_names import is_slip
from suite_static.analyzer.rules._example_syntax import Snippet, last_name
from suite_static.analyzer.rules.rule import Contradiction

_SET = re.compile(r"(?m)(?:^ *(\w++) = |\bfor (\w++) in )")


def mistaken_variables(examples: Examples, snippet: Snippet) -> Iterator[Contradiction]:
    """Find a variable that is set and never read, beside one that is read and never set."""
    if not any(_is_suspect(examples, *found) for found in _SET.findall(snippet.source)):
        return
    for node in snippet.nodes:
        if not isinstance(node, ast.For | ast.AsyncFor | ast.Assign):
            continue
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if (
            not isinstance(target, ast.Name)
            or target.id in examples.variables.read
            or target.id[0] == "_"
        ):
            continue
        if target.id in examples.variables.unparsed:
            continue
        if isinstance(node, ast.Assign):
            found = _misspelt(examples, snippet, node, target.id) or _shown(examples, snippet, node)
        else:
            found = _stranger_in_loop(examples, snippet, node)
        if found:
            name, line = found
            message = (
                f"has an example that sets `{target.id}` but reads `{name}`, which it never defines"
            )
            yield Contradiction(message, name, line, examples.function.line)


def _is_suspect(examples: Examples, assigned: str, looped: str) -> bool:
    """Tell, before anything is parsed, whether a variable is unused and has a possible stand-in."""
    words = examples.words
    if words[assigned or looped] != 1:
        return False
    shown = {*map(_displayed, examples.snippets)}
    return bool(looped) or any(
        (word[0] == assigned[0] and word != assigned and is_slip(word, assigned))
        or (count == 1 and word in shown)
        for word, count in words.items()
    )


def _misspelt(
    examples: Examples, snippet: Snippet, statement: ast.Assign, unread: str
) -> tuple[str, int] | None:
    for name, reads in examples.variables.read.items():
        if name in examples.variables.bound or not is_slip(name, unread) or name[0] != unread[0]:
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
    name = _displayed(following[0])
    is_only_read = len(examples.variables.read.get(name, ())) == 1
    return (
        (name, following[0].example.lines[0])
        if is_only_read and _is_variable(examples, name)
        else None
    )


def _displayed(snippet: Snippet) -> str:
    return snippet.source.strip().removeprefix("print(").removesuffix(")")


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
        for name, reads in examples.variables.read.items()
        if name not in examples.variables.bound
        and {*reads} <= passed
        and _is_variable(examples, name)
    ]
    return (strangers[0].id, snippet.line_of(strangers[0])) if len(strangers) == 1 else None


def _is_variable(examples: Examples, name: str) -> bool:
    """Tell whether a name is undefined and used as data: a set-up may supply what is called."""
    is_called = f"{name}(" in examples.code
    return name.islower() and name != "self" and not is_called and examples.is_undefined(name)
