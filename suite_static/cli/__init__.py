"""The `suite-static` command."""

from suite_static.cli.entry import main

__all__ = ["main"]
