"""What a file's text suggests that it defines, found without parsing it.

These answers only choose which files are worth parsing, so they may name too much.
"""

import re

_DEFINED = re.compile(r"def[ \t]+(\w+)")
_CLASS = re.compile(r"class[ \t]+(\w+)[ \t]*(?:\[[^\]\n]{0,200}\])?(?:\(([^:]{0,600}))?")
_ALIAS = re.compile(r" as[ \t]+(_*[A-Z]\w*)")
_ASSIGNED_ALIAS = re.compile(r"\n[ \t]{0,8}(_*[A-Z]\w*) = [\w.]*?(\w+)(?=\n)")
_BODY = re.compile(r"\n(?:async +)?(?:def|class) +(\w+).*+(?:\n(?:[ \t#].*+|(?=\n)))*+")
_WORD = re.compile(r"\w+")


def defined_names(source: str) -> set[str]:
    """Name every `def` and `class`, at any depth."""
    return {*_DEFINED.findall(source), *(name for name, _ in _CLASS.findall(source))}


def derivations(source: str) -> list[tuple[str, str]]:
    """Pair each base class's name with the name of a class or an alias that derives from it."""
    pairs = [
        (base, name) for name, bases in _CLASS.findall(source) for base in _WORD.findall(bases)
    ]
    for found in _ALIAS.finditer(source):
        before = _WORD.findall(source, max(0, found.start() - 80), found.start())
        pairs += [(original, found[1]) for original in before[-1:]]
    return pairs + [(original, alias) for alias, original in _ASSIGNED_ALIAS.findall(source)]


def top_level_words(source: str) -> frozenset[str]:
    """Name all that the module's top level could bind, and "*" if it has a star import."""
    outside = _BODY.sub(r"\n\1", "\n" + source)
    star = ["*"] if re.search(r"import\s*\*", outside) else []
    return frozenset([*_WORD.findall(outside), *star])
