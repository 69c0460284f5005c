"""Outside programs, for the tests marked `tools`."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
_FOLDERS = ("analyzer", "providers", "resolvers", "suite_static")
_FILES = ("pyproject.toml", "README.md", "action.yml", ".pre-commit-hooks.yaml")


def program(name):
    """Find a program. A missing one fails the test, since a skip would go unnoticed."""
    found = shutil.which(name, path=ROOT / "build" / "tools" / "bin") or shutil.which(name)
    return found or pytest.fail(f"{name} is not installed: run .ci/install-tools")


def run(*words, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
    return subprocess.run(
        words, cwd=cwd, env=environment | variables, capture_output=True, text=True, timeout=900
    )


def commit_all(folder):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for words in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "Test")):
        run(program("git"), *words, cwd=folder).check_returncode()


def copy_of_project(folder):
    """Copy what an install needs, as it is now, since building writes beside the source."""
    for name in _FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in _FILES:
        shutil.copy(ROOT / name, folder)
    return folder
