"""Where the string literals and comments are in Python, and what each literal is given to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from keyword import iskeyword
from typing import Literal, NamedTuple

from suite_static.analyzer.syntax.tokens import Token, tokens_of

# In `get("name", value)` the name says what the value is, and the call hands the value on.
_LOOKUP = re.compile(
    r"get|getenv|setdefault|pop|getattr|set(?:attr|env)?|putenv|(?:\w*_|put)?header"
)
# These take or hold a user and then a password.
_LOGIN = re.compile(r"(?i)\w*(?:auth|log_?in|credentials?|creds)|authenticate")
_PASSWORD_SETTER = re.compile(r"(?:set|make|hash|check)_password")
_COMPARISONS = ("==", "!=", "in")
_END = Token("sign", "\n", 0)


class TextSpan(NamedTuple):
    """The text between a literal's quotes or fields, or after a `#`, by offsets in the source."""

    start: int
    end: int
    kind: Literal["value", "docstring", "comment"]
    names: tuple[str, ...]
    """The variables, keywords and keys that receive the value, or are compared with it."""


@dataclass
class _Items:
    """A statement, or what a pair of brackets holds: items with commas between them."""

    opener: str = ""
    callee: str | None = None
    """For a call or a subscript, the last name before it."""
    whole: tuple[str, ...] = ()
    """The names that all the items together are given to."""
    fields: tuple[str, ...] = ()
    """The name that each item is given to, by its place."""
    earlier: tuple[str, ...] = ()
    """The last word or string of each finished item."""
    own: tuple[str, ...] = ()
    """The keyword or key of the present item."""
    annotated: str = ""
    compared: str = ""

    def receivers(self) -> tuple[str, ...]:
        if self.compared:
            return (self.compared,)
        place, before = len(self.earlier), self.earlier[-1:]
        names = self.own or self.fields[place : place + 1]
        if self.callee is None:  # As in ["--password", value] and ("X-Api-Key", value).
            return (*names, *self.whole, *(name for name in before if "-" in name))
        if "default" in self.own or (place and _LOOKUP.fullmatch(self.callee)):
            return (*names, *self.whole, *before)
        return names


def find_text(source: str) -> list[TextSpan]:
    """List the spans in source order. The source may be a fragment, or not Python at all."""
    every = list(tokens_of(source))
    tokens = [_END, *(token for token in every if token.kind != "comment"), _END, _END]
    spans = [_span(token, "comment") for token in every if token.kind == "comment"]
    stack, last, head = [_Items()], "", ""
    for at, token in enumerate(tokens[1:-2], 1):
        items, text, previous = stack[-1], token.text, tokens[at - 1]
        head = head or text
        if token.kind == "string":
            spans.append(_string(tokens, at, items))
        elif text in _COMPARISONS:
            items.compared = last or "?"
        elif token.kind == "word":
            if text in ("and", "or", "if", "else"):
                items.compared = ""
            elif _is_operand(token) and _is_operand(previous):  # Two words in a row are prose.
                stack[-1] = _Items(items.opener, items.callee)
        elif text in ("(", "[", "{", "f{"):
            stack.append(_opened(tokens[at - 1 : at + 3], items, last))
        elif text in ")]}" and items.opener:
            stack.pop()
            if text == "]" and items.callee is not None:
                continue  # `config["password"]` goes by its key.
        elif not items.opener and (text in "\n;" or (text == ":" and iskeyword(head))):
            stack[-1], head = _Items(), ""
        elif text == ",":
            items.earlier += (last,) * (len(items.earlier) < 1000)
            items.own, items.annotated, items.compared = (), "", ""
        elif text == ":":
            items.own, items.annotated = (last,) if items.opener == "{" else (), last
        elif text == "=":
            _assign(items, items.annotated or last)
        if text not in ("\n", "not"):
            last = "" if token.kind == "sign" else text
    return sorted(spans)


def _assign(items: _Items, name: str) -> None:
    if items.opener:
        items.own = (name,)
    elif items.earlier:
        items.fields, items.earlier = (*items.earlier, name), ()
    else:
        items.whole += (name,)


def _opened(around: Sequence[Token], outer: _Items, last: str) -> _Items:
    previous, (_, opener, _), first, second = around
    names = outer.receivers()
    if opener == "f{":
        return _Items(opener)
    if not _is_operand(previous):
        if outer.fields and not (outer.opener or outer.earlier):  # user, password = ("a", "b")
            return _Items(opener, fields=outer.fields)
        is_login = opener != "{" and any(map(_LOGIN.fullmatch, names))
        return _Items(opener, None, names, ("", "password") if is_login else ())
    if opener == "[":
        return _Items(opener, "")
    if _PASSWORD_SETTER.fullmatch(last):
        return _Items(opener, last, own=("password",))
    is_wrapper = last[:1].isupper() and first.kind == "string" and second.text == ")"  # SecretStr
    fields = ("", "password") if _LOGIN.fullmatch(last) else ()
    return _Items(opener, last, names, fields, own=names if is_wrapper else ())


def _string(tokens: Sequence[Token], at: int, items: _Items) -> TextSpan:
    previous, token, following = tokens[at - 1 : at + 2]
    after = "" if following.kind == "string" else following.text
    starts = previous.kind == "sign" and previous.text in "\n;:"
    if starts and after in ("\n", ";") and not items.opener:
        return _span(token, "docstring")
    if after in _COMPARISONS:
        dotted = takewhile(
            lambda part: _is_operand(part) or part.text == ".", tokens[at + 2 : at + 9]
        )
        return _span(token, "value", [part.text for part in dotted if part.kind == "word"][-1:])
    is_key = after == ":" and items.opener == "{"
    is_used = after == "." and tokens[at + 2].text not in ("encode", "format")
    return _span(token, "value", () if is_key or is_used else items.receivers())


def _is_operand(token: Token) -> bool:
    return token.text in ")]" if token.kind == "sign" else not iskeyword(token.text)


def _span(
    token: Token, kind: Literal["value", "docstring", "comment"], names: Sequence[str] = ()
) -> TextSpan:
    return TextSpan(token.start, token.start + len(token.text), kind, tuple(filter(None, names)))
