"""A model judges classes, overrides and the sections of pages."""

import json

import pytest

from support.command import project

__all__ = ["project"]

FILES = {
    "home/__init__.py": "",
    "home/base.py": '''
class Lights:
    def switch_off(self, rooms=None):
        """Darken rooms. None means every room."""
        raise NotImplementedError
''',
    "home/lamps.py": '''
from home.base import Lights

class Lamps(Lights):
    """Some lamps.

    They start out lit.
    """

    def __init__(self):
        self.lit = False  # a private remark
        self.password = "hunter2-Zq9"

    def switch_off(self, rooms=None):
        for room in rooms or ():
            print(room)

class Plain:
    """Too little to judge."""

def watts(count):
    return count * 60
''',
    "README.md": """\
# Home

Nothing here uses the code.

## Power

Each lamp draws forty watts:

```python
from home.lamps import watts
watts(2)
```

## Lamps

```python
from home.lamps import Lamps
Lamps()
```
""",
}
FAULTS = {
    "inherited from": ("None means every room", "for room in rooms or ()"),
    "is a class's": ("They start out lit", "self.lit = False"),
    "forty watts": ("draws forty watts", "return count * 60"),
}


def answer(request):
    for mark, (words, code) in FAULTS.items():
        if mark in request.user:
            fault = {"docstring_quote": words, "code_quote": code, "category": "behavior"}
            fault |= {"wrong_side": "docs", "repair": "They start out dark"}
            return json.dumps({"reasoning": "r", "disagreements": [fault], "passed": False})
    return json.dumps({"reasoning": "r", "passed": True})


@pytest.fixture
def scan(project, server):
    project.write(FILES)
    server.answer = answer
    model = "--model", "openai/gpt-6-luna", "--base-url", server.url
    return lambda *words: project.scan(*model, *words)


def failures(done):
    keys = "doc_path", "doc_line", "code_path", "code_line", "fix"
    return {
        result["qualname"]: tuple(finding[key] for key in keys)
        for result in (*done.json["functions"], *done.json["documents"])
        for finding in result["findings"]
    }


def test_each_finding_has_the_lines_and_files_of_its_quotations(scan, server):
    done = scan()
    assert failures(done) == {
        "Lamps.switch_off": ("home/base.py", 4, None, 15, None),
        "Lamps": (None, 7, None, 11, "unsafe"),
        "": (None, 7, "home/lamps.py", 22, None),
    }
    assert "(class: 1, override: 1, page: 1)" in done.err
    sent = "".join(request.user for request in server.requests)
    for private in ("hunter2", "private remark", "Nothing here", "Too little"):
        assert private not in sent


def test_the_estimate_counts_what_is_sent_and_the_store_keeps_it(scan, server):
    estimate = scan("--estimate").json["estimate"]
    assert (estimate["functions"], estimate["documents"], estimate["requests"]) == (2, 3, 5)
    assert failures(scan()) == failures(scan())
    assert len(server.requests) == 5


def test_they_can_be_left_out(scan, server):
    done = scan("--judge-functions-only")
    assert (done.code, len(server.requests), done.err) == (0, 1, "")


def test_a_baseline_hides_them(scan):
    scan("--write-baseline", "known.json")
    done = scan("--baseline", "known.json")
    assert (done.code, done.summary["baselined"]) == (0, 3)


def test_a_large_class_is_shown_as_an_outline_with_the_bodies_that_matter(scan, project, server):
    methods = "".join(
        f"    def step_{n}(self):\n" + f"        print('working on step {n}')\n" * 20
        for n in range(40)
    )
    source = f'class Big:\n    """Big.\n\n    See step_7.\n    """\n{methods}'
    project.write({"home/big.py": source})
    scan("--only", "Big")
    sent = server.requests[0].user
    assert "def step_39(self):" in sent and "on step 7" in sent and "on step 8" not in sent
