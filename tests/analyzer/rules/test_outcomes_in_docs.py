"""Which faults in examples and names are findings, which are suspicions, and which are neither."""

import pytest

from suite_static.analyzer.checking import check_document
from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.syntax.extraction.definitions import extract_facts
from suite_static.resolvers.project import Project
from suite_static.resolvers.workspace.snapshot import Workspace
from support.trees import write_tree

MILL = """
import logging
from orm import Model

log = logging.getLogger("mill.audit.Trail")

class Wheel:
    def __init__(self, size, wood):
        self.size = size

    def turn(self):
        return self.size, 0

    async def grind(self, grain):
        return grain

class Sack(Model):
    def weigh_it(self): ...

def open_sluice(): ...

class Bell:
    def __init__(self, handler):
        self.handler = handler

    def ring(self):
        self.handler()

class Gong(Bell):
    def ring(self):
        self.handler(1)

def watch(report):
    report("rye", 2)

def build(kind) -> Wheel:
    maker = find(kind)
    return maker(1, "oak")
"""
IMPORT = "import mill\nwheel = mill.Wheel(1, 'oak')\n"


def outcomes(root, name, text, others=None):
    """Check one file of a small project, and give what is reported."""
    files = {"mill/__init__.py": "from mill.parts import *", "mill/parts.py": MILL}
    files |= {name: text, **(others or {})}
    write_tree(root, files)
    workspace = Workspace(str(root), lambda: [str(root / path) for path in files], [])
    project = Project(workspace, lambda path, source: extract_facts(source))
    checks = [
        check_document(project, document, ["broken-example", "dangling-reference"])
        for document in documents_in(project.open(str(root / name)))
    ]
    assert not [crash for checked in checks for crash in checked.crashes]
    return " ".join(v.contradiction.outcome for checked in checks for v in checked.violations)


