"""Each promise, in the ways people word it, over a body that keeps it and one that breaks it."""

from textwrap import indent

import pytest

from support.projects import violations_in

SEARCH = "for user in users:\n    if user.name == name:\n        return user\n"
GUARD = "if b == 0:\n    raise ValueError('zero')\n"

# Parameters, a body that keeps the promise, one that breaks it, and the wordings.
# fmt: off
CASES = [
    ("x, y", "return x * y", "return x + y", [
        "Multiplies x by y", "Multiply two numbers.", "Return the product of `x` and `y`.",
        "This function multiplies two integers together and returns the result.",
        "Combine them.\n\nReturns:\n    int: The product of x and y.",
    ]),
    ("a, b", "result = a + b\nreturn result", "result = a - b\nreturn result", [
        "Add two numbers.", "Return the sum of a and b.", "Add ``a`` to ``b``."]),
    ("a, b", GUARD + "return a / b", GUARD + "return a * b", ["Return a divided by b."]),
    ("xs", "return max(xs)", "return min(xs)", ["Return the largest number in the list.",
        "Find the maximum value."]),
    ("xs", "return sorted(xs, reverse=True)", "return sorted(xs)", [
        "Sort the numbers in descending order.", "Return the values, largest first."]),
    ("xs", "xs.sort()", "xs.sort(reverse=True)", ["Sort the list in ascending order."]),
    ("xs", "return sorted(xs)", "xs.sort()\nreturn xs", ["Return a sorted copy of the list.",
        "Return a new sorted list.", "Sort the items without modifying the original.",
        "Sort the items. The input list is not modified.", "Sort xs. Does not mutate the input.",
        "Sort xs. The input is not modified, and ties keep their order.", "Sort. It is pure.",
        "Return the sorted items, leaving the original unchanged."]),
    ("xs", "return list(xs)", "return xs", ["Return a copy of the list.", "Make a shallow copy."]),
    ("table, key", "return table.get(key)", "return table[key]", [
        "Return the value for key, or None if it is missing.",
        "Look the key up. Returns None if the key is not found.",
        "Get it.\n\nReturns:\n    The value, or None when the key is absent."]),
    ("users, name", SEARCH + "return None", SEARCH + "raise KeyError(name)", [
        "Return the user, or None if not found."]),
    ("url", "return url.lower()", "import requests\nreturn requests.get(url)", [
        "Check it. Makes no network calls.", "Check it without touching the network.",
        "Check it. This function does not make any HTTP requests.",
        "Check it. Has no side effects.", "It is pure and has no side effects.",
        "Check it. It is fast, makes no network calls and never fails."]),
    ("path", "return open(path).read()", "open(path, mode='a').close()", [
        "Look at it. Read-only.", "Look at it. It never writes to disk.",
        "Look at it. Does not modify any files."]),
    ("path", "return path", "import subprocess\nsubprocess.run(['ls', path])", [
        "List it. Does not spawn a subprocess."]),
]

TRUE_OR_UNCLEAR = [
    ("price, rate", "Add tax to the price.", "return price * rate"),
    ("n", "Return the sum of the first n odd numbers.", "return n * n"),
    ("x", "Divide x by two.", "return x * 0.5"),
    ("x, y", "Does not multiply x by y.", "return x + y"),
    ("x, y", "Multiply x by y if both are set.", "return x + y"),
    ("self", "Return the sum of the samples.", "return self.mean * self.count"),
    ("distance, time", "Return the average speed.", "return distance / time"),
    ("widths", "Return the minimum width that fits all.", "return max(widths)"),
    ("widths", "Return the minimum required width.", "return max(widths)"),
    ("x", "Return the minimum value.", "return max(x, 0)"),
    ("tasks", "Return the highest priority task.", "return min(tasks, key=lambda t: t.priority)"),
    ("xs", "Sort in descending order.", "return sorted(xs, key=lambda x: -x)"),
    ("xs", "Sort in descending order.", "return sorted(xs)[::-1]"),
    ("xs", "Sort in descending order.", "xs.sort()\nxs.reverse()"),
    ("xs", "Sort in descending order.", "ys = sorted(xs)\nys.reverse()\nreturn ys"),
    ("xs", "Sort the descending runs.", "return sorted(xs)"),
    ("posts", "Return the posts, newest first.", "return sorted(posts, key=lambda p: p.age)"),
    ("users", "Sort oldest first.", "return sorted(users, key=lambda u: u.age, reverse=True)"),
    ("places", "Adjust them.\n\nReturns:\n    A new list of places.", "return places"),
    ("start, size", "Return the maximum value.", "return start + size"),
    ("xs", "Return a copy of the list.", "xs = list(xs)\nreturn xs"),
    ("xs", "Sort xs. It is pure Python.", "xs.sort()"),
    ("path", "Make the file read-only.", "import os\nos.chmod(path, 0o444)"),
    ("url, fresh", "Get it. Makes no network calls unless fresh is set.",
        "import requests\nreturn fresh and requests.get(url)"),
    ("a, b", "Return the difference.", "b = -b\nreturn a + b"),
    ("table, key", "Return it, or None if it is missing.",
        "try:\n    return table[key]\nexcept KeyError:\n    return None"),
]
# fmt: on


def found(tmp_path, parameters, summary, body, **others):
    inside = indent(f'"""{summary}\n"""\n{body}', "    ")
    return violations_in(tmp_path, f"def f({parameters}):\n{inside}\n", ["broken-promise"], others)


@pytest.mark.parametrize(
    ("parameters", "summary", "kept", "broken"),
    [(names, text, kept, broken) for names, kept, broken, texts in CASES for text in texts],
)
def test_a_promise_is_reported_only_where_it_is_broken(tmp_path, parameters, summary, kept, broken):
    assert found(tmp_path, parameters, summary, kept) == []
    assert len(found(tmp_path, parameters, summary, broken)) == 1


@pytest.mark.parametrize(("parameters", "summary", "body"), TRUE_OR_UNCLEAR)
def test_what_is_not_plain_is_left_alone(tmp_path, parameters, summary, body):
    assert found(tmp_path, parameters, summary, body) == []


def test_the_operation_is_followed_into_another_file(tmp_path):
    helper = {"helper.py": "def combine(a, b):\n    return a + b\n"}
    body = "from helper import combine\nproduct = combine(x, y)\nreturn product"
    (violation,) = found(tmp_path, "x, y", "Multiply x by y.", body, **helper)
    assert violation.code_text == "return a + b"
    assert violation.contradiction.via == ("helper.combine",)


@pytest.mark.parametrize(("guard", "count"), [("", 1), ("if fresh: ", 0)])
def test_an_effect_counts_unless_a_callee_decides_on_it(tmp_path, guard, count):
    source = f"import shutil\ndef tidy(path, fresh=False):\n    {guard}shutil.rmtree(path)\n"
    body = "from helper import tidy\ntidy(path)"
    violations = found(tmp_path, "path", "Look. Read-only.", body, **{"helper.py": source})
    assert [violation.contradiction.via for violation in violations] == [("helper.tidy",)] * count


def test_an_argument_is_changed_by_a_callee(tmp_path):
    helper = {"helper.py": "def mark(row):\n    row['seen'] = True\n"}
    body = "from helper import mark\nmark(record)"
    [violation] = found(tmp_path, "record", "Log it. Does not modify record.", body, **helper)
    assert violation.code_text == "row['seen'] = True"
