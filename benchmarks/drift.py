"""Change the code of real releases, leave their docstrings, and count what `suite-static` notices.

    drift.py PACKAGE==VERSION ... [--most 40] [--only KIND] [--show-misses]

Each kind of edit is made in its own copy of a release, only where the docstring plainly states
what the edit breaks. Nothing is run. docs/figures.md has the kinds and their limits.
"""

import argparse
import ast
import json
import random
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from score import release, reported, run

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
OTHER_ERROR = {
    "ValueError": "RuntimeError",
    "TypeError": "RuntimeError",
    "RuntimeError": "ValueError",
}
OTHER_RESULT = {"list": "set", "dict": "list", "str": "list", "tuple": "set"}
OTHER_RESULT |= dict.fromkeys(("int", "float", "bool"), "str")
RESULT = re.compile(
    r"(?:^Returns:\n\s+|^Returns\n-+\n(?:\w+ ?: )?|^:rtype: )(\w+)(?:\[[^\n:]*\])?(?::|$)", re.M
)

Function = ast.FunctionDef | ast.AsyncFunctionDef
Changes = list[tuple[ast.AST, str]]
"""Nodes, each with the text that takes its place."""


@dataclass
class Edit:
    path: str
    qualname: str
    changes: Changes
    name: str = ""
    """For a rename across the release: the old name, which a finding has to mention."""


def definitions(node: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for child in node.body:
        if isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            yield prefix + child.name, child
            if isinstance(child, ast.ClassDef):
                yield from definitions(child, f"{prefix}{child.name}.")


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*FUNCTIONS, ast.Lambda, ast.ClassDef)):
            yield from own_nodes(child)


def entry(doc: str, name: str) -> str:
    """The text of a parameter's entry, in any of the three styles."""
    head = rf"(?::param (?:[^:\n]* )?{name}:|{name}(?: \([^\n]*\))?: |{name} : )"
    found = re.search(rf"^( *){head}.*(?:\n\1 +\S.*)*", doc, re.M)
    return found[0] if found else ""


def defaults(function: Function) -> list[tuple[str, ast.Constant]]:
    args = function.args
    pairs = [*zip(reversed(args.posonlyargs + args.args), reversed(args.defaults), strict=False)]
    pairs += zip(args.kwonlyargs, args.kw_defaults, strict=True)
    return [(a.arg, d) for a, d in pairs if isinstance(d, ast.Constant)]


def uses(function: Function, name: str) -> list[ast.Name]:
    return [n for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == name]


def only(nodes: Iterable[ast.AST], kind: tuple[type, ...]) -> Any:
    found = [n for n in nodes if isinstance(n, kind)]
    return found[0] if len(found) == 1 else None


def rename_parameter(function: Function, doc: str) -> Changes | None:
    for arg in function.args.args[1:] if not function.args.kwarg else ():
        if entry(doc, arg.arg):
            head = ast.Name(lineno=arg.lineno, end_lineno=arg.lineno, col_offset=arg.col_offset)
            head.end_col_offset = arg.col_offset + len(arg.arg)
            return [(n, "renamed_input") for n in (head, *uses(function, arg.arg))]


def change_default(function: Function, doc: str) -> Changes | None:
    for name, node in defaults(function):
        value = node.value
        stated = rf"[Dd]efault(?:s to| is|:| ?=)? ?[`'\"]*{re.escape(str(value))}(?!\w|\.\d)"
        if type(value) in (bool, int, str) and value != "" and re.search(stated, entry(doc, name)):
            other = (
                "other"
                if isinstance(value, str)
                else not value
                if type(value) is bool
                else value + 7
            )
            return [(node, repr(other))]


def ignore_parameter(function: Function, doc: str) -> Changes | None:
    for name, node in defaults(function):
        reads = uses(function, name)
        handed = [k.value for k in ast.walk(function) if isinstance(k, ast.keyword)]
        if len(reads) == 1 and reads[0] in handed and entry(doc, name):
            return [(reads[0], repr(node.value))]


def documented_raise(function: Function, doc: str) -> tuple[str, Any]:
    named = defaultdict(list)
    for node in own_nodes(function):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            named[ast.unparse(node.exc.func).rpartition(".")[2]].append(node)
    for name, nodes in named.items():
        stated = rf"^(?:Raises:|Raises\n-+)\n(?:.+\n)*? *[\w.]*\b{name}\b"
        stated += rf"|:raises? [\w.~]*\b{name}:"
        if len(nodes) == 1 and name != "NotImplementedError" and re.search(stated, doc, re.M):
            return name, nodes[0]
    return "", None


def swap_exception(function: Function, doc: str) -> Changes | None:
    name, node = documented_raise(function, doc)
    other = OTHER_ERROR.get(name, "RuntimeError")
    return node and other not in doc and [(node.exc.func, other)]


def drop_raise(function: Function, doc: str) -> Changes | None:
    _, node = documented_raise(function, doc)
    return node and [(node, "return None")]


def documented_return(function: Function, doc: str) -> tuple[str, Any]:
    stated, node = (
        RESULT.search(doc),
        only(own_nodes(function), (ast.Return, ast.Yield, ast.YieldFrom)),
    )
    if stated and stated[1].lower() in OTHER_RESULT and isinstance(node, ast.Return) and node.value:
        return OTHER_RESULT[stated[1].lower()], node
    return "", None


def change_result(function: Function, doc: str) -> Changes | None:
    other, node = documented_return(function, doc)
    annotation = [(function.returns, other)] if function.returns else []
    return node and [(node, f"return {other}(({ast.unparse(node.value)}))"), *annotation]


