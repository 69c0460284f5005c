"""Sound docstrings of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import proofs_in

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
    "a default in passing is another thing's": '''
        def build(config, points, kind="flat", loaded=False):
            """Build.

            Args:
                config: Sections, of which these are known:
                    'w' - the width (default: 3)
                points: The points (a weight is optional and defaults to 1).
                kind: One of these:
                    - 'deep': with layers (`sizes` defaults to (8, 12))
                loaded: If set, uses the `size` you pass (224 by default), so pass one.
            """
            return config, points, kind, loaded
    ''',
    "the caller chooses the exception": '''
        def read(line, most, problem: type[Exception] = RuntimeError):
            """Read.

            Raises:
                RuntimeError: If the line is longer than `most`.
            """
            if len(line) > most:
                raise problem("the line is longer than allowed")
    ''',
    "keyword arguments that are a mapping's keys": '''
        def compare(data):
            """Compare.

            Args:
                data: The images.

            Keyword Args:
                left: An image.
            """
            return data["left"]
    ''',
    "None in broken markup": '''
        def store(box, value):
            """Store.

            :return: :py:data`None`
            """
            box.value = value
    ''',
    "a decorator rewrites the arguments": '''
        def also_by_numbers(method):
            def wrapper(*args, **kwargs):
                args = (join(args),)
                return method(*args, **kwargs)
            return wrapper
        @also_by_numbers
        def clear(area):
            """Clear.

            :param area: Like "A1".
            :param row: Or else a row.
            """
            return area
    ''',
    "entries for the keys of a bag of options": '''
        def draw(options):
            """Draw.

            :param scale: How large.
            :param colour: Which ink.
            """
            return paint(options)
    ''',
    "defaults in other words": '''
        def show(state, level=0, ink="#fff"):
            """Show.

            :param state: Default is True.
            :param level: Defaults to None (0).
            :param ink: Defaults to "white".
            """
            return state, level, ink
    ''',
    "a project's own Any": '''
        class Any: ...
        def keep(thing: dict):
            """Keep.

            Args:
                thing (Any): It.
            """
            return thing
    ''',
    "a type field under the wrong tag": '''
        def repeat(count):
            """Repeat.

            :rtype count: int
            """
            return [0] * int(count)
    ''',
    "a link names the function": '''
        def rooms_list(api):
            """Lists all rooms.
            https://example.com/rooms.list
            """
            return api.call("rooms.list")
        def spaces_list(api):
            """Lists all rooms.
            https://example.com/spaces.list
            """
            return api.call("spaces.list")
    ''',
    "a field with an unknown tag ends the one before": '''
        def serve(interval=0.5, start_now=True):
            """Serve.

            :param interval: In seconds.
            :start_now: If True (the default), starts.
            """
            return interval, start_now
    ''',
    "an adjective is no promise to leave an argument alone": '''
        def remember(table, key):
            """Save the original unmodified value of a key."""
            table[key] = 1
    ''',
    "returning something to its start": '''
        def rewind(stream):
            """Return the open stream file read position to the beginning."""
            stream.seek(0)
    ''',
    "keys and fields have their own defaults": '''
        def draw(spec, options={}, method="old"):
            """Draw.

            Parameters
            ----------
            spec : tuple
                These values:

                #. offset: int - where to start (default: 0);
            options : dict
                These keys:

                - 'width' : float. The default is 0.8.
            method : str
                * 'old' : as in the first paper (1994) (default)
            """
            return spec, options, method
    ''',
    "names that share an entry have a type each": '''
        def shift(x=0.0, y=0.0):
            """Shift.

            Parameters
            ----------
            x, y : float, float, optional
                How far.
            """
            return x, y
    ''',
    "an example may reach a registered implementation": '''
        from functools import singledispatch
        @singledispatch
        def size(thing):
            """Measure.

            >>> size([1])
            1
            """
            raise TypeError("unknown kind")
    ''',
    "a neighbouring check is not the documented lookup": '''
        def expand(store, entry, target=None):
            """Expand a sparse directory.

            Raises:
                KeyError: If the tree object of a sparse directory doesn't exist.
            """
            tree = store[entry]
            if not isinstance(tree, dict):
                raise ValueError("sparse directory points to a non-tree object")
            return tree, target
        def switch(refs, target):
            """Switch.

            Raises:
                KeyError: If the target cannot be found.
            """
            if target is None:
                raise ValueError("a target is needed")
            return refs[target]
        def fetch(objects, name):
            """Fetch.

            Raises:
                KeyError: If the object name is not found.
            """
            if len(name) != 20:
                raise AssertionError(f"unknown object name {name}")
            return objects[name]
    ''',
    "typing evaluates annotations": '''
        import typing
        def resolve(cls):
            """Resolve the annotations.

            :raises NameError: If one names nothing.
            """
            return typing.get_type_hints(cls)
    ''',
    "entries for the parts of an argument": '''
        def find(table, key):
            """Find.

            :param table: Where.
            :param row: Which row.
            :param column: Which column.
            """
            row, column = key
            return table[row][column]
    ''',
    "implementations add keywords to a stub": '''
        class Reader:
            def read(self, index=0):
                """Read.

                Args:
                    index: Which.
                    **kwargs: Whatever a plugin adds.
                """
                raise NotImplementedError
    ''',
    "a descriptor of the project's own is no method": '''
        class once:
            def __init__(self, function):
                self.function = function
            def __get__(self, instance, owner):
                return self.function(instance)
        class Book:
            """A book.

            Attributes:
                pages (int): How many.
            """
            @once
            def pages(self):
                return 3
    ''',
    "a heading is a loose description": '''
        class Server:
            def paths(self) -> set[str]:
                """A list of the paths that it serves."""
                return set()
            def __repr__(self) -> str:
                """Tuple of paths is the usual text."""
                return ""
    ''',
    "a class's text may follow its slots": '''
        class Splitter:
            __slots__ = ("separator",)
            """Splits at the ``separator`` (',' by default)."""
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
    "an option takes effect later": '''
        class ClashError(Exception): ...
        def switch(excludes=()):
            """Declare a switch.

            :param excludes: Other switches. If one of them is given, ClashError is raised.
            """
            def mark(function):
                function.excludes = excludes
                return function
            return mark
    ''',
    "a decorator of the class sees the constructor's arguments": '''
        def rerouted(cls):
            def make(*args, **kwargs):
                return cls(*args) if kwargs.get("scaled", True) else list(args)
            return make
        @rerouted
        class Profile:
            def __init__(self, series, scaled=True):
                """Start.

                :param scaled: Whether to scale the series.
                """
                self.series = series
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
    "a default under another name, or of another thing": '''
        import argparse
        import re
        LEVELS = [1, 2, 3]
        """The levels that are allowed. The default is 2."""
        def search(text, flags=re.IGNORECASE):
            """Search.

            :param flags: How to match (default: re.I).
            """
            return re.search("a", text, flags)
        parser = argparse.ArgumentParser()
        parser.add_argument("--timed", default=False, help="Time it, using --strength (default 3).")
    ''',
    "a bullet that lacks its space": '''
        def box(corners):
            """Draw.

            Args:
                corners: Which to round:

                *`TOP`: the upper two
            """
            return corners
    ''',
    "a word that marks an argument as not given": '''
        from typing import Literal
        def cell(line: Literal["DEPRECATED"] = "DEPRECATED"):
            """Write.

            Args:
                line (int): Where.
            """
            return line
    ''',
    "an interface lists what its implementations have": '''
        class Handler:
            """Handles.

            Attributes:
                name: What it is called.
            """
            def start(self):
                """Start."""
    ''',
    "an example letters its variables": '''
        def copy(thing):
            """Copy.

            >>> thing_a = copy(thing_x)
            >>> thing_b = copy(thing_y)
            """
            return thing
    ''',
    "what is returned raises when it is awaited": '''
        class QueryError(Exception):
            pass

        class Query:
            def __await__(self):
                raise QueryError("no such field")

        def select():
            """Select.

            Raises:
                QueryError: If a field is unknown.
            """
            return Query()
    ''',
    "a check that reports the type is a check of the class": '''
        class SchemaError(Exception):
            pass

        def validate(backend, frame, is_table):
            """Validate.

            Raises:
                SchemaError: When the frame violates a rule.
            """
            if not is_table(frame):
                raise TypeError(f"expected a frame, got {type(frame)}")
            return backend(frame)
    ''',
    "any line may repeat the name of the class": '''
        class Variable:
            def assign(self, value):
                """Assign.

                Raises:
                    ValueError: If the input is no scalar, or the variable is longer than one.
                """
                if self.frozen:
                    raise RuntimeError("variable is not writeable")
                self.data = float(value)
    ''',
    "an option that is said not to be handled": '''
        def solve(problem, time_limit=None):
            """Solve.

            Args:
                time_limit: not handled
            """
            total = sum(problem.terms)
            return total / len(problem.terms)
    ''',
    "an example writes the class for an instance": '''
        class Corpus:
            def get(self, matches):
                """Find documents.

                >>> Corpus.get(len)
                """
                return [doc for doc in self.docs if matches(doc)]
    ''',
    "a generator ends with a return": '''
        class Forbidden(Exception):
            pass

        def threads(fetch):
            """List them.

            Raises:
                Forbidden: You may not get archived pages.
            """
            while True:
                pages = fetch(archived=True)
                if not pages:
                    return
                yield from pages
    ''',
    "a decorator that cannot be followed may hold the check": '''
        from elsewhere import argmap

        class NotForThis(Exception):
            pass

        def not_for(kind):
            def check(graph):
                raise NotForThis(kind)
            return argmap(check, 0)

        @not_for("directed")
        def is_connected(graph):
            """Test it.

            Raises:
                NotForThis: If the graph is directed.
            """
            if len(graph) == 0:
                raise LookupError("a null graph")
            return graph.size > 1
    ''',
    "one call's error is caught, and another's is documented": '''
        import os

        def start(descriptor):
            """Start.

            Raises:
                OSError: The input was closed.
            """
            status = os.fstat(descriptor)
            try:
                os.nice(1)
            except OSError:
                return
            print(status)
    ''',
    "encoding can fail": '''
        def request(name: str):
            """Ask.

            Raises:
                UnicodeEncodeError: The name is not ASCII.
            """
            return name.encode("ascii").hex()
    ''',
    "what is returned raises when it is indexed": '''
        class Parts:
            def __getitem__(self, key):
                raise KeyError(key)

        def parts():
            """Give the parts. When other keys are used a KeyError will be raised."""
            return Parts()
    ''',
    "an early return only shares a word with the condition": '''
        class BusError(Exception):
            pass

        def send(link):
            if not link.reply:
                raise BusError("refused")

        def disconnect(link):
            """Disconnect.

            Raises:
                BusError: If there was a bus error.
            """
            if link.bus is None:
                return
            send(link)
    ''',
    "a library raises what the text names, and an own check shares its words": '''
        import importlib

        def add_plugin(plugins, import_path):
            """Add one.

            Raises:
                ModuleNotFoundError: If the module import path is incorrect.
            """
            module = importlib.import_module(import_path)
            if module.kind != plugins.kind:
                raise ValueError(f"the module at import path {import_path} is unsuitable")
    ''',
    "a callback is run by another function of the project": '''
        class CertError(Exception):
            pass

        def read():
            raise CertError("unreadable")

        def in_pool(pool, job):
            return pool.submit(job).result()

        def certificate(pool):
            """Get it.

            Raises:
                CertError: If something goes wrong.
            """
            return in_pool(pool, read)
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert proofs_in(tmp_path, source, all_rules()) == []
