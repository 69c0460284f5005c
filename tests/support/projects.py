"""Small projects analysed in this process, with no workers and no cache."""

from textwrap import dedent

from suite_static.analyzer.checking import check_document
from suite_static.analyzer.documents import documents_in, function_document
from suite_static.analyzer.syntax.extraction.definitions import extract_facts
from suite_static.resolvers.graph.module_graph import module_edges
from suite_static.resolvers.project import Project
from suite_static.resolvers.workspace.snapshot import Workspace
from support.trees import write_tree


def make_project(root, files, site_packages=()):
    """Write `files`, a mapping of relative path to source, under `root` and open them."""
    write_tree(root, {name: dedent(source) for name, source in files.items()})
    paths = [str(root / name) for name in sorted(files) if name.endswith((".py", ".rst"))]
    workspace = Workspace(str(root), lambda: paths, [str(each) for each in site_packages])
    return Project(workspace, lambda path, source: extract_facts(source))


def graph_of(root, files, site_packages=()):
    """Return {caller: {callee: how}} for the whole project."""
    project = make_project(root, files, site_packages)
    modules = (project.open(str(root / name)) for name in files if name.endswith(".py"))
    edges = (module_edges(project, module) for module in modules)
    return {caller: dict(callees) for part in edges for caller, callees in part.items()}


def violations_in(root, source, rules, others=None):
    """Check one module, `sample.py`, beside any other files."""
    project = make_project(root, {"sample.py": source, **(others or {})})
    module = project.open(str(root / "sample.py"))
    checks = [
        check_document(project, document, rules) for document in documents_in(module, project)
    ]
    assert not [crash for checked in checks for crash in checked.crashes]
    return [violation for checked in checks for violation in checked.violations]


def violations_of(project, function, rules):
    checked = check_document(project, function_document(function), rules)
    assert not checked.crashes
    return checked.violations
