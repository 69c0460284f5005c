"""The engine job that checks model-written tests against the project, without running them."""

from __future__ import annotations

import ast
import builtins
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from textwrap import dedent, indent
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.semantics.api_uses import check_source
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.semantics.values import ModuleValue
from suite_static.judging.prompt.masking import MASK
from suite_static.judging.remedies.hazards import hazard_in, imported_names
from suite_static.judging.remedies.rewording import Refusal
from suite_static.output.text_safety import visible

if TYPE_CHECKING:
    from suite_static.resolvers.project import Project

_FIXTURES = {"tmp_path", "tmpdir", "monkeypatch", "capsys", "capfd", "caplog", "recwarn"}
_ASSERTING = re.compile(r"raises|warns|deprecated_call|fail|assert\w+")
_FENCE = re.compile(r"^\s*```\w*\n|\n\s*```\s*$")


class VettedTest(Struct, frozen=True):
    name: str = ""
    source: str = ""
    """One function that holds its own imports, so that tests in one file cannot disturb another."""
    refusal: str = ""


def vet_tests(project: Project, module: Module, sources: list[str]) -> list[VettedTest]:
    """Give each test in the form to write, or the reason to leave it out."""
    vetted = []
    for source in sources:
        try:
            with warnings.catch_warnings(action="ignore"):
                vetted.append(_vetted(project, module, dedent(_FENCE.sub("", source)).strip()))
        except Refusal as refusal:
            vetted.append(VettedTest(refusal=str(refusal)))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            vetted.append(VettedTest(refusal=f"does not parse ({getattr(error, 'msg', error)})"))
    return vetted


def _vetted(project: Project, module: Module, source: str) -> VettedTest:
    source = source.replace("\r\n", "\n")
    if visible(source, keep="\n\t") != source or MASK in source:
        raise Refusal("holds hidden characters or a masked secret")
    tree = ast.parse(source)
    if hazard := hazard_in(tree, module.name.partition(".")[0]):
        raise Refusal(hazard)
    tests = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name.startswith("test")]
    if len(tests) != 1:
        raise Refusal("is not one plain test function")
    [test] = tests
    others = [statement for statement in tree.body if statement is not test]
    if not any(map(_asserts, ast.walk(test))):
        raise Refusal("asserts nothing")
    _check_signature(test)
    _check_imports(project, module, tree)
    written = _self_contained(source, test, others)
    if undefined := _undefined(written):
        raise Refusal(f"uses `{undefined[0]}`, which it does not define")
    if misuses := check_source(project, module, source):
        raise Refusal(f"does not fit the project: it has {misuses[0].message}")
    return VettedTest(test.name, written)


def _asserts(node: ast.AST) -> bool:
    match node:
        case ast.Assert(test=ast.Compare(left=left, comparators=[right])) if isinstance(
            left, ast.Name
        ) and ast.dump(left) == ast.dump(right):
            return False
        case ast.Assert(test=test):
            parts = test.values if isinstance(test, ast.BoolOp) else [test]
            return all(any(isinstance(n, ast.Name) for n in ast.walk(part)) for part in parts)
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return bool(_ASSERTING.fullmatch(name))
    return False


def _check_signature(test: ast.FunctionDef) -> None:
    given = set(_FIXTURES)
    for decorator in test.decorator_list:
        match decorator:
            case ast.Call(func=ast.Attribute(attr="parametrize"), args=[names, *_]):
                given.update(re.findall(r"\w+", ast.unparse(names)))
            case _:
                raise Refusal(f"has the decorator `{ast.unparse(decorator)}`")
    if unknown := [argument.arg for argument in test.args.args if argument.arg not in given]:
        raise Refusal(f"needs a fixture `{unknown[0]}`, which pytest does not have")


def _check_imports(project: Project, module: Module, tree: ast.Module) -> None:
    """Allow the project, the standard library, and what the function's own module mentions."""
    is_about_the_project = False
    for name in imported_names(tree):
        top = name.partition(".")[0]
        if not top or name.endswith("*"):
            raise Refusal("has a relative or a star import")
        if any(isinstance(value, ModuleValue) for value in project.imported(module, top)):
            is_about_the_project = True
        elif top not in (*sys.stdlib_module_names, "pytest") and not _imports(module, top):
            raise Refusal(f"imports `{top}`, which is not the project's and which it does not use")
    if not is_about_the_project:
        raise Refusal("imports nothing of the project")


def _imports(module: Module, top: str) -> bool:
    return re.search(rf"(?m)^\s*(?:from|import) +{top}\b", module.source) is not None


def _self_contained(source: str, test: ast.FunctionDef, others: list[ast.stmt]) -> str:
    """Move what stands around the test into it, but for the imports that its decorators need."""
    outside = {n.id for d in test.decorator_list for n in ast.walk(d) if isinstance(n, ast.Name)}
    above = [statement for statement in others if outside & set(_bound_by(statement))]
    inside = [statement for statement in others if statement not in above]
    lines = source.split("\n")
    first = test.decorator_list[0].lineno if test.decorator_list else test.lineno
    body = test.body[bool(ast.get_docstring(test)) :]
    margin = lines[body[0].lineno - 1][: body[0].col_offset]
    is_simple = all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in inside)
    if margin.strip() or not is_simple or isinstance(body[0], ast.FunctionDef | ast.ClassDef):
        test.body[: len(test.body) - len(body)] += inside
        text = ast.unparse(test)
    else:
        split = body[0].lineno - 1
        while lines[split - 1].lstrip().startswith("#"):
            split -= 1
        imports = [indent(ast.unparse(statement), margin) for statement in inside]
        parts = (
            lines[first - 1 : split],
            imports,
            [""] * bool(imports),
            lines[split : test.end_lineno],
        )
        text = "\n".join(line for part in parts for line in part)
    return "\n\n\n".join(filter(None, ["\n".join(map(ast.unparse, above)), text]))


def _bound_by(statement: ast.AST) -> Iterator[str]:
    symbols = symtable.symtable(ast.unparse(statement), "<test>", "exec").get_symbols()
    return (symbol.get_name() for symbol in symbols if symbol.is_imported() or symbol.is_assigned())


def _undefined(source: str) -> list[str]:
    top = symtable.symtable(source, "<test>", "exec")
    known = {*vars(builtins), *_bound_by(ast.parse(source))}
    tables, names = [top], []
    for table in tables:
        tables += table.get_children()
        names += [symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()]
    return [name for name in names if name not in known]
