"""Where an agent's questions and answers are kept, though its sandbox may shield the cache."""

import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from suite_static.judging.verdicts.questions import Question
from suite_static.judging.verdicts.store import FolderStore, StoredReply
from suite_static.options import Options
from suite_static.providers.models import Model


def spare_folders(options: Options, *, make: bool = False) -> Iterator[Path]:
    """Yield the user's own folder among the temporary files, unless a cache was named."""
    if options.cache_dir is not None or not hasattr(os, "getuid"):
        return
    with suppress(OSError):
        folder = Path(tempfile.gettempdir()).resolve() / f"suite-static-{os.getuid()}"
        # Whoever can write there chooses the answers: neither the tree nor another user may.
        if not folder.is_relative_to(Path.cwd()):
            if make:
                folder.mkdir(0o700, exist_ok=True)
            found = folder.lstat()
            is_private = found.st_uid == os.getuid() and not found.st_mode & 0o077
            if is_private and stat.S_ISDIR(found.st_mode):
                yield folder


class AgentStore(FolderStore):
    """Writes to the spare folder what the cache refuses. An answer there is the later one."""

    def __init__(self, folder: Path, options: Options) -> None:
        super().__init__(folder)
        self._options = options

    def get(self, question: Question, model: Model) -> StoredReply | None:
        spared = (store.get(question, model) for store in self._spares())
        return next(spared, None) or super().get(question, model)

    def put(self, question: Question, model: Model, reply: StoredReply) -> None:
        try:
            super().put(question, model, reply)
        except OSError:
            if not (spares := self._spares(make=True)):
                raise
            spares[0].put(question, model, reply)
        else:
            for store in self._spares():
                store._path(question, model).unlink(missing_ok=True)

    def _spares(self, make: bool = False) -> list[FolderStore]:
        return [FolderStore(at / "verdicts") for at in spare_folders(self._options, make=make)]
