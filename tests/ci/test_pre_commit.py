import sys

import pytest

from support.tools import commit_all, copy_of_project, run

pytestmark = pytest.mark.tools

FAULTY = '''\
def deal(count=7):
    """Deal cards.

    Args:
        count: How many. Defaults to 5.
    """
    return count
'''


def test_the_hook_installs_and_reports_a_fault(tmp_path):
    hooks = copy_of_project(tmp_path / "hooks")
    commit_all(hooks)
    project = tmp_path / "project"
    project.mkdir()
    (project / "my cards.py").write_text(FAULTY)
    (project / "--output=hijacked.py").write_text(FAULTY.replace("5", "7"))
    (project / "left_out.py").write_text(FAULTY)
    (project / "pyproject.toml").write_text('[tool.suite-static]\nexclude = ["left_out.py"]\n')
    (project / "notes.txt").write_text("not Python (")
    commit_all(project)
    try_repo = (sys.executable, "-m", "pre_commit", "try-repo", hooks)
    variables = {
        "PRE_COMMIT_HOME": str(tmp_path / "home"),
        "SUITE_STATIC_CACHE_DIR": str(tmp_path / "cache"),
    }
    result = run(*try_repo, "--all-files", cwd=project, **variables)
    assert result.returncode == 1
    assert "my cards.py:1: deal\n  wrong-default" in result.stdout, result.stdout
    assert "Checked 2 documented functions in 2 files: 1 failed" in result.stdout
    assert not (project / "hijacked.py").exists()

    # The same hook, on a staged change that falsifies a docstring in a file that is not staged.
    (project / "limits.py").write_text("COUNT = 5\n")
    (project / "user.py").write_text("import limits\n" + FAULTY.replace("7", "limits.COUNT"))
    commit_all(project)
    (project / "limits.py").write_text("COUNT = 6\n")
    run("git", "add", "limits.py", cwd=project).check_returncode()
    result = run(*try_repo, cwd=project, **variables)
    assert result.returncode == 1
    assert "user.py:2: deal\n  wrong-default" in result.stdout, result.stdout
    assert "my cards.py" not in result.stdout
