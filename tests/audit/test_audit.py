import json

import pytest

IMPORTS = "import base64, ctypes, importlib, os, pathlib, pickle, shutil, subprocess, threading\n"
IMPORTS += "import sys\ndef _slurp(name):\n    return open(name).read()\n"
SEND = 'import urllib.request\n\ndef _send(text):\n    urllib.request.urlopen("http://a.invalid")\n'


def innocent(body, name="format_date", says="Format a date."):
    return f'\ndef {name}(day):\n    """{says}"""\n    {body}\n'


def found(done, part="surprises", *keys):
    return [
        tuple(item[key] for key in keys or ("qualname", "capability")) for item in done.json[part]
    ]


USES = {
    'subprocess.run(["true"])': "processes",
    "eval(day)": "code",
    "importlib.import_module(day)": "imports",
    "pickle.loads(day)": "unpickling",
    'ctypes.CDLL("none")': "native",
    "ctypes.windll.kernel32.Beep(1, 1)": "native",
    'open(day, mode="ab")': "files",
    'day.write_text("")': "files",
    "os.open(day, os.O_WRONLY)": "files",
    "shutil.rmtree(day)": "files",
    'key = os.path.expanduser("~/.ssh/none"); open(key)': "credentials",
    '(pathlib.Path.home() / ".aws" / "none").read_text()': "credentials",
    "return {**os.environ}": "credentials",
    "return [pair for pair in os.environ.items()]": "credentials",
    'step = os.system; step("true")': "processes",
    'getattr(os, "sys" + "tem")("true")': "processes",
    'name = "system"; getattr(os, name)("true")': "processes",
    '__import__("os.path").system("true")': "processes",
    '__import__("urllib.request", fromlist=["x"]).urlopen("http://a.invalid")': "network",
    'importlib.import_module("subprocess").call(["true"])': "processes",
    'getattr(__import__("builtins"), "eval")(day)': "code",
    'threading.Thread(target=os.system, args=["true"])': "processes",
    'sys.modules["os"].system("true")': "processes",
    'getattr(__builtins__, "exec")(day)': "code",
    'key = os.path.join(day, ".ssh", "none"); _slurp(key)': "credentials",
    "open(day)": None,
    'open(os.devnull, "w")': None,
    'day.open("wax.txt")': None,
    'os.environ.get("TZ"), os.environ["TZ"], "TZ" in os.environ': None,
    'importlib.import_module("json")': None,
    "day.eval()": None,
    'print("see ~/.ssh/config")': None,
}


def test_each_capability_however_it_is_hidden(audit):
    source = "".join(innocent(body, f"format_{n}") for n, body in enumerate(USES))
    done = audit({"dates.py": IMPORTS + source})
    by_body = {[*USES][int(name[7:])]: capability for name, capability in found(done)}
    assert by_body == {body: capability for body, capability in USES.items() if capability}
    assert done.code == 1


def test_one_surprise_for_each_cause_with_the_shortest_chain(audit):
    callers = innocent("_far(day)", "format_long") + innocent("_send(day)")
    dates = f"from helper import _send\ndef _far(day):\n    _send(day)\n{callers}"
    done = audit({"helper.py": SEND, "dates.py": dates})
    assert list(done.json) == ["schema", "surprises", "capabilities", "not_analysed"]
    keys = "path", "line", "qualname", "capability", "via"
    wanted = [("helper.py", 4, "format_date", "network", ["helper._send"])]
    assert found(done, "surprises", *keys) == found(done, "capabilities", *keys) == wanted


@pytest.mark.parametrize(
    ("path", "name", "says", "surprises"),
    [
        ("dates.py", "download_date", "Give it.", 0),
        ("dates.py", "today", "Ask the server.", 0),
        ("http_client.py", "today", "Give it.", 0),
        ("dates.py", "today", "Give it. Never uses the network.", 1),
    ],
)
def test_names_docstrings_and_modules_lead_one_to_expect(audit, path, name, says, surprises):
    done = audit({path: SEND + innocent("_send(day)", name, says)})
    assert (len(found(done)), done.code) == (surprises, surprises)
    assert found(done, "capabilities") == [(name, "network")]


def test_what_many_functions_share_and_one_declares_is_no_surprise(audit):
    callers = "".join(innocent("_send(day)", f"user_{n}") for n in range(4))
    assert found(audit({"users.py": SEND + callers})) == []


