"""What a file's text suggests that it defines, found without parsing it.

These answers only choose which files are worth parsing, so they may name too much.
"""

import re
from functools import lru_cache

# Each choice opens with a plain character, which makes the search several times faster. An empty
# group marks a short string.
_PROSE = re.compile(
    r"""(?sx) \#[^\n]*+
    | "(?: "" (?:[^"]++|"(?!""))*+ "{3} | (?:[^"\\\n]++|\\.)*+ "() )
    | '(?: '' (?:[^']++|'(?!''))*+ '{3} | (?:[^'\\\n]++|\\.)*+ '() )"""
)
_SENTENCE = re.compile(r" (?:is|the|instead)\b|\b[Uu]se ")
_DEFINED = re.compile(r"def[ \t]+(\w+)")
_CLASS = re.compile(r"class[ \t]+(\w+)[ \t]*(?:\[[^\]\n]{0,200}\])?(?:\(([^:]{0,600}))?")
_DECORATED_PROPERTY = re.compile(r"(?s)@[\w.]*(?:roperty|\.setter|\.getter).{0,600}?def[ \t]+(\w+)")
_ASSIGNED_PROPERTY = re.compile(r"\n[ \t]++(\w++)(?::[^=\n]*+)? *= *[\w.]*roperty")
_ALIAS = re.compile(r" as[ \t]+(_*[A-Z]\w*)")
_ASSIGNED_ALIAS = re.compile(r"\n[ \t]{0,8}(_*[A-Z]\w*) = (?:\w++\.)*+(\w++)(?=\n)")
_NICKNAME = re.compile(r"import ([\w.]++) as (\w++)")
_BODY = re.compile(r"\n(?:async +)?(?:def|class) +(\w+).*+(?:\n(?:[ \t#)].*+|(?=\n)))*+")
_PLAIN_ALL = re.compile(r"""(?m)^__all__ = [\[(]((?:[\s,]++|["']\w++["']|#.*+)*+)[\])]$""")
_FILLS = re.compile(r"(globals|locals|vars)\(\)(?:\[[^\n]*\] = |\.update)")
_WORD = re.compile(r"\w+")
_FUNCTION = re.compile(
    r"""(?mx)
    ( ^(\ *) (?:async\ )? def\ \w+ \( (?:[^()]++ | \([^()]*+\))*+ \) [^:\n]*+ : \ *+ (?:\#.*+)? \n
      (?: \s*+ r? (?: \"{3} (?:[^"]++ | "(?!""))*+ \"{3} | "[^"\n]*+" ) \n )? )
    ( (?: (?:\ *+ (?:\#.*+)? \n)*+ \2\ ++ \S .*+ \n )++ )
    """
)


@lru_cache(maxsize=256)
def without_prose(source: str) -> str:
    """Drop comments, docstrings and messages. Code may look a name up by any other string."""
    return _PROSE.sub(lambda f: f[0] if f.lastindex and not _is_sentence(f[0]) else "", source)


def _is_sentence(string: str) -> bool:
    return " " in string and bool(_SENTENCE.search(string))


def defined_names(source: str) -> set[str]:
    """Name every `def` and `class`, at any depth."""
    return {*_DEFINED.findall(source), *(name for name, _ in _CLASS.findall(source))}


def property_names(source: str) -> set[str]:
    """Name what a decorator or a call with "property" in its name makes."""
    if "roperty" not in source:
        return set()
    return {*_DECORATED_PROPERTY.findall(source), *_ASSIGNED_PROPERTY.findall(source)}


def data_attributes(source: str) -> set[str]:
    return {
        *re.findall(r"self\.(\w++) = ", source),
        *re.findall(r"\n    (\w++) = (?:None|True|False|[\"'])", source),
    }


def called_names(source: str) -> set[str]:
    """Name what is called or used as a decorator."""
    return {*re.findall(r"\b(\w++)\(", source), *re.findall(r"@(?:\w++\.)*+(\w++)", source)}


def derivations(source: str) -> list[tuple[str, str]]:
    """Pair each base class's name with the name of a class or an alias that derives from it."""
    pairs = [
        (base, name) for name, bases in _CLASS.findall(source) for base in _WORD.findall(bases)
    ]
    for found in _ALIAS.finditer(source):
        before = _WORD.findall(source, max(0, found.start() - 80), found.start())
        pairs += [(original, found[1]) for original in before[-1:]]
    return pairs + [(original, alias) for alias, original in _ASSIGNED_ALIAS.findall(source)]


def nicknames(source: str) -> list[tuple[str, str]]:
    """Pair each name that an import gives with the module that it stands for."""
    return [(nickname, package) for package, nickname in _NICKNAME.findall(source)]


def fills_globals(source: str) -> bool:
    """Tell whether a module binds computed names. `locals()` does so only at the top level."""
    source = without_prose(source) if _FILLS.search(source) else ""
    ways = _FILLS.findall(source)
    return "globals" in ways or bool(ways and _FILLS.search(_BODY.sub("", "\n" + source)))


def top_level_words(source: str) -> frozenset[str]:
    """Name all that the module's top level could bind, and "*" if it has a star import."""
    parts = source.split('"""')
    if len(parts) % 2 and not re.search(r"""['\\]"{3}|#[^\n"]{0,200}"{3}""", source):
        source = '""'.join(parts[::2])  # Docstrings mention many names that they do not bind.
    outside = _BODY.sub(r"\n\1", "\n" + source)
    star = ["*"] if re.search(r"import\s*\*", outside) or fills_globals(source) else []
    return frozenset([*_WORD.findall(outside), *star])


def starred_words(source: str) -> frozenset[str]:
    """Name all that a star import of the module could bind, and "*" if that may be anything."""
    is_single = source.count("__all__") == 1
    listed = _PLAIN_ALL.match(source, source.find("__all__")) if is_single else None
    return frozenset(_WORD.findall(listed[1])) if listed else top_level_words(source)


def without_bodies(source: str) -> str:
    """Blank what follows each function's signature and docstring, keeping every line's number."""

    def blanked(found: re.Match[str]) -> str:
        head, body = found[1], found[3]
        if body.count('"""') % 2 or body.count("'''") % 2:  # A string runs on, unindented.
            return found[0]
        return head + "\n" * (body.count("\n") - 1) + found[2] + "    ...\n"

    return _FUNCTION.sub(blanked, source)
