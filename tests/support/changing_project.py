"""A small project with several contents for each file, for tests of random edits."""

from support.trees import write_tree

USER = '''
import pkg
from pkg import fetch
from pkg.base import Base
from pkg.config import LIMIT

def use(limit=LIMIT):
    """Use it.

    Args:
        limit: Defaults to 3.

    Raises:
        KeyError: If it is missing.
    """
    return fetch()

class Child(Base):
    def go(self):
        """Go.

        Returns:
            int: The result.

        Raises:
            KeyError: If it is missing.
        """
        return self.step()

def loose(thing):
    """Step anything."""
    return thing.step(), pkg.extra.fetch(), next(iter({1: Base()}.values())).step()
'''
BODIES = ["raise KeyError", "raise ValueError", "return 1", "return 'text'", "pass"]
FUNCTIONS = [f"def fetch():\n    {body}\n" for body in BODIES]
BASES = [f"class Base:\n    def step(self):\n        {body}\n" for body in BODIES]
HEIRS = [f"from pkg.base import Base\n{base.replace('Base', 'Heir(Base)')}" for base in BASES]
# Each file's possible contents. None is no file.
STATES = {
    "user.py": [USER, "\n" + USER],
    "pkg/__init__.py": [
        "from .one import fetch",
        "from pkg.one import fetch",
        "from .two import *",
        "",
        None,
    ],
    "pkg/one.py": [*FUNCTIONS, "def (", None],
    "pkg/two.py": [*FUNCTIONS, "from .one import fetch", None],
    "pkg/one/__init__.py": [None, None, FUNCTIONS[1]],
    "pkg/base.py": [*BASES, "from .other import Base", None],
    "pkg/other.py": BASES,
    "pkg/config.py": ["LIMIT = 3", "LIMIT = 4", None],
    "pkg/extra.py": [None, FUNCTIONS[2]],
    "heir.py": [None, *HEIRS],
    ".gitignore": [None, "heir.py"],
}


def put(root, name, content):
    if content is None:
        (root / name).unlink(missing_ok=True)
    else:
        write_tree(root, {name: content})
