"""Sound docstrings about results, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
    "a proxy stands in for what it wraps": '''
        class Result: ...
        class Labelled:
            def __getattr__(self, name): ...
        def fit():
            """Fit.

            Returns
            -------
            Result
            """
            return Labelled()
    ''',
    "None in broken markup": '''
        def store(box, value):
            """Store.

            :return: :py:data`None`
            """
            box.value = value
    ''',
    "a type field under the wrong tag": '''
        def repeat(count):
            """Repeat.

            :rtype count: int
            """
            return [0] * int(count)
    ''',
    "returning something to its start": '''
        def rewind(stream):
            """Return the open stream file read position to the beginning."""
            stream.seek(0)
    ''',
    "a heading is a loose description": '''
        class Server:
            def paths(self) -> set[str]:
                """A list of the paths that it serves."""
                return set()
    ''',
    "a tagged function answers through its framework": '''
        def command(function):
            function.commands = [function.__name__]
            return function
        @command
        def time(bot, trigger):
            """Return the current time."""
            bot.say("noon")
    ''',
    "named results are the fields of a record": '''
        class Outcome:
            def __init__(self, statistic, chance): ...
        def test(data):
            """Test.

            Returns
            -------
            statistic : float
                How far.
            chance : float
                How likely.
            """
            return Outcome(1.0, 0.5)
    ''',
    "the text may describe the items": '''
        def names(rows):
            """Collect.

            Returns
            -------
            found : {str}
            """
            return {row.name for row in rows}
        def states(chain):
            """Generator version of sample.

            Returns:
                list: The state of each variable.
            """
            yield chain[:]
        def changes(rows) -> list[tuple[str, str]]:
            """Return a (level, sentence) pair for each change."""
            return rows
    ''',
    "a container and its items in brackets": '''
        class Term: ...
        def terms(count):
            """Collect.

            :rtype: (list, Term)
            """
            return [Term() for _ in range(count)]
    ''',
    "a class is named after the alias that the text uses": '''
        class RemoteDoor: ...
        class LocalDoor: ...
        Door = RemoteDoor
        def add() -> LocalDoor:
            """Add one.

            :return: The Door object that was added.
            """
            return LocalDoor()
    ''',
    "a reply holds the list that a sentence speaks of": '''
        def boards(client) -> dict:
            """Returns a list of all boards."""
            return client.get("boards")
    ''',
    "a property is indexed for the documented object": '''
        class Channel: ...
        class Indexed:
            def __getitem__(self, at): ...
        class Meter:
            @property
            def channel(self):
                """One channel, chosen by an index.

                :rtype: Channel
                """
                return Indexed()
    ''',
    "a type in quotation marks": '''
        class Day: ...
        def today():
            """Look.

            :rtype: 'Day'
            """
            return Day()
        def week() -> list[Day]:
            """Look.

            :rtype: Sequence['Day']
            """
            return [Day()]
    ''',
    "None is given back for None": '''
        def stamp(moment):
            """Convert.

            :rtype: float
            """
            if moment is not None:
                return moment.timestamp()
    ''',
    "a flag asks for something in place of the result": '''
        def fetch(url, dry_run=False):
            """Fetch.

            :rtype: bytes
            """
            request = {"url": url}
            if dry_run:
                return request
            return send(request)
        def post(url, **options):
            """Post.

            :rtype: bytes
            """
            if options.get("dry_run"):
                return {"url": url}
            return send(url)
    ''',
    "braces list the keys": '''
        def parts(page):
            """Split.

            Returns
            -------
            {"head", "body"}
                The two parts.
            """
            return {"head": page[0], "body": page[1:]}
    ''',
    "a slice is given items": '''
        def last(rows):
            """Pick.

            :rtype: str
            """
            seen = []
            for row in rows:
                seen[:] = [str(row)]
            return seen[0]
    ''',
    "a branch is left empty on purpose": '''
        def solve(problem):
            """Solve.

            :rtype: float
            """
            if problem.is_compiled:
                pass
            else:
                return problem.root
    ''',
    "a later sentence speaks of giving something back": '''
        def undo(store):
            """Go to a past state.

            Returns the store to the state of the last mark.
            """
            store.position = store.mark
    ''',
    "a list that is grouped": '''
        def readers(kinds):
            """List of readers, grouped by kind."""
            return {kind: [] for kind in kinds}
    ''',
    "a string of the project's own class": '''
        from collections import UserString
        class Kind(UserString): ...
        def kind_of(column):
            """Classify.

            :rtype: 'numeric' or 'text'
            """
            return Kind("text")
    ''',
    "things are returned to their originals": '''
        def reset(patch):
            """Returns the methods that this patch replaced to their originals."""
            patch.owner.methods = patch.saved
    ''',
    "a factory gives a partial function": '''
        from functools import partial
        def above(limit):
            """Make a selector.

            :rtype: list
            """
            return partial(select, limit=limit)
    ''',
    "there is no actual return": '''
        def join(club):
            """Join.

            :return: No actual return.
            """
            club.members += 1
    ''',
    "a callee's body belies its annotation": '''
        def spread(rows) -> float:
            return min(rows), max(rows)
        def limits(rows):
            """Measure.

            Returns:
                tuple[float, float]: The least and the most.
            """
            return spread(rows)
    ''',
    "a shape is no tuple": '''
        class Tensor: ...
        def transform(points) -> Tensor:
            """Fit.

            Returns:
                ``(..., 3, 3)`` perspective matrix.
            """
            return Tensor()
    ''',
    "one case leaves the argument alone": '''
        def draw(image: list, points):
            """Draw. An empty point set leaves the image unchanged."""
            for point in points:
                image[point] = 1
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []
