"""One file of a scan, with what is to be checked in it."""

from dataclasses import dataclass, field

from suite_static.engine import SourceFile
from suite_static.workflow.checks import CheckRequest
from suite_static.workflow.settings import FileRules


@dataclass(frozen=True)
class Target:
    file: SourceFile
    key: str
    """The file's name in baselines and fingerprints."""
    rules: FileRules
    request: CheckRequest
    reasons: dict[int, str] = field(default_factory=dict)
    """Under `--diff`, why each function is checked, by `def` line."""
