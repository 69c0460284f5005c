"""Notice model-written code that reaches for the network, processes or `exec`.

This reads names. It stops the plain ways, and is no sandbox: the user still reads the code.
"""

import ast
import doctest
import re
import sys
from collections.abc import Iterator

# The rest of the standard library is refused: most of it can reach one of the three.
_QUIET_MODULES = """
    __future__ abc argparse array asyncio base64 binascii bisect bz2 calendar cmath codecs
    collections configparser contextlib contextvars copy csv dataclasses datetime decimal difflib
    email enum errno fnmatch fractions functools gc glob gzip hashlib heapq hmac html http.cookies
    inspect io ipaddress itertools json keyword locale logging lzma math numbers operator os pathlib
    pprint queue random re secrets stat statistics string struct sys tempfile textwrap threading
    time tomllib types typing unicodedata unittest urllib.parse uuid warnings weakref
    xml.etree.ElementTree zipfile zlib zoneinfo
"""
_NAMES = {
    "reaches for the network": """socket ssl requests httpx httpx2 aiohttp urllib3 urlopen smtplib
        urlretrieve ftplib paramiko boto3 grpc websockets? create_connection create_server
        open_(unix_)?connection start_(unix_)?server (Socket|Datagram|HTTP|SMTP|SysLog)Handler""",
    "starts a process": r"""subprocess\w* multiprocessing system [pP]open\d? fork(pty)? startfile
        (posix_)?spawn[lvpe]* exec[lv][pe]* kill(pg)? create_subprocess_\w+ pexpect pytester testdir
        ProcessPoolExecutor""",
    "runs code from text": """eval exec importlib importorskip runpy ctypes cffi pickle marshal
        builtins get_type_hints FunctionType CodeType attrgetter methodcaller modules
        __(import|builtins|globals|subclasses|code|loader|getattribute)__ _getframe f_builtins""",
    "deletes files": "rmtree removedirs",
}
_PATTERNS = {hazard: re.compile("|".join(names.split())) for hazard, names in _NAMES.items()}
_REFLECTIVE = ("compile", "globals", "locals", "vars", "breakpoint", "getattr")


def hazard_in(tree: ast.AST, own_package: str = "") -> str | None:
    """Say what the code does that a test has no need to, such as "starts a process (`system`)"."""
    exempt = {own_package} - sys.stdlib_module_names - {"eval", "exec", "system"}
    for name in _names_in(tree):
        for hazard, pattern in _PATTERNS.items():
            if pattern.fullmatch(name) and name not in exempt:
                return f"{hazard} (`{name}`)"
    literal_lookups = {call.func for call, _ in _literal_lookups(tree)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in _REFLECTIVE and node not in literal_lookups:
            return f"runs code from text (`{node.id}`)"
    for name in imported_names(tree):
        is_quiet = any(f"{name}.".startswith(f"{module}.") for module in _QUIET_MODULES.split())
        if name.partition(".")[0] in sys.stdlib_module_names and not is_quiet:
            return f"imports `{name}`, which can reach the network, processes or `exec`"
    return None


def hazard_in_examples(old: str, new: str) -> str | None:
    """Check the doctest examples that an edit of a docstring adds or changes."""
    try:
        known, now = (
            {e.source for e in doctest.DocTestParser().get_examples(t)} for t in (old, new)
        )
        return next(
            filter(None, (hazard_in(ast.parse(code)) for code in sorted(now - known))), None
        )
    except (ValueError, SyntaxError):
        is_same = re.findall(r"(?:>>>|\.\.\.).*", old) == re.findall(r"(?:>>>|\.\.\.).*", new)
        return None if is_same else "does not parse"


def imported_names(tree: ast.AST) -> Iterator[str]:
    """Yield "a.b" for `import a.b` and for `from a import b`. A relative one starts with a dot."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def _names_in(tree: ast.AST) -> Iterator[str]:
    """Yield the names that lead out of the test. Its own variables do not."""
    yield from (part for name in imported_names(tree) for part in name.split("."))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Name) and re.fullmatch(r"eval|exec|__\w+__|pytester", node.id):
            yield node.id
    yield from (name for _, name in _literal_lookups(tree))


def _literal_lookups(tree: ast.AST) -> Iterator[tuple[ast.Call, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(str(name)), *_]):
                yield node, name
