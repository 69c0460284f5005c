"""Moved."""

from suite_static.analyzer.claims.words import *  # noqa: F403
