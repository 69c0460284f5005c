"""`--write-tests`: add a model's tests to a pytest file. Nothing here runs them."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

from suite_static.analyzer.results import FileError, FunctionResult
from suite_static.analyzer.syntax.extraction.decoding import decode_source, source_encoding
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.engine import Engine, SourceFile
from suite_static.errors import UsageError
from suite_static.judging.prompt.prompts import digest
from suite_static.judging.remedies.vetting import VettedTest, vet_tests
from suite_static.options import Options, flag_of
from suite_static.output.text_safety import visible
from suite_static.output.wording import counted
from suite_static.workflow.check_run import ResultRow
from suite_static.workflow.files import check_distinct, check_writable, replace_file

_HEADER = '''\
"""Tests of what docstrings promise. A model wrote them, and suite-static has not run them.

Read this file before you run it: the model had read the scanned code, which can mislead it.
A test that fails shows a bug or a wrong promise. One that passes shows that the model was wrong.
Your edits are kept. The `suite-static-test` comments keep a test from being added twice.
"""
'''
_MARK = re.compile(r"# suite-static-test: (\w+) (\w+)")
_FUNCTION_DIGITS = 8
_DEFINITION = re.compile(r"(?m)^[ \t]*(?:async )?def (test\w*)")


@dataclass(frozen=True)
class _Proposal:
    file: SourceFile
    result: FunctionResult
    key: str
    """Names the function, then the promise, however the model words its test."""
    purpose: str
    source: str


def check_options(options: Options, path: Path) -> None:
    """Refuse what cannot end in tests, before money is spent on them.

    Raises:
        UsageError: The options rule tests out, or the file cannot take them.
    """
    if options.untrusted:
        raise UsageError(
            "--write-tests cannot go with --untrusted: the tree could dictate the tests"
        )
    if not (options.model or options.import_answers or options.export_requests):
        raise UsageError("--write-tests needs a model's findings: add --model or --import-answers")
    if options.verdict != "json":
        raise UsageError("--write-tests needs the evidence that --verdict pass-fail leaves out")
    others = ("baseline", "write_baseline", "export_requests", "import_answers")
    check_distinct(path, {flag_of(name): getattr(options, name) for name in others})
    check_writable(path.with_name(f"{path.name}.new") if path.is_file() else path)
    text = _read(path)[1]
    is_named_so = any(fnmatch(path.name, form) for form in ("test*.py", "*_test.py"))
    # In `scan --write-tests *.py`, the option takes the first of the files.
    if text.strip() and not (is_named_so or "suite-static-test" in text):
        raise UsageError(f"cannot write tests to {path}: it is not a test file. Name another file")


def write_tests(engine: Engine, rows: Sequence[ResultRow], path: Path) -> list[str]:
    """Append the tests that pass our checks and are not there yet, and say what was left out."""
    data, text = _read(path)
    marked = dict(_MARK.findall(text))
    names = set(_DEFINITION.findall(text))
    owners = dict.fromkeys(names, "") | {
        name: key[:_FUNCTION_DIGITS] for key, name in marked.items()
    }
    shapes = set(_shapes(text))
    proposals = [
        proposal for row in rows for proposal in _proposals(row, engine.options.suggestions)
    ]
    fresh = [proposal for proposal in proposals if proposal.key not in marked]
    notices, blocks, present = [], [], len(proposals) - len(fresh)
    for proposal, test in _vetted(engine, fresh):
        if test.refusal:
            place = f"{proposal.result.path}:{proposal.result.line}: {proposal.result.qualname}"
            notices.append(f"{place}: left out a test that {test.refusal}")
        elif owners.get(test.name) in ("", proposal.key[:_FUNCTION_DIGITS]) or shapes.issuperset(
            _shapes(test.source)
        ):
            present += 1
        else:
            numbered = (f"{test.name}_{number}" for number in count(2))
            name = (
                test.name if test.name not in names else next(n for n in numbered if n not in names)
            )
            names.add(name)
            shapes.update(_shapes(test.source))
            blocks.append(_block(proposal, test, name))
    for row in rows:
        cases = list(map(_in_words, row.result.suggestions))
        row.result = row.result.model_copy(update={"suggestions": cases})
    if blocks or not path.exists():
        _append(path, data, "".join([_HEADER * (not text.strip()), *blocks]))
    already = f" ({present} more are already there)" if present else ""
    return [
        *notices,
        f"wrote {counted(len(blocks), 'test')} to {path}{already}: read it, then run it",
    ]


def _in_words(suggestion: str) -> str:
    """Give a corner case as its docstring or its name, if it came as a test."""
    named = _DEFINITION.search(suggestion)
    if named is None:
        return suggestion
    docstring = re.search(r'''(?s):\s*\n\s*r?("""|\'\'\'|"|')(.+?)\1''', suggestion[named.end() :])
    return " ".join((docstring[2] if docstring else named[1][4:].replace("_", " ")).split())


def _proposals(row: ResultRow, with_suggestions: bool) -> Iterator[_Proposal]:
    target, result = row.filter.target, row.result
    function = digest(target.key, result.qualname)[:_FUNCTION_DIGITS]
    for finding in result.findings:
        if finding.source == "model" and (finding.test or finding.wrong_side != "docs"):
            key = function + digest((finding.doc_text or "").split())[:6]
            quote = " ".join((finding.doc_quote or "").split())
            purpose = f"The docstring says: {quote}\n" if quote else ""
            purpose += f"The model found: {finding.message}"
            yield _Proposal(target.file, result, key, purpose, finding.test or "")
    for case in result.suggestions if with_suggestions else ():
        key = function + digest(_in_words(case))[:6]
        source = case if _DEFINITION.search(case) else ""
        yield _Proposal(target.file, result, key, f"A corner case: {_in_words(case)}", source)


def _vetted(engine: Engine, proposals: list[_Proposal]) -> Iterator[tuple[_Proposal, VettedTest]]:
    sources: dict[SourceFile, list[str]] = {}
    for proposal in proposals:
        if proposal.source:
            sources.setdefault(proposal.file, []).append(proposal.source)
    vetted = {}
    for file, tests in engine.map(vet_tests, list(sources.items())):
        if isinstance(tests, FileError):
            tests = [VettedTest(refusal=f"could not be checked: {tests.message}")] * len(
                sources[file]
            )
        vetted[file] = iter(tests)
    for proposal in proposals:
        absent = VettedTest(
            refusal=f"the model did not write ({proposal.purpose.splitlines()[-1]})"
        )
        yield proposal, next(vetted[proposal.file]) if proposal.source else absent


def _block(proposal: _Proposal, test: VettedTest, name: str) -> str:
    result = proposal.result
    remarks = [f"{result.path}: {result.qualname}", *proposal.purpose.split("\n")]
    lines = [line for remark in remarks for line in textwrap.wrap(visible(remark), 86)]
    comment = "".join(
        f"# {line}\n" for line in [*lines, f"suite-static-test: {proposal.key} {name}"]
    )
    source = re.sub(rf"(?m)^def {test.name}\b", f"def {name}", test.source, count=1)
    return f"\n\n{comment}{source}\n"


def _shapes(source: str) -> Iterator[str]:
    """Describe each function by what it does, whatever its name, comments and layout."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            yield "".join(map(ast.dump, [*node.decorator_list, *node.body]))


def _read(path: Path) -> tuple[bytes, str]:
    try:
        data = path.read_bytes() if path.is_file() else b""
        ast.parse(text := decode_source(data))
    except (OSError, SyntaxError, UnreadableFile, RecursionError) as error:
        raise UsageError(
            f"cannot add tests to {path}: {error}. Mend it, or name another"
        ) from error
    return data, text


def _append(path: Path, data: bytes, text: str) -> None:
    """Keep every byte of the file, and follow its encoding and line endings."""
    text = "\n" + text if data.strip() and not data.endswith((b"\n", b"\r")) else text
    text = text.replace("\n", "\r\n") if b"\r\n" in data else text
    added = text.encode(source_encoding(data).removesuffix("-sig"), "backslashreplace")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data + added)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
