"""A file as people save it gives the findings and line numbers of the clean one."""

import json

import pytest

from suite_static import analyze_file, analyze_source
from suite_static.cli import main
from support.trees import FAULTY, write_tree

CLEAN = f"# A café's cards.\n\n{FAULTY}"
ESCAPED = CLEAN.replace(
    '"""Deal cards.\n\n    Args:\n', '("Deal cards.\\n"\n    "\\n"\n    "Args:\\n"\n'
)
VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 5),
    "bom": CLEAN.encode("utf-8-sig"),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "coding line": ("# coding: latin-1\n" + CLEAN.replace("\n\n", "\n", 1)).encode("latin-1"),
    "tabs": CLEAN.replace("    ", "\t"),
    "form feed": CLEAN.replace("\n\ndef", "\n\f\ndef"),
    "form feed before def": CLEAN.replace("def", "\fdef"),
    "unicode separators": CLEAN.replace("A café", "A\u2028\x85\x1c café"),
    "non-ascii names": CLEAN.replace("count", "größe"),
    "no final newline": CLEAN.rstrip("\n"),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "raw": CLEAN.replace('"""Deal', 'r"""Deal'),
    "single quotes": CLEAN.replace('"""', "'''"),
    "concatenated": ESCAPED.replace("        count: How", '    "    count: How').replace(
        '3.\n    """', '3.\\n"\n    "")'
    ),
}
EXPECTED = [(3, "wrong-default", 7, 3)]


def located(report):
    assert report.errors == []
    return [
        (function.line, finding.rule, finding.doc_line, finding.code_line)
        for function in report.functions
        for finding in function.findings
    ]


@pytest.mark.parametrize("variant", ["clean", *VARIANTS])
def test_a_saved_variant(tmp_path, variant):
    write_tree(tmp_path, {"cards.py": VARIANTS.get(variant, CLEAN)})
    assert located(analyze_file(tmp_path / "cards.py", no_cache=True)) == EXPECTED


def test_an_audit_of_saved_variants(tmp_path, capsys):
    texts = {
        "a.py": "import os\n\nos.system('true')\n",
        "a.pth": "a\n\nimport os; os.system('true')",
    }
    files = {
        f"{number}{name}": text.replace("\n", end).encode(codec)
        for name, text in texts.items()
        for number, (end, codec) in enumerate([("\r\n", "utf-8-sig"), ("\r", "utf-8")])
    }
    main(["audit", str(write_tree(tmp_path, files)), "--format", "json", "--no-cache"])
    assert [found["line"] for found in json.loads(capsys.readouterr().out)["surprises"]] == [3] * 4


@pytest.mark.parametrize("name", ["my cards/a b.py", "карты/牌.py", "-x/[a]*.py", "a.b/c.d.py"])
def test_an_unusual_path(tmp_path, monkeypatch, name):
    monkeypatch.chdir(write_tree(tmp_path, {name: CLEAN}))
    report = analyze_file(name, no_cache=True)
    assert (located(report), report.functions[0].path) == (EXPECTED, name)


def test_text_that_is_already_decoded_is_not_decoded_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = VARIANTS["coding line"].decode("latin-1").replace("count", "größe")
    assert located(analyze_source(source, no_cache=True)) == EXPECTED
