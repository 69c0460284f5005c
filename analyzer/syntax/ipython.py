"""Stand Python in for IPython's own syntax, line for line."""

import re

_STAND_IN = "get_ipython()"
_PYTHON_CELL_MAGICS = frozenset({
    "time", "timeit", "capture", "prun", "debug", "python", "python3", "px", "pyspark", "local",
})  # fmt: skip
# %%bash, and %sql as Databricks writes it
_CELL_MAGIC = re.compile(r"%%([\w.]++)(?!\?)|%(sql|md|sh|scala|r|fs)$")
# `In [1]: `, `   ...: `, `>>> ` and `... `
_PROMPT = re.compile(r"^ *(?:(?:\[\w+\] )?In \[\d+\]: ?|\.{3,}: ?|(?:>>>|\.\.\.)(?: |$))")
# `%cd`, `!ls`, `?len`, `/print 1`, and the magics that are often typed bare, as in `pip install`
_COMMAND = re.compile(
    r"[%!?,;/]|(?:pip|conda|mamba|uv|cd|ls|ll|cat|mkdir|rmdir|rm|cp|mv|run|env|man|less|more|time"
    r"|timeit|load|load_ext|reload_ext|autoreload|matplotlib|pylab|history|reset|who|whos|config)"
    r" ++(?![-+*/%|&^@<>]*=|[(\[,:])"
)
_TOKEN = re.compile(
    r"""(?sx) \#[^\n]* | \\\n
    | \"{3}(?:[^\\]|\\.)*?(?:\"{3}|\Z) | '{3}(?:[^\\]|\\.)*?(?:'{3}|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
    | (?P<opening>[(\[{]) | (?P<closing>[)\]}]) | (?P<end>\n)
    | (?P<before_command>[=:;][ \t]*+(?=[%!])) | (?P<help>\?[ \t]*+(?=\n))"""
)
_INDENT = re.compile(r"[ \t]*")
_CONTINUED_LINE = re.compile(r"(?:\\\n|[^\n])*")


def is_other_language(lines: list[str]) -> bool:
    """Tell whether a cell opens with a magic such as `%%bash`."""
    for line in (line.strip() for line in lines):
        if line and not line.startswith("#"):
            if not (magic := _CELL_MAGIC.match(line)):
                return False
            if magic[1] not in _PYTHON_CELL_MAGICS:
                return True
    return False


def without_prompts(lines: list[str]) -> list[str]:
    return [_PROMPT.sub("", line) for line in lines]


def dedented(lines: list[str]) -> list[str]:
    indents = (line[: -len(line.lstrip())] for line in lines if line.strip())
    margin = min(indents, key=len, default="")
    return [line.removeprefix(margin) for line in lines]


def without_commands(lines: list[str]) -> list[str]:
    """Replace magics, shell escapes and requests for help. Strings and brackets hold none."""
    source, parts, start = "\n".join(lines) + "\n", [], 0
    while start < len(source):
        command, end = _statement(source, start)
        parts.append(source[start : end if command is None else command])
        if command is not None:
            parts.append(_STAND_IN + "\n" * source.count("\n", command, end))
        start = end
    return "".join(parts).split("\n")[:-1]


def _statement(source: str, start: int) -> tuple[int | None, int]:
    """Give where a statement's command begins, if it has one, and where the statement ends."""
    start = _end_of(_INDENT, source, start)
    if _COMMAND.match(source, start):
        return start, _end_of(_CONTINUED_LINE, source, start) + 1
    depth = 0
    for token in _TOKEN.finditer(source, start):
        kind = token.lastgroup
        depth += (kind == "opening") - (kind == "closing")
        if depth <= 0 and kind == "end":
            return None, token.end()
        if depth <= 0 and kind in ("before_command", "help"):
            end = _end_of(_CONTINUED_LINE, source, token.end()) + 1
            return start if kind == "help" else token.end(), end
    return None, len(source)


def _end_of(pattern: re.Pattern[str], source: str, start: int) -> int:
    found = pattern.match(source, start)
    return found.end() if found else start
