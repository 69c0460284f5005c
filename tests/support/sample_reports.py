"""Reports made by hand, for the tests of each format."""

import random

from suite_static.analyzer.results import (
    FileError,
    Finding,
    FunctionResult,
    Replacement,
    Report,
    Spending,
    Summary,
    Suspicion,
)

AWKWARD_PIECES = [
    "<script>document.title='ran'</script>",
    "</script><img src=x onerror=\"document.title='ran'\">",
    "</pre><b id=injected>",
    "<!--<script>",
    "]]>&amp;",
    "{{ 7 * 7 }}{0}",
    "[click](2)",
    "\x1b[2J\x1b]0;title\x07\x9b",
    "\n::error::injected\n",
    "\r::add-mask::x",
    "##[error]injected",
    "%0A::warning::,line=1::",
    "\x00\x08\x0c\x7f\x85",
    "\u202e\u2066\u2028\ufffe\uffff",
    "\udcff",
    "\ud800",
    "é漢🙂",
    "'\"`\\",
]
AWKWARD = " ".join(AWKWARD_PIECES)


def finding(**changes):
    fields = {
        "rule": "wrong-default",
        "source": "static",
        "message": "`count` defaults to 7, not 5.",
        "doc_line": 44,
        "code_line": 40,
        "doc_text": "count: How many. Defaults to 5.",
        "code_text": "def deal(self, count=7):",
        "fingerprint": "0123abcd",
    }
    return Finding(**fields | changes)


def repairable(**changes):
    """A finding with columns, a repair and an ignore comment."""
    line = "            count: How many. Defaults to 5."
    comment = "    # suite-static: ignore[wrong-default]"
    fields = {
        "doc_column": 42,
        "doc_end_column": 43,
        "fix": "unsafe",
        "replacements": [Replacement(line=44, old=[line], new=[line.replace("5", "7")])],
        "ignore_comment": Replacement(line=40, old=[], new=[comment]),
    }
    return finding(**fields | changes)


def suspicion(**changes):
    fields = {"message": "It may sort in place.", "doubt": "this is loose prose"}
    return Suspicion(**dict(finding(rule="broken-promise", fingerprint="89ab")) | fields | changes)


def function(status="fail", **changes):
    fields = {"path": "src/cards.py", "qualname": "Deck.deal", "line": 40, "status": status}
    return FunctionResult(**fields | {"findings": [finding()] * (status == "fail")} | changes)


def report_of(*functions, errors=(), model=None, shard=None, **totals):
    totals.setdefault("files", len({each.path for each in functions}))
    summary = Summary.counting(functions, errors, **totals)
    return Report(model=model, functions=functions, errors=errors, summary=summary, shard=shard)


def varied_report():
    """One function of each status, a fault in a callee, and an unreadable file."""
    in_callee = finding(
        rule="model-raises",
        source="model",
        message="It raises `KeyError`.",
        doc_line=62,
        doc_text="ValueError: If there is no such card.",
        code_path="src/piles.py",
        code_line=9,
        code_text="raise KeyError(name)",
        via=["piles.find", "piles.lookup"],
        fingerprint="4567ef01",
    )
    return report_of(
        function(),
        function(
            qualname="Deck.take",
            line=58,
            findings=[in_callee],
            reasoning="The lookup raises another exception.",
            votes={"fail": 2, "pass": 1},
        ),
        function("pass", qualname="Deck.cut", line=70, suggestions=["An empty deck."]),
        function("unjudged", qualname="Deck.sort", line=80),
        function("uncertain", path="src/game.py", qualname="play", line=3, reason="votes split"),
        function("error", path="src/game.py", qualname="score", line=9, reason="key rejected"),
        errors=[FileError(path="src/old.py", line=3, message="syntax error")],
        model="openai/small",
        spending=Spending(requests=5, input_tokens=4000, output_tokens=300, cost_usd=0.0123),
    )


def report_saying(text):
    """A report with `text` wherever a scanned tree or a model can put it."""
    quoting = finding(message=text, doc_text=text, code_text=text, code_path=text, via=[text])
    lines = Replacement(line=44, old=[text.replace("\n", "")], new=[text.replace("\n", " ")])
    remedied = repairable(
        source="model", replacements=[lines], ignore_comment=lines, test=text.replace("\n", "")
    )
    names = {"path": text, "qualname": text, "warnings": [text], "suggestions": [text]}
    names["suspicions"] = [suspicion(message=text, doubt=text)]
    return report_of(
        function(findings=[quoting, remedied], reasoning=text, selected_by=text, **names),
        function("error", line=50, reason=text, **names),
        errors=[FileError(path=text, message=text)],
    )


def awkward_texts(count=40):
    """Each awkward piece alone, and seeded mixtures of them."""
    chooser = random.Random(0)
    mixtures = ("".join(chooser.choices(AWKWARD_PIECES, k=4)) for _ in range(count))
    return [AWKWARD, "::error::first", *AWKWARD_PIECES, *mixtures]
