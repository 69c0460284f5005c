"""Markdown and reStructuredText pages in a scan."""

import random

import pytest

from suite_static.analyzer.docstrings.pages import read_page
from suite_static.engine import Engine

SHOP = """
class Cart:
    def __init__(self, owner): ...

    def add(self, item, count=1): ...
"""
WRONG = "shop.Cart('a').add('b', amount=2)"
FENCE = f"```python\n{WRONG}\n```\n"
LITERAL = f"::\n\n    {WRONG}\n"


@pytest.fixture
def shop(project):
    project.write({"shop/__init__.py": SHOP})
    return project


def lines_at_fault(done):
    pages = [entry for entry in done.json["documents"] if entry["kind"] == "page"]
    return [finding["doc_line"] for page in pages for finding in page["findings"]]


FAULTY = {
    "fence.md": (FENCE, 2),
    "tildes.md": (f"Text\n\n~~~ py title='a'\n{WRONG}\n~~~\n", 4),
    "indented.md": (f"Text\n\n    {WRONG}\n", 3),
    "list.md": (f"- Text\n\n  ```python\n  {WRONG}\n  ```\n", 4),
    "quote.md": (f"> ```python\n> {WRONG}\n> ```\n", 2),
    "details.md": (f"<details>\n{FENCE}</details>\n", 3),
    "tab.md": (f'=== "One"\n\n    ```python\n    {WRONG}\n    ```\n', 4),
    "admonition.md": (f"!!! note\n    ```python\n    {WRONG}\n    ```\n", 3),
    "myst.md": (f"```{{code-block}} python\n:linenos:\n\n{WRONG}\n```\n", 4),
    "embedded.md": ("```{eval-rst}\n.. autoclass:: shop.Trolley\n```\n", 2),
    "console.md": (f"```pycon\n>>> {WRONG}\n3\n```\n", 2),
    "carried.md": ("```py\nimport shop\nc = shop.Cart(1)\n```\nThen:\n```py\nc.pay()\n```\n", 7),
    "api.md": ("# API\n\n::: shop.Trolley\n", 3),
    "listed.md": ("::: shop.Cart\n    options:\n      members:\n        - add\n        - pay\n", 5),
    "inline.md": ("::: shop.Cart\n    options:\n      members: [add, pay]\n      heading: x\n", 3),
    "builder.md": ("[[autodoc]] shop.Trolley\n", 1),
    "untitled.md": ("See [](shop.Trolley).\n", 1),
    "any.rst": (".. currentmodule:: shop\n\nSee :any:`Cart.pay`.\n", 3),
    "private.rst": (".. autoclass:: shop.Cart\n    :private-members: _pay\n", 2),
    "pip.md": (f"```python\n$ pip install shop\n{WRONG}\n```\n", 3),
    "except.md": (f"```python\ntry:\n    {WRONG}\nexcept OSError, error:\n    pass\n```\n", 3),
    "link.md": ("---\ntitle: Changelog\n---\nSee [this][shop.Trolley].\n", 4),
    "rules.md": (f"---\nNote: read this.\n\n{FENCE}\n---\n", 5),
    "literal.rst": (f"Use{LITERAL}", 3),
    "directive.rst": (f".. code-block:: python\n    :linenos:\n\n    {WRONG}\n", 4),
    "doctest.rst": (f".. doctest:: group\n\n    >>> {WRONG}\n", 3),
    "current.rst": (".. currentmodule:: shop\n\nSee :meth:`Cart.pay`.\n", 3),
    "member.rst": (".. autoclass:: shop.Cart\n\n    .. automethod:: pay\n", 3),
    "later.rst": (f"Upgrading\n=========\n\nText.\n\nUse\n===\n\nSo{LITERAL}", 11),
}
SOUND = {
    "CHANGELOG.md": FENCE,
    "migration.md": FENCE,
    "pep-0007.md": FENCE,
    "2024-05-01-notes.md": FENCE,
    "releases/one.md": FENCE,
    "section.md": f"## Migrating from 1.x\n\n### Carts\n\n{FENCE}",
    "wrong.md": f"This does not work:\n\n{FENCE}",
    "all.md": "::: shop.Cart\n    options:\n      members: true\n",
    "shell.md": f"```console\n{WRONG}\n```\n",
    "hidden.md": f"<!--\n\n{FENCE}\n-->\n",
    "shown.md": f"````markdown\n{FENCE}````\n",
    "pseudo.md": "```python\nshop.Cart(<owner>).pay(\n```\n",
    "others.md": "```python\nfrom yourapp import shop\nshop.open()\n```\n",
    "comment.rst": f"..\n    Use::\n\n        {WRONG}\n",
    "language.rst": f".. highlight:: text\n\nUse{LITERAL}",
    "changed.rst": ".. versionchanged:: 2\n    :meth:`shop.Cart.pay` went.\n",
    "include.rst": ".. include:: ../shown.txt\n\n.. literalinclude:: ../shown.txt\n",
    "shown.txt": f"Use{LITERAL}",
}


