"""Read a repository's commits, through plumbing that only reads objects."""

import hashlib
import os
from collections.abc import Sequence

from suite_static.engine.git import Git, GitError
from suite_static.errors import UsageError

# A clone of one branch fetches no other unless it is told to.
_EVERY_BRANCH = 'origin "+refs/heads/*:refs/remotes/origin/*"'


class Repository:
    def __init__(self, top: str, within: "Repository | None" = None) -> None:
        self.top = top
        self._git: Git = Git(top, within._git.tree if within else top)

    def base_commit(self, ref: str) -> str:
        """Find where HEAD left `ref`, so that what others have added there since does not count."""
        if not ref or ref.startswith("-") or not ref.isprintable():
            raise UsageError(f"--diff takes a branch, tag or commit, not {ref!r}")
        shallow = self._git.require("rev-parse", "--is-shallow-repository").strip() == b"true"
        name, _, end = ref.partition("...")
        if end and self.commit_of(end) != self.commit_of("HEAD"):
            raise UsageError(f"--diff compares with the working tree: check out {end} first")
        commit = self.commit_of(name or "HEAD") or self.commit_of(f"refs/remotes/origin/{name}")
        fetch = f"Fetch it with `git fetch{' --unshallow' * shallow} {_EVERY_BRANCH}`"
        fetch += ", or give actions/checkout `fetch-depth: 0`."
        if not commit:
            advice = "For a range, write A...HEAD." if ".." in name else fetch
            raise UsageError(f"--diff: unknown git ref {name!r} in {self.top}. {advice}")
        base = self._git.ask("merge-base", commit, "HEAD")
        if not base and shallow:
            raise UsageError(
                f"--diff: this shallow clone lacks the commit where HEAD left {name}. {fetch}"
            )
        return base or commit

    def has_commits(self) -> bool:
        self._git.require("rev-parse", "--git-dir")
        return self.commit_of("HEAD") is not None

    def commit_of(self, ref: str) -> str | None:
        words = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        commit = self._git.ask(*words)
        return commit if commit and commit.isalnum() else None

    def list_commit(self, commit: str) -> tuple[dict[str, str], dict[str, str]]:
        """Give the ids of a commit's regular files, and of its submodules, by absolute path."""
        files: dict[str, str] = {}
        submodules: dict[str, str] = {}
        try:
            rows = self._git.require("ls-tree", "-r", "-z", "--full-tree", commit)
        except GitError as error:
            raise self._lacks_objects(commit) from error
        for row in os.fsdecode(rows).split("\0")[:-1]:
            head, _, name = row.partition("\t")
            mode, _, identity = head.split()
            if mode != "120000" and (path := self._path_of(name)):
                (submodules if mode == "160000" else files)[path] = identity
        return files, submodules

    def not_checked_out(self) -> set[str]:
        """List the files that a sparse checkout leaves off the disk."""
        rows = os.fsdecode(self._git.require("ls-files", "--cached", "-t", "-z")).split("\0")
        return {path for row in rows if row[:2] == "S " and (path := self._path_of(row[2:]))}

    def read_blobs(self, commit: str, identities: Sequence[str]) -> list[bytes]:
        request = "".join(f"{identity}\n" for identity in identities).encode()
        try:
            answer = self._git.require("cat-file", "--batch", stdin=request)
        except GitError as error:
            raise self._lacks_objects(commit) from error
        blobs, start = [], 0
        for _ in identities:
            end = answer.find(b"\n", start)
            header = answer[start:end].split()
            if len(header) != 3:
                raise self._lacks_objects(commit)
            start = end + 1 + int(header[2]) + 1
            blobs.append(answer[end + 1 : start - 1])
        return blobs

    def _path_of(self, name: str) -> str | None:
        parts = name.split("/")
        is_plain = {"", ".", ".."}.isdisjoint(parts)
        return os.path.join(self.top, os.sep.join(parts)) if is_plain else None

    def _lacks_objects(self, commit: str) -> UsageError:
        return UsageError(
            f"{self.top} lacks files of commit {commit[:12]}, as a partial clone may, and a scan "
            f"never fetches. Run `git diff --shortstat {commit[:12]}` there once to fetch them."
        )


def is_blob(data: bytes, identity: str) -> bool:
    """Say whether git would give this content this id."""
    algorithm = "sha1" if len(identity) == 40 else "sha256"
    content = b"blob %d\0" % len(data) + data
    return hashlib.new(algorithm, content, usedforsecurity=False).hexdigest() == identity
