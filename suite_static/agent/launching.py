"""Spell our command so that an agent finds it, though no environment is activated."""

import os
import re
import shlex
import sys
import sysconfig
from pathlib import Path

from suite_static.engine.git import checkout_top
from suite_static.engine.sources import path_from, working_directory

NAME = "suite-static"


def programs_folder() -> Path | None:
    """Give the folder that holds the command, or None if it is on everyone's PATH."""
    scripts, started = Path(sysconfig.get_path("scripts")), Path(sys.argv[0]).absolute()
    folder = Path(os.path.realpath(started.parent if started.stem == NAME else scripts))
    is_environment = sys.prefix != sys.base_prefix or Path(sys.prefix, "conda-meta").is_dir()
    # An environment is on PATH only while it is activated. pipx and uv link from outside theirs.
    if is_environment and folder == scripts.resolve():
        return folder
    return None if str(folder) in map(os.path.realpath, os.get_exec_path()) else folder


def typed_command() -> str:
    """Give what to type in the working directory."""
    if not (folder := programs_folder()):
        return NAME
    if folder.is_relative_to(here := working_directory()):
        return shlex.quote(path_from(here, str(folder / NAME)))
    if folder.is_relative_to(home := os.path.realpath(os.path.expanduser("~"))):
        return "~/" + shlex.quote(path_from(home, str(folder / NAME)))
    return shlex.quote((folder / NAME).as_posix())


def shell_command(project: str) -> str:
    """Give the command for a settings file, in which `project`, if any, names this folder.

    The file gets committed. So the folder is only put before PATH, where a colleague's own
    installation is still found, and is spelled from the project or the home if it lies there.
    """
    if not (folder := programs_folder()):
        return NAME
    if os.name == "nt":
        path = (folder / NAME).as_posix()
        return f'"{path}"' if " " in path else path
    here = working_directory()
    starts = (
        (project, here),
        ("$(git rev-parse --show-toplevel)", checkout_top(here)),
        ("$PWD", here),
        ("$HOME", os.path.realpath(os.path.expanduser("~"))),
    )
    for variable, start in starts:
        if variable and start and folder.is_relative_to(start):
            return f'PATH="{variable}/{_escaped(folder.relative_to(start))}:$PATH" {NAME}'
    return f'PATH="{_escaped(folder)}:$PATH" {NAME}'


def is_ours(command: object, words: str) -> bool:
    """Tell whether a command is one that `shell_command` gave, on this machine or another."""
    ours = rf'(?:PATH="(?:[^"\\]|\\.)*:\$PATH" )?{NAME} {re.escape(words)}'
    return isinstance(command, str) and re.fullmatch(ours, command) is not None


def _escaped(path: Path) -> str:
    return re.sub(r'[\\"$`]', r"\\\g<0>", str(path))
