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
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert proofs_in(tmp_path, source, all_rules()) == []
