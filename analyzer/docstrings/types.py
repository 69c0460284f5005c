"""Read a documented type, whether it is written in words or as an annotation."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from suite_static.analyzer.docstrings.markup import LONGEST_HEAD, closing_bracket, plain

_LITERAL = re.compile(r"""'[^']*'|"[^"]*"|[-+]?\d+(?:\.\d*)?(?:e-?\d+)?|True|False""")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[(\[{)\]}]|,? or |[,|/]""")
_DEFAULT = re.compile(r"(?:[,;.] ?| ?[(\[]| |^)(?:optional[,;] )?(?:by )?defaults?\b.*", re.I)
_OPTIONAL = re.compile(r"[(\[]optional[)\]]|\boptional\b(?!\[)", re.I)
_ASIDES = re.compile(r"\(?\b(?:required|keyword[- ]only)\b\)?", re.I)
_SHAPE = re.compile(r"(?:,| of| with)? ?shape ?=? ?[(\[][^()\[\]]*[)\]]| \[shape=[^\]]*\]")
_FILLER = re.compile(
    r"^(?:(?:an?|the|either|one of|instance of|new|single|positive|non-?negative|python) )+"
    r"| (?:instances?|objects?|value)$",
    re.I,
)
_NAME = re.compile(r"[~.]{0,2}([^\W\d][\w.]*(?:-like)?)")
_QUOTED_NAME = re.compile(r"""(['"])([^\W\d][\w.]*)\1""")
_SIZED_TUPLE = re.compile(r"(?:(\d)|two|three)[- ]tuples?|pair")
_OTHER_NAMES = {
    re.compile(pattern, re.I): name
    for pattern, name in {
        r"^(?:[(\[][^()]*[)\]] |[\dN][- ]?d )?(?:(?:numpy|np)[ .](?:nd)?|nd)array\b": "ndarray",
        r"^(?:\([^()]*\)|[\dN][- ]?d) array\b": "array",
        r"^(?:pandas[ .]|pd\.)?dataframe\b": "DataFrame",
        r"^pandas series\b": "Series",
        r"^byte string\b": "bytes",
    }.items()
}
_SPELLINGS = {
    "str": "str unicode",
    "string": "string",
    "bytes": "bytes bytestring bytearray",
    "int": "int integer",
    "float": "float double",
    "number": "number numeric",
    "bool": "bool boolean",
    "list": "list",
    "tuple": "tuple",
    "dict": "dict dictionary dictionaries mapping",
    "set": "set frozenset",
    "array": "array",
    "iterator": "iterator generator",
    "iterable": "iterable sequence",
    "callable": "callable function",
    "none": "none nonetype",
}
_KINDS = {word: kind for kind, words in _SPELLINGS.items() for word in words.split()}
_LOWER_CASE = ("ndarray", "datetime", "timedelta", "deque", "defaultdict", "range", "complex")
_DEEPEST = 4


class TypeTerm(Struct, frozen=True, gc=False):
    """One alternative: "list of str" and "list[str]" are both `list` with one argument."""

    name: str
    """Dotted, and spelled as in the docstring: "string", "array-like", "np.ndarray", "None"."""
    arguments: tuple[DocType, ...] = ()
    length: int | None = None
    """For a tuple whose length is stated."""

    def __str__(self) -> str:
        if self.arguments and not any(argument.vague for argument in self.arguments):
            return f"{self.name}[{', '.join(map(str, self.arguments))}]"
        return f"a tuple of {self.length}" if self.length else self.name

    @property
    def last_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def kind(self) -> str | None:
        """Give "list" for `list`, `List`, `typing.List` or "lists"; None for any other class."""
        word = self.name.removeprefix("typing.").removeprefix("collections.abc.").lower()
        return _KINDS.get(word) or _KINDS.get(word.removesuffix("s"))

    @property
    def may_be_class(self) -> bool:
        """Tell a name from a loose word such as "node" or "array-like"."""
        name = self.last_name.lstrip("_")
        return bool(self.kind) or name[:1].isupper() or "." in self.name or name in _LOWER_CASE

    @property
    def is_plural(self) -> bool:
        """Tell whether it names the items of a collection that goes unnamed, as "strings" does."""
        return self.kind not in (None, "bytes") and self.name.endswith("s")


class DocType(Struct, frozen=True, gc=False):
    terms: tuple[TypeTerm, ...] = ()
    choices: tuple[str, ...] = ()
    """The literal values that it lists, as Python source."""
    optional: bool = False
    """The word "optional" is there. `Optional[int]` gives a term named "None" instead."""
    vague: bool = False
    """Some part was not understood, so it may allow anything."""
    ambiguous: bool = False
    """A term might belong inside the one before it, as in "list of int or str"."""
    written: str = ""
    """The docstring's own words, without markup, a default or "optional". Messages quote them."""

    def __str__(self) -> str:
        return " or ".join(dict.fromkeys([*map(str, self.terms), *self.choices])) or "anything"

    def __or__(self, other: DocType) -> DocType:
        return _joined([self, other])

    @property
    def is_english(self) -> bool:
        """Tell "a list of names", which may mean any collection, from the type `list of str`."""
        return self.written.lower().startswith(("a ", "an ", "the "))

    @property
    def class_names(self) -> list[str]:
        """The bare names of the classes that it names, at any depth."""
        own = [t.last_name for t in self.terms if not t.kind and t.last_name[:1].isupper()]
        inner = (argument for term in self.terms for argument in term.arguments)
        return own + [name for argument in inner for name in argument.class_names]

    @property
    def kinds(self) -> set[str | None]:
        return {term.kind for term in self.terms}


ANYTHING = DocType(vague=True)


