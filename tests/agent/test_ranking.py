"""Which questions are asked, in which order, and what they show of a change."""

import json

import pytest

from support.command import project
from support.model_server import ModelServer

__all__ = ["project"]

SIGNING = '''\
import hashlib

ROUNDS = 100


def sign(text):
    """Give the SHA-1 digest of the text."""
    return hashlib.sha1(text).hexdigest()


def stamp(text):
    """Put a signature under the text, and a line between them, as a letter would have it."""
    return text + "--" + sign(text)


def _stretch(key):
    return key * 16


def _inner(key):
    return _stretch(key)


def _outer(key):
    return _inner(key)


def derive(key):
    """Repeat the key 16 times."""
    return _outer(key)


def effort():
    """Give the number of rounds, which is 100."""
    return ROUNDS


class Ring:
    """Holds at most 8 keys."""

    def add(self, key):
        self.keys = [*self.keys, key][-8:]
'''
GUIDE = "# Other\n\nSee `effort`.\n\n# Signing\n\n`sign()` gives 40 hexadecimal digits.\n"


def ask(project, *words):
    return project.run("questions", "--format", "json", *words).json["questions"]


def after(project, old, new, *words):
    project.commit({"signing.py": SIGNING, "guide.md": GUIDE})
    project.write({"signing.py": SIGNING.replace(old, new)})
    return ask(project, "--diff", "HEAD", *words)


def names(questions):
    return [question["qualname"] or question["path"] for question in questions]


def test_the_edited_function_is_first_and_each_question_shows_the_change(project):
    asked = after(project, "sha1(text)", "md5(text)")
    assert names(asked) == ["sign", "stamp", "guide.md"]
    assert "lost `sha1`" in asked[0]["why"] and "The text uses `sha1`" in asked[0]["prompt"]
    change = "- return hashlib.sha1(text).hexdigest()\n+ return hashlib.md5(text)"
    assert all(change in question["prompt"] for question in asked)
    assert "40 hexadecimal" in asked[2]["prompt"] and "See `effort`" not in asked[2]["prompt"]


@pytest.mark.parametrize(
    ("old", "new", "name", "lost"),
    [
        ("key * 16", "key * 32", "derive", "16"),
        ("ROUNDS = 100", "ROUNDS = 10", "effort", "100"),
        ("[-8:]", "[-9:]", "Ring", "8"),
    ],
)
def test_undocumented_code_is_judged_by_the_nearest_text(project, old, new, name, lost):
    [asked] = after(project, old, new)
    assert asked["qualname"] == name and f"lost `{lost}`" in asked["why"]
    assert new in asked["prompt"].partition("The change under review")[0]


def test_a_class_that_names_a_method_and_a_user_of_an_operator_are_asked_about(project):
    source = '''\
class Span:
    """A range of numbers.

    `widen` always adds two.
    """

    def widen(self):
        """Make it wider."""
        self.end += 2

    def holds(self, number):
        """Tell whether the number is inside, the end included."""
        return number in self

    def __contains__(self, number):
        return number <= self.end
'''
    project.commit({"span.py": source})
    project.write({"span.py": source.replace("+= 2", "+= 3")})
    assert names(ask(project, "--diff", "HEAD")) == ["Span.widen", "Span"]
    project.write({"span.py": source.replace("<=", "<")})
    asked = {question["qualname"]: question for question in ask(project, "--diff", "HEAD")}
    assert "def __contains__" in asked["Span.holds"]["prompt"] and "Span.widen" not in asked


def test_a_class_speaks_for_what_its_undocumented_constructor_reads(project):
    source = 'SIZE = 8\n\n\nclass Ring:\n    """Holds 8 keys."""\n\n'
    source += "    def __init__(self, size=SIZE):\n        self.size = size\n"
    project.commit({"ring.py": source})
    project.write({"ring.py": source.replace("SIZE = 8", "SIZE = 9")})
    [asked] = ask(project, "--diff", "HEAD")
    assert asked["qualname"] == "Ring" and "+ SIZE = 9" in asked["prompt"]


def test_a_caller_that_would_not_show_the_change_is_not_asked_about(project):
    long = "".join(f"    text += b'{n}' * len(text)\n" for n in range(60))
    project.commit(
        {"signing.py": SIGNING.replace("    return hashlib", f"{long}    return hashlib")}
    )
    project.write({"signing.py": (project.root / "signing.py").read_text().replace("sha1", "md5")})
    words = ("--diff", "HEAD", "--max-prompt-tokens", "1400")
    assert names(ask(project, *words)) == ["sign"]
    assert "Open questions on 1 function" in project.run("scan", "--model", "agent", *words).out


def test_old_lines_are_masked_and_hold_no_comment_and_no_evidence(project):
    old = "    password = 'Zx81-kq77-Pw'  # private\n    return hashlib.sha1"
    project.commit({"signing.py": SIGNING.replace("    return hashlib.sha1", old)})
    project.write({"signing.py": SIGNING})
    asked = ask(project, "--diff", "HEAD")[0]
    assert "- password = '<masked>'\n" in asked["prompt"] and "private" not in asked["prompt"]
    claim = {"docstring_quote": "SHA-1", "code_quote": "password =", "category": "behavior"}
    verdict = {"passed": False, "disagreements": [claim | {"explanation": ""}]}
    project.write({"a.json": json.dumps({"id": asked["id"], "verdict": verdict})})
    assert project.run("answer", "a.json").code == 2


