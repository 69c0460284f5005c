"""Moved to `claims/`."""

from suite_static.analyzer.claims.history import is_history, speaks_of_the_past

__all__ = ["is_history", "speaks_of_the_past"]
