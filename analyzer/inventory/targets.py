"""The targets of make, and the tasks of just, tox, nox, Poe and npm. No file is run."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator

from suite_static.analyzer.inventory import ANY, Listing
from suite_static.analyzer.inventory.manifests import project_file, table_at
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.formats import TASK_FILES

# test lint: install
_RULE = re.compile(r"(?m)^([^\t#:=.\n][^#:=\n]*)::?(?![:=])")
# READY := .venv/installed
_VARIABLE = re.compile(r"(?m)^(\w+) *[:?+]?= *(.*)")
_COMPUTED = re.compile(r"\$[({].*[)}]|\$\w|%")
# @test *options="-q": install, or alias t := test
_RECIPE = re.compile(r"(?m)^(?:alias +([\w-]+)|@?([\w-]++)(?!.*:=).*:)")
# [testenv:{lint,docs}], [tool.tox.env.lint], envlist = lint, or the condition in "  lint: ruff"
_ENVIRONMENTS = re.compile(
    r"(?m)^(?:\[testenv:|\[?(?:tool\.tox\.)?env\.)(.*)|^env_?list *=(.*(?:\n[ \t#].*)*)"
    r"|^[ \t]+([\w{},!-]+):"
)
# def lint(session), or @nox.session(name="type-check")
_SESSION = re.compile(r"""(?m)^(?:async )?def (\w+)|\bname=["']([\w.-]+)["']""")


def _rules(source: str) -> Iterator[str]:
    values: dict[str, str] = {}
    for name, value in _VARIABLE.findall(source):
        values[name] = ANY if name in values or value.endswith("\\") else value
    for targets in _RULE.findall(source):
        written = re.sub(r"\$\((\w+)\)", lambda use: values.get(use[1], ANY), targets)
        yield from _COMPUTED.sub(ANY, written).split()


def _factors(source: str) -> list[str]:
    """An environment of tox is any factors with dashes between them."""
    names = " ".join(map("".join, _ENVIRONMENTS.findall(source)))
    return re.findall(r"\w[\w-]*\w", names) + re.findall(r"\w+", names)


def _poe_tasks(source: str) -> Iterable[str]:
    poe = table_at(tomllib.loads(source), "tool", "poe")
    return [*table_at(poe, "tasks"), *[ANY] * any(key[:5] in ("inclu", "group") for key in poe)]


_READERS: dict[str, tuple[Callable[[str], Iterable[str]], str]] = {
    "make": (_rules, r"^ *(?:[-s]?include\s|\$\((?:foreach|eval|call)|\.DEFAULT *:)"),
    "just": (lambda source: map("".join, _RECIPE.findall(source)), r"^(?:import|mod)\b|fallback"),
    "tox": (_factors, r"^env = |^\[(?:tool\.tox\.)?env\]|product"),
    "nox": (
        lambda source: map("".join, _SESSION.findall(source)),
        r"name=f|^ +@.*session|import \*",
    ),
    "poe": (_poe_tasks, ""),
    "npm": (lambda source: table_at(json.loads(source), "scripts"), ""),
}
"""For each runner, what lists the names in its file, and the sign that there may be more."""


def targets_in(program: Program, runner: str, folder: str) -> Listing | None:
    """List what a runner offers in a folder. None if no file there tells."""
    return program.remember(_read, runner, folder)


def targets_anywhere(program: Program, runner: str) -> list[Listing]:
    paths = (path for name in TASK_FILES[runner] for path in program.workspace.paths_named(name))
    found = (targets_in(program, runner, os.path.dirname(path)) for path in paths)
    return [listing for listing in found if listing]


def _read(program: Program, runner: str, folder: str) -> Listing | None:
    names_in, sign = _READERS[runner]
    for file in filter(None, (project_file(program, folder, name) for name in TASK_FILES[runner])):
        try:
            names = [*names_in(file.source)]
        except (ValueError, RecursionError):
            return None
        is_shared = file.path.endswith("pyproject.toml")
        is_open = bool(sign and re.search(sign, file.source, re.MULTILINE))
        if (names or is_open) and (not is_shared or f"[tool.{runner}" in file.source):
            offers = {name: Evidence(file, _line_of(name, file.lines)) for name in names}
            return Listing(offers, next(iter(offers.values()), Evidence(file, 1)), is_open)
    return None


def _line_of(name: str, lines: list[str]) -> int:
    """Prefer a line that starts with the name to one that only uses it."""
    numbers = [number for number, line in enumerate(lines, 1) if name in line] or [1]
    return next((n for n in numbers if lines[n - 1].startswith(name)), numbers[0])
