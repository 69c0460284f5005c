"""List folders without following links."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from suite_static.resolvers.workspace.generated import Generated as Generated
from suite_static.resolvers.workspace.generated import generated_as as generated_as
from suite_static.resolvers.workspace.generated import is_package as is_package


class Listing(NamedTuple):
    files: list[str]
    folders: list[str]
    names: set[str]


def list_folder(folder: str, suffixes: tuple[str, ...] = (".py",)) -> Listing:
    """List a folder's source files and subfolders.

    Raises:
        OSError: If the folder cannot be listed.
    """
    with os.scandir(folder) as found:
        entries = sorted(found, key=lambda entry: entry.name)
    listing = Listing([], [], {entry.name for entry in entries})
    for entry in entries:
        if not entry.is_dir(follow_symlinks=False):
            if entry.name.lower().endswith(suffixes):
                listing.files.append(entry.path)
        elif entry.name != ".git":
            listing.folders.append(entry.path)
    return listing


def own_listing(folder: str, suffixes: tuple[str, ...] = (".py",), named: bool = False) -> Listing:
    """List a folder, which is empty if it cannot be read or if it is generated and not named."""
    with suppress(OSError):
        listing = list_folder(folder, suffixes)
        if named or not generated_as(folder, listing.names):
            return listing
    return Listing([], [], set())


def source_files(
    top: str, suffixes: tuple[str, ...] = (".py",), generated_too: bool = False
) -> Iterator[str]:
    """Yield every source file under a folder, whatever ignore files say."""
    pending = [top]
    while pending:
        listing = own_listing(pending.pop(), suffixes, generated_too)
        yield from listing.files
        pending.extend(reversed(listing.folders))
