"""A sample module, and an agent's answers about it."""

import json

SHOP = '''\
RATE = 2


def total(prices):
    """Add up the prices, with no tax at all."""
    return sum(prices) * 1.2


def first(items):
    """Give the first item."""
    return items[0]


def scale():
    return RATE
'''
PASS = {"passed": True, "disagreements": []}
TAXED = {
    "docstring_quote": "with no tax",
    "code_quote": "sum(prices) * 1.2",
    "category": "behavior",
    "explanation": "Tax is added.",
}


def failing(**changes):
    return {"passed": False, "disagreements": [TAXED | changes]}


def ask(project, *words):
    done = project.run("questions", "--format", "json", *words)
    return {question["qualname"]: question for question in done.json["questions"]}


def answer(project, *answers, text=None):
    lines = (json.dumps({"id": asked["id"], "verdict": verdict}) for asked, verdict in answers)
    file = project.root.parent / "answers.jsonl"
    file.write_text(text or "\n".join(lines))
    return project.run("answer", file)
