"""Sound docstrings about promises and repeated sentences, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import violations_in

SOUND = {
    "a link names the function": '''
        def rooms_list(api):
            """Lists all rooms.
            https://example.com/rooms.list
            """
            return api.call("rooms.list")
        def spaces_list(api):
            """Lists all rooms.
            https://example.com/spaces.list
            """
            return api.call("spaces.list")
    ''',
    "an adjective is no promise to leave an argument alone": '''
        def remember(table, key):
            """Save the original unmodified value of a key."""
            table[key] = 1
    ''',
    "a deprecated function shows what replaces it": '''
        def find_rows(query):
            return run(query)
        def find_lines(script):
            """Search by a script. It is deprecated.

            >>> find_rows("a")
            """
            return play(script)
    ''',
    "a shared summary names both": '''
        def quote_key(text):
            """Quote a single key or value."""
            return escape(text, KEY_MARKS)
        def quote_value(text):
            """Quote a single key or value."""
            return escape(text, TEXT_MARKS)
    ''',
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert violations_in(tmp_path, source, all_rules()) == []
