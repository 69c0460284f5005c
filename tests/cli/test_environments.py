"""Where third-party packages are read from."""

import pytest

from support.trees import write_tree

SITE = "lib/python3.12/site-packages"
USER = {"pyproject.toml": "", "app.py": "import widgets\n\ndef f():\n    widgets.make()\n"}
WIDGETS = "def make(): ...\n"


@pytest.fixture
def reaches(project, monkeypatch):
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(variable, raising=False)
    project.write(USER)
    return lambda *flags: "widgets.make" in project.run("graph", "app.py", *flags).json["app.f"]


@pytest.fixture
def elsewhere(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    write_tree(folder, {f"{SITE}/widgets.py": WIDGETS})
    return folder


@pytest.mark.parametrize("folder", [f".venv/{SITE}", "venv/Lib/site-packages"])
def test_the_projects_own_environment_unless_untrusted(project, reaches, folder):
    assert not reaches()
    project.write({f"{folder}/widgets.py": WIDGETS})
    assert reaches()
    assert not reaches("--untrusted")


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_the_activated_environment(reaches, elsewhere, monkeypatch, variable):
    monkeypatch.setenv(variable, str(elsewhere))
    assert reaches()
    assert reaches("--untrusted")


def test_untrusted_passes_over_an_activated_environment_in_the_tree(project, reaches, monkeypatch):
    project.write({f"env/{SITE}/widgets.py": WIDGETS})
    monkeypatch.setenv("VIRTUAL_ENV", str(project.root / "env"))
    assert reaches()
    assert not reaches("--untrusted")


@pytest.mark.parametrize("link", ["", SITE, f"{SITE}/widgets.py"])
def test_a_link_does_not_lead_out_of_the_tree(project, reaches, elsewhere, link):
    path = project.root / ".venv" / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(elsewhere / link)
    assert not reaches()


@pytest.mark.parametrize("inner", ["", SITE])
def test_the_option_takes_an_environment_or_its_packages(reaches, elsewhere, inner):
    assert reaches("--site-packages", str(elsewhere / inner))


@pytest.mark.parametrize("command", ["scan", "graph"])
def test_a_folder_without_packages_gets_a_warning(project, reaches, elsewhere, command):
    (project.root / "empty").mkdir()
    assert "holds no packages" in project.run(command, ".", "--site-packages", "empty").err
    assert "holds no" not in project.run(command, ".", "--site-packages", str(elsewhere)).err


def test_verbose_says_where_inference_gave_up_even_from_the_cache(project):
    chain = "".join(f"    v{n + 1} = v{n}\n" for n in range(400))
    project.write({"long.py": f"def f():\n    v0 = ''\n{chain}    v400.strip()\n"})
    assert "too hard" not in project.run("graph", ".").err
    assert "long.py: a value was too hard to follow" in project.run("graph", ".", "--verbose").err
