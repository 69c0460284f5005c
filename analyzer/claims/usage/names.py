"""The names of code that a page uses, wherever they stand and whoever's they are."""

import re
from collections.abc import Iterator
from typing import Literal, Self

from suite_static.analyzer.claims import Claim
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.docstrings.parsed import Example, ParsedText, Passage

Place = Literal["call", "span", "example", "text"]
"""A `span` has backticks to itself, and so has a `call`, with its brackets. An `example` uses it as
Python. All the rest is `text`."""

_NAME = re.compile(
    r"://\S++|(?<![\w/$%\\#-])(?:"
    # open_cart, OpenCart, OPEN_CART
    r"_*+[A-Za-z](?=[A-Za-z\d]*+_+[A-Za-z]|[A-Z]*+[a-z\d]++[A-Z]|[A-Z]++[a-z]{2})\w++(?<!_)"
    # `settle`, cart.settle, settle(), shop.Cart, import shop
    r"|(?:(?<=[.`])|(?<=import )|(?=\w++(?:\(|\.\w| import )))[A-Za-z][a-z]{3,}+(?!\w)"
    r")(?![/<{-]|\.(?:py|md|rst|html)\b)"
)
# class Till, with ... as till, for item in, total = ..., def pay(cart), lambda cart:
_BINDS = re.compile(
    r"(?m)\b(?:class|as) (\w+)|\bfor ([\w, (]+)|^ *+([\w., ]+)(?::.*)? = "
    r"|\b(?:def|lambda) ([^:\n]+)"
)
# from shop.carts import Cart, open_cart
_IMPORTS = re.compile(r"(?m)^ *+from (\w+)[\w.]* import (\([^)]*|.*)")
# `pay`, `Cart.pay(card)`, `@pay`, `pay=True`, :meth:`~Cart.pay`, .. method:: pay(card)
_OPENS_SPAN = re.compile(
    r"(?:(?:(?<![`}:\w])|:(?:func|meth|class|exc|attr):)`++[@~.]?"
    r"|(?P<directive>\b(?:class|exception|function|method|attribute):: ))(?:\w+\.)*$"
)
_CLOSES_SPAN = re.compile(r"(?:\([^`]*\)|=[^`]*)?`++(?!_)")
_OWNER = re.compile(r"(?<![\w.])(\w[\w.]*)\.$")


class NameClaim(Claim, frozen=True, kw_only=True):
    home: Passage | Example
    text: str
    """The paragraph, or the line of a block, in which it stands at `start`."""
    start: int
    package: str
    """What the page imports it from."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        """Leave out the names that the page's own examples define."""
        code = "\n".join(block.source for block in text.examples if block.is_python)
        bound = {*re.findall(r"\w+", " ".join(map("".join, _BINDS.findall(code))))}
        imports = _IMPORTS.findall(code)
        packages = {name: top for top, names in imports for name in re.findall(r"\w+", names)}
        rows: list[tuple[Passage | Example, str, int]] = []
        rows += [(passage, passage.text, 0) for passage in (text.summary, *text.prose)]
        for block in text.examples:
            rows += [
                (block, *row) for row in zip(block.source.split("\n"), block.lines, strict=False)
            ]
        for home, row, line in rows:
            for found in _NAME.finditer(row):
                if (name := found[0]) not in bound and name[0] != ":":
                    yield cls(
                        line=home.line_at(found.start()) if isinstance(home, Passage) else line,
                        words=name,
                        home=home,
                        text=row,
                        start=found.start(),
                        package=packages.get(name, ""),
                    )

    @property
    def context(self) -> Context:
        if isinstance(self.home, Passage):
            return Context(self.home, self.start)
        return Context.of_block(self.home, self.text.partition("#")[2])

    @property
    def place(self) -> Place:
        before, after = self._before, self.text[self.start + len(self.words) :]
        if isinstance(self.home, Example):
            is_quoted = "#" in before or (before.count('"') + before.count("'")) % 2
            return "example" if self.home.is_python and not is_quoted else "text"
        opening = _OPENS_SPAN.search(before)
        if not opening or not (opening["directive"] or _CLOSES_SPAN.match(after)):
            return "text"
        return "call" if after[:1] == "(" else "span"

    @property
    def owner(self) -> str:
        """The dotted path in front of it, or the package that it comes from."""
        found = _OWNER.search(self._before)
        return found[1] if found else self.package

    @property
    def _before(self) -> str:
        return self.text[max(self.start - 80, 0) : self.start]

    def describe(self) -> str:
        return f"names `{self.words}`"
