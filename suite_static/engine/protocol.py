"""The messages between the caller's process and a worker, and their framing on a pipe."""

from typing import IO

from msgspec import Struct
from msgspec.msgpack import encode

from suite_static.engine.limits import Limits
from suite_static.resolvers.workspace.reads import Answers, Bundles

OUT_OF_MEMORY = 86
"""A worker's exit code."""


class Message(Struct, array_like=True, tag=True):
    """A frame's content."""


class Session(Message):
    """Makes a worker forget every project. Answered by `Ready`."""

    site_packages: list[str]
    in_tree: dict[str, list[str]]
    """By root, the package folders of an environment that came with the project."""
    allowed: dict[str, list[str]]
    """By root, the links that the user named."""
    overlays: dict[str, dict[str, bytes | None]]
    """By root, the files that are given in memory. None hides one that is on the disk."""
    limits: Limits
    is_live: bool = False
    """Results are kept in the worker, and the overlays' facts only in memory."""
    revisions: dict[tuple[str, str], int] = {}
    """How often each (root, path) has been edited since the session began."""


class Edit(Message):
    """Makes a worker forget what rested on a file's earlier content. It is not answered."""

    root: str
    path: str
    data: bytes | None
    """None for what the disk has."""


class Known(Message):
    """Gives a worker answers that it need not work out. It is not answered."""

    root: str
    batches: list[Answers]


class Ready(Message):
    pass


class Rest(Message):
    """Makes a worker forget every project, and exit unless a session opens in time."""

    seconds: float


class JobName(Struct, array_like=True, frozen=True):
    module: str
    function: str
    file: str | None
    """Set for a module outside our package, which a worker could not import by name."""


class Task(Message):
    """Asks for a job on one file, or with no job for its facts alone. Answered by `Done`."""

    root: str
    path: str
    job: JobName | None = None
    argument: bytes = b""
    use_jedi: bool = True


class NeedFacts(Message):
    """Answered by `Parsed`, or by `Parse` if nobody has parsed this source yet."""

    digest: str
    is_draft: bool = False


class Parse(Message):
    """Answered by `Parsed`. A worker that dies in between was killed by this source."""


class Failure(Struct, array_like=True, frozen=True):
    message: str
    line: int | None = None


class Parsed(Message):
    facts: bytes = b""
    failure: Failure | None = None
    lasting: bool = True
    """False for a crash or a limit, which another run might not meet."""


class NeedShared(Message):
    """Asks for what a worker once made, by its digest. Answered by `Shared`."""

    digest: str


class Shared(Message):
    """What workers need not make twice. One that had to make it sends it unasked."""

    digest: str
    data: bytes | None


class NeedFiles(Message):
    """Answered by `Files`."""

    root: str


class Files(Message):
    paths: list[str]


class TaskResult(Struct, array_like=True, frozen=True):
    """What came of a task. The cache keeps it in this form."""

    result: bytes = b""
    failure: Failure | None = None
    reads: dict[str, str] = {}
    unreadable: dict[str, Failure] = {}
    """The project's files that the job wanted and could not have."""
    lasting: bool = False
    caveat: str = ""
    """Why the result may be less than complete."""
    bundles: Bundles = {}
    """The bundles among `reads` that this worker had not sent before. They are stored apart."""
    answers: Answers = {}
    """The costly answers that this worker had to work out. They are stored apart too."""


class Done(Message):
    outcome: TaskResult
    worn_out: bool


ToWorker = Session | Edit | Known | Rest | Task | Parse | Parsed | Files | Shared
FromWorker = Ready | NeedFacts | Parsed | NeedFiles | NeedShared | Shared | Done


def write_frame(pipe: IO[bytes], message: Message) -> None:
    data = encode(message)
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> bytes:
    """Read one frame.

    Raises:
        EOFError: If the other end has gone.
    """
    header = pipe.read(4)
    size = int.from_bytes(header)
    data = pipe.read(size)
    if len(header) < 4 or len(data) < size:
        raise EOFError
    return data
