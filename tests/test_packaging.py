"""The product as it is installed outside the checkout. These download our dependencies."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.tools

ROOT = Path(__file__).parent.parent
LAYERS = ("analyzer", "providers", "resolvers")


def run(*command, cwd=None, expect=0):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, clone)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file(clone, wheel):
    tracked = run("git", "ls-files", "suite_static", *LAYERS, cwd=clone).split()
    expected = {
        name if name.startswith("suite_static/") else f"suite_static/{name}" for name in tracked
    }
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == expected


def test_it_scans_when_installed_from_a_wheel_or_a_git_url(clone, wheel, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    sample = shutil.copytree(ROOT / "fixtures" / "cards", tmp_path / "sample")
    for source in (wheel, f"git+{clone.as_uri()}"):
        run(programs / "pip", "install", "--quiet", "--no-compile", source)
        for command in ([programs / "suite-static"], [programs / "python", "-m", "suite_static"]):
            output = run(
                *command, "scan", ".", "--no-cache", "--format", "json", cwd=sample, expect=1
            )
            summary = json.loads(output)["summary"]
            assert (summary["findings"], summary["suspicions"]) == (2, 1)
        run(programs / "pip", "uninstall", "--quiet", "--yes", "suite-static")
