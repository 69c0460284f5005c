import sys
from textwrap import dedent

import pytest

from support.model_fixtures import clean_model_settings, server
from support.trees import write_tree

__all__ = ["clean_model_settings", "server"]


class Sandbox:
    """A project in which pytest runs, with the loopback server as its OpenAI."""

    def __init__(self, pytester, monkeypatch, server):
        self.root, self.server = pytester.path, server
        self._pytester, self._monkeypatch = pytester, monkeypatch

    def write(self, files):
        write_tree(self.root, {name: dedent(text) for name, text in files.items()})

    def run(self, *words):
        return self._pytester.runpytest_inprocess(*words, "-p", "no:anyio")

    def run_apart(self, *words):
        return self._pytester.runpytest_subprocess(*words, "-p", "no:anyio", timeout=300)

    def go_offline(self):
        self._monkeypatch.delenv("OPENAI_API_KEY")
        self._monkeypatch.setenv("OPENAI_BASE_URL", f"{self.server.url}/elsewhere")
        self._monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(self.root / ".other-cache"))


@pytest.fixture(autouse=True, scope="module")
def keep_libraries_loaded(tmp_path_factory):
    """pytester would unload the SDKs after each run, and they take seconds to import."""
    scratch = str(tmp_path_factory.getbasetemp())

    def forget_only_scratch_files(snapshot):
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(scratch):
                del sys.modules[name]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("_pytest.pytester.SysModulesSnapshot.restore", forget_only_scratch_files)
        yield


@pytest.fixture
def sandbox(clean_model_settings, pytester, server, monkeypatch, tmp_path):
    monkeypatch.chdir(pytester.path)
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    box = Sandbox(pytester, monkeypatch, server)
    box.write({"pyproject.toml": "[tool.pytest.ini_options]\n", ".env": ""})
    return box
