"""Reports in each format. A format's module is imported only when it is asked for."""

from suite_static.reports.output import FORMATS, render, write_report

__all__ = ["FORMATS", "render", "write_report"]
