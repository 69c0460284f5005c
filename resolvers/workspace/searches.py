"""Whether a project's text uses a name in some way, found without parsing it."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from suite_static.analyzer.syntax.formats import is_page
from suite_static.resolvers.workspace.files import is_test

_NOT_CODE = re.compile(
    r"""(?sx) \#[^\n]*+ | \"{3}.*?\"{3} | '{3}.*?'{3}
    | ( "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+' )"""
)
_WORD = re.compile(r"\w+")
_DIRECTIVE = re.compile(
    r"(?:\.\. +|```\{)(?:py:)?(?:module|currentmodule|function|class|exception|data|attribute"
    r"|property|decorator|type|(?:class|static|decorator|abstract)?method)(?: ?::|\}) *([\w.]+)"
)
_IMPORT = re.compile(r"(?m)^ *(?:import|from(?= [\w.]+ import)) (\w+)")
_MANIFEST = re.compile(r"pyproject\.toml|setup\.cfg|Pipfile|.*requirements.*\.(?:txt|in)")


def searched_files(root: str, paths: Sequence[str], how: str) -> list[str]:
    """Choose among modules, stubs and pages. A stub counts only where it stands alone."""
    if how == "declared":
        return [*paths]
    stubs = {f"{path}i" for path in paths}
    code = (path for path in paths if not is_page(path) and path not in stubs)
    return [path for path in code if how != "product" or not is_test(root, path)]


def occurs(name: str, how: str, texts: Iterable[str]) -> bool:
    mentioning = (text for text in texts if name in text)
    if how == "stored":
        return _is_stored(re.escape(name), mentioning)
    return any(how == "text" or name in _names(text, how) for text in mentioning)


def is_manifest(path: str) -> bool:
    return bool(_MANIFEST.fullmatch(os.path.basename(path)))


def is_required(module: str, manifests: Iterable[str]) -> bool:
    """Tell whether a module may come from a listed distribution, as `yaml` does from PyYAML."""
    return any(module.lower() in text.lower().replace("-", "_") for text in manifests)


def _is_stored(word: str, texts: Iterable[str]) -> bool:
    # Two patterns, since one that starts with a literal is searched for many times faster.
    written = re.compile(rf"\.{word}(?<!\bself\.{word})\s*+(?::[^=\n]*+)?=(?!=)")
    named = re.compile(rf"""setattr\([\w.]++, *["']{word}\b""")
    return any(written.search(text) or named.search(text) for text in texts)


@lru_cache(maxsize=256)
def _names(text: str, how: str) -> frozenset[str]:
    if how == "declared":
        return frozenset(name.rpartition(".")[2] for name in _DIRECTIVE.findall(text))
    if how == "imported":
        return frozenset(_IMPORT.findall(text))
    # Short strings stay, since code may look a name up by one.
    return frozenset(_WORD.findall(_NOT_CODE.sub(r" \1", text)))
