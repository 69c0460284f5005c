"""Read a repository's commits, through plumbing that only reads objects."""

import hashlib
import os
from collections.abc import Sequence

from suite_static.engine.git import Git
from suite_static.errors import UsageError

_FETCH_MORE = (
    "Fetch the history with `git fetch --unshallow origin`, "
    "or give actions/checkout `fetch-depth: 0`."
)


class Repository:
    def __init__(self, top: str, within: "Repository | None" = None) -> None:
        self.top = top
        self._git: Git = Git(top, within._git.tree if within else top)

    def base_commit(self, ref: str) -> str:
        """Find where HEAD left `ref`, so that what others have added there since does not count."""
        if not ref or ref.startswith("-") or not ref.isprintable():
            raise UsageError(f"--diff takes a branch, tag or commit, not {ref!r}")
        shallow = self._git.require("rev-parse", "--is-shallow-repository").strip() == b"true"
        commit = self._git.ask("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        if not commit or not commit.isalnum():
            advice = f"This is a shallow clone. {_FETCH_MORE}" if shallow else "Fetch it first?"
            raise UsageError(f"--diff: unknown git ref {ref!r} in {self.top}. {advice}")
        base = self._git.ask("merge-base", commit, "HEAD")
        if not base and shallow:
            raise UsageError(
                f"--diff: this shallow clone lacks the commit where HEAD left {ref}. {_FETCH_MORE}"
            )
        return base or commit

    def list_commit(self, commit: str) -> tuple[dict[str, str], dict[str, str]]:
        """Give the ids of a commit's regular files, and of its submodules, by absolute path."""
        files: dict[str, str] = {}
        submodules: dict[str, str] = {}
        for row in self._git.require("ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0")[
            :-1
        ]:
            head, _, name = row.partition(b"\t")
            mode, _, identity = head.decode().split()
            parts = os.fsdecode(name).split("/")
            if mode != "120000" and not {"", ".", ".."} & {*parts}:
                (submodules if mode == "160000" else files)[os.path.join(self.top, *parts)] = (
                    identity
                )
        return files, submodules

    def read_blobs(self, identities: Sequence[str]) -> list[bytes]:
        request = "".join(f"{identity}\n" for identity in identities).encode()
        answer = self._git.require("cat-file", "--batch", stdin=request)
        blobs, start = [], 0
        for identity in identities:
            end = answer.find(b"\n", start)
            header = answer[start:end].split()
            if len(header) != 3:
                raise UsageError(
                    f"--diff: the repository lacks object {identity[:12]}, as a partial clone may, "
                    "and a scan never fetches. Run `git diff --stat REF` once to fetch it."
                )
            start = end + 1 + int(header[2]) + 1
            blobs.append(answer[end + 1 : start - 1])
        return blobs


def is_blob(data: bytes, identity: str) -> bool:
    """Say whether git would give this content this id."""
    algorithm = "sha1" if len(identity) == 40 else "sha256"
    content = b"blob %d\0" % len(data) + data
    return hashlib.new(algorithm, content, usedforsecurity=False).hexdigest() == identity
