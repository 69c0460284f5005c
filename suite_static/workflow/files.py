"""Write files so that a reader sees the old content or the new, never a part."""

import os
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from suite_static.errors import UsageError
from suite_static.workflow.own_output import is_users_file


def write_file(path: Path, data: bytes) -> None:
    """Write an output that the user named, making its folder if need be."""
    _spare_source(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and (not path.is_file() or path.parts[:2] == ("/", "dev")):
            path.write_bytes(data)  # a pipe or a device, such as /dev/stdout
        else:
            replace_file(path, data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


def check_writable(path: Path) -> None:
    """Refuse an output that is sure to fail, before time or money is spent on its content."""
    _spare_source(path)
    nearest = next(place for place in (path, *path.absolute().parents) if os.path.exists(place))
    if nearest == path and path.is_dir():
        raise UsageError(f"cannot write {path}: it is a folder")
    if nearest != path and not nearest.is_dir():
        raise UsageError(f"cannot write {path}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise UsageError(f"cannot write {path}: permission denied")


def check_distinct(output: Path | None, others: Mapping[str, Path | None]) -> None:
    """Refuse an output that would replace the file of another option, given by its flag."""
    if output is None or (output.exists() and not output.is_file()):
        return
    for flag, other in others.items():
        if other and os.path.realpath(other) == os.path.realpath(output):
            raise UsageError(f"cannot write {output}: it is also the file of {flag}")


def _spare_source(path: Path) -> None:
    # In `scan --write-baseline *.py`, the option takes the first of the files.
    if is_users_file(path):
        raise UsageError(
            f"cannot write {path}: a scan reads such files, and this one is no output of ours. "
            "Name another file to write"
        )


def replace_file(path: Path, data: bytes) -> None:
    """Replace a file's content atomically, keeping its permissions and, if allowed, its owner."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".suite-static-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                _copy_permissions(target.stat(), draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(original: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(draft, original.st_uid, original.st_gid)
    draft.chmod(stat.S_IMODE(original.st_mode))
