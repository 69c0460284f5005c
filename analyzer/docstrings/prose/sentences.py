"""Moved."""

from suite_static.analyzer.claims.sentences import *  # noqa: F403