def fenced(code, indent=""):
    return "".join(f"{indent}{line}\n" for line in ("```python", *code.split("\n"), "```"))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("wheel.grind('rye').strip()", "finding"),
        ("async def main():\n    wheel = mill.Wheel(1, 2)\n    wheel.grind('rye')", "finding"),
        ("flour = wheel.grind('rye')\nprint(f'{flour}')", "finding"),
        ("wheel.grind('rye')", "suspicion"),
        ("job = wheel.grind('rye')\nprint(job)\nasyncio.run(job)", ""),
        ("wheel.grind('rye').close()", ""),
        ("a, b, c = wheel.turn()", "finding"),
        ("a, b = wheel.turn()\na, *rest = wheel.turn()", ""),
        ("print wheel.size\nmill.shut()", "finding"),
        ("if <ready>:\n    mill.shut()", "finding"),
        ("go(a=1,\n   ...\n   b=2)\nmill.shut()", "finding"),
        ("wheel = <your own>\nwheel.stop()", ""),
        ("def show(grain): ...\nmill.watch(show)", "finding"),
        ("mill.Bell(lambda times: 1)", "finding"),
        ("mill.Gong(lambda times: 1)", ""),
        ("mill.watch(report=lambda grain: 1)", "finding"),
        ("def show(grain, *rest): ...\nmill.watch(show)\nmill.watch(lambda *a: 1)", ""),
        ("class Part:\n    hub: mill.Wheel\nPart.hub.id", ""),
        ("mill.Wheel(1)", "finding"),
        ("mill.Wheel(wood='elm')", "suspicion"),
        ("wheel.stop()  # it does not wait", "suspicion"),
        ("wheel.stop()  # does not work", ""),
        ("mill.build('iron').oil()", ""),
        ("PARTS = ['mill.part.Wheel']", "finding"),
        ("APP = 'mill.parts:shut'", "finding"),
        ("HOOK = 'mill.parts.open_sluices'", "suspicion"),
        ("A = ['mill.parts.Wheel', 'mill.audit.Trail', 'mill.Wheels', 'mill.log.level']", ""),
    ],
)
def test_a_block_of_code(tmp_path, code, expected):
    assert outcomes(tmp_path, "a.md", fenced(IMPORT + code)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "Call `mill.open_sluices()`.", "finding"),
        ("a.md", "Call `mill.shut()`.", "suspicion"),
        ("a.md", "- `mill.part.Wheel`", "suspicion"),
        ("a.md", "Call `mill.turn()` on the mill.", ""),
        ("a.md", "Set `mill.debug_wheel`.\n\n    [mill.plugins]", ""),
        ("a.md", "Add `mill.part.Wheel`.", "finding"),
        ("a.md", "We could add `mill.parts.Gear`.", "suspicion"),
        ("a.md", "Each `mill.Gear` has teeth.", "suspicion"),
        ("a.md", "All `mill.Wheels` log to `mill.events`, as `mill.toml` says.", ""),
        ("a.md", "## Updating the changelog\n\nCall `mill.open_sluices()`.", "finding"),
        ("a.md", "# auto-changelog\n\nCall `mill.open_sluices()`.", "finding"),
        ("a.md", "# Changelog templates\n\nCall `mill.open_sluices()`.", "finding"),
        ("a.md", "# Generate a changelog\n\nCall `mill.open_sluices()`.", "finding"),
        ("a.md", "# auto-changelog\n\n## Changelog\n\nCall `mill.open_sluices()`.", ""),
        ("a.md", "# Changelog for mill\n\nCall `mill.open_sluices()`.", ""),
        ("api-changelog.md", "Call `mill.open_sluices()`.", ""),
        ("a.md", '```toml\na = "mill.parts:Story"\n```', "finding"),
        ("a.md", '```toml\na = "mill.parts:Story"\nb = "mill.parts:MyGear"\n```', ""),
        ("a.md", '```toml\na = "mill.parts:Whel"\nb = "mill.parts:MyGear"\n```', "finding"),
        ("a.md", "## Upgrading\n\nDrop `mill.shut()`.", ""),
        ("a.md", "```yaml\nparts:\n  - mill.part.Wheel\n```", "finding"),
        ("a.md", "See [](#mill.shut) and {any}`mill.stop`.", "finding finding"),
        ("a.md", "## ::: mill.shut\n\n:::mill.stop\n\n:::note", "finding finding"),
        ("a.md", ":::{autoclass} mill.Gear\n:::", "finding"),
        ("a.md", "See [it][mill.shut].\n\n[Mill.shut]: https://example.org", ""),
        ("a.md", "## Rate {#mill.rate}\n\nSee [it][mill.rate].", ""),
        ("a.md", '<a id="mill.rate"></a>\n\nSee [it](#mill.rate).', ""),
        ("a.rst", ".. _mill.rate:\n\nSee :any:`mill.rate` and :any:`intro`.", ""),
        ("a.rst", ".. module:: mill.parts\n\n.. autosummary::\n\n   Wheel\n   Gear", "finding"),
        ("a.rst", ".. autosummary::\n   :toctree: api\n\n   ~mill.Wheel.turn\n   mill", ""),
        ("a.rst", ".. autoclass:: mill.Wheel\n   :members: turn,\n      stop", "finding"),
        ("a.rst", ".. autoclass:: mill.Wheel\n   :exclude-members: stop", ""),
        ("a.rst", ".. function:: on_a(x)\n   on_b_c(x)\n\nSee :func:`mill.on_b_c`.", ""),
        ("a.rst", "See :meth:`mill.Sack.weigh`.", "suspicion"),
    ],
)
def test_a_name_in_a_page(tmp_path, name, text, expected):
    assert outcomes(tmp_path, name, text) == expected