def test_a_walk_reports_the_faulty_pages_alone(shop):
    shop.write({f"docs/{name}": text for name, (text, _) in FAULTY.items()})
    shop.write({f"docs/{name}": text for name, text in SOUND.items()})
    done = shop.scan()
    found = {
        entry["path"].removeprefix("docs/"): [finding["doc_line"] for finding in entry["findings"]]
        for entry in done.json["documents"]
        if entry["findings"]
    }
    assert found == {name: [line] for name, (_, line) in FAULTY.items()}
    assert (done.code, done.summary["files"]) == (1, 1)
    assert done.summary["pages"] == len(FAULTY) + len(SOUND) - 1


def test_a_named_page_is_checked_and_quotes_both_files(shop):
    shop.write({"README.md": FENCE})
    (page,) = shop.scan(path="README.md").json["documents"]
    (finding,) = page["findings"]
    assert (page["kind"], page["qualname"], finding["doc_text"]) == ("page", "", WRONG)
    assert (finding["code_path"], finding["code_line"]) == ("shop/__init__.py", 5)


def test_bare_prose_is_a_wrong_path_except_to_a_hook(project):
    project.write({"README.md": "No code."})
    assert project.run("scan", ".").code == project.run("scan", "README.md").code == 2
    assert project.run("scan", "--force-exclude", "README.md").code == 0


OTHER = FENCE.replace("amount", "number")
IGNORE = "<!-- suite-static: ignore[broken-example] -->\n"


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("a.md", f"{IGNORE}# Title\n\n{FENCE}\n{OTHER}", []),
        ("a.md", f"Text.\n\n{IGNORE}{FENCE}\n{OTHER}", [9]),
        ("a.md", f"Text.\n\n{IGNORE}\nSo:\n\n{FENCE}\n{OTHER}", [12]),
        ("a.md", f"Text.\n\n{IGNORE}## One\n{FENCE}## Two\n{OTHER}", [10]),
        ("a.md", f"Text.\n\n{IGNORE}{FENCE}\n{FENCE}", [9]),
        ("a.md", f"Text.\n\n<!-- suite-static: ignore[wrong-type] -->\n{FENCE}", [5]),
        ("a.md", f"Text `<!-- suite-static: ignore -->`.\n\n{FENCE}", [4]),
        ("a.md", f"```python\n{WRONG}  # suite-static: ignore\n```\n{OTHER}", [5]),
        ("a.md", "Text.\n\n[a][shop.A] <!-- suite-static: ignore -->\n\n[b][shop.B]\n", [5]),
        ("a.rst", f"Text.\n\n.. suite-static: ignore\n\nUse{LITERAL}\n:class:`shop.A`\n", [9]),
    ],
)
def test_a_comment_suppresses_what_it_stands_above(shop, name, text, left):
    shop.write({name: text})
    assert lines_at_fault(shop.scan()) == left


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_page_is_read_however_it_was_saved(shop, encoding):
    (shop.root / "a.md").write_bytes(f"Café\n\n{FENCE}".replace("\n", "\r\n").encode(encoding))
    assert lines_at_fault(shop.scan()) == [4]


