"""Compare the inventory's flags with those that installed tools print for `--help`.

It installs the tools in a temporary environment, and runs them.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from suite_static.analyzer.inventory.commands import Command
from suite_static.analyzer.inventory.entry_points import started_by
from suite_static.analyzer.syntax.extraction.definitions import extract_facts
from suite_static.resolvers.project import Project
from suite_static.resolvers.workspace.snapshot import Workspace

TOOLS = {
    "pre-commit==4.3.0": ("pre_commit/main.py", "main"),
    "bump-my-version==1.2.4": ("bumpversion/cli.py", "cli"),
    "openapi-python-client==0.26.1": ("openapi_python_client/cli.py", "app"),
}
"""One each for argparse, click and typer, with the file and the name of its entry point."""
# The flags in "  -c, --config FILE   What it does, unlike --other", in a box or not.
ENTRY = re.compile(r"(?m)^(?:  |│[ *]{1,5})(-.*)")
DESCRIPTION = re.compile(r"  +[^ -].*")


def compared(words: list[str], command: Command) -> Iterator[tuple[str, set[str], set[str]]]:
    shown = subprocess.run(
        [*words, "--help"], capture_output=True, text=True, env=os.environ | {"COLUMNS": "400"}
    )
    if shown.returncode:  # Which of a function's possible names click takes depends on its version.
        return
    columns = " ".join(DESCRIPTION.sub("", entry) for entry in ENTRY.findall(shown.stdout))
    printed = set(re.findall(r"(?<![^\s/])--?\w[\w-]*", columns))
    yield " ".join([Path(words[0]).name, *words[1:]]), printed, set(command.flags)
    for name, child in command.subcommands.items():
        yield from compared([*words, name], child)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "install", "-qq", "--no-compile", "--target", scratch]
        subprocess.run([*pip, *TOOLS], check=True)
        os.environ["PYTHONPATH"] = scratch
        for release, (file, function) in TOOLS.items():
            package, alone = file.partition("/")[0], f"{scratch}/{release}"
            shutil.copytree(f"{scratch}/{package}", f"{alone}/{package}")
            paths = sorted(map(str, Path(alone).rglob("*.py")))
            project = Project(Workspace(alone, paths.copy), lambda _, text: extract_facts(text))
            root = started_by(project, project.open(f"{alone}/{file}"), function)
            rows = [*compared([f"{scratch}/bin/{release.partition('==')[0]}"], root)]
            print(f"{release}: {len(rows)} commands, {sum(len(row[1]) for row in rows)} flags")
            for title, printed, read in (row for row in rows if row[1] != row[2]):
                print(
                    f"  {title}: missing {sorted(printed - read)}, extra {sorted(read - printed)}"
                )


if __name__ == "__main__":
    main()
