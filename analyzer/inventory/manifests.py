"""What `pyproject.toml`, `setup.cfg` and `setup.py` declare. `setup.py` is read, never run."""

import configparser
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from suite_static.analyzer.inventory import ANY, line_with
from suite_static.analyzer.inventory.origins import Origins
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import entries, walk

# kiln = kiln.cli:main [extra]
_ENTRY_POINT = re.compile(r"(?m)^\s*([\w.-]+)\s*=\s*([\w.]+:[\w.]+)")


@dataclass
class Manifest:
    folder: str
    home: Evidence | None = None
    """The line that names the project. Without one, nothing here is complete."""
    name: str = ""
    scripts: dict[str, tuple[str, Evidence]] = field(default_factory=dict)
    """By command, its entry point, such as "kiln.cli:main"."""
    extras: dict[str, Evidence] = field(default_factory=dict)
    """`ANY` is among them if some are computed."""
    python: tuple[str, Evidence] | None = None

    def admits(self, version: str) -> bool:
        """Tell whether some release of a version of Python, such as "3.9", may install it."""
        from packaging.specifiers import InvalidSpecifier, SpecifierSet  # Slow to load.

        try:
            # Poetry writes "^3.9".
            required = SpecifierSet(self.python[0].replace("^", ">=") if self.python else "")
        except InvalidSpecifier:
            return True
        return any(f"{version}.{patch}" in required for patch in range(30))

    def note(self, file: Module, name: object, python: object, extras: Iterable[str]) -> None:
        if isinstance(name, str) and name and ANY not in name and not self.home:
            self.name, self.home = canonical_name(name), line_with(file, f'"{name}"', name)
        if isinstance(python, str) and python and not self.python:
            self.python = python, line_with(file, "requires-python", "python_requires", "python =")
        for extra in extras:
            spellings = f"{extra} = [", f"{extra} =", f'"{extra}"', extra
            self.extras[canonical_name(extra)] = line_with(file, *spellings)

    def note_scripts(self, file: Module, lines: Iterable[str]) -> None:
        for command, target in _ENTRY_POINT.findall("\n".join(lines)):
            self.scripts[command] = target, line_with(file, target, command)


def canonical_name(name: str) -> str:
    """Spell a distribution or an extra as installers compare them."""
    return re.sub(r"[-_.]+", "-", name).lower()


def manifest_for(program: Program, asker: Module) -> Manifest:
    """Read the nearest project above a file, which in a monorepo is its own."""
    return next(manifests_above(program, asker), None) or Manifest(program.workspace.root)


def manifests_above(program: Program, asker: Module) -> Iterator[Manifest]:
    found = (program.remember(_read, folder) for folder in folders_above(program, asker))
    return (manifest for manifest in found if manifest.home)


def own_names(program: Program, asker: Module) -> set[str]:
    """Give the names by which a project goes: its distribution, commands and packages."""
    manifest = manifest_for(program, asker)
    names = {manifest.name, *manifest.scripts, "" if asker.is_page else asker.name.split(".")[0]}
    names |= {target.replace(":", ".").split(".")[0] for target, _ in manifest.scripts.values()}
    return {canonical_name(name) for name in names if name}


def folders_above(program: Program, file: Module) -> Iterator[str]:
    """Yield a file's folder and those above it, as far as the root."""
    folder, root = os.path.dirname(file.path), program.workspace.root
    while folder != root and folder.startswith(root):
        yield folder
        folder = os.path.dirname(folder)
    yield root


def project_file(program: Program, folder: str, name: str) -> Module | None:
    is_there = program.workspace.has_file(name, folder)
    return program.module_at(os.path.join(folder, name), is_needed=False) if is_there else None


def _read(program: Program, folder: str) -> Manifest:
    manifest = Manifest(folder)
    try:
        if file := project_file(program, folder, "pyproject.toml"):
            _read_pyproject(manifest, file)
        if file := project_file(program, folder, "setup.cfg"):
            _read_setup_cfg(manifest, file)
    except (tomllib.TOMLDecodeError, configparser.Error):
        return Manifest(folder)
    # Inside a package, `setup.py` is an ordinary module.
    is_package = program.workspace.has_file("__init__.py", folder)
    if not is_package and (file := project_file(program, folder, "setup.py")):
        _read_setup_py(manifest, file, Origins(program))
    return manifest


def table_at(data: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _read_pyproject(manifest: Manifest, file: Module) -> None:
    data = tomllib.loads(file.source)
    project, poetry = table_at(data, "project"), table_at(data, "tool", "poetry")
    extras = [*table_at(project, "optional-dependencies"), *table_at(poetry, "extras")]
    extras += [ANY] * ("optional-dependencies" in str(project.get("dynamic")))
    python = project.get("requires-python") or table_at(poetry, "dependencies").get("python")
    manifest.note(file, project.get("name") or poetry.get("name"), python, extras)
    scripts = (
        table_at(project, "scripts")
        | table_at(project, "gui-scripts")
        | table_at(poetry, "scripts")
    )
    manifest.note_scripts(file, (f"{name} = {target}" for name, target in scripts.items()))


def _read_setup_cfg(manifest: Manifest, file: Module) -> None:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(file.source)
    data = {name: dict(section) for name, section in parser.items()}
    extras = [*table_at(data, "options.extras_require"), *table_at(data, "extras")]
    python = table_at(data, "options").get("python_requires")
    manifest.note(file, table_at(data, "metadata").get("name"), python, extras)
    points = table_at(data, "options.entry_points") | table_at(data, "entry_points")
    manifest.note_scripts(file, [points.get("console_scripts", "")])


def _read_setup_py(manifest: Manifest, file: Module, origins: Origins) -> None:
    scopes: list[Scope] = [file, *file.functions]
    calls = ((scope, site.node) for scope in scopes for site in scope.flow.calls)
    for scope, call in (pair for pair in calls if pair[1].callee.text == "setup"):
        given = origins.keywords(scope, call)
        name, python = (
            "".join(origins.strings(*given[key])[:1]) if key in given else ""
            for key in ("name", "python_requires")
        )
        extras = [ANY] * (ANY in given)
        if listed := given.get("extras_require"):
            keys = (text for key in origins.items(*listed) for text in origins.strings(*key))
            extras += [key.partition(":")[0] for key in keys]
            # One that has a name may gain more before it is passed.
            extras += [ANY] * (listed.node.op != "dict")
        manifest.note(file, name, python, filter(None, extras))
        for _, points in origins.of(*given["entry_points"]) if "entry_points" in given else ():
            scripts = origins.keywords(scope, points).get("console_scripts")
            strings = (
                walk(scripts.node if scripts else points) if scripts or points.op == "str" else ()
            )
            manifest.note_scripts(file, (node.text for node in strings if node.op == "str"))
        # With `setup(**arguments)`, they may be put together anywhere in the file.
        for node in walk(scope.body) if "entry_points" not in given else ():
            if node.op == "dict" and (listed_scripts := entries(node).get("console_scripts")):
                manifest.note_scripts(file, (n.text for n in walk(listed_scripts) if n.op == "str"))
