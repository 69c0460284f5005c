"""Results from the standard library's stubs, and the special methods behind syntax."""

import pytest

from suite_static.analyzer.semantics.values import Instance, Unknown
from suite_static.analyzer.syntax.nodes import walk
from support.projects import make_project

SOURCE = """\
import asyncio, collections, copy, datetime, io, itertools, json, os, queue, random, re
import subprocess, sys, tempfile, time
from pathlib import Path

class Job: ...
class Home(Path): ...
class Jobs(dict[str, Job]): ...

class Bag:
    def __getitem__(self, key): return "a"
    def __setitem__(self, key, value): ...
    def __delitem__(self, key): ...
    def __contains__(self, key): return True
    def __add__(self, other): return 1.5
    def __rmul__(self, other): return b""
    def __iadd__(self, other): return self
    def __neg__(self): return 1
    def __eq__(self, other): return True
    def __enter__(self): return 1
    def __exit__(self, *error): ...
    def __iter__(self): return self
    def __next__(self): return Job()
    @property
    def size(self): return 1
    @size.setter
    def size(self, value): ...

async def f(x, s: str, n: int, jobs: dict[str, Job], waiting: queue.Queue[Job], bag: Bag):
    {}
"""


def shown(values):
    def show(value):
        if not isinstance(value, Instance):
            return "?" if isinstance(value, Unknown) else value.name
        name = getattr(value.cls, "name", value.cls).removeprefix("collections.abc.")
        return name + (f"[{', '.join(map(shown, value.items))}]" if value.items else "")

    return "|".join(sorted({*map(show, values)}))


def opened(tmp_path, statement):
    program = make_project(tmp_path, {"m.py": SOURCE.format(statement)})
    return program, program.open(str(tmp_path / "m.py")).functions[-1]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("time.time()", "float"),
        ("os.path.join(s, x)", "str"),
        ("os.path.join(x, 'a')", "str"),
        ("os.path.join(x, x)", "?"),
        ("os.path.dirname(Path(s))", "str"),
        ("os.path.splitext(s)", "tuple[str, str]"),
        ("os.listdir(x)", "list[?]"),
        ("os.environ['A']", "str"),
        ("os.environ.get('A')", "None|str"),
        ("os.getenv('A', 'b')", "str"),
        ("sys.argv[1:]", "list[str]"),
        ("s.split()", "list[str]"),
        ("s.encode().split()", "list[bytes]"),
        ("s[0] + x", "str"),
        ("str.lower(x)", "str"),
        ("re.compile(s).match(x)", "None|re.Match[str]"),
        ("re.sub('a', 'b', x)", "str"),
        ("Path(x).read_text()", "str"),
        ("(Path(x) / x).parent.name", "str"),
        ("list(Path(x).glob(s))", "list[pathlib.Path]"),
        ("type(bag).__name__", "str"),
        ("Home(x).parent", "Home"),
        ("Home.cwd()", "Home"),
        ("jobs.get(x)", "Job|None"),
        ("jobs.get(x, 1)", "Job|int"),
        ("jobs.get(x, x)", "?|Job"),
        ("jobs.items()", "ItemsView[str, Job]"),
        ("Jobs()[s]", "Job"),
        ("list(Jobs().values())", "list[Job]"),
        ("dict(jobs)", "dict[str, Job]"),
        ("dict(a=1)[s]", "int"),
        ("dict(zip(s, [1]))", "dict[str, int]"),
        ("sorted(jobs.items())", "list[tuple[str, Job]]"),
        ("sorted(jobs.values(), key=x)", "list[Job]"),
        ("next(enumerate(bag))", "tuple[int, Job]"),
        ("next(iter(jobs), None)", "None|str"),
        ("list(map(str, x))", "list[str]"),
        ("list(filter(None, [s, None]))", "list[str]"),
        ("list(itertools.chain(jobs, [1]))", "list[int|str]"),
        ("collections.defaultdict(Job)[x]", "Job"),
        ("max(n, 1.5)", "float|int"),
        ("max(x)", "?"),
        ("sum([1, 2])", "int"),
        ("sum(x)", "?|int"),
        ("abs(n)", "int"),
        ("round(1.5)", "int"),
        ("round(1.5, 1)", "float"),
        ("copy.deepcopy(bag)", "Bag"),
        ("random.choice([Job()])", "Job"),
        ("json.loads(s)", "?"),
        ("waiting.get()", "Job"),
        ("open(x).read()", "str"),
        ("open(x, 'rb').read()", "bytes"),
        ("open(x, x).read()", "?"),
        ("subprocess.check_output(x)", "bytes"),
        ("subprocess.check_output(x, text=True)", "str"),
        ("subprocess.check_output(x, **x)", "?"),
        ("await asyncio.sleep(1)", "None"),
        ("datetime.datetime.now() - datetime.datetime.now()", "datetime.timedelta"),
        ("datetime.datetime.now() - x", "?"),
        ("n / 2", "float"),
        ("n + 1.5", "float"),
        ("-n", "int"),
        ("2 * s", "str"),
        ("n * x", "?"),
        ("[1] + [s]", "list[int|str]"),
        ("bag[1]", "str"),
        ("bag + x", "float"),
        ("2 * bag", "bytes"),
        ("-bag", "int"),
        ("bag == 1", "bool"),
    ],
)
def test_the_result_of_an_expression(tmp_path, expression, expected):
    program, function = opened(tmp_path, f"return {expression}")
    assert shown(program.infer(function, function.flow.returns[0].node.children[0])) == expected


@pytest.mark.parametrize(
    ("manager", "expected"),
    [("tempfile.TemporaryDirectory()", "str"), ("io.BytesIO()", "io.BytesIO"), ("bag", "int")],
)
def test_what_a_with_statement_binds(tmp_path, manager, expected):
    program, function = opened(tmp_path, f"with {manager} as it: return it")
    assert shown(program.infer(function, function.flow.returns[0].node.children[0])) == expected


@pytest.mark.parametrize(
    ("statement", "op", "expected"),
    [
        ("bag[1]", "index", "__getitem__"),
        ("bag[1] = 2", "index", "__setitem__"),
        ("del bag[1]", "delete", "__delitem__"),
        ("x in bag", "compare", "__contains__"),
        ("bag != x", "compare", "__eq__"),
        ("bag is x", "compare", ""),
        ("bag + x", "binary", "__add__"),
        ("2 * bag", "binary", "__rmul__ int.__mul__"),
        ("bag += 1", "augmented", "__iadd__"),
        ("-bag", "unary", "__neg__"),
        ("with bag: pass", "item", "__enter__ __exit__"),
        ("for job in bag: pass", "for", "__iter__ __next__"),
        ("bag.size", "attr", "size"),
        ("jobs[s]", "index", "dict.__getitem__"),
        ("x[1]", "index", "?"),
    ],
)
def test_what_runs_where_no_call_is_written(tmp_path, statement, op, expected):
    program, function = opened(tmp_path, statement)
    found = program.callees(function, next(n for n in walk(function.body) if n.op == op))
    names = [v.function.name for v in found.functions] + [v.name for v in found.foreign]
    assert " ".join(names + ["?"] * found.unresolved) == expected
