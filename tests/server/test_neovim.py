import json
import os
import re
from pathlib import Path

import pytest

from support.tools import ROOT, program, run
from support.trees import COMMAND

pytestmark = pytest.mark.tools


def test_the_documented_set_up_marks_mends_refreshes_and_suppresses(root, tmp_path):
    game = root / "game.py"
    sound = game.read_text().replace("How many", "Combien 🂡 é")
    game.write_text(sound.replace("count:", "cuont:"))
    init = tmp_path / "init.lua"
    init.write_text(re.findall(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editor.md").read_text())[0])
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    path = os.pathsep.join([os.path.dirname(COMMAND), os.environ["PATH"]])
    script = Path(__file__).with_name("session.lua")
    done = run(
        program("nvim"), "--headless", "-u", init, "-l", script, cwd=root, PATH=path, **homes
    )
    assert done.returncode == 0, done.stderr
    shown = json.loads(done.stdout)
    assert shown["seen"] == [["unknown-parameter cuont"], [], ["wrong-default 3"], []]
    suppressed = sound.replace("def ", "# suite-static: ignore[wrong-default]\ndef ")
    assert shown["lines"] == suppressed.splitlines()
