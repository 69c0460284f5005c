"""The texts that are no function's docstring, through the whole workflow."""

import pytest

import suite_static
from suite_static.output import FORMATS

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


BASE = '''\
class Base:
    def count(self):
        """Count.

        Returns:
            int: How many.
        """
        raise NotImplementedError
'''
FAULTY = '''\
import argparse
from base import Base


class Till(Base):{0}
    """A till.

    Attributes:
        drawer_cuont: How many.
    """

    drawer_count = 4{0}
    """Defaults to 3."""

    def count(self):{0}
        print(self.drawer_count)


parser = argparse.ArgumentParser()
parser.add_argument("--size", default=2, help="How big (default: 1)."){0}
'''
FAILED = ["Till", "Till.drawer_count", "Till.count", "parser"]


def failed(report):
    return [result.qualname for result in report.failed]


@pytest.fixture
def shop(project):
    project.write({"base.py": BASE, "shop.py": FAULTY.format("")})
    return project


def test_a_failure_is_in_the_exit_code_the_library_and_every_format(shop):
    assert failed(suite_static.scan(".")) == FAILED
    for name in FORMATS:
        done = shop.run("scan", ".", "--format", name)
        assert done.code == 1
        for words in ("drawer_cuont", "as 3, but it is 4", "as 1, but it is 2", "base.py"):
            assert words in done.out, name


def test_comments_hide_the_findings_of_the_text_that_they_are_on(shop):
    shop.write({"shop.py": FAULTY.format("  # suite-static: ignore")})
    done = shop.scan("--show-unused-suppressions")
    assert (done.code, done.summary["suppressed"], done.summary["unused_suppressions"]) == (
        0,
        4,
        [],
    )


def test_a_baseline_hides_them_after_they_move(shop):
    shop.scan("--write-baseline", "known.json")
    shop.write({"shop.py": "\n\n" + FAULTY.format("")})
    done = shop.scan("--baseline", "known.json")
    assert (done.code, done.summary["baselined"]) == (0, 4)


def test_shards_merge_into_the_whole_report(shop):
    shards = [suite_static.scan(".", shard=f"{index}/2") for index in (1, 2)]
    assert suite_static.merge(*shards) == suite_static.scan(".")


def test_fix_repairs_a_class_an_attribute_and_help_but_no_inherited_text(shop):
    done = shop.scan("--fix", "--unsafe-fixes")
    assert done.summary["fixed"] == 3 and list(done.rules) == ["Till.count"]
    repaired = FAULTY.replace("cuont", "count").replace("to 3", "to 4").replace(": 1)", ": 2)")
    assert (shop.root / "shop.py").read_text() == repaired.format("")
    assert (shop.root / "base.py").read_text() == BASE


def test_diff_pulls_in_an_override_when_its_contract_changes(project):
    project.commit({"base.py": BASE.replace("int: How many", "None"), "shop.py": FAULTY.format("")})
    project.write({"base.py": BASE})
    assert failed(suite_static.scan(".", diff="HEAD")) == ["Till.count"]
