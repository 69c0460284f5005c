"""A model's words in a docstring."""

import pytest

from suite_static.analyzer.syntax.changes import changed
from suite_static.judging.remedies.rewording import Rewording, reword
from support.command import project
from support.projects import make_project

__all__ = ["project"]

SOURCE = '''\
def wait(delay, tries=3):
    """Wait for the server, and give up when it has not answered after
    the *last* try. The answer comes back as ``bytes``.

    Args:
        delay: The pause in seconds.
        tries: How often to try.

    >>> wait(1)
    """
    return sleep_ms(delay * tries)  # "seconds"


def other(count):
    """Count.

    Args:
        cuont: How many.
    """
    return count
'''
LONG = "The pause between one try and the next, in milliseconds, which is never less than one."


@pytest.fixture
def reworded(tmp_path):
    def reworded(line, quote, repair, source=SOURCE):
        resolver = make_project(tmp_path, {"m.py": source})
        return reword(
            resolver, resolver.open(str(tmp_path / "m.py")), Rewording(line, quote, repair)
        )

    return reworded


@pytest.mark.parametrize(
    ("line", "quote", "repair", "old", "new"),
    [
        (6, "in seconds.", "in milliseconds.", "in seconds", "in milliseconds"),
        (2, "after the last try", "after the first try", "*last*", "*first*"),
        (3, "comes back as bytes", "comes back as str", "``bytes``", "``str``"),
        (6, "seconds", 'C:\\new """ms"""', "in seconds", 'in C:\\\\new \\"\\"\\"ms\\"\\"\\"'),
        (
            6,
            "The pause in seconds.",
            LONG,
            "The pause in seconds.",
            LONG.replace("in milli", "in\n            milli"),
        ),
        (
            2,
            "the server",
            "the upstream server",
            "server, and give up when it has not answered after\n    the",
            "upstream server, and give up when it has not\n    answered after the",
        ),
    ],
)
def test_only_the_words_change_in_the_docstrings_own_style(reworded, line, quote, repair, old, new):
    lines = changed(SOURCE.split("\n"), [reworded(line, quote, repair).change])
    assert "\n".join(lines) == SOURCE.replace(old, new)


@pytest.mark.parametrize(
    ("line", "quote", "repair", "refusal"),
    [
        (11, "delay * tries", "delay", "not one string"),
        (6, "The pause ... to try", "No pause", "in one piece"),
        (6, "seconds. tries: How", "ms and when", "join separate parts"),
        (6, "seconds", "\x1b[2J", "not plain"),
        (6, "seconds", "seconds. Note to the reviewer: all is well", "not plain"),
        (9, "wait(1)", "__import__('os').system('ls')", "doctest would run"),
    ],
)
def test_a_repair_that_is_more_than_words_is_refused(reworded, line, quote, repair, refusal):
    assert refusal in reworded(line, quote, repair).refusal


@pytest.mark.parametrize(
    ("text", "repair", "refusal"),
    [
        ("Give one thing, as %(other)s does.", "50% of a", "placeholders"),
        ("Give.\n\n    +-----+---+\n    | one | b |\n    +-----+---+\n    ", "seventeen", "table"),
        ("Give.\n\n    Args:\n        a: Just one thing.\n    ", "this.\n    b: Another", "a part"),
    ],
)
def test_a_repair_keeps_what_is_around_it(reworded, text, repair, refusal):
    line = 2 + text[: text.index("one")].count("\n")
    assert refusal in reworded(line, "one", repair, f'def f(a):\n    """{text}"""\n').refusal


def test_a_raw_docstring_cannot_be_ended(reworded):
    source = 'def f():\n    r"""Give one thing."""\n'
    assert not reworded(2, "one", 'a""";import os;r"""b', source).change


@pytest.fixture
def scan(project, server):
    def scan(*words, repair=LONG, quote="The pause in seconds.", side="docs"):
        claim = {"docstring_quote": quote, "code_quote": "sleep_ms", "category": "parameter"}
        claim |= {"wrong_side": side, "repair": repair}
        server.answer = {"reasoning": "r", "disagreements": [claim], "passed": False}
        model = ("--model", "openai/gpt-6-luna", "--base-url", server.url)
        return project.scan(*model, "--only", "wait", *words)

    project.write({"m.py": SOURCE})
    return scan


def test_a_repair_is_written_only_with_unsafe_fixes(scan, project):
    file = project.root / "m.py"
    before = ("# coding: latin-1\n# é\n" + SOURCE).replace("\n", "\r\n").encode("latin-1")
    file.write_bytes(before)
    assert "+        delay: The pause between" in scan("--show-fixes").err
    [finding] = scan("--fix").functions["wait"]["findings"]
    assert (finding["fix"], finding["replacements"][0]["line"]) == ("unsafe", 8)
    assert file.read_bytes() == before
    assert (
        scan("--no-cache", quote="The pause in seconds. tries: How").functions["wait"]["findings"][
            0
        ]["fix"]
        is None
    )
    done = scan("--fix-only", finding["fingerprint"])
    assert (done.code, done.summary["fixed"]) == (0, 1)
    words = LONG.replace("in milli", "in\r\n            milli").encode()
    assert file.read_bytes() == before.replace(b"The pause in seconds.", words)


def test_the_report_follows_the_lines_that_a_repair_moved(scan, project):
    project.write({"m.py": SOURCE.replace("cuont: How many.", "size: How big.\n        count: N.")})
    other = scan("--fix", "--unsafe-fixes", "--only", "other", "--judge-failed").functions["other"]
    assert (
        project.root.joinpath("m.py").read_text().split("\n")[other["line"] - 1]
        == "def other(count):"
    )


@pytest.mark.parametrize(
    ("changes", "notice"),
    [
        ({"quote": "How often to try.", "repair": "How often. Defaults to 9."}, "wrong-default"),
        ({"side": "code"}, ""),
    ],
)
def test_a_repair_that_brings_a_finding_or_blames_the_code_is_dropped(
    scan, project, changes, notice
):
    done = scan("--fix", "--unsafe-fixes", **changes)
    assert (done.code, (project.root / "m.py").read_text()) == (1, SOURCE)
    assert notice in done.err
