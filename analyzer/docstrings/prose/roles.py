"""Moved."""

from suite_static.analyzer.claims.roles import *  # noqa: F403
