"""A table of what many files' texts give, stored in parts that workers and later runs share."""

import random
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from hashlib import sha256

from msgspec.msgpack import decode, encode

Entries = Callable[[str], Iterable[tuple[str, str]]]
"""Gives the (key, name) pairs of one file's text. A name is one word, and may be empty."""
Store = Callable[[str, Callable[[], bytes]], bytes]
"""Gives what is stored under a digest, or else makes and stores it."""

_FILES_PER_PART = 128
# By key, a word "PLACE:NAME" for each entry. One string loads many times faster than a list.
_Part = dict[str, str]


class Table:
    def __init__(
        self,
        kind: str,
        entries: Entries,
        paths: Sequence[str],
        text: Callable[[str], str],
        digest: Callable[[str], str],
        store: Store,
    ) -> None:
        self._entries, self._text = entries, text
        # A file stays in its part when others come and go, so an edit outdates one part alone.
        count = 1 << (len(paths) // _FILES_PER_PART).bit_length()
        groups = defaultdict(list)
        for path in sorted(paths):
            groups[zlib.crc32(path.encode(errors="replace")) % count].append(path)
        self._parts: list[tuple[list[str], _Part]] = []
        # Workers that start at different parts do not repeat each other's work.
        for group in random.sample([*groups.values()], len(groups)):
            key = sha256(encode([kind, *map(digest, group)])).hexdigest()
            self._parts.append((group, decode(store(key, partial(self._make, group)))))

    def __contains__(self, key: str) -> bool:
        return any(key in part for _, part in self._parts)

    def get(self, key: str) -> list[tuple[str, str]]:
        """List the (path, name) pairs of a key, in order."""
        return sorted(
            (group[int(place)], name)
            for group, part in self._parts
            if key in part
            for place, _, name in (word.partition(":") for word in part[key].split())
        )

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset().union(*(part for _, part in self._parts))

    def edit(self, path: str, old: str, new: str) -> None:
        for group, part in (pair for pair in self._parts if path in pair[0]):
            for key, name in set(self._entries(old)) ^ set(self._entries(new)):
                part[key] = " ".join({*part.get(key, "").split()} ^ {f"{group.index(path)}:{name}"})
                if not part[key]:
                    del part[key]
                vars(self).pop("keys", None)

    def _make(self, group: list[str]) -> bytes:
        words = defaultdict(list)
        for place, path in enumerate(group):
            for key, name in set(self._entries(self._text(path))):
                words[key].append(f"{place}:{name}")
        return encode({key: " ".join(found) for key, found in words.items()})
