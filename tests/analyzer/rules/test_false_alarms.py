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
