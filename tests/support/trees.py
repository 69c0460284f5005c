"""Build sample projects, and run the command on them."""

import os
import subprocess
import sys
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("suite-static"))

FAULTY = '''\
def deal(count=5):
    """Deal cards.

    Args:
        count: How many. Defaults to 3.
    """
    return count
'''


def write_tree(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def run(command, cwd, **environment):
    return subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        capture_output=True,
        text=True,
        timeout=300,
    )


def snapshot(root):
    return {path: path.lstat().st_mtime_ns for path in root.rglob("*")}


def failures(report):
    return [
        (Path(function.path).name, function.qualname, finding.rule)
        for function in report.failed
        for finding in function.findings
    ]
