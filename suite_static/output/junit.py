"""JUnit XML: a suite for each file and a case for each function."""

from collections import defaultdict
from collections.abc import Iterable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from suite_static.analyzer.results import FileError, Finding, FunctionResult, Report
from suite_static.output import wording
from suite_static.output.next_steps import details
from suite_static.output.text_safety import visible

_UNJUDGED = "the static checks proved no fault, and no model was asked"
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(report: Report) -> str:
    """Return ASCII XML, in which only a model's pass is a passing case."""
    cases: dict[str, list[Element]] = defaultdict(list)
    for function in report.results:
        cases[function.path].append(_function_case(function))
    for error in report.errors:
        cases[error.path].append(_error_case(error))
    suites = [_group("testsuite", path, cases[path]) for path in sorted(cases)]
    root = _group("testsuites", "suite-static", suites)
    ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="us-ascii").decode("ascii")
    # At the start of a line, "::" would be a command in a GitHub Actions log.
    body = body.replace("::", "&#58;:")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _function_case(function: FunctionResult) -> Element:
    case = _case(wording.name_of(function), function.path, function.line)
    if function.status == "fail":
        case.append(_failure(function))
    elif wording.is_undecided(function):
        reason = wording.why_undecided(function)
        case.append(_element("error", reason, message=reason, type=function.status))
    elif function.status == "unjudged":
        case.append(_element("skipped", message=_UNJUDGED))
    if function.suspicions:
        case.append(_element("system-out", _listing(function, function.suspicions)))
    if function.warnings:
        case.append(_element("system-err", "\n".join(function.warnings)))
    return case


def _failure(function: FunctionResult) -> Element:
    """Put all the findings in one element, since many readers show only a case's first."""
    return _element(
        "failure",
        _listing(function, function.findings),
        message="; ".join(finding.message for finding in function.findings),
        type=",".join(dict.fromkeys(finding.rule for finding in function.findings)),
    )


def _listing(function: FunctionResult, findings: Iterable[Finding]) -> str:
    listed = [
        "\n  ".join([f"{finding.rule}: {finding.message}", *details(function, finding)])
        for finding in findings
    ]
    return "\n".join([f"{wording.in_cell(function.path, function.cell)}:{function.line}", *listed])


def _error_case(error: FileError) -> Element:
    case = _case("(file)", error.path, error.line)
    case.append(_element("error", error.message, message=error.message, type="not-checked"))
    return case


def _case(name: str, path: str, line: int | None) -> Element:
    position = {"line": str(line)} if line else {}
    return _element("testcase", name=name, classname=path, file=path, **position)


def _group(tag: str, name: str, members: list[Element]) -> Element:
    group = _element(tag, name=name)
    group.extend(members)
    for total, counted_tag in _TOTALS.items():
        group.set(total, str(sum(1 for _ in group.iter(counted_tag))))
    return group


def _element(tag: str, text: str = "", /, **attributes: str) -> Element:
    """Make an element without the characters that XML 1.0 cannot hold even when escaped."""
    element = Element(tag, {name: visible(value) for name, value in attributes.items()})
    element.text = visible(text, keep="\n\t") or None
    return element