def drop_result(function: Function, doc: str) -> Changes | None:
    _, node = documented_return(function, doc)
    annotation = [(function.returns, "None")] if function.returns else []
    return node and [(node, f"print(({ast.unparse(node.value)}))"), *annotation]


IN_FUNCTIONS = (rename_parameter, change_default, ignore_parameter, swap_exception, drop_raise)
IN_FUNCTIONS += (change_result, drop_result)


def candidates(trees: dict[str, ast.Module]) -> dict[str, list[Edit]]:
    edits, defined, mentioned = defaultdict(list), Counter(), set()
    for path, tree in trees.items():
        found = [*definitions(tree)]
        repeated = Counter(qualname for qualname, _ in found)
        for qualname, node in found:
            doc = ast.get_docstring(node) or ""
            defined[node.name] += 1
            mentioned |= {*re.findall(r":(?:func|meth|class):`~?[\w.]*?(\w+)`", doc)}
            if isinstance(node, ast.ClassDef):
                section = re.search(r"^Attributes(?::|\n-+)\n((?:.+\n?)+)", doc, re.M)
                stored = [
                    n.attr
                    for n in ast.walk(node)
                    if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
                ]
                listed = [
                    n for n in stored if "_" in n.strip("_") and section and entry(section[1], n)
                ]
                edits["rename_attribute"] += [Edit(path, qualname, [], n) for n in listed[:1]]
            elif doc and repeated[qualname] == 1:
                for kind in IN_FUNCTIONS:
                    if changes := kind(node, doc):
                        edits[kind.__name__].append(Edit(path, qualname, changes))
    distinctive = (
        n for n in sorted(mentioned) if defined[n] == 1 and re.search(r"[a-z][_A-Z][a-z]", n)
    )
    edits["rename_target"] = [Edit("", "", [], n) for n in distinctive]
    return edits


def spliced(source: bytes, changes: Changes) -> bytes:
    lines = source.splitlines(keepends=True)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    spans = {
        (starts[n.lineno - 1] + n.col_offset, starts[n.end_lineno - 1] + n.end_col_offset, t)
        for n, t in changes
    }
    for start, end, text in sorted(spans, reverse=True):
        source = source[:start] + text.encode() + source[end:]
    return source


def renamed(source: bytes, tree: ast.Module, names: list[str]) -> bytes:
    """Rename in code and plain strings, as a search and replace that skips docstrings would."""
    strings = (
        n for n in ast.walk(tree) if isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant)
    )
    kept = {line for n in strings for line in range(n.lineno, n.end_lineno + 1)}
    pattern = re.compile(rb"\b(%s)\b" % "|".join(names).encode())
    lines = enumerate(source.splitlines(keepends=True), 1)
    return b"".join(text if line in kept else pattern.sub(rb"\1Next", text) for line, text in lines)


def findings(root: Path) -> list[tuple[str, str, dict[str, Any]]]:
    """Scan a tree. An edit is noticed by a suspicion as well as by a finding."""
    report = run(root, "scan", ".", "--format", "json", "--untrusted")
    return [(row["path"], row["qualname"], row) for row in reported(report)]


def measure(root: Path, most: int, kinds: Sequence[str]) -> Iterator[tuple[str, Edit, bool]]:
    trees = {}
    for path in sorted(root.rglob("*.py")):
        if not re.search(r"(?:^|/)(?:tests?|_?vendor)/", name := path.relative_to(root).as_posix()):
            trees[name] = ast.parse(path.read_bytes())
    before = findings(root)
    failing = {(path, qualname) for path, qualname, _ in before}
    said = {finding["message"] for *_, finding in before}
    for kind, edits in candidates(trees).items():
        edits = [e for e in edits if (e.path, e.qualname) not in failing]
        edits = random.Random(0).sample(edits, min(most, len(edits)))
        if not edits or (kinds and kind not in kinds):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copytree(root, Path(scratch, "copy")))
            names = sorted({e.name for e in edits if e.name})
            for path, tree in trees.items():
                source, changes = (
                    (root / path).read_bytes(),
                    [c for e in edits if e.path == path for c in e.changes],
                )
                (copy / path).write_bytes(
                    renamed(source, tree, names) if names else spliced(source, changes)
                )
            after = findings(copy)
        failed = {(path, qualname) for path, qualname, _ in after}
        for edit in edits:
            new = (
                f["message"]
                for path, _, f in after
                if edit.path in ("", path) and f["message"] not in said
            )
            is_named = any(re.search(rf"\b{edit.name}\b", message) for message in new)
            yield kind, edit, is_named if edit.name else (edit.path, edit.qualname) in failed


def drift(
    releases: Iterable[str], most: int = 40, kinds: Sequence[str] = (), show_misses: bool = False
) -> dict[str, list[int]]:
    counts = defaultdict(lambda: [0, 0])
    for wanted in releases:
        for kind, edit, caught in measure(release(*wanted.split("==")), most, kinds):
            counts[kind][0] += caught
            counts[kind][1] += 1
            if show_misses and not caught:
                print(f"missed {kind}: {wanted} {edit.path} {edit.qualname} {edit.name}")
    return dict(sorted(counts.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("releases", nargs="+")
    parser.add_argument("--most", type=int, default=40, help="edits of one kind in one release")
    parser.add_argument("--only", action="append", default=[])
    parser.add_argument("--show-misses", action="store_true")
    given = parser.parse_args()
    print(json.dumps(drift(given.releases, given.most, given.only, given.show_misses)))
