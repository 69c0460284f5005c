"""Doubts about a name that the docs use and the inventory lacks."""

from suite_static.analyzer.doubts import Doubt

KILN = (
    "pyproject.toml",
    '[project]\nname = "kiln"\nrequires-python = ">=3.11"\n'
    'scripts = { kiln = "sample:main" }\noptional-dependencies = { plots = ["matplotlib"] }\n',
)
"""The manifest beside the examples, here and in the rules."""

_MAIN = """
import argparse

def main():
    parser = argparse.ArgumentParser()
"""

OPEN_INVENTORY = Doubt(
    "open-inventory",
    "the project may offer more than its source shows",
    f'"""Run `kiln --peek`."""{_MAIN}    parser.add_argument("--peak")\n'
    "    parser.parse_known_args()",
    beside=(KILN,),
)
COMPUTED_NAME = Doubt(
    "computed-name",
    "the code computes some of these names",
    f'"""Run `kiln --no-fan`."""{_MAIN}    parser.add_argument("--no-" + input())\n'
    "    parser.parse_args()",
    beside=(KILN,),
)
MADE_OF_PARTS = Doubt(
    "made-of-parts",
    "the code has the parts of that name, and may put them together",
    '"""Reads the environment variable KILN_PEAK."""\nprefix, peak = "KILN_", 950',
    beside=(KILN,),
)
FOR_A_PLUGIN = Doubt(
    "for-a-plugin",
    "the project has no name like it, so a plugin or a dependency may be what reads it",
    '"""Reads the environment variable KILN_PEAK."""',
    beside=(KILN,),
)
OFFERED_ELSEWHERE = Doubt(
    "offered-elsewhere",
    "the project has that name in another place",
    f'"""Run `kiln --peak`."""{_MAIN}    parser.parse_args()\n'
    '    argparse.ArgumentParser().add_argument("--peak")',
    beside=(KILN,),
)
MAY_BE_ANOTHERS = Doubt(
    "may-be-anothers",
    "it may be another program's, or the reader's own",
    '"""Reads the environment variable OVEN_PEAK."""',
)
OUTSIDE_A_CHECKOUT = Doubt(
    "outside-a-checkout",
    "the text is not for developers, so its reader may be in another project",
    '"""Run `make verify`."""',
    beside=(("Makefile", "test:"),),
)
OTHER_BRANCH = Doubt(
    "other-branch",
    "the link leads to the hosted branch, which may differ from this tree",
    "",
    beside=(KILN, ("guide.md", "See `it`: https://github.com/potters/kiln/blob/main/fire.py")),
)
MADE_FOR_THE_SITE = Doubt(
    "made-for-the-site",
    "the build of the documentation may make that file, or take it from another place",
    "",
    beside=(KILN, ("docs/index.md", "See [the guide](guide.md).")),
)
ILLUSTRATION = Doubt(
    "illustration",
    "the path may only show what one looks like",
    "",
    beside=(KILN, ("AGENTS.md", "Run `pytest tests/test_pots.py`."), ("tests/test_kiln.py", "")),
)
READERS_OWN = Doubt(
    "readers-own",
    "a name of this kind is nearly always the reader's own, or another program's",
    '"""Run `oven --peak`."""',
    silences=True,
    beside=(KILN,),
)
NOTHING_LIKE_IT = Doubt(
    "nothing-like-it",
    "the project has no undocumented name that it may have become",
    '"""Reads the environment variable OVEN_PEAK."""',
    silences=True,
)
SPELT_IN_CODE = Doubt(
    "spelt-in-code",
    "the project spells that name, and may accept it in a way that was not followed",
    f'"""Run `kiln --peak`."""{_MAIN}    print("--peak" in sys.argv)\n    parser.parse_args()',
    silences=True,
    beside=(KILN,),
)
MADE_LATER = Doubt(
    "made-later",
    "a build, a program or the reader may make that file",
    '"""Run `python scripts/schema.py`."""',
    silences=True,
    beside=(KILN, ("scripts/fire.py", ""), (".gitignore", "schema.py")),
)

NEED_A_LOOKALIKE = (OPEN_INVENTORY, MAY_BE_ANOTHERS, MADE_OF_PARTS)
"""With one of these the text is usually right, unless the name seems to have been changed."""
SETTLED_BY_HISTORY = (
    OPEN_INVENTORY,
    COMPUTED_NAME,
    FOR_A_PLUGIN,
    OFFERED_ELSEWHERE,
    OUTSIDE_A_CHECKOUT,
)
"""These do not apply to a name that the project offered before the change."""
SETTLED_BY_A_NEW_NAME = (*NEED_A_LOOKALIKE, READERS_OWN)
"""Nor do these, if the change also brought a name of the same kind."""
