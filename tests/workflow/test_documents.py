"""The texts that are no function's docstring, through the whole workflow."""

SHOP = '''\
"""A shop."""

import argparse

LIMIT = 3
"""How many."""

parser = argparse.ArgumentParser()
parser.add_argument("--size", default=2, help="How big.")
TOOL = {"name": "order", "parameters": {"properties": {}}}


class Till:
    """A till."""

    #: How many drawers.
    drawers = 4

    def __init__(self):
        self.open = False  #: Whether it is open.


def order(count=Option(1, help="How many.")):
    """Order."""
'''


def test_each_text_is_listed_with_its_kind_and_holder(project):
    project.write({"shop.py": SHOP})
    done = project.scan()
    assert [(row["kind"], row["qualname"], row["line"]) for row in done.json["documents"]] == [
        ("module", "", 1),
        ("attribute", "LIMIT", 5),
        ("help", "parser", 9),
        ("schema", "TOOL", 10),
        ("class", "Till", 13),
        ("attribute", "Till.drawers", 17),
        ("attribute", "Till.open", 20),
        ("help", "order", 23),
    ]
    assert list(done.functions) == ["order"]
    assert (done.summary["functions"], done.summary["documents"]) == (1, 8)
    assert "1 documented function and 8 other texts" in project.run("scan", ".").out


def test_only_takes_the_name_of_a_class(project):
    project.write({"shop.py": SHOP})
    done = project.scan("--only", "shop.Till")
    assert [row["qualname"] for row in done.json["documents"]] == ["Till"]
    assert not done.functions
