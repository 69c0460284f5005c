"""A small project with a command, whose pages are held against its inventory."""

from suite_static.analyzer.checking import check_document
from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.rules import all_rules
from support.projects import make_project

RULES = [name for name, rule in all_rules().items() if ".usage." in rule.check.__module__]
MANIFEST = """
[project]
name = "kiln"
requires-python = ">=3.10.2"
scripts = { kiln = "kiln.cli:main" }
optional-dependencies = { Fast_IO = [], plots = [] }
"""


def lacking_in(root, text, code="", others=None, page="README.md"):
    """Check one text, and give what it lacks, with "?" after each suspicion."""
    files = {"pyproject.toml": MANIFEST, "kiln/__init__.py": "", "kiln/cli.py": code}
    project = make_project(root, {**files, page: text, **(others or {})})
    documents = documents_in(project.open(str(root / page)))
    checks = [check_document(project, document, RULES) for document in documents]
    assert [crash for checked in checks for crash in checked.crashes] == []
    found = [v.contradiction for checked in checks for v in checked.violations]
    return [one.subject + "?" * bool(one.doubts) for one in found]


def block(text, language="sh"):
    return f"```{language}\n{text}\n```\n"
