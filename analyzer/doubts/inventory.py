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

NEED_A_LOOKALIKE = (OPEN_INVENTORY, MAY_BE_ANOTHERS)
"""With one of these the text is usually right, unless the name seems to have been changed."""
SETTLED_BY_HISTORY = (OPEN_INVENTORY, COMPUTED_NAME, OFFERED_ELSEWHERE)
"""These do not apply to a name that the project offered before the change."""
