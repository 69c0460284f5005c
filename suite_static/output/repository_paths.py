"""Paths as code hosts want them: from the top of the repository, wherever the scan was run."""

import os
import posixpath
from collections.abc import Callable
from functools import cache

from suite_static.analyzer.results import Report
from suite_static.engine.git import checkout_top
from suite_static.engine.sources import path_from


def repository_paths(report: Report) -> Callable[[str], str]:
    """Return a function from a path as the report shows it to the path in its repository."""

    @cache
    def convert(path: str) -> str:
        if report.working_folder is not None and not os.path.isabs(path):
            return posixpath.join(report.working_folder, path)
        # The file is outside the working directory, or that is outside any repository.
        absolute = os.path.realpath(path) if os.path.lexists(path) else None
        top = absolute and checkout_top(absolute)
        return path_from(top, absolute) if top and absolute else path

    return convert
