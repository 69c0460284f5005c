"""Run the command in this process, in a sample project that is the working directory."""

import json
import os
import subprocess
from dataclasses import dataclass

import pytest

from suite_static.cli import main
from suite_static.options import ENVIRONMENT
from support.trees import write_tree


def faulty(name="deal", comment=""):
    """A function with one `unknown-parameter` and one `wrong-default` finding."""
    return f'''\
def {name}(count, seed=3):{comment and "  " + comment}
    """Work it out.

    Args:
        cuont: How many.
        seed: The seed. Defaults to 4.
    """
    return count + seed
'''


def clean(name, body="return 1"):
    return f'def {name}():\n    """Work."""\n    {body}\n'


@dataclass
class Done:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def summary(self):
        return self.json["summary"]

    @property
    def functions(self):
        return {each["qualname"]: each for each in self.json["functions"]}

    @property
    def rules(self):
        """The rules that failed, by function."""
        failed = (each for each in self.json["functions"] if each["findings"])
        return {each["qualname"]: [one["rule"] for one in each["findings"]] for each in failed}


class Project:
    def __init__(self, root, capsys):
        self.root = root
        self._capsys = capsys

    def write(self, files):
        write_tree(self.root, files)

    def run(self, *words):
        code = main([str(word) for word in words])
        return Done(code, *self._capsys.readouterr())

    def scan(self, *words, path="."):
        return self.run("scan", path, "--format", "json", *words)

    def git(self, *words):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        environment = {name: value for name, value in os.environ.items() if name[:4] != "GIT_"}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull}
        command = ["git", *identity, *map(str, words)]
        done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
        return done.stdout.rstrip()

    def commit(self, files):
        self.write(files)
        self.git("init", "--initial-branch=main")
        self.git("add", ".")
        self.git("commit", "-m", "Test")


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    for variable in ENVIRONMENT.values():
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    root = write_tree(tmp_path.resolve() / "project", {"pyproject.toml": ""})
    monkeypatch.chdir(root)
    return Project(root, capsys)
