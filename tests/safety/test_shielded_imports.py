import importlib
import importlib.metadata
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from suite_static.startup import shielded_imports
from support.trees import write_tree


@pytest.fixture(autouse=True)
def tree_on_path(tmp_path, monkeypatch):
    write_tree(tmp_path, {"colorsys.py": "ours = False", "only_in_tree.py": ""})
    write_tree(tmp_path, {"trap-1.dist-info/METADATA": "Name: trap\nVersion: 1\n"})
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    yield
    for name in ("colorsys", "only_in_tree"):
        sys.modules.pop(name, None)


def as_our_code(source):
    names = {"__name__": "suite_static.sample", "importlib": importlib}
    exec(source, names)
    return names


@pytest.mark.parametrize("source", ["import {0}", "{0} = importlib.import_module('{0}')"])
def test_we_get_what_is_installed_or_nothing(source):
    with shielded_imports():
        assert hasattr(as_our_code(source.format("colorsys"))["colorsys"], "rgb_to_hsv")
        with pytest.raises(ModuleNotFoundError):
            as_our_code(source.format("only_in_tree"))


def test_the_trees_distributions_are_hidden_from_us_alone():
    with shielded_imports():
        assert importlib.metadata.version("trap") == "1"
        with pytest.raises(importlib.metadata.PackageNotFoundError):
            as_our_code("importlib.metadata.version('trap')")


def test_the_callers_imports_work_meanwhile():
    with shielded_imports(), ThreadPoolExecutor(1) as thread:
        import colorsys

        assert colorsys.ours is False
        assert thread.submit(importlib.import_module, "only_in_tree").result()


def test_nested_blocks_restore_the_finders():
    before = [*sys.meta_path]
    with shielded_imports():
        with shielded_imports():
            pass
        with pytest.raises(ModuleNotFoundError):
            as_our_code("import only_in_tree")
    assert sys.meta_path == before
