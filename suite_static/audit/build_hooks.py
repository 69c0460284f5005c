"""Which files run when a package is built or installed."""

import os
import tomllib
from typing import Any

from suite_static.analyzer.inventory.manifests import folders_above, project_file, table_at
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.formats import is_path_file

_BUILD_SCRIPTS = ("setup.py", "hatch_build.py", "pdm_build.py")


def runs_at_install(program: Program, module: Module) -> bool:
    folder, name = os.path.split(module.path)
    files = program.workspace
    is_top = folder == files.root or not files.has_file("__init__.py", folder)
    if is_path_file(name) or (name in _BUILD_SCRIPTS and is_top):
        return True
    return any(
        module.path in program.remember(_declared_hooks, above)
        for above in folders_above(program, module)
    )


def _declared_hooks(program: Program, folder: str) -> set[str]:
    """List the files that a `pyproject.toml` has the build run."""
    file = project_file(program, folder, "pyproject.toml")
    try:
        data = tomllib.loads(file.source if file else "")
    except (tomllib.TOMLDecodeError, RecursionError):
        return set()
    system, tool = table_at(data, "build-system"), table_at(data, "tool")
    hatch = table_at(tool, "hatch", "build")
    builds = [hatch, *table_at(hatch, "targets").values(), table_at(tool, "hatch", "metadata")]
    paths: list[Any] = [table_at(build, "hooks", "custom").get("path") for build in builds]
    paths += [table_at(tool, "poetry").get("build")]
    paths.append(table_at(tool, "poetry", "build").get("script"))
    paths.append(table_at(tool, "pdm", "build").get("custom-hook"))
    commands = table_at(tool, "setuptools", "cmdclass").values()
    modules = [(top, str(name).rpartition(".")[0]) for name in commands for top in (".", "src")]
    if isinstance(tops := system.get("backend-path"), list):
        modules += [(top, str(system.get("build-backend")).partition(":")[0]) for top in tops]
    for top, name in modules:
        paths += [f"{top}/{name.replace('.', '/')}{end}" for end in (".py", "/__init__.py")]
    return {os.path.normpath(os.path.join(folder, path)) for path in paths if isinstance(path, str)}