@lru_cache(maxsize=2048)
def read_type(text: str) -> DocType:
    """Read the text of a type, leaving out any default and array shape."""
    if len(text) > LONGEST_HEAD:
        return ANYTHING
    text = " ".join(plain(text).split())
    optional = bool(_OPTIONAL.search(text))
    if text[:1] == "(" and closing_bracket(text) == len(text) - 1 and optional:
        text = text[1:-1]  # "(bool, optional)" is no tuple.
    text = _ASIDES.sub("", _OPTIONAL.sub("", _SHAPE.sub("", _without_default(text))))
    text = text.strip(" ,.;:\\")
    return replace(_union(_unquoted(text), 0), optional=optional, written=text)


def _unquoted(text: str) -> str:
    """Read a class's name in quotation marks as the forward reference that it is."""
    quoted = _QUOTED_NAME.fullmatch(text)
    return quoted[2] if quoted and TypeTerm(quoted[2]).may_be_class else text


def _without_default(text: str) -> str:
    # A quoted "default" is a choice like any other.
    masked = _LITERAL.sub(lambda literal: "_" * len(literal[0]), text)
    match = _DEFAULT.search(masked)
    if not match:
        return text
    marks_a_choice = match[0].lstrip().lower().startswith("(default)")
    return text.replace("(default)", "") if marks_a_choice else text[: match.start()]


def split_outside_brackets(text: str, commas_only: bool = False) -> list[str]:
    parts, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text):
        mark = token[0]
        depth += (mark in "([{") - (mark in ")]}")
        if depth == 0 and mark[0] in ("," if commas_only else ", |/"):
            parts.append(text[start : token.start()])
            start = token.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _union(text: str, depth: int) -> DocType:
    parts = split_outside_brackets(text)
    if not parts or depth > _DEEPEST:
        return ANYTHING
    if len(parts) > 1 and len({*parts}) == 1 and "," in text:
        return _generic("tuple", text, True, depth)  # `size (int, int):` is a pair.
    # What follows "list of int" may be more of its items.
    loose = [
        " of " in part and parts[at + 1 :] not in ([], ["None"]) for at, part in enumerate(parts)
    ]
    read = [
        _alternative(part, depth, is_loose) for part, is_loose in zip(parts, loose, strict=True)
    ]
    return _joined(read, ambiguous=any(loose))


def _joined(parts: list[DocType], ambiguous: bool = False) -> DocType:
    return DocType(
        terms=tuple(term for part in parts for term in part.terms),
        choices=tuple(choice for part in parts for choice in part.choices),
        vague=not parts or any(part.vague for part in parts),
        ambiguous=ambiguous or any(part.ambiguous for part in parts),
    )


def _term(name: str, *arguments: DocType, length: int | None = None) -> DocType:
    return DocType((TypeTerm(name, arguments, length),))


def _alternative(text: str, depth: int, loose: bool = False) -> DocType:
    text = _FILLER.sub("", text)
    for pattern, usual_name in _OTHER_NAMES.items():
        text = pattern.sub(usual_name, text)
    if _LITERAL.fullmatch(text):
        return DocType(choices=(text,))
    if text[:1] in ("(", "[", "{"):
        return _display(text, depth) if closing_bracket(text) == len(text) - 1 else ANYTHING
    if sized := _SIZED_TUPLE.match(text):
        length = int(sized[1]) if sized[1] else 3 if text.startswith("three") else 2
        rest = text[sized.end() :]
        return _term("tuple", length=length) if not rest or rest[:4] == " of " else ANYTHING
    match = _NAME.match(text)
    if not match:
        return ANYTHING
    name, rest = match[1].rstrip("."), text[match.end() :]
    if not rest:
        return _term(name)
    if name.lower() == "tuple" and rest.startswith(" of (") and "," in rest and not loose:
        return _alternative(rest[4:], depth + 1)
    if rest.startswith(" of "):
        return _term(name, ANYTHING if loose else _alternative(rest[4:], depth + 1))
    rest = rest.lstrip()
    if rest[0] in "[(" and closing_bracket(rest) == len(rest) - 1:
        return _generic(name, rest[1:-1], rest[0] == "[", depth)
    return ANYTHING


def _generic(name: str, inside: str, square: bool, depth: int) -> DocType:
    written = split_outside_brackets(inside, commas_only=True)
    last = name.rpartition(".")[2]
    written = written if last == "Literal" else [*map(_unquoted, written)]
    arguments = [_union(part, depth + 1) for part in written if part != "..."]
    if last in ("Union", "Literal"):
        return _joined(arguments)
    if last == "Optional":
        return _joined([*arguments, _term("None")])
    if last.lower() == "tuple":
        stated = len(written) > 1 and "..." not in inside
        return _term(name, *arguments, length=len(written) if stated else None)
    # Round brackets after anything but a container hold a remark, which may widen the type.
    if square or last.lower() in ("list", "dict", "set", "ndarray"):
        return _term(name, *arguments)
    return ANYTHING


def _display(text: str, depth: int) -> DocType:
    inside = text[1:-1].strip()
    written = split_outside_brackets(inside, commas_only=True)
    if text[0] == "{":
        is_mapping = ":" in _LITERAL.sub("", inside)
        if is_mapping:
            return _term("dict")
        read = _union(inside, depth + 1)
        # "{str}" is a choice of one, or a set of strings.
        return _joined([read, _term("set")]) if len(read.terms) == len(written) == 1 else read
    if text[0] == "[":
        return ANYTHING  # A list, or the values to choose from.
    if len(written) == 1 and not inside.endswith(","):
        return _union(inside, depth + 1)
    if all(_LITERAL.fullmatch(part) for part in written):
        return ANYTHING
    return _generic("tuple", inside, True, depth)
