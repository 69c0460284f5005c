"""Sound docstrings about parameters, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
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
        def show(level=0, ink="#fff"):
            """Show.

            :param level: Defaults to None (0).
            :param ink: Defaults to "white".
            """
            return level, ink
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
    "a field with an unknown tag ends the one before": '''
        def serve(interval=0.5, start_now=True):
            """Serve.

            :param interval: In seconds.
            :start_now: If True (the default), starts.
            """
            return interval, start_now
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
    "an option that is said not to be handled": '''
        def solve(problem, time_limit=None):
            """Solve.

            Args:
                time_limit: not handled
            """
            total = sum(problem.terms)
            return total / len(problem.terms)
    ''',
    "a default in angle brackets marks an argument as not given": '''
        def resample(rows, step="<default>"):
            """Resample.

            Args:
                step (float): How far apart.
            """
            return rows, step
    ''',
    "a class with an unread base may be a tuple": '''
        from elsewhere import interval
        class Span(interval): ...
        def cut(rows, window: tuple[float, float]):
            """Cut.

            Args:
                window (Span): Where.
            """
            return rows, window
    ''',
    "a tag that lacks its first colon": '''
        def hook(url, events, active):
            """Add a hook.

            param: url: Where to send.
            param: events: What to send.
            param: active: Whether to send.
            """
            return url, events, active
    ''',
    "an empty default leaves a flag to the server": '''
        def search(client, strict=""):
            """Search.

            :param strict: Whether to check the query. Default: true.
            """
            return client.get({"strict": strict} if strict else {})
    ''',
    "a test of another argument's class does not fix its value": '''
        def spread(count=0, step=0.0):
            """Spread.

            :param float step: How far apart.
            """
            if not isinstance(count, int):
                raise TypeError(count)
            if count == 0 and isinstance(step, float):
                raise ValueError(step)
            return count * step
    ''',
    "a choice is searched for a part of it": '''
        def fit(method):
            """Fit.

            :param method: One of "plain", "linear fast" or "linear slow".
            """
            return solve(straight="linear" in method)
    ''',
    "a dict's keys are no choices": '''
        def load(record):
            """Load.

            :param dict record: With the keys: "rows", "title" and "notes".
            """
            if "rows" not in record:
                raise ValueError(record)
            return record
    ''',
    "a letter of an abbreviation is no parameter": '''
        def run(text, g=None):
            """Run a sum, e.g. 1 + 2."""
            return compute(text, g={})
    ''',
    "a remark names an input without giving it an effect": '''
        def total(data, session):
            """Add up.

            The session must hold `data` already.
            """
            return session.run("sum")
    ''',
    "a stand-in makes optional what its peer requires": '''
        def real_volume(heat, size):
            return heat * size
        def ideal_volume(heat, size=0.0):
            """Work out the volume.

            :param size: That of a molecule.
            """
            return heat * 8.3
    ''',
    "a remark ends in saying that it is ignored": '''
        def read(path, strict=False):
            """Read.

            :param strict: Check the bounds. For the moment it will be ignored.
            """
            return open(path).read()
    ''',
    "a callee hands its caller's frame on": '''
        import inspect
        def _outputs(frame):
            return inspect.getargvalues(frame).locals
        def outputs():
            return _outputs(inspect.stack()[1].frame)
        def run(source, out_file="result.txt"):
            """Convert.

            :param out_file: Where to write.
            """
            return write(source, outputs())
    ''',
    "properties are read for their effect": '''
        class Address:
            def __init__(self, text, lazy=False):
                """Keep.

                :param lazy: Whether to put off the decoding.
                """
                self.text = text
                if not lazy:
                    self.host, self.path
    ''',
    "a parameter can only be None": '''
        def nothing(inner: None = None):
            """Make the empty value.

            :param inner: What it holds.
            """
            return make()
    ''',
    "a parameter is there to be narrowed": '''
        from typing import TypeGuard
        def is_plugin(backend, kind) -> TypeGuard[str]:
            """Tell whether `backend` is a plugin."""
            return kind == "unknown"
    ''',
    "an operator is applied for its effect": '''
        def prepare(point, lazy=False):
            """Prepare.

            :param lazy: Whether to put off filling the table.
            """
            point.has_table = True
            if not lazy:
                point * 2
    ''',
    "a compiler's extension is not called as it is written": '''
        from numba.extending import intrinsic
        @intrinsic
        def bump(context, cell, step):
            """Add to a cell.

            :param step: How much to add.
            """
            def generate(builder, arguments):
                return builder.add(*arguments)
            return cell.signature, generate
    ''',
    "the word value is no value": '''
        def watch(target="self"):
            """Watch.

            :param target: What to watch. With `Watcher.ITSELF` (default value), the watcher.
            """
            return target
    ''',
    "a default in brackets is that of the object just named": '''
        def ask(line, patience=-1):
            """Ask.

            :param patience: The wait. -1 takes the default of the line (default 20 seconds).
            """
            return line, patience
    ''',
    "a clause inside brackets speaks of what stands there": '''
        def send(quiet=True):
            """Send.

            :param quiet: Commands stay quiet (but for add and drop, which default to False).
            """
            return quiet
    ''',
    "a second default follows a but": '''
        def split(marks=(",", ";")):
            """Split.

            :param marks: Defaults to ``(",",)`` (plus the tab), but ``(",", ";")`` for tables.
            """
            return marks
    ''',
    "a flag is called default": '''
        def path(flags=1):
            """Make one.

            Args:
                flags (int): default(0), external(1) or derived(4)
            """
            print(flags)
    ''',
    "keyword entries are the keys of a mapping": '''
        def match(data: dict):
            """Match.

            Args:
                data: A dictionary in the following format:

            Keyword Args:
                left: One image.
                right: The other.
            """
            print(data)
    ''',
    "a decorator's factory documents the function": '''
        def jit(**options):
            """Stand in for a compiler.

            Args:
                function: The function to compile.
            """
            def decorate(function):
                return function
            return decorate
    ''',
    "a heading has lost its title": '''
        def double(x):
            """Double it.

            Parameters
            ----------
            x : float
                Any number.

            -------
            twice : float
                The result.
            """
            return 2 * x
    ''',
    "a decorator documents the keywords of its wrapper": '''
        def delayed(method):
            """Let a method be put off.

            :param later: Whether to queue the call.
            :param group: Which queue.
            """
            def wrapper(*args, **kwargs):
                return queue(method, kwargs.pop("later", False), kwargs.pop("group", None))
            return wrapper
    ''',
    "a default in an example holds only there": '''
        def space(length, gap=-1):
            """Space it out.

            :param gap: E.g. for a length of 8 it defaults to 2.
            """
            return spread(length, gap)
    ''',
    "other parameters are those of a callback": '''
        def download(url, progress=None):
            """Download it.

            Args:
                url (str): From where.
                progress (Callable): Is told how far it is.

            Other Parameters:
                done (int): The bytes so far.
                total (int): All the bytes.
            """
            return start(url, progress)
    ''',
    "an entry gives only a type": '''
        def resize(value):
            """Set the size.

            Parameters
            ----------
            int
                The new size.
            """
            print(value)
    ''',
    "an annotation alone gives no new value": '''
        def pad(text, width=None):
            """:param width: How long to make it."""
            width: int
            return text.ljust(width)
    ''',
    "a sentence names something else of the project": '''
        def restore(model, state_dict):
            """Run before `load_state_dict`, on `model`."""
            model.prepare(state_dict)
        def load(model):
            model.load_state_dict({})
    ''',
    "the keys of a mapping of options end in its name": '''
        class Engine:
            """An engine. Its options:

            :param url: Where the broker is.
            :param topics: What to listen to.
            :param retry_options: How to try again.
            """
            def __init__(self, flow, options):
                self.parts = flow, options
    ''',
    "'Default' opens a description of the value": """
        class Table:
            #: Default alignment for text columns.
            text_alignment = "left"
    """,
    "an entry lists its keys in square brackets": '''
        def compact(options):
            """Compact.

            :param options: the options to use.
              [base] the base to use.
              [graph] True to always give a graph
                (default: False).
            """
            return options.get("base"), options.get("graph", False)
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []


def test_a_wrong_default_keeps_its_unit_and_gets_no_fix_in_another(tmp_path):
    source = '''
        def keep(limit=50 * 2**20):
            """Keep.

            :param limit: The most to keep, in bytes (default 2 GB).
            """
            return limit
    '''
    (violation,) = violations_in(tmp_path, source, all_rules())
    assert "as 2 GB, but it is 52428800" in violation.contradiction.message
    assert violation.contradiction.fix is None
