import random

from msgspec.msgpack import encode

from suite_static.analyzer.syntax.extraction import drafts
from suite_static.analyzer.syntax.extraction.definitions import extract_facts
from suite_static.analyzer.syntax.facts import UnreadableFile

PIECES = (
    '"""A docstring, if it comes first."""',
    "def f(a):\n    return a  # kept\n    # trailing",
    "class C:\n\tdef g(self):\n\t\t'Tabs.'\n\n\t@property\n\tdef h(self): pass",
    "async def f():\n    await g()",
    "@decorate",
    'TEXT = """\n\ndef not_code():\n    pass\n"""',
    "x = (a\n\n@ b)",
    "if a:",
    "    indented = 1",
    "x = 1 \\",
    "# a comment",
)


def outcome(source, parse=None):
    try:
        return encode(extract_facts(source, parse))
    except UnreadableFile as error:
        return error.message, error.line


def test_a_draft_has_the_facts_or_the_error_of_a_whole_parse(monkeypatch):
    monkeypatch.setattr(drafts, "_WORTH_SPLITTING", 0)
    rng, kinds = random.Random(0), set()
    for _ in range(300):
        source = "\n\n".join(rng.choices(PIECES, k=rng.randint(1, 4))) + rng.choice(["", "\n"])
        whole = outcome(source)
        assert outcome(source, drafts.parse_draft) == whole, source
        kinds.add(type(whole))
    assert kinds == {bytes, tuple}
