"""Read a JSON report back."""

import json
import os
from pathlib import Path

from pydantic import ValidationError

from suite_static.analyzer.results import Report
from suite_static.errors import UsageError

_SCHEMA = Report().schema_version


def read_report(path: str | os.PathLike[str]) -> Report:
    """Load what `--format json` wrote, in UTF-8, UTF-16 or UTF-32, with or without a BOM.

    Raises:
        UsageError: The file cannot be read, is not a report or has an unknown schema version.
    """
    content = _read_json(Path(path))
    if not isinstance(content, dict) or "schema" not in content:
        raise UsageError(f'{path} is not a suite-static JSON report: it has no "schema"')
    if type(content["schema"]) is not int or content["schema"] != _SCHEMA:
        raise UsageError(
            f"{path} has schema {content['schema']!r}, and this version of suite-static reads "
            f"only schema {_SCHEMA}. Use the version that wrote it."
        )
    for key in ("functions", "errors", "summary"):
        if key not in content:
            raise UsageError(f'{path} is not a whole report: it has no "{key}"')
    try:
        return Report.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise UsageError(f"{path} is not a valid report: {place}: {first['msg']}") from error


def _read_json(path: Path) -> object:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    if not data.strip():
        raise UsageError(f"{path} is empty. Did its scan finish?")
    try:
        return json.loads(data)  # given bytes, it works out the encoding
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON ({error}). Write it with --format json.") from error
