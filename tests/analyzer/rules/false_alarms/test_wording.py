"""Sound docstrings about promises and repeated sentences, of kinds that real packages have."""

import pytest

from suite_static.analyzer.rules import all_rules
from support.projects import proofs_in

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
}


@pytest.mark.parametrize("source", SOUND.values(), ids=SOUND)
def test_no_rule_fires(tmp_path, source):
    assert proofs_in(tmp_path, source, all_rules()) == []
