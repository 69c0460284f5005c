"""Run model-written tests on real releases, in an environment that is then thrown away.

This runs third-party code and a model's code. Use a machine that has nothing to lose.
"""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from verdicts_cases import Case


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = str(folder / "venv" / "bin" / "python")
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run([self.python, "-m", "pip", "install", "-qq", "pytest"], check=True)

    def imports(self, requirement: str, case: Case) -> bool:
        """Install a release apart from all others, and try to import the function's module."""
        if not (self.folder / requirement).exists():
            pip = [
                self.python,
                "-m",
                "pip",
                "install",
                "-qq",
                "--no-compile",
                "--only-binary=:all:",
            ]
            subprocess.run([*pip, "--target", self.folder / requirement, requirement])
        module = case.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        return "imported" in self._run(requirement, "-c", f"import {module}; print('imported')")

    def outcomes(self, requirement: str, tests: Path) -> dict[str, str]:
        """Give PASSED, FAILED or ERROR for each test of the file."""
        flags = "-rA", "--tb=no", "-p", "no:cacheprovider", "--noconftest", "-c", os.devnull
        printed = self._run(requirement, "-m", "pytest", *flags, str(tests))
        found = re.findall(r"(?m)^(PASSED|FAILED|ERROR) \S*?::(\S+)", printed)
        return {name: outcome for outcome, name in found}

    def _run(self, requirement: str, *arguments: str) -> str:
        variables = {"PYTHONPATH": str(self.folder / requirement), "HOME": str(self.folder)}
        variables |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "LANG": "C.UTF-8"}
        with suppress(subprocess.TimeoutExpired):
            return subprocess.run(
                [self.python, "-B", *arguments],
                cwd=self.folder,
                env=variables,
                capture_output=True,
                text=True,
                timeout=120,
            ).stdout
        return ""


def try_tests(environment: Environment, case: Case, tests: Path) -> str:
    """Say what a finding's tests show on its release and, for a faulty one, on the fixed one."""
    if not all(environment.imports(r, case) for r in (case.requirement, case.fixed_requirement)):
        return "a release does not import"
    if not tests.exists() or "def test" not in tests.read_text(encoding="utf-8"):
        return "no test"
    before = environment.outcomes(case.requirement, tests)
    failing = [name for name, outcome in before.items() if outcome == "FAILED"]
    if not failing:
        return "passes" if "PASSED" in before.values() else "does not run"
    if case.requirement == case.fixed_requirement:
        return "fails"
    after = environment.outcomes(case.fixed_requirement, tests)
    is_proof = any(after.get(name) == "PASSED" for name in failing)
    return "fails, then passes" if is_proof else "fails on both"
