from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from suite_static.analyzer.results import Replacement
from suite_static.cli import main
from suite_static.output import render
from suite_static.output.review import review_of
from support.github_server import serving
from support.sample_reports import (
    awkward_texts,
    finding,
    function,
    repairable,
    report_of,
    report_saying,
    suspicion,
)

[REPAIR] = repairable().replacements
PATCH = f"@@ -43,2 +43,3 @@ def deal\n         Args:\n-gone\n+{REPAIR.old[0]}\n+tail"
OUTSIDE = repairable(
    message="Outside the diff.",
    fingerprint="beef",
    replacements=[REPAIR.model_copy(update={"line": 90})],
)


@pytest.fixture
def github(tmp_path, monkeypatch):
    with serving(tmp_path) as (github, variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        github.files = [{"filename": "src/cards.py", "patch": PATCH}]
        yield github


@pytest.fixture
def review(github, tmp_path, capsys):
    def review(*findings, arguments=()):
        report = report_of(function("fail" if findings else "unjudged", findings=findings))
        (tmp_path / "report.json").write_text(render(report, "json"))
        assert main(["review", *arguments, str(tmp_path / "report.json")]) == report.exit_code
        return capsys.readouterr()

    return review


def fences(markdown, language):
    return [token.content for token in MarkdownIt().parse(markdown) if token.info == language]


def test_a_repair_inside_the_diff_is_a_suggestion_and_the_rest_is_in_the_summary(github, review):
    printed = review(repairable(), OUTSIDE, finding(message="No repair."))
    [posted], [comment] = github.reviews, github.comments
    assert (comment["path"], comment["line"], comment["side"]) == ("src/cards.py", 44, "RIGHT")
    assert fences(comment["body"], "suggestion") == [f"{REPAIR.new[0]}\n"]
    assert "ignore[wrong-default]" in comment["body"]
    outside, plain = fences(posted["body"], "diff")
    assert "Outside the diff." in outside
    assert "suite-static scan src/cards.py --fix-only beef" in outside
    assert "No repair." in plain
    assert (posted["event"], github.writes) == ("COMMENT", [("POST", "reviews")])
    assert "::error" not in printed.out


@pytest.mark.parametrize("user", [None, {"login": "ann", "type": "User"}])
def test_later_runs_update_the_review_and_repeat_nothing(github, review, user):
    github.user = user or github.user
    github.reviews += [{"id": n, "user": None, "body": None} for n in range(150)]
    review(OUTSIDE)
    review(OUTSIDE)
    assert github.writes == [("POST", "reviews")]
    review(repairable())
    review(repairable())
    assert github.writes[1:] == [("POST", "comments"), ("PUT", "reviews")]
    review()
    review()
    assert github.writes[3:] == [("PATCH", "comments"), ("PUT", "reviews")]
    assert "no findings" in github.reviews[150]["body"]
    assert [comment["body"] for comment in github.comments] == [
        "suite-static no longer suggests this."
    ]


def test_another_jobs_review_and_a_persons_copy_are_left_alone(github, review):
    review(OUTSIDE, arguments=["--name=docs"])
    review(OUTSIDE)
    github.reviews[1]["user"] = {"login": "ann", "type": "User"}
    review(OUTSIDE)
    assert github.writes == [("POST", "reviews")] * 3


def test_a_clean_pull_request_gets_no_review(github, review):
    review()
    assert github.writes == []


@pytest.mark.parametrize(
    ("obstacle", "said"),
    [("fork", "pull-requests: write"), ("push", "not for a pull request"), ("token", "is not set")],
)
def test_it_falls_back_to_annotations(github, review, monkeypatch, tmp_path, obstacle, said):
    github.may_write = False
    if obstacle == "push":
        Path(tmp_path, "event.json").write_text("{}")
    elif obstacle == "token":
        monkeypatch.delenv("GITHUB_TOKEN")
    printed = review(repairable())
    assert printed.out.startswith("::error file=src/cards.py,line=44,")
    assert said in printed.err


def test_a_large_report_stays_within_githubs_limits(github, review):
    review(*(repairable(fingerprint=str(number)) for number in range(1000)))
    assert len(github.comments) == 30
    assert "more, which the job's log lists" in github.reviews[0]["body"]


def test_a_repair_of_several_lines_keeps_those_between(github, review):
    ends = [
        Replacement(line=43, old=["        Args:"], new=[]),
        Replacement(line=45, old=["tail"], new=["```"]),
    ]
    github.files[0]["patch"] = PATCH.replace("\n", "\r\n")
    review(repairable(replacements=ends))
    [comment] = github.comments
    assert (comment["start_line"], comment["line"]) == (43, 45)
    assert fences(comment["body"], "suggestion") == [f"{REPAIR.old[0]}\n```\n"]


@pytest.mark.parametrize(
    "result",
    [
        function(findings=[repairable(replacements=[REPAIR.model_copy(update={"line": 45})])]),
        function(findings=[repairable(replacements=[REPAIR, *OUTSIDE.replacements])]),
        function(
            findings=[repairable(replacements=[REPAIR.model_copy(update={"new": ["\u202e"]})])]
        ),
        function(findings=[repairable(doc_cell=1)], cell=1),
        function("unjudged", suspicions=[suspicion(replacements=[REPAIR])]),
    ],
    ids=["other text", "partly outside", "hidden character", "notebook", "suspicion"],
)
def test_what_is_not_safe_to_accept_with_a_click_is_in_the_summary(result):
    summary, suggestions = review_of(report_of(result), {"src/cards.py": PATCH})
    assert (len(fences(summary, "diff")), suggestions) == (1, [])


def test_paths_start_at_the_top_of_the_repository():
    report = report_of(function(path="cards.py", findings=[repairable()]))
    moved = report.model_copy(update={"working_folder": "src"})
    assert review_of(moved, {"src/cards.py": PATCH}).suggestions[0].path == "src/cards.py"


def test_scanned_text_never_leaves_its_fence():
    def outline(text):
        tokens = MarkdownIt().parse(review_of(report_saying(text), {}).summary)
        return [token.info or token.content for token in tokens]

    plain = outline("plain")
    for text in (*awkward_texts(), "\n```\n@ann ![x](y)\n```suggestion\n", "````"):
        assert outline(text) == plain
