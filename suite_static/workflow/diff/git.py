"""Read committed files without letting the repository run anything.

Only plumbing that reads objects is used. It never touches the index or the working tree, so no
hook, fsmonitor, filter, textconv or diff driver has a reason to start.
"""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Sequence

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
_FETCH_MORE = (
    "Fetch the history with `git fetch --unshallow origin`, "
    "or give actions/checkout `fetch-depth: 0`."
)


class Repository:
    def __init__(self, top: str, within: "Repository | None" = None) -> None:
        self.top = top
        self._tree: str = within._tree if within else top
        folders = [each for each in os.get_exec_path() if _is_outside(each, self._tree)]
        found = (shutil.which(os.path.join(folder, _executable())) for folder in folders)
        program = next((each for each in found if each and _is_outside(each, self._tree)), None)
        if program is None:
            raise UsageError("--diff needs git, and there is none on PATH outside the scanned tree")
        self._program = program
        inherited = {k: v for k, v in os.environ.items() if k.upper().startswith(_INHERITED)}
        self._environment = inherited | _SAFE_ENVIRONMENT | {"PATH": os.pathsep.join(folders)}

    def base_commit(self, ref: str) -> str:
        """Find where HEAD left `ref`, so that what others have added there since does not count."""
        if not ref or ref.startswith("-") or not ref.isprintable():
            raise UsageError(f"--diff takes a branch, tag or commit, not {ref!r}")
        shallow = self._require("rev-parse", "--is-shallow-repository").strip() == b"true"
        commit = self._ask("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        if not commit or not commit.isalnum():
            advice = f"This is a shallow clone. {_FETCH_MORE}" if shallow else "Fetch it first?"
            raise UsageError(f"--diff: unknown git ref {ref!r} in {self.top}. {advice}")
        base = self._ask("merge-base", commit, "HEAD")
        if not base and shallow:
            raise UsageError(
                f"--diff: this shallow clone lacks the commit where HEAD left {ref}. {_FETCH_MORE}"
            )
        return base or commit

    def list_commit(self, commit: str) -> tuple[dict[str, str], dict[str, str]]:
        """Give the ids of a commit's regular files, and of its submodules, by absolute path."""
        files: dict[str, str] = {}
        submodules: dict[str, str] = {}
        for row in self._require("ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0")[:-1]:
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
        answer = self._run("cat-file", "--batch", stdin=request).stdout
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

    def _ask(self, *words: str) -> str | None:
        done = self._run(*words)
        return None if done.returncode else done.stdout.decode("ascii", "replace").strip()

    def _require(self, *words: str) -> bytes:
        done = self._run(*words)
        if done.returncode:
            complaint = done.stderr.decode("utf-8", "replace").strip()
            raise UsageError(f"--diff: git cannot read {self.top}: {complaint}")
        return done.stdout

    def _run(self, *words: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        try:
            return subprocess.run(
                [self._program, *_SAFE_FLAGS, "-C", self.top, *words],
                input=stdin,
                capture_output=True,
                env=self._environment,
                timeout=_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UsageError(f"--diff: git {words[0]} failed: {error}") from error


def is_blob(data: bytes, identity: str) -> bool:
    """Say whether git would give this content this id."""
    algorithm = "sha1" if len(identity) == 40 else "sha256"
    content = b"blob %d\0" % len(data) + data
    return hashlib.new(algorithm, content, usedforsecurity=False).hexdigest() == identity


def _executable() -> str:
    return "git.exe" if os.name == "nt" else "git"


def _is_outside(path: str, top: str) -> bool:
    """Say whether a path is absolute and clear of the tree, both as written and through links."""
    spellings = (os.path.normpath(path), os.path.realpath(path))
    return os.path.isabs(path) and not any(is_within(each, top) for each in spellings)
