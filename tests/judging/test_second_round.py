"""A model may ask once for definitions."""

import json

import pytest

from support.command import project
from support.model_server import Completion, received_from, result_line

__all__ = ["project"]

SOURCES = {
    "clock": '''
        import json
        from units import Scale, UNITS

        class Base:
            step = 7
            def reset(self):
                self.ticks = 99

        class Clock(Base):
            def show(self, dial):
                """Give the time in seconds."""
                return dial.read()
        ''',
    "units": """
        UNITS = {"time": "ms"}
        API_KEY = "hunter2-Zq9"

        class Scale:
            def factor(self):
                return 1000

        def loads():
            return "ours"
        """,
}
FAULT = {"docstring_quote": "in seconds", "code_quote": '"time": "ms"', "category": "returns"}


def asking(*names, then=None):
    def answer(request):
        if "Asked for" in request.user and then:
            return json.dumps({"reasoning": "r", "disagreements": [then], "passed": False})
        return json.dumps({"reasoning": "r", "needs": names, "passed": True})

    return answer


@pytest.fixture
def scan(project, write, server):
    write(**SOURCES)
    return lambda *words: project.scan(
        "--model", "openai/gpt-6-luna", "--base-url", server.url, *words
    )


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("UNITS", '{"time": "ms"}'),
        ("units.UNITS", '{"time": "ms"}'),
        ("class Scale", "return 1000"),
        ("`Scale.factor()`", "return 1000"),
        ("dial.factor", "return 1000"),
        ("self.step", "step = 7"),
        ("Clock.ticks", "self.ticks = 99"),
        ("super().reset", "def reset"),
        ("units.API_KEY", 'API_KEY = "<masked>"'),
    ],
)
def test_a_name_is_found_as_a_model_would_write_it(prompts_of, name, shown):
    assert shown not in prompts_of(**SOURCES)[0].user
    assert shown in prompts_of(needs=[name], **SOURCES)[0].user


@pytest.mark.parametrize("name", ["json.loads", "os.environ", "../pyproject.toml", "", "nothing"])
def test_nothing_outside_the_projects_code_is_found(prompts_of, name):
    assert "Asked for" not in prompts_of(needs=[name], **SOURCES)[0].user


def test_a_long_definition_is_cut_to_the_budget_and_says_so(prompts_of):
    table = "".join(f"    'key{number}': {number},\n" for number in range(3000))
    source = f'def f():\n    "Doc."\nTABLE = {{\n{table}}}\n'
    [prompt] = prompts_of(needs=["TABLE"], m=source)
    assert "of 3002 lines" in prompt.user and "key9'" in prompt.user and len(prompt.user) < 12_000


def test_the_evidence_may_be_in_what_was_asked_for(scan, server):
    server.answer = asking("UNITS", then=FAULT)
    for _ in ("asked", "stored"):
        [finding] = scan().functions["Clock.show"]["findings"]
        assert (finding["code_path"], finding["code_line"], len(server.requests)) == (
            "units.py",
            2,
            2,
        )


@pytest.mark.parametrize(
    ("name", "words", "requests"),
    [("UNITS", (), 2), ("json.loads", (), 1), ("UNITS", ("--max-depth", "0"), 1)],
)
def test_a_pass_that_still_needs_something_is_uncertain(scan, server, name, words, requests):
    server.answer = asking(name)
    done = scan(*words)
    function = done.functions["Clock.show"]
    assert (done.code, function["status"], len(server.requests)) == (3, "uncertain", requests)
    assert function["reason"] == f"the model could not decide without {name}"


def test_a_second_round_over_the_cost_cap_is_no_pass(scan, server):
    server.answer = lambda request: Completion(asking("UNITS")(request), output_tokens=10**7)
    done = scan("--max-cost", "1")
    assert (done.code, len(server.requests)) == (3, 1)
    assert "asked to see UNITS" in done.functions["Clock.show"]["reason"]


def test_the_second_round_goes_through_a_batch(scan, project, server):
    answer, answers, statuses = asking("UNITS", then=FAULT), project.root / "answers.jsonl", []
    scan("--export-requests", "requests.jsonl")
    for _ in range(2):
        request = json.loads((project.root / "requests.jsonl").read_text())
        answers.write_text(json.dumps(result_line(request, answer(received_from(request)))))
        done = scan("--import-answers", answers, "--export-requests", "requests.jsonl")
        statuses.append(done.functions["Clock.show"]["status"])
    assert (statuses, server.requests) == (["uncertain", "fail"], [])
