import re
import shlex

import pytest

from suite_static.analyzer import results
from suite_static.cli import main
from support.tools import ROOT

PAGE = (ROOT / "docs" / "reports.md").read_text(encoding="utf-8")


def test_every_json_key_is_documented():
    keys = {
        field.alias or name
        for record in results._Record.__subclasses__()
        for name, field in record.model_fields.items()
    }
    assert "doc_line" in keys
    assert {key for key in keys if f"`{key}`" not in PAGE} == set()


@pytest.mark.parametrize("block", re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL), ids=len)
def test_the_commands_run(block, tmp_path, monkeypatch):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "cards.py").write_text('def deal():\n    """Deal."""\n')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(tmp_path / "cache"))
    for command in block.splitlines():
        assert main(shlex.split(command)[1:]) == 0
