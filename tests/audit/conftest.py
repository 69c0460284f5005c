import pytest

from support.command import project  # noqa: F401
from support.model_fixtures import clean_model_settings, server  # noqa: F401


@pytest.fixture
def audit(project):  # noqa: F811
    """Write some files, whose code is inert and is only read, and audit the project."""

    def run(files, *words):
        project.write(files)
        return project.run("audit", "--format", "json", *words)

    return run