@pytest.mark.parametrize(
    ("text", "body", "expected"),
    [
        ("See :func:`open_gates`.", "", "finding"),
        ("See :func:`raise_the_weir`.", "", "suspicion"),
        (".. autosummary::\n\n   mill.shut", "", "finding"),
        (".. deprecated:: 2\n   Use :func:`mill.shut` instead.", "", "finding"),
        ("Deprecated in favour of ``open_gate_wide()``.", "", "finding"),
        ("Deprecated: use ``open_gate()`` instead of :func:`mill.shut`.", "", ""),
        ("", "warn('Use open_gate_wide() instead.', DeprecationWarning)", "finding"),
        ("", "warn('Deprecated; use os.getcwd() instead.')", ""),
        (">>> n = 1\nm = run(n)\n>>> m\n1", "", "finding"),
        (">>> for n in (1, 2):\n        run(n)\n1", "", "finding"),
        (">>> loss = run(1)\nloss = 3", "", ""),
        (">>> def main():\n        run(1)", "", ""),
    ],
)
def test_a_docstring(tmp_path, text, body, expected):
    source = f'def open_gate(): ...\ndef run(n):\n    """Run.\n\n{text}\n"""\n    {body}\n'
    assert outcomes(tmp_path, "mill/race.py", source) == expected


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"mill/old.py": "# wheel.rim = 1\n# def shut(): ...\n# setattr(Wheel, a, b)"}, 2),
        ({"mill/old.py": '"""So:\n\nwheel.rim = 1\nmill.shut = 1\n"""'}, 2),
        ({"tests/test_a.py": "setattr(a, 'rim', 1)\nmill.shut = 1\nsetattr(Wheel, a, b)"}, 2),
        ({"mill/fit.py": "def fit(wheel):\n    wheel.rim = 1"}, 1),
        ({"mill/__init__.pyi": "def shut(): ..."}, 1),
    ],
)
def test_only_the_product_s_code_keeps_a_name_alive(tmp_path, others, expected):
    page = fenced(f"{IMPORT}wheel.rim\nmill.shut()")
    assert outcomes(tmp_path, "a.md", page, others).count("finding") == expected


@pytest.mark.parametrize(
    ("conf", "expected"),
    [
        ("nitpick_ignore = []\nnitpick_ignore.append(('py:class', 'mill.Gear'))", ""),
        ("nitpick_ignore = [('py:class', name) for name in ('mill.Gear', 'a')]", ""),
        ("nitpick_ignore_regex = {('py:.*', '('), ('py:.*', r'mill\\.G.*')}", ""),
        ("nitpick_ignore = [('py:func', 'mill.Gear')]", "finding"),
        ("# nitpick_ignore = [('py:class', 'mill.Gear')]", "finding"),
    ],
)
def test_sphinx_s_configuration_excuses_a_link(tmp_path, conf, expected):
    assert outcomes(tmp_path, "a.rst", ":class:`mill.Gear`", {"docs/conf.py": conf}) == expected


@pytest.mark.parametrize(
    ("titles", "expected"), [(("Ours", "Theirs"), ""), (("Ours", "Ours"), "finding")]
)
def test_a_name_may_mean_something_else_in_another_tab(tmp_path, titles, expected):
    blocks = zip(titles, (IMPORT, "wheel.stop()"), strict=True)
    page = "\n".join(f'=== "{title}"\n\n{fenced(code, "    ")}' for title, code in blocks)
    assert outcomes(tmp_path, "a.md", page) == expected


def test_a_module_that_the_package_imports_may_be_written_by_its_build(tmp_path):
    others = {"mill/api.py": "from mill.schema import Grain"}
    assert outcomes(tmp_path, "a.md", fenced("from mill.schema import Grain"), others) == ""


@pytest.mark.parametrize("folder", ["test-data", "mill/skeleton/1"])
def test_a_fixture_or_a_skeleton_is_not_the_project_s_package(tmp_path, folder):
    others = {f"{folder}/blog/__init__.py": "", f"{folder}/blog/a.py": "import blog"}
    assert outcomes(tmp_path, "a.md", fenced("from blog import posts"), others) == ""


def test_a_nickname_that_a_library_has_too_is_not_the_project_s(tmp_path):
    others = {"mill/a.py": "import mill as ml", "mill/b.py": "import learning as ml"}
    assert outcomes(tmp_path, "a.md", fenced("ml.fit()"), others) == ""


@pytest.mark.parametrize(("first", "expected"), [("len('a')", "finding"), ("%time len('a')", "")])
def test_an_ipython_session_needs_no_dots(tmp_path, first, expected):
    text = f'"""Mills.\n\n>>> {first}\n1\n>>> def grind():\n        return 1\n"""'
    assert outcomes(tmp_path, "mill/a.py", text) == expected