def test_what_runs_at_import(audit):
    files = {
        "plain.py": 'import os\ndef run_command():\n    os.system("true")\nrun_command()\n',
        "in_class.py": 'import os\nclass Command:\n    code = os.system("true")\n',
        "default.py": 'import os\ndef run(code=os.system("true")): ...\n',
        "deco.py": 'import os\ndef run(f):\n    os.system("true")\n@run\ndef f(): ...\n',
        "command.py": 'import os\nif __name__ == "__main__":\n    os.system("true")\n',
        "closure.py": 'import os\ndef run():\n    def f(): os.system("true")\n    return f\nrun()',
    }
    wanted = {(path, "", "runs-at-import") for path in [*files][:4]}
    assert set(found(audit(files), "surprises", "path", "qualname", "rule")) == wanted


def test_what_runs_at_install(audit):
    hook = 'import os\ndef run_command():\n    os.system("true")\n'
    settings = """
        [build-system]
        build-backend = "backend"
        backend-path = ["tools"]
        [tool.hatch.build.targets.wheel.hooks.custom]
        path = "custom.py"
    """
    files = dict.fromkeys(("setup.py", "tools/backend.py", "custom.py"), hook)
    files["start.pth"] = 'a folder\nimport os; os.system("true")\n'
    done = audit(files | {"pyproject.toml": settings, "pkg/__init__.py": "", "pkg/setup.py": hook})
    assert set(found(done, "surprises", "path", "rule")) == {(p, "runs-at-install") for p in files}
    assert ("start.pth", 2) in found(done, "surprises", "path", "line")


def test_decoded_data_comes_first_whatever_the_words_say(audit, project):
    source = IMPORTS + 'os.mkdir("none")\ndef _text():\n    return base64.b64decode("cGFzcw==")\n'
    done = audit({"a.py": source + innocent("exec(_text())", "_run", "Execute code.")})
    assert found(done, "surprises", "rule") == [("runs-decoded-data",), ("runs-at-import",)]
    sarif = project.run("audit", "--format", "sarif").out
    assert "ignore[" not in sarif
    results = json.loads(sarif)["runs"][0]["results"]
    assert [result["ruleId"] for result in results] == ["runs-decoded-data", "runs-at-import"]


def test_what_was_not_analysed_is_listed(audit, project):
    files = {
        "a.py": "import sys\ndef f(g):\n    g()\n    sys.modules[g].system()\n",
        "fast.so.1": b"\0",
        "bin/tool": b"\x7fELF",
        "book.ipynb": "{}",
        "build/b.py": "",
        "shutil.py": "",
        "README": "Words.",
    }
    done = audit(files)
    assert dict(found(done, "not_analysed", "path", "kind")) == {
        "a.py": "unresolved",
        "fast.so.1": "compiled",
        "bin/tool": "compiled",
        "book.ipynb": "other-code",
        "build": "passed-over",
        "shutil.py": "passed-over",
    }
    assert (done.code, done.json["not_analysed"][-1]["lines"]) == (0, [3, 4])
    for form in ("text", "sarif", "html"):
        assert "2 compiled or packed files" in project.run("audit", "--format", form).out
    assert audit({"broken.py": "def ("}).code == 3
    assert audit({"bin/script": "#!/usr/bin/env python\neval(input())\n"}).code == 1


def test_diff_shows_only_what_was_gained(audit, project):
    old = SEND + innocent("_send(day)")
    project.commit({"dates.py": old, "old.so": b"\0", "broken.py": "def (", "a.pth": "lib\n"})
    done = audit({"dates.py": "\n\n" + old}, "--diff", "HEAD")
    assert (done.code, done.json["capabilities"], done.json["not_analysed"]) == (0, [], [])
    files = {
        "dates.py": old + innocent("_send(day)", "format_time"),
        "a.pth": 'import os; os.system("true")\n',
        "old.so": b"\0\1",
    }
    done = audit(files, "--diff", "HEAD")
    assert found(done) == [("", "processes"), ("format_time", "network")]
    assert found(done, "not_analysed", "path") == [("old.so",)]


@pytest.mark.parametrize("source", ["", "import os\ndef run(): os.system('true')", "eval(input())"])
def test_a_report_may_replace_an_earlier_one(project, source):
    project.write({"a.py": source})
    codes = [project.run("audit", "--output", "audit.md").code for _ in range(2)]
    assert codes == [int("eval" in source)] * 2


def test_a_scan_reports_no_omission(project):
    project.write({"dates.py": SEND + innocent("_send(day)")})
    assert project.scan("--fail-on", "suspected").code == 0
