import re

import pytest

from suite_static.judging.prompt.layout import size_of
from suite_static.judging.verdicts.questions import Question


def dependencies(prompt):
    return re.findall(r"^Dependency ([\d.]+): `(.+?)`", prompt.user, re.M)


def test_dependencies_are_numbered_under_their_callers(prompt):
    assert dependencies(prompt) == [
        ("1", "deck.shuffle_cards"),
        ("1.1", "random.Random.shuffle"),
        ("2", "game.split_cards"),
    ]
    assert "called as `random.shuffle`" in prompt.user
    assert "cards[start::count]" in prompt.user
    assert "HANDS = 2" in prompt.user
    assert "randbelow" not in prompt.user


@pytest.mark.parametrize(("depth", "numbers"), [(0, []), (1, ["1", "2"])])
def test_depth_limits_the_dependencies(prompts_of, cards, depth, numbers):
    [prompt] = prompts_of(depth=depth, **cards)
    assert [number for number, _ in dependencies(prompt)] == numbers


def test_a_docstring_is_sent_once_and_comments_and_paths_never(prompt, tmp_path):
    assert prompt.user.count("Shuffle the cards") == 1
    assert "remark" not in prompt.user and "another" not in prompt.user
    assert str(tmp_path) not in prompt.user and ".py" not in prompt.user


def test_cycles_and_shared_callees_appear_once(prompts_of):
    source = 'def a():\n    "Doc."\n    b(); c(); a()\ndef b():\n    c(); a()\ndef c():\n    b()\n'
    assert dependencies(prompts_of(m=source, depth=9)[0]) == [("1", "m.b"), ("2", "m.c")]


def test_moving_and_commenting_change_nothing_that_is_sent(prompts_of, cards, prompt):
    moved = "\n\n# note\n" + cards["game"].replace("a private remark", "x\n\n    # y")
    [after] = prompts_of(**cards | {"game": moved})
    assert Question(after).id == Question(prompt).id
    assert after.docstring.lines[0] == prompt.docstring.lines[0] + 3


def test_an_edit_to_a_dependency_changes_the_question(prompts_of, cards, prompt):
    [after] = prompts_of(**cards | {"deck": cards["deck"].replace("(cards)\n", "(cards[1:])\n")})
    assert Question(after).id != Question(prompt).id


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ('def f(): "Doc."; return "#"  # c\n', 'def f(): return "#"'),
        ('def f(a: "x:" = {1: 2}) -> "y":\n  r"Do" "c."\n  "z"\n', None),
        ('def f(\n  a,  # c\n):\n  ("Do"  # c\n   "c.")\n  (a)\n', "def f(\n  a,\n):\n  (a)"),
        ('def f():\n\t"""Doc.\n\t"""; g()\n', "def f():\n\t g()"),
        ('def f():\n  "Doc."\n  def g():\n    "Doc."\n    1\n', "def f():\n  def g():\n    1"),
        ('@d  # é\ndef f():\n  "Doc."\n  "é#"  # c\n', '@d\ndef f():\n  "é#"'),
    ],
)
def test_docstrings_and_comments_are_cut_however_they_are_written(prompts_of, source, code):
    expected = code or 'def f(a: "x:" = {1: 2}) -> "y":\n  "z"'
    assert prompts_of(m=source)[0].code[0].excerpt.text == expected


def test_a_method_comes_with_its_class_and_attributes(prompts_of):
    source = '''
    class Clock(Base):
        """Shows the time spent."""
        unit = "ms"
        def show(self, thing):
            """Show it."""
            return thing.frobnicate(self.unit)
    '''
    [prompt] = prompts_of(m=source)
    assert 'class Clock(Base):\n    """Shows the time spent."""' in prompt.user
    assert 'unit = "ms"' in prompt.user
    assert "Calls not resolved: `thing.frobnicate`." in prompt.user


def many_helpers(count):
    body = "".join(f"    x = x * {line} + len(str(x))\n" for line in range(20))
    helpers = "".join(f"def helper{n}(x):\n{body}    return x\n" for n in range(count))
    calls = "".join(f"    helper{n}(1)\n" for n in range(count))
    return f'def f():\n    "Doc."\n{calls}{helpers}'


@pytest.mark.parametrize("tokens", [1600, 2000, 2500, 4000])
def test_the_budget_holds_and_what_is_left_out_is_said(prompts_of, tokens):
    shape = {"needs": ["helper7"], "cases_as_tests": True} if tokens % 1000 else {}
    [prompt] = prompts_of(m=many_helpers(40), tokens=tokens, **shape)
    second_ask = Question(prompt, again=True).request
    assert size_of(second_ask.system) + size_of(second_ask.user) <= tokens
    assert "helper39(1)" in prompt.user
    assert "Left out" in prompt.user or "body not shown" in prompt.user


def test_a_function_over_the_budget_is_sent_whole_and_alone(prompts_of):
    [prompt] = prompts_of(m=many_helpers(5), tokens=10)
    assert "helper4(1)" in prompt.user and "Left out" in prompt.user
    assert not dependencies(prompt) and prompt.problem is None


def test_a_function_over_the_limit_is_an_error_and_is_not_sent(prompts_of, ask, server):
    source = f'def f():\n    "Doc."\n    return "{"word " * 40_000}"\n'
    [outcome] = ask(prompts_of(m=source)).judgements
    assert (outcome.status, server.requests) == ("error", [])
    assert "32,000" in outcome.reason


def test_the_fence_cannot_be_closed_from_inside(prompts_of):
    source = 'def f():\n    "Doc."\n    return "%s"\n'
    fence = re.search(r"</data-\w+>", prompts_of(m=source % "")[0].user)[0]
    forged = prompts_of(m=source % fence)[0].user
    assert fence in forged and re.search(r"</data-\w+>", forged)[0] != fence


def test_a_secret_is_masked_everywhere_and_controls_are_spelled_out(prompts_of):
    source = '''
    PASSWORD = "hunter2!x"
    def f():
        """Log in with hunter2!x. \\x1b[2J \\ud800"""
        return PASSWORD
    '''
    [prompt] = prompts_of(m=source)
    assert "hunter2" not in prompt.user and prompt.user.count("<masked>") == 2
    assert "\\x1b[2J \\ud800" in prompt.user


def test_a_questions_id_follows_the_projects_code_and_not_our_wording(
    prompts_of, cards, prompt, monkeypatch
):
    monkeypatch.setattr("suite_static.judging.prompt.instructions.EVIDENCE", "Better words.")
    [reworded] = prompts_of(**cards)
    assert reworded.system != prompt.system and Question(reworded).id == Question(prompt).id
    [edited] = prompts_of(**cards | {"game": cards["game"].replace("HANDS = 2", "HANDS = 3")})
    assert Question(edited).id != Question(prompt).id


def test_what_is_not_shown_is_summarised(prompts_of):
    source = """
    def f(rows):
        "Doc."
        return g(rows)
    def g(rows):
        return h(rows)
    def h(rows):
        if not rows:
            raise LookupError("empty")
        rows.sort()
        return len(rows) > 1
    """
    facts = "`h` returns bool; can raise LookupError; can change its argument rows."
    [near], [far] = (prompts_of(m=source, depth=depth) for depth in (1, 2))
    assert facts in near.user and '"empty"' not in near.user
    assert "static analysis" not in far.user
