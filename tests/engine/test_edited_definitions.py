"""A stored result rests on the definitions that it read, and not on the rest of their files."""

import random

import pytest

from suite_static.analyzer.rules import all_rules
from suite_static.engine import Engine
from suite_static.options import Options
from suite_static.workflow.checks import CheckRequest, check_file
from support.trees import write_tree

REQUEST = CheckRequest(tuple(all_rules()))
HUB = """
LIMIT = {limit}
MODE = 1
ITEMS = []
TAGS = []

def idle():
    {idle}

def fetch({signature}):
    {fetch}

def mode():
    return MODE

def first():
    return ITEMS[0]

class Base:
    def __init__(self):
        {init}

    def reset(self):
        {reset}

    def step(self):
        {step}
"""
CHOICES = {
    "limit": ["3", "4"],
    "signature": ["key=None", "name=None"],
    "idle": [
        *("pass", "x = 1\n    y = 2", "global MODE\n    MODE = 'fast'", "ITEMS.append('a')"),
        *("ITEMS.append(1)", "TAGS.append(1)", "def inner(): ...", "# remark\n    pass"),
    ],
    "fetch": ["raise KeyError", "raise ValueError", "\n    raise ValueError", "return key"],
    "init": ["self.size = 1", "self.size = 'large'", "pass"],
    "reset": ["pass", "self.size = 'none'", "print(self.size)", "self.other = 1"],
    "step": [
        *('"""Step."""', "return 1"),
        *(f'"""Step.\n\n        :rtype: {kind}\n        """' for kind in ("int", "str")),
    ],
}


def user(field, body, signature=""):
    return f'def use({signature}):\n    """Use it.\n\n    {field}\n    """\n    return {body}\n'


USERS = {
    "raising.py": user(":raises KeyError: Always.", "fetch()"),
    "default.py": user(":param n: Defaults to 3.", "n", "n=LIMIT"),
    "tags.py": user(":param n: Defaults to 3.", "n", "n=TAGS"),
    "example.py": user(">>> fetch(key=1)", "1"),
    "mode.py": user(":rtype: int", "mode()"),
    "item.py": user(":rtype: int", "first()"),
    "size.py": user(":rtype: int", "Base().size"),
    "listed.py": 'class Box(Base):\n    """A box.\n\n    :ivar int size: It.\n    """\n',
    "heir.py": "class Heir(Base):\n    def step(self):\n        return 1\n",
}


@pytest.fixture
def root(tmp_path):
    imports = "from hub import LIMIT, TAGS, Base, fetch, first, mode\n"
    users = {name: imports + text for name, text in USERS.items()}
    return write_tree(tmp_path / "tree", {"pyproject.toml": "", **users})


def check(root, parts, **options):
    """Give the users' results, and how many of them were worked out anew."""
    write_tree(root, {"hub.py": HUB.format(**parts)})
    stored = []
    with Engine(Options(**options)) as engine:
        work = [(file, REQUEST) for file in engine.discover([root]).files]
        work = [item for item in work if not item[0].path.endswith("hub.py")]
        results = engine.map(
            check_file, work, lambda done, _: stored.append(done), by_definition=True
        )
    return results, len(work) - stored[0]


@pytest.mark.parametrize("seed", [1, 2])
def test_after_random_edits_the_results_equal_a_cold_scans(root, seed, steps=60):
    rng, parts = random.Random(seed), {name: texts[0] for name, texts in CHOICES.items()}
    seen, checked = set(), 0
    for step in range(steps):
        [name] = rng.choices([*CHOICES], [len(texts) ** 2 for texts in CHOICES.values()])
        parts[name] = rng.choice([text for text in CHOICES[name] if text != parts[name]])
        results, anew = check(root, parts, cache_dir=root.parent / "cache")
        assert results == check(root, parts, no_cache=True)[0], f"step {step}: {parts}"
        seen.add(repr(results))
        checked += anew
    assert len(seen) > 15
    assert checked < steps * len(USERS) * 0.6


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"idle": "x = 1\n    y = 2"}, 0),
        ({"step": '"""Step."""  # remark'}, 0),
        ({"reset": "print(self)"}, 0),
        ({"reset": "self.other = 1"}, 1),
        ({"reset": "self.size = 'none'"}, 2),
        ({"step": '"""Another text."""'}, 1),
        ({"limit": "4"}, len(USERS)),
    ],
)
def test_only_the_readers_of_what_changed_are_checked_again(root, edit, expected):
    parts = {name: texts[0] for name, texts in CHOICES.items()}
    check(root, parts, cache_dir=root.parent / "cache")
    assert check(root, parts | edit, cache_dir=root.parent / "cache")[1] == expected
