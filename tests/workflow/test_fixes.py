import os
import stat
from pathlib import Path

import pytest

from suite_static.analyzer.documents import documents_in
from suite_static.analyzer.rules.rule import Fix
from suite_static.engine import SourceFile
from suite_static.workflow.fixes import FixedFile
from suite_static.workflow.repairs import repair
from support.command import faulty
from support.projects import make_project
from support.trees import snapshot

SOURCE = faulty().replace("How many", "Combien déjà")
SAVED = {
    "plain.py": SOURCE.encode(),
    "bom_crlf.py": SOURCE.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr.py": ("# coding: latin-1\n" + SOURCE).replace("\n", "\r").encode("latin-1"),
    "late_cookie.py": ("# Café\n# coding: latin-1\n" + SOURCE).encode("latin-1"),
    "mixed.py": ("\f\n" + SOURCE).replace("\n", "\r\n", 3).rstrip().encode(),
    "tabs.py": SOURCE.replace("    ", "\t").encode(),
}


def test_only_the_docstring_changes_and_only_once(project):
    project.write(SAVED | {"hushed.py": faulty("hushed", "# suite-static: ignore")})
    os.chmod("plain.py", 0o751)
    done = project.scan("--fix")
    assert (done.summary["fixed"], done.summary["findings"]) == (6, 6)
    for name, data in SAVED.items():
        assert Path(name).read_bytes() == data.replace(b"cuont", b"count")
    assert stat.S_IMODE(os.stat("plain.py").st_mode) == 0o751
    assert "cuont" in Path("hushed.py").read_text()

    before = snapshot(project.root)
    assert project.scan("--fix").json["functions"] == done.json["functions"]
    assert snapshot(project.root) == before


def test_only_unsafe_fixes_delete_an_entry(project):
    kept = b'def f(a):\r\n    """Act.\r\n\r\n    :param a: It.\r\n%s    """\r\n    print(a)\r\n'
    project.write({"a.py": kept % b"    :param b: Gone,\r\n        long ago.\r\n"})
    assert project.scan("--fix").summary["fixed"] == 0
    assert project.scan("--fix", "--unsafe-fixes").summary["fixed"] == 1
    assert Path("a.py").read_bytes() == kept % b""


def test_a_preview_writes_nothing_and_shows_what_fix_then_does(project):
    # The misspelt name hides the wrong default until it is repaired.
    source = faulty().replace("seed: The", "sead: The").replace("cuont", "count")
    project.write({"a.py": source})
    preview = project.run("scan", ".", "--show-fixes", "--unsafe-fixes")
    assert (preview.code, Path("a.py").read_text()) == (1, source)
    assert "+        seed: The seed. Defaults to 3.\n" in preview.out
    done = project.scan("--fix", "--unsafe-fixes", "--show-fixes")
    assert (done.code, done.summary["fixed"]) == (0, 2)
    assert Path("a.py").read_text() == source.replace("sead", "seed").replace("to 4", "to 3")


@pytest.mark.parametrize("flags", [["--untrusted"], ["--shard", "1/2"], ["--estimate"]])
def test_fix_is_refused(project, flags):
    project.write({"a.py": faulty()})
    done = project.scan("--fix", *flags)
    assert (done.code, flags[0] in done.err, Path("a.py").read_text()) == (2, True, faulty())


@pytest.mark.parametrize(
    ("line", "new", "repaired"),
    [
        ('def f(old): """Use old."""  # old', "new", 'def f(old): """Use new."""  # old'),
        ('def f(): """older, old"""', "new", 'def f(): """older, new"""'),
        ('def f(): r"""old."""', r"'\n'", r'''def f(): r"""'\n'."""'''),
        ('def f(): """old."""', r"'\n'", None),
        ('def f(): "old."', '"a"', None),
        ('def f(): "old."', '"; evil(); "', None),
        ('def f(): "old."', '" "', None),
        ('def f(old): "Work."  # old', "new", None),
    ],
)
def test_a_repair_never_leaves_the_docstring(tmp_path, line, new, repaired):
    project = make_project(tmp_path, {"a.py": line})
    module = project.open(str(tmp_path / "a.py"))
    changes = repair(module, documents_in(module)[0].texts[0], 1, Fix("old", new, safe=False))
    assert [change.new for change in changes] == ([[repaired]] if repaired else [])


def test_an_edit_made_meanwhile_or_a_failed_write_loses_nothing(tmp_path, monkeypatch):
    path = tmp_path / "a.py"
    path.write_bytes(b"edited")
    file = SourceFile(str(path), "a.py", str(tmp_path))
    assert FixedFile(file, b"before", b"after").write() == "it changed during the scan"

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert FixedFile(file, b"edited", b"after").write() == "No space left on device"
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"edited")
