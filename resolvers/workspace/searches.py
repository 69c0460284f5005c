"""Whether a project's text uses a name in some way, found without parsing it."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

_NOT_CODE = re.compile(
    r"""(?sx) \#[^\n]*+ | \"{3}.*?\"{3} | '{3}.*?'{3}
    | ( "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+' )"""
)
_WORD = re.compile(r"\w+")
_STORE = re.compile(
    r"""(?<!\bself)\.(\w++)\s*+(?::[^=\n]*+)?=(?!=)|setattr\([\w.]++, *["'](\w++)"""
)
_DIRECTIVE = re.compile(
    r"(?:\.\. +|```\{)(?:py:)?(?:module|currentmodule|function|class|exception|data|attribute"
    r"|property|decorator|type|(?:class|static|decorator|abstract)?method)(?: ?::|\}) *([\w.]+)"
)
_MANIFEST = re.compile(r"pyproject\.toml|setup\.cfg|Pipfile|.*requirements.*\.(?:txt|in)")


def occurs(name: str, how: str, texts: Iterable[str]) -> bool:
    return any(name in text and (how == "text" or name in _names(text, how)) for text in texts)


def nicknamed(name: str, texts: Iterable[str]) -> list[str]:
    statement, tail = re.compile(rf"import (\w++) as {re.escape(name)}\b"), f" as {name}"
    return sorted({found for text in texts if tail in text for found in statement.findall(text)})


def is_manifest(path: str) -> bool:
    return bool(_MANIFEST.fullmatch(os.path.basename(path)))


def is_required(module: str, manifests: Iterable[str]) -> bool:
    """Tell whether a module may come from a listed distribution, as `yaml` does from PyYAML."""
    return any(module.lower() in text.lower().replace("-", "_") for text in manifests)


@lru_cache(maxsize=256)
def _names(text: str, how: str) -> frozenset[str]:
    if how == "stored":
        return frozenset(written or named for written, named in _STORE.findall(text))
    if how == "declared":
        return frozenset(name.rpartition(".")[2] for name in _DIRECTIVE.findall(text))
    # Short strings stay, since code may look a name up by one.
    return frozenset(_WORD.findall(_NOT_CODE.sub(r" \1", text)))