def test_a_page_that_cannot_be_read_is_an_error_and_costs_only_itself(shop):
    shop.write({"deep.md": "> " * 5000 + "a", "long.md": "a\n" * 1_000_001})
    (shop.root / "binary.md").write_bytes(bytes(range(256)))
    (shop.root / "gone.rst").symlink_to("nowhere")
    done = shop.scan()
    paths = [error["path"] for error in done.json["errors"]]
    assert (done.code, paths) == (3, ["binary.md", "gone.rst", "long.md"])
    shop.write({"a.md": FENCE})
    assert lines_at_fault(shop.scan()) == [2]


def test_a_rule_that_crashes_on_a_page_is_an_error(shop, monkeypatch):
    def crashing(self, job, work, *rest, **more):
        results = real_map(self, job, work, *rest, **more)
        for _, checked in results:
            for page in getattr(checked, "documents", ()):
                page.crashes.append("the rule a crashed")
        return results

    real_map = Engine.map
    monkeypatch.setattr(Engine, "map", crashing)
    shop.write({"a.md": "See [it][shop.Cart].\n"})
    done = shop.scan()
    assert (done.code, done.json["documents"][0]["reason"]) == (3, "the rule a crashed")


@pytest.mark.parametrize("name", ["a.md", "a.rst"])
def test_any_mix_of_markup_is_read_to_lines_of_the_page(name):
    texts = [text for text, _ in FAULTY.values()] + [*SOUND.values(), IGNORE]
    pool, chance = [line for text in texts for line in text.split("\n")], random.Random(1)
    for _ in range(300):
        lines = [" " * chance.choice((0, 0, 4)) + line for line in chance.choices(pool, k=12)]
        page = read_page(name, "\n".join(lines))
        for example in page.parsed.examples:
            for number, code in zip(example.lines, example.source.split("\n"), strict=True):
                assert code.strip().removeprefix("-   ") in lines[number - 1]
        for found in page.parsed.references:
            assert found.name.rpartition(".")[2] in lines[found.line - 1]
        assert all(comment.line in page.covered_by(comment) for comment in page.comments)


def test_a_rename_pulls_in_the_page_and_a_fix_repairs_it(shop):
    shop.commit({"a.rst": "Call :meth:`shop.Cart.add`.\r\n", "b.md": "See [it][shop.Cart].\n"})
    assert shop.scan().code == 0
    shop.write({"shop/__init__.py": SHOP.replace("def add", "def add_item")})
    assert lines_at_fault(shop.scan("--diff", "HEAD")) == [1]
    assert shop.scan("--fix", "--unsafe-fixes").code == 0
    assert (shop.root / "a.rst").read_bytes() == b"Call :meth:`shop.Cart.add_item`.\r\n"


def test_a_baseline_hides_a_finding_that_has_moved(shop):
    shop.write({"a.md": FENCE})
    shop.scan("--write-baseline", "known.json")
    shop.write({"a.md": f"Text.\n\n{FENCE}"})
    assert shop.scan("--baseline", "known.json").summary["baselined"] == 1


def test_the_graph_takes_no_page(shop):
    before = shop.run("graph", ".").out
    shop.write({"a.md": FENCE, "b.ipynb": "{"})
    done = shop.run("graph", ".")
    assert (done.code, done.out) == (0, before)


def test_a_design_that_may_not_have_been_built_fails_nothing(shop):
    text = f"{FENCE}\nSee {{class}}`shop.Trolley`.\n"
    shop.write({"docs/design/carts.md": text, "docs/next.md": f"# Proposed API\n\n{text}"})
    assert shop.scan().code == 0
    assert lines_at_fault(shop.run("scan", "--format=json", "--fail-on=suspected", ".")) == [2, 5]
    shop.write({"docs/design.md": text})
    assert lines_at_fault(shop.scan()) == [2, 5]
