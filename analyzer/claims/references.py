"""The names that a text says the project has: in links, directives, backticks and settings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, Self

from msgspec.structs import replace

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.history import is_history, speaks_of_the_past
from suite_static.analyzer.claims.sentences import sentences
from suite_static.analyzer.claims.words import is_capitalised
from suite_static.analyzer.docstrings import parse_docstring
from suite_static.analyzer.docstrings.parsed import Example, ParsedText, Passage, Reference
from suite_static.analyzer.docstrings.references import NAME, is_file_name
from suite_static.analyzer.docstrings.spans import code_spans
from suite_static.analyzer.syntax.facts import Docstring

Form = Literal["link", "code", "setting", "replacement", "call"]

# `shop.carts.Cart`, `shop.open_cart(owner)`
_CODE = re.compile(rf"@?(?=\w+\.)({NAME})(\(.*\))?")
# "may be passed to remove_timer()"
_CALL = re.compile(r"(?<![\w.~<@])([a-z]{2,40}(?:_[a-z]{2,40}){1,5})\(\)")
# "shop.guards.Gate" or "shop.wsgi:app", which YAML and INI leave unquoted
_SETTING = re.compile(
    rf"""(?:(["'])|(?<=[:=-] )|(?<==))(?=\w+\.)({NAME})(?::({NAME}))?(?(1)\1| *$)"""
)
_SETTINGS_LANGUAGES = ("yaml", "yml", "toml", "ini", "cfg", "json")
# Use ``steep()`` instead. Deprecated in favour of :func:`teapot.steep`.
_ADVICE = re.compile(
    rf"""(?x) \b(?: (?P<use>[Uu]se) | in\ favou?r\ of | (?:replaced|superseded)\ (?:by|with)
                  | (?:renamed|moved)\ to )
    \ (?:the\ )? (?:(?::py)?:(?P<role>\w+):)? (?P<mark>[`'"]*+) ~? (?P<name>{NAME})
    (?P<call>\([^()]*\))? [`'"]*+ (?:\ (?:function|method|class))?
    (?(use) \ instead(?!\ of) | (?=[.,;]?$|[.,;]\ |\ and\ ) )"""
)
# "There is no `shop.Cart`", "We could add `shop.Cart`", "`shop.Cart` has been removed"
_UNREAL = re.compile(
    r"(?i)\b(?:no|not|\w+n't|never|instead|than|would|could|future|plan\w*|was|were|remov\w+"
    r"|replac\w+|renam\w+|moved|since|version|e\.g|example|say|suppose|such as|creat\w+)\b"
)


class ReferenceClaim(Claim, frozen=True, kw_only=True):
    """Something of this name exists."""

    target: Reference
    form: Form = "link"
    """`code` is in backticks, `setting` is a string in a block, `replacement` is what a deprecation
    says to use, and `call` is a bare name with brackets in a sentence. Only a `link` is followed by
    a doc builder."""
    is_python: bool = True
    """False for a path such as `shop.audit`, which may as well name a logger or a setting."""
    block: Example | None = None
    described: frozenset[str] = frozenset()
    """The attributes that the text itself lists."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        passages = (text.summary, *text.prose) if "eprecat" in text.text else ()
        advised = [claim for p in passages if _deprecates(p) for claim in cls._advised(p)]
        taken = {(claim.line, claim.target.name) for claim in advised}
        described = frozenset(entry.name for entry in text.attributes)
        links = (cls(line=link.line, target=link, described=described) for link in text.references)
        for claim in (*links, *cls._in_backticks(text), *cls._in_settings(text), *cls._calls(text)):
            if (claim.line, claim.target.name) not in taken:
                yield claim
        yield from advised

    @classmethod
    def in_warning(cls, message: Docstring) -> Iterator[Self]:
        """Read what the message of a deprecation warning says to use."""
        return cls._advised(parse_docstring(message).summary)

    def describe(self) -> str:
        verb = "says to use" if self.form == "replacement" else "refers to"
        return f"{verb} `{self.target.name}`"

    @property
    def is_about_the_past(self) -> bool:
        if self.form == "replacement":  # An old release's advice may be outdated in its turn.
            return is_history(self.target.passage.section.replace("deprecated", ""))
        return is_history(self.target.passage.section) or speaks_of_the_past(_sentence(self.target))

    @property
    def may_be_unreal(self) -> bool:
        """Its sentence denies, supposes or looks back. Backticks, unlike a link, suit any name."""
        return self.form == "code" and bool(_UNREAL.search(_sentence(self.target)))

    @classmethod
    def _advised(cls, passage: Passage) -> Iterator[Self]:
        for found in _ADVICE.finditer(passage.text):
            name, start = found["name"], found.start("name")
            is_python = bool(found["call"] or found["role"]) or _names_a_class(name)
            if (is_python or "." in name) and not is_file_name(name):
                role = found["role"] or ("func" if found["call"] else "obj")
                target = Reference(name, role, passage.line_at(start), passage, start)
                yield cls(line=target.line, target=target, form="replacement", is_python=is_python)

    @classmethod
    def _in_backticks(cls, text: ParsedText) -> Iterator[Self]:
        linked = {(link.line, link.name) for link in text.references}
        for span in code_spans(text):
            found = None if span.role else _CODE.fullmatch(span.text)
            if found and not is_file_name(found[1]) and (span.line, found[1]) not in linked:
                target = Reference(found[1], "obj", span.line, span.passage, span.start)
                is_python = bool(found[2]) or _names_a_class(found[1])
                # `shop.Item` is often short for "an item, in shop", and a list may be of anything.
                is_loose = not found[2] and found[1].count(".") == 1
                is_loose = is_loose or span.passage.text.startswith(("* ", "- ", "|"))
                yield cls(
                    line=span.line,
                    reading="prose" if is_loose else "structured",
                    target=target,
                    form="code",
                    is_python=is_python,
                )

    @classmethod
    def _calls(cls, text: ParsedText) -> Iterator[Self]:
        linked = {link.name for link in text.references}
        for passage in (text.summary, *text.details()) if "()" in text.text else ():
            for found in (f for f in _CALL.finditer(passage.text) if f[1] not in linked):
                line = passage.line_at(found.start())
                target = Reference(found[1], "obj", line, passage, found.start())
                yield cls(line=line, reading="prose", target=target, form="call")

    @classmethod
    def _in_settings(cls, text: ParsedText) -> Iterator[Self]:
        blocks = (b for b in text.examples if b.is_python or b.language in _SETTINGS_LANGUAGES)
        for block in (block for block in blocks if block.kind != "doctest"):
            for line, code in zip(block.lines, block.source.split("\n"), strict=True):
                for found in _SETTING.finditer(code) if "." in code else ():
                    quote, path, member = found.groups()
                    name = f"{path}.{member}" if member else path
                    # Django writes a model as "shop.Cart", wherever in the app it is.
                    is_label = name.count(".") == 1 and _names_a_class(name)
                    if (quote or not block.is_python) and not (is_label or is_file_name(name)):
                        yield cls(
                            line=line,
                            words=f"{path}:{member}" if member else "",
                            target=Reference(name, "obj", line, replace(block.lead_in, text="")),
                            form="setting",
                            is_python=bool(member) or _names_a_class(name),
                            block=block,
                        )


def _names_a_class(name: str) -> bool:
    return "." in name and any(is_capitalised(p) and not p.isupper() for p in name.split("."))


def _deprecates(passage: Passage) -> bool:
    return passage.section.startswith("deprecated") or "eprecated" in passage.text


def _sentence(target: Reference) -> str:
    before = [found.text for found in sentences(target.passage) if found.start <= target.start]
    return "".join(before[-1:])
