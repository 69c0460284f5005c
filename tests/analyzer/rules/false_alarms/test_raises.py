"""Sound docstrings about exceptions, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
    "the caller chooses the exception": '''
        def read(line, most, problem: type[Exception] = RuntimeError):
            """Read.

            Raises:
                RuntimeError: If the line is longer than `most`.
            """
            if len(line) > most:
                raise problem("the line is longer than allowed")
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
    "the project's own decorator cannot be followed, and may check the argument": '''
        from elsewhere import wrap
        class DirectedError(Exception): ...
        def undirected(function):
            return wrap(function)
        @undirected
        def size(graph):
            """Count. Raises DirectedError if the graph is directed."""
            if graph.directed:
                raise LookupError("a directed graph")
    ''',
    "the project's own decorator makes a property": '''
        def cached(method):
            def get(self):
                return method(self)
            return property(get)

        class Transform:
            @cached
            def scale(self):
                raise RuntimeError("there is shear")

        def scale(transform: Transform):
            """Give the scale. Raises RuntimeError if the transform has shear."""
            return transform.scale
    ''',
    "a builtin runs a special method": '''
        class UnparsedError(Exception): ...

        class Flags:
            def __getattr__(self, name):
                raise UnparsedError(name)
            def __iter__(self):
                raise UnparsedError

        def value(flags: Flags, name):
            """Read it. Raises UnparsedError if it is too early."""
            return getattr(flags, name)

        def names(flags: Flags):
            """List them. Raises UnparsedError if it is too early."""
            return sorted(flags)

        def view():
            """Give a view. Raises UnparsedError if it is too early."""
            return Flags()
    ''',
    "a future raises what it was given": '''
        from concurrent.futures import Future

        class AckError(Exception): ...

        class Ack(Future):
            def result(self):
                """Wait. Raises AckError if it did not succeed."""
                return super().result()
    ''',
    "ctypes calls the project's check": '''
        import ctypes

        class BusError(Exception): ...

        def check(result, function, arguments):
            raise BusError(result)

        driver = ctypes.CDLL("bus")
        driver.reset.errcheck = check

        def reset():
            """Reset the bus. Raises BusError if that fails."""
            driver.reset()
    ''',
    "the documented name is an alias": '''
        class ServerError(Exception): ...

        class legacy:
            AppError = ServerError

        def start(app):
            """Start it. Raises AppError if the app cannot start."""
            if not app.start():
                raise legacy.AppError("the app did not start")
    ''',
    "Python 2 had a module for the builtin classes": '''
        import os

        def mode(path):
            """Read it. Raise :exc:`~exceptions.OSError` if the path does not exist."""
            return os.stat(path).st_mode
    ''',
    "it raises the class itself, and another for a like condition": '''
        class FormatError(Exception): ...
        def load(text, data_format=None):
            """Load it. Raises FormatError if the text does not contain a known data format."""
            if data_format not in ("csv", None):
                raise ValueError(f"unknown data format {data_format}")
            if data_format is not None:
                raise FormatError(text)
            else:
                raise FormatError("")
    ''',
    "the condition after 'unless' is the one on which it returns": '''
        class PrefixError(Exception): ...
        def _refuse(message):
            raise PrefixError(message)
        def check(prefix):
            """Raise PrefixError unless the prefix is an ASCII identifier."""
            if prefix.isascii() and prefix.isidentifier():
                return
            _refuse("cannot be written")
    ''',
    "a callee raises the class for the very condition": '''
        class BadStart(Exception): ...
        class Twice(Exception): ...
        def _begin(start):
            if start.level != 1:
                raise BadStart(start, "the start has the wrong level")
        def build(start, children, known):
            """Build.

            :raises BadStart: If the start has a task level that is wrong.
            """
            _begin(start)
            for child in children:
                if known.get(child.task_level):
                    raise Twice(child)
    ''',
    "a callee raises the class, and an early return has nothing to do": '''
        class PathOverflow(Exception): ...
        class Tree:
            def move(self, node, position):
                """Move a node.

                :raises PathOverflow: When the tree cannot make room for the node's new position.
                """
                if node.position == position:
                    return
                self._shift(node)
            def _shift(self, item):
                self._grow(item)
            def _grow(self, item):
                if item.depth > 9:
                    raise PathOverflow
    ''',
    "one callee raises the class, and another raises its own in like words": '''
        class GeneratorError(Exception): ...
        class FileError(Exception): ...
        def _check(rate):
            if rate <= 0:
                raise GeneratorError("must be positive")
        def _store(metadata):
            if "type" not in metadata:
                raise FileError("a required parameter is missing")
        def generate(rate, metadata):
            """Generate.

            :raises GeneratorError: If required parameters are missing.
            """
            _check(rate)
            _store(metadata)
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []


def test_the_handler_that_swallows_the_class_is_quoted_and_not_a_return_before_it(tmp_path):
    source = '''
        def keep_alive(opener):
            """:raises ImportError: If the keepalive handler cannot be imported."""
            try:
                from keepalive import Handler
                if opener.handler is Handler:
                    return
                opener.handler = Handler
            except ImportError:
                print("not available")
    '''
    (violation,) = violations_in(tmp_path, source, all_rules())
    assert violation.contradiction.message.endswith("it is caught here")
