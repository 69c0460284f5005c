"""The boundary between our code and pytest's."""

from collections.abc import Iterator
from contextlib import contextmanager

import pytest

from suite_static.errors import UsageError
from suite_static.providers.errors import InvalidModel
from suite_static.startup import shielded_imports


@contextmanager
def our_work() -> Iterator[None]:
    """Keep the tree from shadowing our imports, and give pytest our usage errors as its own."""
    try:
        with shielded_imports():
            yield
    except (UsageError, InvalidModel) as error:
        raise pytest.UsageError(str(error)) from None
