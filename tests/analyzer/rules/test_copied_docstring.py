"""Docstrings that still describe the sibling they came from."""

import pytest

from support.projects import violations_in


def failing(tmp_path, source):
    return [each.code_text for each in violations_in(tmp_path, source, ["copied-docstring"])]


def pair(first, second, summary, other_summary=None):
    texts = ((*first, summary), (*second, other_summary or summary))
    return "".join(f'def {name}(x):\n    """{doc}"""\n    {body}\n' for name, body, doc in texts)


# fmt: off
@pytest.mark.parametrize(("first", "second", "summaries"), [
    (("next_page", "return x + 1"), ("previous_page", "return x - 1"), ["Get the next page."]),
    (("enable", "x.on = True"), ("disable", "x.on = False"), ["Enables the feature."]),
    (("create_user", "db.put(x)"), ("delete_user", "db.pop(x)"), ["Create a new user."]),
    (("get_name", "return x.name"), ("get_email", "return x.email"), ["Return the user's name."]),
    (("to_json", "return json.dumps(x)"), ("to_yaml", "return yaml.dump(x)"), ["Dump as JSON."]),
    (("run_serial", "go(x, 1)"), ("run_tcp", "go(x, 2)"), ["Run a serial line server."]),
    (("deposit", "x.sum += 1"), ("withdraw", "x.sum -= 1"), ["Deposit money into the account."]),
])
def test_the_copy_is_reported_and_the_original_is_not(tmp_path, first, second, summaries):
    assert failing(tmp_path, pair(first, second, *summaries)) == [f"def {second[0]}(x):"]


@pytest.mark.parametrize(("first", "second", "summaries"), [
    (("remove", "x.pop()"), ("discard", "x.drop()"), ["Remove the item."]),
    (("get_size", "return x.n"), ("set_size", "x.n = 1"), ["Get or set the size."]),
    (("size", "return x.size"), ("length", "return len(x)"), ["Return the size."]),
    (("close", "x.close()"), ("reset", "x.reset()"), ["Close out the session."]),
    (("as_tree", "return Tree(x)"), ("as_note", "return Note(x)"), ["Turn a JSON tree to ours."]),
    (("index", "return x.index()"), ("find", "return x.find()"), ["Give the index of a part."]),
    (("get_x", "return x.a"), ("get_y", "return x.b"), ["Give a 3x4 grid."]),
    (("test_read", "x.read()"), ("test_write", "x.write()"), ["Read a file."]),
    (("draw_pin", "x.pin()"), ("draw_route", "x.route()"),
        ["Draw a pin.", "Draw a pin.\n\n    There is one pin at each stop.\n    "]),
])
def test_a_sentence_that_may_be_true_of_both_is_left_alone(tmp_path, first, second, summaries):
    assert failing(tmp_path, pair(first, second, *summaries)) == []
# fmt: on


def test_the_same_method_of_a_sibling_class(tmp_path):
    source = '''
    class JsonWriter:
        def write(self, rows):
            """Write the rows as JSON."""
            return json.dumps(rows)

    class CsvWriter:
        def write(self, rows, out):
            """Write the rows as JSON."""
            return csv.writer(out).writerows(rows)
    '''
    assert failing(tmp_path, source) == ["def write(self, rows, out):"]


def test_a_constructor_may_name_its_base(tmp_path):
    source = '''
    class Reader:
        pass

    class Cached(Reader):
        def __init__(self):
            """Create a Reader."""
    '''
    assert failing(tmp_path, source) == []


def test_a_doctest_that_shows_only_a_sibling(tmp_path):
    siblings = ("list_users", "return x.users"), ("list_groups", "return x.groups")
    source = pair(*siblings, "List them.\n\n    >>> list_users(db)\n    []\n    ")
    assert failing(tmp_path, source) == ["def list_groups(x):"]
    assert failing(tmp_path, source.replace("x.groups", "group(list_users(x))")) == []


def test_a_summary_that_many_share_is_boilerplate(tmp_path):
    source = pair(("get_map", "return x.map"), ("get_logo", "return x.logo"), "Get the map file.")
    assert failing(tmp_path, source) == ["def get_logo(x):"]
    more = "".join(f'def page{n}(x):\n    """Get the map file."""\n' for n in range(12))
    assert failing(tmp_path, source + more) == []


def test_only_an_opposite_word_is_sure(tmp_path):
    source = pair(("enable", "x.on()"), ("disable", "x.off()"), "Enables the feature.")
    source += pair(("get_name", "return x.name"), ("get_email", "return x.email"), "Get the name.")
    found = violations_in(tmp_path, source, ["copied-docstring"])
    assert [each.contradiction.outcome for each in found] == ["finding", "suspicion"]


@pytest.mark.parametrize(
    ("result", "expected"),
    [("Dry weight of the crop.", ["def fresh(x):"]), ("Weight of the crop.", [])],
)
def test_the_description_of_a_result(tmp_path, result, expected):
    text = f"Estimate the dry weight of a crop.\n\n    :returns: {result}\n    "
    source = pair(
        ("dry", "return x / 9"), ("fresh", "return x * 2"), text, text.replace("dry", "fresh")
    )
    assert failing(tmp_path, source) == expected


@pytest.mark.parametrize(
    ("parameters", "entries"),
    [
        ("key, value", [("key", "A value from the input."), ("value", "A value from the input.")]),
        ("uuid, **options", [("uuid", "Which one."), ("uuid", "str, optional")]),
    ],
)
def test_entries_that_are_no_copies(tmp_path, parameters, entries):
    fields = "".join(f"\n    :param {name}: {text}" for name, text in entries)
    assert failing(tmp_path, f'def f({parameters}):\n    """Map it.\n{fields}\n    """\n') == []


def test_w_and_h_stand_for_width_and_height(tmp_path):
    source = 'def box(w, h):\n    """:param w: Its width.\n    :param h: Its {}.\n    """'
    assert failing(tmp_path, source.format("width")) == ["def box(w, h):"]
    assert failing(tmp_path, source.format("height")) == []
