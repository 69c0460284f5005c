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
