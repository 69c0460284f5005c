"""The kinds of file that a scan takes, by their names."""

import os
from itertools import chain

PYTHON_SUFFIXES = (".py", ".pyi", ".ipynb")
PAGE_SUFFIXES = (".md", ".markdown", ".rst")
SCANNED_SUFFIXES = (*PYTHON_SUFFIXES, *PAGE_SUFFIXES)
TASK_FILES = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "tox": ("tox.ini", "tox.toml", "pyproject.toml"),
    "nox": ("noxfile.py",),
    "poe": ("pyproject.toml",),
    "npm": ("package.json",),
}
PROJECT_FILES = {"setup.cfg", ".gitignore", *chain(*TASK_FILES.values())} - {"noxfile.py"}
"""What the inventory reads besides code. None is scanned, but a finding may quote one."""


def is_project_file(path: str) -> bool:
    return os.path.basename(path) in PROJECT_FILES


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def is_path_file(path: str) -> bool:
    return path.lower().endswith(".pth")


def code_of_path_file(text: str) -> str:
    """Keep the lines of a `.pth` file that Python runs as it starts, each in its place."""
    runs = ("import ", "import\t")
    return "\n".join(line if line.startswith(runs) else "" for line in text.splitlines())
