"""Whether a project's text uses a name in some way, found without parsing it."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from suite_static.analyzer.syntax.formats import is_page
from suite_static.resolvers.workspace.files import is_in_tests, is_test
from suite_static.resolvers.workspace.outline import defined_names, without_prose

_USES = {
    "code": (r"\w+", r"{0}(?<!\w{0})(?!\w)"),
    "imported": (r"\w+", r"(?m)^ *(?:import|from(?= [\w.]+ import)) {0}\b"),
}
"""For each way of use, the names that can be used so, and the pattern of a use."""
_DIRECTIVE = re.compile(
    r"(?:\.\. +|```\{)(?:py:)?(?:module|currentmodule|function|class|exception|data|attribute"
    r"|property|decorator|type|(?:class|static|decorator|abstract)?method)(?: ?::|\}) *"
    r"([\w.]+.*(?:\n +[\w.]+(?:\(.*)?(?=\n))*)"  # Further signatures may follow, one to a line.
)
# `.. _label:`, `(label)=`, `:name: label`, `## Title {#label}` and `<a id="label">`
_LABEL = re.compile(
    r"""(?mx) ^\ *\.\.\ +_`?([\w.]+)`?: | ^\ *\(([\w.]+)\)= | ^\ *:(?:name|label):\ +([\w.]+)
    | \{:?[^{}\n]{0,80}?\#([\w.]+) | \b(?:id|name)=["']([\w.]+)["'][^<>\n]{0,80}[>}]"""
)
_MANIFEST = re.compile(r"pyproject\.toml|setup\.cfg|Pipfile|.*requirements.*\.(?:txt|in)")


def searched_files(root: str, paths: Sequence[str], how: str) -> list[str]:
    """Choose among modules, stubs and pages. A stub counts only where it stands alone."""
    if how in ("declared", "label"):
        return [*paths]
    if how == "pages":
        return [*filter(is_page, paths)]
    stubs = {f"{path}i" for path in paths}
    code = [path for path in paths if not is_page(path) and path not in stubs]
    if how in ("code", "imported"):
        return code
    # A package may publish its helpers as `test_utils.py`.
    is_left_out = is_in_tests if how == "defined" else is_test
    return [path for path in code if not is_left_out(root, path)]


def occurs(name: str, how: str, texts: Iterable[str]) -> bool:
    mentioning = (text for text in texts if name in text)
    if how == "stored":
        return _is_stored(re.escape(name), mentioning)
    if how == "text":
        return any(name in without_prose(text) for text in mentioning)
    if how == "string":
        quoted = f'"{name}"', f"'{name}'"
        return any(
            form in text and form in without_prose(text) for text in mentioning for form in quoted
        )
    if how in ("declared", "label", "defined"):
        return any(name in _names(text, how) for text in mentioning)
    if how == "imported":
        mentioning = (text for text in mentioning if may_import(text, name))
    shape, use = _USES.get(how, _USES["code"])
    if not re.fullmatch(shape, name):
        return False
    # Dropping the prose costs more than the search, so it is left for the files that match.
    # Compiling the pattern costs more too, and most names are in no file.
    search = partial(re.search, use.format(re.escape(name)))
    return any(search(text) and search(without_prose(text)) for text in mentioning)


def may_import(text: str, name: str) -> bool:
    """Rule out most texts, many times faster than a pattern that must find the start of a line."""
    return any(re.search(rf"{word} {re.escape(name)}\b", text) for word in ("from", "import"))


def is_manifest(path: str) -> bool:
    return bool(_MANIFEST.fullmatch(os.path.basename(path)))


def is_required(module: str, manifests: Iterable[str]) -> bool:
    """Tell whether a module may come from a listed distribution, as `yaml` does from PyYAML."""
    listed = (re.sub(r"(?m)(?:^| )#.*", "", text).lower().replace("-", "_") for text in manifests)
    return any(module.lower() in text for text in listed)


def _is_stored(word: str, texts: Iterable[str]) -> bool:
    # Two patterns, since one that starts with a literal is searched for many times faster.
    written = re.compile(rf"\.{word}(?<!\bself\.{word})\s*+(?::[^=\n]*+)?=(?!=)")
    named = re.compile(rf"""setattr\([\w.]++, *["']{word}\b""")
    likely = (text for text in texts if written.search(text) or named.search(text))
    return any(written.search(code) or named.search(code) for code in map(without_prose, likely))


@lru_cache(maxsize=256)
def _names(text: str, how: str) -> frozenset[str]:
    if how == "declared":
        signatures = "\n".join(_DIRECTIVE.findall(text))
        return frozenset(re.findall(r"(?m)^ *(?:\w+\.)*(\w+)", signatures))
    if how == "label":
        return frozenset("".join(groups) for groups in _LABEL.findall(text))
    return frozenset(defined_names(without_prose(text)))
