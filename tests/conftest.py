import os
import signal

import pytest

from suite_static.options import ENVIRONMENT


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """Keep the developer's model and cache out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in os.environ.keys() & ENVIRONMENT.values():
            patch.delenv(variable)
        patch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_works():
    """A shell's background job inherits an ignored SIGINT, which would hang the tests of it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
