"""Moved."""

from suite_static.analyzer.docstrings.types import *  # noqa: F403
