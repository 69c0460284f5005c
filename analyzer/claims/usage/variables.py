"""The environment variables that a text sets or describes."""

import re
from collections.abc import Iterator
from typing import Self

from suite_static.analyzer.claims import Claim, Reading
from suite_static.analyzer.claims.usage.context import Context
from suite_static.analyzer.docstrings.parsed import Example, ParsedText, Passage

_NAME = r"[A-Z][A-Z\d]++(?:_++[A-Z\d]++)++"
_MAY_HOLD_NAME = [*map(re.compile, (r"_(?<=[A-Z\d]_)[A-Z\d_]", "export [A-Z]", "envvar"))]
# Set `KILN_PEAK`, $KILN_PEAK or KILN_PEAK=900. Not `KILN_PEAK_*`, `KILN_<NAME>` or `os.O_RDONLY`.
_MENTIONED = re.compile(
    rf"(?<![\w./#<-])({_NAME})(?![\w<>{{\[(/-]|\*(?!\*)|\.\w|\\_)|(?<=envvar.`)[A-Z]+(?=`)"
)
_SAYS_ENVIRONMENT = re.compile(
    r"(?i)\benv(?:ironment(?:al)?)?[ -]?var|^environment$|^\|\W*(?:env|variable)\b"
)
# export PORT=80, docker run -e KILN_PEAK=900, os.environ["KILN_PEAK"] = "900"
_EXPORTED = re.compile(
    rf"""(?:\bexport |\$env:|\bENV |environ\[["'](?=\w+["']\] =))([A-Z][A-Z\d_]+)(?=[=" '])"""
    rf"|(?:\bset |-e |--env )({_NAME})=|(?<!\S)({_NAME})=\S+ +[a-z]|\benv(?: ?var)?: ({_NAME})"
)
# KILN_PEAK=900 in a .env file, "KILN_PEAK": "900" in JSON or YAML
_SET = re.compile(rf"""\s*(?:- |\$ )?["']?({_NAME})["']?(?:=|: )""")
_STANDARD = re.compile(
    r"(?:XDG|LC|LD|DYLD|SSL|SSH|GIT|GITHUB|PIP|UV|AWS|OTEL|CUDA|CMAKE)_|.*_(?:PROXY|COLOR|API_KEY)$"
)


def is_standard(name: str) -> bool:
    """Recognise the variables that the system, common tools and the SDKs of services read."""
    return bool(_STANDARD.match(name))


class VariableClaim(Claim, frozen=True, kw_only=True):
    context: Context
    is_used_here: bool = False
    """One of the text's own examples reads it."""

    @classmethod
    def read(cls, text: ParsedText) -> Iterator[Self]:
        if not any(sign.search(text.text) for sign in _MAY_HOLD_NAME):
            return
        code = "\n".join(block.source for block in text.examples)
        used = set(
            re.findall(
                r"""(?:\$env: |\$\{?|secrets\.|env\.|(?:getenv|\.get)\(["']|env:)(\w+)""", code
            )
        )
        used |= set(re.findall(r"""environ\[["'](\w+)["']\](?! =)""", code))
        found = [
            *(one for passage in (text.summary, *text.details()) for one in _in_prose(passage)),
            *(one for block in text.examples for one in _in_block(block)),
        ]
        for name, line, is_said, context in found:
            reading: Reading = "structured" if is_said else "prose"
            yield cls(
                line=line, words=name, reading=reading, context=context, is_used_here=name in used
            )

    def describe(self) -> str:
        return f"names the environment variable `{self.words}`"


def _in_prose(passage: Passage) -> Iterator[tuple[str, int, bool, Context]]:
    for name in _MENTIONED.finditer(passage.text):
        context = Context(passage, name.start())
        header = passage.parts[0] if passage.text.startswith("|") else ""
        around = (context.sentence, header, *passage.section.split("\n")[:2])
        is_said = any(map(_SAYS_ENVIRONMENT.search, around))
        is_entry = context.line.lstrip("-*| ").startswith(name[0]) and context.line[0] in "-*|"
        if is_said or is_entry or passage.text[name.start() - 1 : name.start()] in ("`", "$", "*"):
            yield name[0], passage.line_at(name.start()), is_said, context


def _in_block(block: Example) -> Iterator[tuple[str, int, bool, Context]]:
    is_said = block.language in ("env", "dotenv") or _SAYS_ENVIRONMENT.search(block.lead_in.text)
    above = ""
    for row, line in zip(block.source.split("\n"), block.lines, strict=False):
        context = Context.of_block(block, f"{above.partition('#')[2]} {row.partition(' #')[2]}")
        exported = ["".join(groups) for groups in _EXPORTED.findall(row)]
        yield from ((name, line, True, context) for name in exported)
        if not exported and (name := _SET.match(row)) and not block.language.startswith("py"):
            yield name[1], line, bool(is_said), context
        above = row
