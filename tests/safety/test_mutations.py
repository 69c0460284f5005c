"""Seeded damage to source and docstrings never crashes the pipeline."""

import ast
import json
import random
import re
import warnings
from pathlib import Path

import pytest

from suite_static import scan
from suite_static.cli import main
from support.trees import write_tree

SAMPLE = '''\
import functools
from typing import Literal, Optional
LIMIT = 3

class Deck(list):
    """A deck.

    Args:
        size (int, optional): How many. Defaults to 52.
    """

    def __init__(self, size=LIMIT, *rest, mode: Literal["a", "b"] = "a", **more):
        self.cards = [n * 2 for n in range(size) if n]

    @property
    def top(self) -> Optional["Deck"]:
        """Return the top card, or None if empty.

        :returns: The card.
        :rtype: int
        :raises IndexError: If empty.
        """
        try:
            return self.cards[-1]
        except (KeyError, IndexError) as error:
            raise ValueError(f"{error!r:>{LIMIT}}") from None
        finally:
            del self.cards[1:2]

@functools.cache
async def deal(deck: Deck, count=-1, order="up"):
    """Yield cards in descending order without changing the deck.

    Parameters
    ----------
    count : int, default 5
        How many.
    order : {'up', 'down'}
        Which way.

    Yields
    ------
    card : int

    Examples
    --------
    >>> deal(Deck(2), count=1)
    [1]
    """
    match order:
        case "up" | [_, *_] if (seen := count):
            yield sorted(deck, key=lambda card: -card), seen
        case _:
            async with deck.top as top:
                assert top, await deal(top)
'''
TOKEN = re.compile(r"\w+|\s+|.")
ODD = ["\\ud800", "\\x00", "\\N{DASH}", "\\\n", "\f", "é", "²", "1e999", "9" * 5000, "``", "*", "{"]
ODD += ["Args:", "Returns\n    -------", ":param", ">>> ", "... ", "None", "()", "\u202e", "[["]


def mutate(source, rng):
    by_line = rng.random() < 0.35
    parts = source.splitlines(keepends=True) if by_line else TOKEN.findall(source)
    here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
    odd = parts[there] if by_line else rng.choice(ODD)
    parts[here] = rng.choice(["", parts[there], parts[here] * 2, odd, parts[here] + odd])
    return "".join(parts)


def is_valid(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True


def mutants(seed, count):
    rng = random.Random(seed)
    for number in range(count):
        source = SAMPLE
        for _ in range(rng.randint(1, 25)):
            changed = mutate(source, rng)
            # Most stay valid, so that the damage gets past the parser.
            source = changed if is_valid(changed) else source
        yield mutate(source, rng) if number % 5 == 0 else source


@pytest.mark.parametrize("seed", [1])
def test_mutated_files_give_results_or_plain_errors(tmp_path, capsys, seed, count=80):
    sources = {f"m{number}.py": source for number, source in enumerate(mutants(seed, count))}
    root, cache = write_tree(tmp_path / "tree", sources), tmp_path / "cache"
    report = scan(root, cache_dir=cache)

    for error in report.errors:
        # libcst refuses a few oddities that Python takes, such as `return-1`.
        assert "libcst" in error.message or not is_valid(sources[Path(error.path).name]), error
        assert not re.search("internal error|crashed|limit", error.message), error
    assert len(report.functions) > count
    assert report.failed
    for function in report.failed:
        lines = sources[Path(function.path).name].split("\n")
        for finding in function.findings:
            assert finding.doc_text == lines[finding.doc_line - 1].strip()
    json.loads(report.model_dump_json())

    main(["audit", str(root), "--format", "json", "--cache-dir", str(cache)])
    gaps = json.loads(capsys.readouterr().out)["not_analysed"]
    unreadable = [gap["path"] for gap in gaps if gap["kind"] == "unreadable"]
    assert unreadable == [error.path for error in report.errors]

    main(["graph", str(root), "--format", "adjacency", "--cache-dir", str(cache)])
    output = capsys.readouterr()
    assert json.loads(output.out)
    assert "internal error" not in output.err
