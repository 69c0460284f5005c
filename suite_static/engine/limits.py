"""What a worker may spend."""

from msgspec import Struct

MEGABYTE = 1024 * 1024


class Limits(Struct, frozen=True):
    """Times are CPU seconds, so a busy machine changes no result."""

    parse_seconds: float = 30
    """For a small file. Each megabyte of source adds as much again."""
    job_seconds: float = 60
    """For a small file, parsing aside. Each megabyte of source adds as much again."""
    memory_bytes: int = 3500 * MEGABYTE
    """A worker's address space."""
    retire_bytes: int = 400 * MEGABYTE
    """A worker that holds more than this between jobs is replaced."""
    least_tasks: int = 100
    """Unless it is this young: a huge project's index alone would replace it after every job."""
    silent_seconds: float = 900
    """By the clock, for a worker that is blocked or has no CPU timer."""


def scaled(seconds: float, source_length: int) -> float:
    return seconds * (1 + source_length / MEGABYTE)
