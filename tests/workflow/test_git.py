"""Nothing that a repository configures or holds may run."""

import os
import subprocess

import pytest

from support.command import clean

COMMAND_KEYS = (
    *("core.fsmonitor", "core.pager", "core.sshCommand", "core.alternateRefsCommand"),
    *("filter.trap.clean", "filter.trap.smudge", "diff.trap.textconv", "diff.trap.command"),
    *("diff.external", "pager.cat-file", "pager.ls-tree", "credential.helper"),
)


@pytest.fixture
def marker(tmp_path):
    return tmp_path / "marker"


@pytest.fixture
def trap(marker):
    def trap(path):
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n: > {marker}\nexit 1\n")
        path.chmod(0o755)
        return path

    return trap


def test_hooks_filters_drivers_and_a_git_in_the_tree_do_not_run(project, trap, marker, monkeypatch):
    project.commit({"a.py": clean("f"), ".gitattributes": "* filter=trap diff=trap\n"})
    project.commit({"a.py": clean("f", "return 3")})
    for hook in ("post-index-change", "reference-transaction", "post-checkout"):
        trap(project.root / ".git" / "hooks" / hook)
    for key in COMMAND_KEYS:
        project.git("config", key, trap(project.root / "bin" / "git"))
    trap(project.root / "git")
    project.write({"a.py": clean("f", "return 2")})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f".::bin:{project.root / 'bin'}", prepend=None)
        assert "needs git" in project.scan("--diff", "HEAD").err
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f".::bin:{project.root / 'bin'}", prepend=os.pathsep)
        patch.setenv("GIT_DIR", "elsewhere")
        assert list(project.scan("--diff", "HEAD").functions) == ["f"]
        assert project.scan("--diff", ":a.py").code == 2  # this form of ref reads the index
        assert "changed after its docstring" in project.run("questions").out
    assert not marker.exists()

    subprocess.run(["git", "diff", "HEAD"], capture_output=True)
    assert marker.exists(), "the traps must be able to spring"


def test_a_missing_object_is_not_fetched(project, trap, marker):
    project.commit({"a.py": clean("f")})
    blob = project.git("rev-parse", "HEAD:a.py")
    os.unlink(f".git/objects/{blob[:2]}/{blob[2:]}")
    project.git("config", "remote.origin.url", project.root)
    project.git("config", "remote.origin.promisor", "true")
    project.git("config", "remote.origin.uploadpack", trap(project.root / "fetch"))
    project.git("config", "protocol.file.allow", "always")
    project.write({"a.py": clean("f", "return 2")})
    done = project.scan("--diff", "HEAD")
    assert (done.code, "never fetches" in done.err, marker.exists()) == (2, True, False)

    with pytest.raises(subprocess.CalledProcessError):
        project.git("cat-file", "blob", blob)
    assert marker.exists(), "the trap must be able to spring"
