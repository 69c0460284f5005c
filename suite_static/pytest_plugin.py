"""The pytest plugin. Every pytest run loads this, so the rest is imported only on use.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections.abc import Callable

    from suite_static.behavioral import BehavioralAssertion, SemanticAssertion
    from suite_static.testing.testers.suites import suite


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("suite-static", "docstrings against their code").addoption
    add("--semantic", action="store_true", help="instead of tests, check each documented function")
    add("--semantic-model", metavar="PROVIDER/NAME", help="the model that judges functions")
    add("--semantic-base-url", metavar="URL", help="the address of its server")
    add("--semantic-concurrency", metavar="N", type=int, help="--semantic: requests in flight")
    add("--semantic-max-cost", metavar="USD", type=float, help="--semantic: the most to spend")
    add("--semantic-baseline", metavar="FILE", help="--semantic: the findings that are known")
    for mode, meaning in (
        ("record", "keep each verdict in the verdict file"),
        ("replay", "take each verdict from the verdict file, and send nothing"),
    ):
        add(
            f"--semantic-{mode}",
            action="store_const",
            const=mode,
            dest="semantic_mode",
            help=meaning,
        )
    add("--semantic-file", metavar="FILE", help="default: semantic-verdicts.json in the rootdir")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "behavioral: a test in which a model judges a text")
    config.addinivalue_line("markers", "semantic: the deprecated name of `behavioral`")
    names = ("semantic", "semantic_mode", "semantic_model", "semantic_base_url")
    if any(config.getoption(name) for name in names):
        with _shielded():
            from suite_static.testing.plugin.activation import activate

            activate(config)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(obj: object) -> list[pytest.Item] | None:
    """Keep pytest from taking a module's `tester = suite()` for a test, and warning of it."""
    return (
        []
        if getattr(type(obj), "__module__", "") == "suite_static.testing.testers.suites"
        else None
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> None:
    """Add a tester's reasoning to a failed assertion, where pytest shows only its two ends."""
    output = sys.modules.get("suite_static.testing.testers.output")
    if output is None:
        return
    if call.excinfo and isinstance(call.excinfo.value, AssertionError):
        for subject, reasoning in dict.fromkeys(list(output.recent_failures)):
            call.excinfo.value.add_note(output.as_text(f"\n{subject} failed:\n{reasoning}"))
    if call.when != "setup":
        output.recent_failures.clear()


@pytest.fixture
def semantic_tester() -> suite:
    """A `suite()` with the run's model: `assert semantic_tester(function)`."""
    from suite_static import suite

    return suite()


@pytest.fixture
def behavioral_assert() -> BehavioralAssertion:
    """A `BehavioralAssertion` that takes its settings from the environment."""
    with _shielded():
        from suite_static.behavioral import BehavioralAssertion

        return BehavioralAssertion()


@pytest.fixture
def assert_behavioral_match(behavioral_assert: BehavioralAssertion) -> Callable[..., None]:
    """Assert that a text meets an expectation: `assert_behavioral_match(actual, expected)`."""
    return behavioral_assert.assert_behavioral_match


@pytest.fixture
def semantic_assert() -> SemanticAssertion:
    """Deprecated: use `behavioral_assert`."""
    with _shielded():
        from suite_static.behavioral import SemanticAssertion

        return SemanticAssertion()


@pytest.fixture
def assert_semantic_match(semantic_assert: SemanticAssertion) -> Callable[[str, str], None]:
    """Deprecated: use `assert_behavioral_match`."""
    return semantic_assert.assert_semantic_match


def _shielded() -> Any:
    from suite_static.startup import shielded_imports

    return shielded_imports()