def test_an_answer_on_a_change_counts_after_it_is_committed(project):
    asked = after(project, "sha1(text)", "md5(text)")[0]
    project.git("commit", "-am", "Edit")
    verdict = {"passed": True, "disagreements": []}
    project.write({"a.json": json.dumps([{"id": asked["id"], "verdict": verdict}])})
    assert project.run("answer", "a.json").code == 0
    assert project.scan("--model", "agent").functions["sign"]["status"] == "pass"


def test_code_that_changed_after_its_docstring_is_a_lead(project):
    source = "".join(f'def {name}():\n    """Give one."""\n    return 1\n\n\n' for name in "abcd")
    project.commit({"m.py": source})
    edits = [('c():\n    """Give one."""\n    return 1', 'c():\n    """Give one."""\n    return 2')]
    edits += [
        ('b():\n    """Give one."""\n    return 1', 'b():\n    """Give one."""\n    return 3')
    ]
    edits += [('b():\n    """Give one.', 'b():\n    """Give three.'), ("def a", "import os\ndef a")]
    for old, new in edits:
        project.commit({"m.py": (source := source.replace(old, new))})
    leads = [q["qualname"] for q in ask(project) if "after its docstring" in q["why"]]
    assert leads == names(ask(project))[:1] == ["c"]
    project.write({"m.py": "\n\n" + source.removesuffix("1\n\n\n") + "4\n"})
    assert [q["qualname"] for q in ask(project) if "after its" in q["why"]] == ["c", "d"]


def test_a_limit_a_budget_and_an_export_follow_the_ranking(project, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    order = names(after(project, "sha1(text)", "md5(text)"))
    with ModelServer({"passed": True}) as server:
        words = ("--diff", "HEAD", "--model", "openai/gpt-6-luna", "--base-url", server.url)
        estimate = project.scan(*words, "--estimate", "--max-cost", "1").json["estimate"]
        assert (names(estimate["riskiest"]), estimate["within_budget"]) == (order, 3)
        assert (
            project.scan(*words, "--estimate", "--max-cost", "0").json["estimate"]["within_budget"]
            == 0
        )
        project.scan(*words, "--export-requests", "out.jsonl")
        assert (
            "Docstring of `signing.sign`" in (project.root / "out.jsonl").read_text().split("\n")[0]
        )
        judged = project.scan(*words, "--limit", "1")
        assert [f["status"] for f in judged.functions.values()] == ["pass", "unjudged"]
        assert (judged.code, len(server.requests)) == (0, 1)


@pytest.mark.parametrize(
    ("old", "new", "row"), [("@cache\n", "", "- @cache"), ("", "@cache\n", "+ @cache")]
)
def test_a_decorator_that_comes_or_goes_is_shown_as_the_change(project, old, new, row):
    source = 'from functools import cache\n\n\n{}def load(x):\n    """Load it."""\n    return [x]\n'
    project.commit({"m.py": source.format(old)})
    project.write({"m.py": source.format(new)})
    [asked] = ask(project, "--diff", "HEAD")
    assert asked["why"].startswith("it changed") and f"\n{row}\n" in asked["prompt"]


def test_an_edit_in_a_renamed_file_is_shown_as_the_change(project):
    project.commit({"old.py": SIGNING})
    project.git("mv", "old.py", "new.py")
    project.write({"new.py": SIGNING.replace("sha1", "md5")})
    asked = ask(project, "--diff", "HEAD")
    assert names(asked) == ["sign", "stamp"] and "lost `sha1`" in asked[0]["why"]


def test_the_history_of_one_file_is_no_lead_for_another(project):
    source = 'def {}():\n    """Give one."""\n    return {}\n'
    for value in (1, 2):
        edited = {"a.py": f"{source.format('a', 1)}\n\nN = {value}\n"}
        project.commit(edited | {"größe.py": source.format("b", value)})
    assert [q["qualname"] for q in ask(project) if "after its docstring" in q["why"]] == ["b"]


def test_a_page_does_not_pass_while_a_limit_leaves_a_section_out(project):
    section = (
        "# {0}\n\nIt always gives a number.\n\n```python\nimport signing\nsigning.{0}\n```\n\n"
    )
    guide = section.format("derive(2)") + section.format("effort()")
    project.write({"signing.py": SIGNING, "guide.md": guide})
    first, _ = ask(project, "guide.md")
    verdict = {"passed": True, "disagreements": []}
    project.write({"a.json": json.dumps({"id": first["id"], "verdict": verdict})})
    assert project.run("answer", "a.json").code == 0
    report = project.scan("--model", "agent", "--limit", "1", path="guide.md").json
    assert [page["status"] for page in report["documents"]] == ["unjudged"]


def test_a_reworded_message_loses_no_term(project):
    source = 'def f(n):\n    """Refuse an invalid size."""\n    raise ValueError(f"Invalid {n}")\n'
    project.commit({"m.py": source})
    project.write({"m.py": source.replace("Invalid", "Bad")})
    assert [asked["why"] for asked in ask(project, "--diff", "HEAD")] == ["it changed"]
