"""Each promise, in the ways people word it, over a body that keeps it and one that breaks it."""

from textwrap import indent

import pytest

from support.projects import proofs_in

SEARCH = "for user in users:\n    if user.name == name:\n        return user\n"
BEST = "best = xs[0]\nfor x in xs[1:]:\n    if x {} best:\n        best = x\nreturn best"
TOTAL = "total = {}\nfor x in xs:\n    total {}= x\nreturn total"
GUARD = "if b == 0:\n    raise ValueError('zero')\n"

# Parameters, a body that keeps the promise, one that breaks it, and the wordings.
# fmt: off
CASES = [
    ("x, y", "return x * y", "return x + y", [
        "Multiplies x by y", "Multiply two numbers.", "Return the product of `x` and `y`.",
        "This function multiplies two integers together and returns the result.",
        "Takes two numbers and returns their product.", "Returns x times y.", "Return x * y.",
        "Calculate the product of two numbers.", "Product of two numbers.",
        "Multiplies x by y.\n\nArgs:\n    x (int): value\n    y (int): value",
        "Combine them.\n\nReturns:\n    int: The product of x and y.",
        "Perform multiplication of two numbers.", "Multiply two numbers and return the product.",
    ]),
    ("a, b", "result = a + b\nreturn result", "result = a - b\nreturn result", [
        "Add two numbers.", "Adds a and b.", "Return the sum of a and b.", "Sum two values.",
        "Add ``a`` to ``b``.", "Compute a plus b.", "Adds two numbers and returns the sum.",
    ]),
    ("a, b", "return a - b", "return b - a", ["Subtract b from a.", "Return a minus b.",
        "Subtracts the second number from the first.", "Return a - b."]),
    ("a, b", "return abs(a - b)", "return a + b", ["Return the difference between a and b.",
        "Return the absolute difference of two numbers."]),
    ("a, b", GUARD + "return a / b", GUARD + "return a * b", ["Divide a by b.",
        "Return the quotient of two numbers.", "Return a divided by b.",
        "Divide a by b, raising ValueError if b is zero."]),
    ("a, b", "return a / b", "return b / a", ["Divides a by b.", "Return the ratio of a to b."]),
    ("a, b", "return a % b", "return a // b", ["Return the remainder of a divided by b."]),
    ("n", "return n * n", "return n * 2", ["Return the square of n.", "Square a number.",
        "Return n squared."]),
    ("n", "return n ** 3", "return n ** 2", ["Return the cube of a number.", "Cubes n."]),
    ("n", "return n + n", "return n * 3", ["Double the input.", "Return twice the value."]),
    ("n", "return n + 1", "return n + 2", ["Add one to n.", "Increment n by 1."]),
    ("n", "return n + 1", "return n - 1", ["Increment the number."]),
    ("xs", "if not xs:\n    return 0\nreturn sum(xs) / len(xs)", "return sum(xs)", [
        "Return the average of the numbers.", "Compute the arithmetic mean of a list.",
        "Calculate the average score."]),
    ("a, b", "return (a + b) / 2", "return a + b / 2", ["Return the average of a and b."]),
    ("xs", "return statistics.median(xs)", "return sum(xs) / len(xs)", ["Return the median."]),
    ("xs", TOTAL.format(1, "*"), TOTAL.format(0, "+"), ["Return the product of all the numbers."]),
    ("xs", "return sum(xs)", "return max(xs)", ["Return the sum of the values.",
        "Add up the numbers.", "Return the total of the values."]),
    ("xs", "return max(xs)", "return min(xs)", ["Return the largest number in the list.",
        "Find the maximum value.", "Get the highest score.", "The biggest of the values.",
        "Given a list of numbers, return the greatest one.",
        "Return the largest value in a non-empty list.",
        "Return the largest value, or None if the list is empty."]),
    ("xs", BEST.format("<"), BEST.format(">"), ["Return the smallest element."]),
    ("xs", "return sorted(xs)[0]", "return sorted(xs)[-1]", ["Return the lowest value."]),
    ("words", "return max(words, key=len)", "return min(words, key=len)", [
        "Return the longest word."]),
    ("users", "return max(users, key=lambda u: u.pay)", "return min(users, key=lambda u: u.pay)", [
        "Return the user with the highest pay."]),
    ("a, b", "return a if a > b else b", "if a < b:\n    return a\nreturn b", [
        "Return the larger of two numbers.", "Return the maximum of a and b."]),
    ("xs", "return sorted(xs, reverse=True)", "return sorted(xs)", [
        "Sort the numbers in descending order.", "Return the values, largest first.",
        "Sort from highest to lowest.", "Return the names in reverse alphabetical order."]),
    ("xs", "xs.sort()", "xs.sort(reverse=True)", ["Sort the list in ascending order.",
        "Sort from smallest to largest.", "Sort the names alphabetically."]),
    ("users", "return sorted(users, key=lambda u: u['score'], reverse=True)[:3]",
        "return sorted(users, key=lambda u: u['score'])[:3]", [
        "Return users sorted by score, highest first.", "Sort users by score (descending)."]),
    ("xs", "return sorted(xs)", "xs.sort()\nreturn xs", ["Return a sorted copy of the list.",
        "Return a new sorted list.", "Sort the items without modifying the original.",
        "Sort the items. The input list is not modified.", "Sort xs. Does not mutate the input.",
        "Return the sorted items, leaving the original unchanged."]),
    ("xs", "return list(xs)", "return xs", ["Return a copy of the list.", "Make a shallow copy."]),
    ("xs", "xs.reverse()", "return xs[::-1]", ["Reverse the list in place.", "In-place reversal."]),
    ("xs", "xs[:] = sorted(xs)", "xs = sorted(xs)", ["Sorts the list in-place."]),
    ("table, key", "return table.get(key)", "return table[key]", [
        "Return the value for key, or None if it is missing.",
        "Look the key up. Returns None if the key is not found.",
        "Get the value.\n\nIf the key does not exist, return None.",
        "Get it.\n\nReturns:\n    The value, or None when the key is absent.",
        "Return the value if present, otherwise None."]),
    ("users, name", SEARCH + "return None", SEARCH + "raise KeyError(name)", [
        "Find the user, or None if no user matches.", "Return the user, or None if not found."]),
    ("table, key", "return table[key]", "return table.get(key)", [
        "Return the value, raising KeyError if there is no such key."]),
    ("width, height", "return width * height", "return width + height", [
        "Return the area: width times height.",
        "Multiply the width by the height to get the area."]),
    ("a, b, c", "return a * b * c", "return a + b + c", ["Return the product of three numbers."]),
    ("xs", "return max(xs, key=lambda x: x.date)", "return min(xs, key=lambda x: x.date)", [
        "Return the most recent order."]),
    ("xs", "return xs.index(max(xs))", "return xs.index(min(xs))", [
        "Return the index of the largest element."]),
    ("xs", "return max(xs) if xs else None", "return min(xs) if xs else None", [
        "Return the largest value."]),
    ("n", "return n % 2 == 1", "return not n % 2", ["Return whether n is odd."]),
    ("self", "self.count += 1", "self.count -= 1", ["Increment the counter by one."]),
    ("xs", "xs[:] = set(xs)", "return list(set(xs))", ["Remove duplicates in place."]),
    ("xs, x", "return xs.index(x) if x in xs else -1", "return xs.index(x)", [
        "Return the index of x, or -1 if it is not in the list."]),
    ("text", "return text.upper()", "return text.strip().lower()", [
        "Convert the text to uppercase.", "Return the name in upper case.", "Uppercase it."]),
    ("n", "return n % 2 == 0", "if n % 2 == 1:\n    return True\nelse:\n    return False", [
        "Return True if n is even.", "Check whether a number is even.", "Is n even?",
        "Returns True if the number is even, False otherwise.", "Return True for even numbers."]),
    ("xs", "return [x for x in xs if x % 2 == 0]", "return [x for x in xs if x % 2 != 0]", [
        "Return the even numbers in the list.", "Return only the even numbers."]),
    ("xs", "return xs[-1]", "return xs[0]", ["Return the last element of the list.",
        "Get the final item."]),
    ("n", "return n > 0", "return n < 0", ["Return True if n is positive."]),
    ("a, b", "return b < a", "return a < b", ["Check if a is greater than b."]),
    ("xs", "return not xs", "return len(xs) > 0", ["Return True if the list is empty."]),
    ("text, prefix", "return text.startswith(prefix)", "return text.endswith(prefix)", [
        "Check whether text starts with prefix."]),
    ("xs", "return all(xs)", "return any(xs)", ["Return True if all values are true."]),
    ("x", "return math.ceil(x)", "return math.floor(x)", ["Round x up to the nearest integer."]),
    ("text", "return text.lstrip()", "return text.rstrip()", ["Remove leading whitespace."]),
    ("a, b", "return a & b", "return a | b", ["Return the intersection of two sets."]),
    ("self, amount", "self.balance += amount", "self.balance -= amount", [
        "Add the amount to the balance.", "Increase the balance by amount."]),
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
    ("text", "Fold upper case letters.", "return text.lower()"),
    ("text", "Turn upper case into lower case.", "return text.lower()"),
    ("xs", "Remove the even numbers.", "return [x for x in xs if x % 2 == 1]"),
    ("n", "Return True if the next number is even.", "return n % 2 == 1"),
    ("xs", "Return a copy of the list.", "xs = list(xs)\nreturn xs"),
    ("xs", "Sort the list in place.", "_sort(xs)\nreturn sorted(xs)"),
    ("stack", "Return the first item to be popped.", "return stack[-1]"),
    ("n", "Return True if n is non-negative.", "return n >= 0"),
    ("a, b", "Return the difference.", "b = -b\nreturn a + b"),
    ("table, key", "Return it, or None if it is missing.",
        "try:\n    return table[key]\nexcept KeyError:\n    return None"),
]
# fmt: on


def found(tmp_path, parameters, summary, body, **others):
    inside = indent(f'"""{summary}\n"""\n{body}', "    ")
    return proofs_in(tmp_path, f"def f({parameters}):\n{inside}\n", ["broken-promise"], others)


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
    (proof,) = found(tmp_path, "x, y", "Multiply x by y.", body, **helper)
    assert proof.code_text == "return a + b"
    assert proof.contradiction.via == ("helper.combine",)


def test_arguments_keep_their_places_through_a_callee(tmp_path):
    helper = {"helper.py": "def less(a, b):\n    return a - b\n"}
    body = "from helper import less\nreturn less({})"
    assert not found(tmp_path, "a, b", "Subtract a from b.", body.format("b, a"), **helper)
    assert found(tmp_path, "a, b", "Subtract a from b.", body.format("a, b"), **helper)


@pytest.mark.parametrize("body", ["hits.any(-1)", "hits.any(axis=1)", "np.any(hits, 1)"])
def test_a_test_along_an_axis_answers_for_each_item(tmp_path, body):
    source = f'def check(hits):\n    """Check if all hits are true."""\n    return {body}'
    assert proofs_in(tmp_path, source, ["broken-promise"]) == []
