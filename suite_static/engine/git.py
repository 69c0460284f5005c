"""Run git without letting the repository run anything.

Callers use only plumbing that reads objects, settings or the index's list of names. None of it
looks at the working tree, so no hook, filter, textconv or diff driver has a reason to start.
"""

import os
import shutil
import subprocess
from pathlib import PurePath

from suite_static.errors import UsageError
from suite_static.resolvers.workspace.files import is_within

_SAFE_FLAGS = (
    *("--no-pager", "--no-replace-objects"),
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "protocol.allow=never"),
)
_SAFE_ENVIRONMENT = {
    # A partial clone would fetch a missing object through a command of the repository's choosing.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_OPTIONAL_LOCKS": "0",
    "LC_ALL": "C",
}
# Git needs no more than this, and so never sees a key or another repository's GIT_DIR.
_INHERITED = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_", "SUDO_UID", "SYSTEMROOT", "USERPROFILE")
_SECONDS = 120


class GitError(UsageError):
    """Git is missing, or cannot read the repository."""


class Git:
    def __init__(self, top: str, tree: str) -> None:
        """Address the checkout at `top`, with a git that lies outside it and outside `tree`."""
        self.top = top
        self.tree = tree if is_within(top, tree) else top
        folders = [folder for folder in os.get_exec_path() if _is_outside(folder, self.tree)]
        found = (shutil.which(os.path.join(folder, _executable())) for folder in folders)
        self._program = next((path for path in found if path and _is_outside(path, self.tree)), "")
        inherited = {k: v for k, v in os.environ.items() if k.upper().startswith(_INHERITED)}
        # The ceiling keeps a damaged `.git` from being taken for part of a repository above it.
        bounds = {"PATH": os.pathsep.join(folders), "GIT_CEILING_DIRECTORIES": os.path.dirname(top)}
        self._environment = inherited | _SAFE_ENVIRONMENT | bounds

    def ask(self, *words: str) -> str | None:
        """Return a command's one line of output, or None if it fails."""
        done = self._run(*words)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def require(self, *words: str, stdin: bytes = b"") -> bytes:
        done = self._run(*words, stdin=stdin)
        if done.returncode:
            complaint = done.stderr.decode("utf-8", "replace").strip()
            raise GitError(f"git cannot read {self.top}: {complaint}")
        return done.stdout

    def _run(self, *words: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        if not self._program:
            raise GitError("this needs git, and there is none on PATH outside the scanned tree")
        try:
            return subprocess.run(
                [self._program, *_SAFE_FLAGS, "-C", self.top, *words],
                input=stdin,
                capture_output=True,
                env=self._environment,
                timeout=_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise GitError(f"git {words[0]} failed: {error}") from error


def checkout_top(path: str) -> str | None:
    """Find the top folder of the git checkout that holds an absolute path."""
    folders = (path, *map(str, PurePath(path).parents))
    return next((folder for folder in folders if os.path.lexists(f"{folder}/.git")), None)


def _executable() -> str:
    return "git.exe" if os.name == "nt" else "git"


def _is_outside(path: str, top: str) -> bool:
    """Say whether a path is absolute and clear of the tree, both as written and through links."""
    spellings = (os.path.normpath(path), os.path.realpath(path))
    return os.path.isabs(path) and not any(is_within(spelling, top) for spelling in spellings)
