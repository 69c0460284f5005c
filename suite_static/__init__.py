"""Find Python functions that do not do what their docstring says, without running them."""

__version__ = "0.1.0"

# Importing `typing` for this would slow every start, pytest's included.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from suite_static.analyzer.results import (
        DocumentResult,
        FileError,
        Finding,
        FunctionResult,
        Report,
        Summary,
        Suspicion,
    )
    from suite_static.api import (
        ScanOptions,
        analyze_file,
        analyze_file_async,
        analyze_source,
        analyze_source_async,
        scan,
        scan_async,
    )
    from suite_static.errors import SuiteStaticError, UsageError
    from suite_static.output import render
    from suite_static.output.merging import merge
    from suite_static.testing.testers.info import FunctionInfo
    from suite_static.testing.testers.output import NoVerdictError, SuiteOutput
    from suite_static.testing.testers.suites import async_suite, suite
    from suite_static.testing.testers.templates import (
        DEFAULT_DEPENDENCY_TEMPLATE,
        DEFAULT_PROMPT_TEMPLATE,
        DEFAULT_SYSTEM_PROMPT,
        format_dependencies,
        format_prompt,
    )

__all__ = [
    "DEFAULT_DEPENDENCY_TEMPLATE",
    "DEFAULT_PROMPT_TEMPLATE",
    "DEFAULT_SYSTEM_PROMPT",
    "DocumentResult",
    "FileError",
    "Finding",
    "FunctionInfo",
    "FunctionResult",
    "NoVerdictError",
    "Report",
    "ScanOptions",
    "SuiteOutput",
    "SuiteStaticError",
    "Summary",
    "Suspicion",
    "UsageError",
    "analyze_file",
    "analyze_file_async",
    "analyze_source",
    "analyze_source_async",
    "async_suite",
    "format_dependencies",
    "format_prompt",
    "merge",
    "render",
    "scan",
    "scan_async",
    "suite",
]

_HOMES = {
    "analyzer.results": (
        *("Report", "Summary", "FunctionResult", "DocumentResult"),
        *("Finding", "Suspicion", "FileError"),
    ),
    "api": (
        *("ScanOptions", "scan", "analyze_file", "analyze_source"),
        *("scan_async", "analyze_file_async", "analyze_source_async"),
    ),
    "errors": ("SuiteStaticError", "UsageError"),
    "testing.testers.info": ("FunctionInfo",),
    "testing.testers.output": ("NoVerdictError", "SuiteOutput"),
    "testing.testers.templates": (
        *("DEFAULT_DEPENDENCY_TEMPLATE", "DEFAULT_PROMPT_TEMPLATE", "DEFAULT_SYSTEM_PROMPT"),
        *("format_dependencies", "format_prompt"),
    ),
    "testing.testers.suites": ("async_suite", "suite"),
    "output": ("render",),
    "output.merging": ("merge",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        home = next((home for home, names in _HOMES.items() if name in names), None)
        if home is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from suite_static.startup import shielded_imports

        with shielded_imports():
            globals()[name] = getattr(__import__(f"{__name__}.{home}", fromlist=[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
