import pytest

from suite_static.analyzer.documents import documents_in
from suite_static.workflow.suppressions import find_suppressions
from support.command import clean, faulty
from support.projects import make_project

PLACES = '''\
@wraps  # 1
def first(  # 2
    a,
):
    """Work."""  # 5
    def inner():  # 6
        pass
    return a  # 8
    # 9
def second():
    """Work."""
# 12
# why
@wraps
def third():
    """Work."""
class Deck:  # 17
    """A deck.

    Args:
        size: How many.
    """  # 22
    count = 1  # 23
    def __init__(self, size): ...
'''
OWNERS = {
    1: [2],
    2: [2],
    5: [2],
    6: [],
    8: [2],
    9: [],
    12: [15],
    17: [17, 24],
    22: [17, 24],
    23: [],
}


def suppressions_in(root, source):
    module = make_project(root, {"a.py": source}).open(str(root / "a.py"))
    return find_suppressions(module, documents_in(module))


def test_a_comment_belongs_to_the_function_that_it_is_on_or_above(tmp_path):
    source = PLACES
    for line in OWNERS:
        source = source.replace(f"# {line}\n", "# suite-static: ignore\n")
    found = {
        comment.line: [line for line, _ in comment.places]
        for comment in suppressions_in(tmp_path, source)
    }
    assert found == OWNERS


@pytest.mark.parametrize(
    ("comment", "rules"),
    [
        ("# suite-static: ignore", ("all",)),
        ("# suite-static: ignore -- generated", ("all",)),
        ("#suite-static:ignore[a,b]", ("a", "b")),
        ("# noqa  # Suite-Static: ignore [ a , b ] on purpose", ("a", "b")),
        ("# suite-static: ignore[a", ()),
        ("# suite-static: ignore[]", ()),
        ("# suite-static: ignore=a", ()),
        ("# suite-static: ignore wrong-default", ()),
    ],
)
def test_spellings(tmp_path, comment, rules):
    assert [each.rules for each in suppressions_in(tmp_path, faulty(comment=comment))] == [rules]


def test_comments_hide_their_rules_and_idle_ones_are_listed(project):
    sources = [
        faulty("one", "# suite-static: ignore[wrong-default, wrong-type, model-raises]"),
        faulty("every", "# suite-static: ignore"),
        faulty("typo", "# suite-static: ignore[wrong-defualt]"),
        clean("fine", "return 1  # suite-static: ignore"),
        faulty("quoted").replace("count + seed", '"# suite-static: ignore", count, seed'),
    ]
    project.write({"a.py": "".join(sources)})
    done = project.scan("--show-unused-suppressions")
    both = ["unknown-parameter", "wrong-default"]
    assert done.rules == {"one": both[:1], "typo": both, "quoted": both}
    assert done.summary["suppressed"] == 3
    idle = [(each["line"], each["rule"]) for each in done.summary["unused_suppressions"]]
    assert idle == [(1, "wrong-type"), (17, "wrong-defualt"), (27, None)]
    assert "a.py:17" in done.err
    assert "Did you mean wrong-default?" in done.err
