"""What git knows of a checkout: the files that it tracks, and its own ignore lists."""

import os
from bisect import bisect_left
from contextlib import suppress
from functools import cached_property

from suite_static.engine.git import Git, GitError


class Checkout:
    def __init__(self, top: str, tree: str) -> None:
        self.top = top
        self._git = Git(top, tree)
        self.tree = self._git.tree

    @property
    def is_readable(self) -> bool:
        return self._tracked is not None

    def tracks(self, path: str) -> bool:
        """Tell whether git tracks a file, a submodule, or anything in a folder."""
        names = self._tracked or []
        name = os.fsencode(path[len(self.top) :].lstrip(os.sep).replace(os.sep, "/"))
        exact, inside = bisect_left(names, name), bisect_left(names, name + b"/")
        return names[exact : exact + 1] == [name] or any(
            following.startswith(name + b"/") for following in names[inside : inside + 1]
        )

    def exclude_files(self) -> list[str]:
        """List the user's ignore file and then the repository's, which both yield to .gitignore."""
        config = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        users, own = os.path.join(config, "git", "ignore"), os.path.join(".git", "info", "exclude")
        with suppress(GitError):
            if self.is_readable:
                users = self._git.ask("config", "--path", "core.excludesFile") or users
                own = self._git.ask("rev-parse", "--git-path", "info/exclude") or own
        return [os.path.realpath(os.path.join(self.top, path)) for path in (users, own)]

    @cached_property
    def _tracked(self) -> list[bytes] | None:
        try:
            return sorted(self._git.require("ls-files", "--cached", "-z").split(b"\0"))
        except GitError:
            return None
