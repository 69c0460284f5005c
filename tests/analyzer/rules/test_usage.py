"""What the docs say to type, held against the inventory."""

from functools import partial

import pytest

from support.usage import block, lacking_in


@pytest.fixture
def reported(tmp_path):
    return partial(lacking_in, tmp_path)


ARGPARSE = """
import argparse

def common(parser):
    parser.add_argument_group("x").add_argument("-q", "--quiet", action="store_true")

def build():
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--fan", action=argparse.BooleanOptionalAction)
    parser = argparse.ArgumentParser()
    parser.add_argument("--home")
    commands = parser.add_subparsers()
    def add(name):
        made = commands.add_parser(name, parents=[shared])
        common(made)
        return made
    add("cool")
    fire = add("fire")
    fire.add_argument("plan", nargs="?")
    fire.add_argument("--glaze", choices=["matt", "gloss"])
    for name in ("peak", "hold"):
        fire.add_argument(f"--{name}", type=int)
    return parser

def main():
    return build().parse_args()
"""
CLICK = """
import click

def common(function):
    for option in reversed(SHARED):
        function = option(function)
    return function

SHARED = [click.option("-q", "--quiet", is_flag=True), click.option("--fan/--no-fan")]
peak = click.option("--peak", type=int)

@click.group()
@click.option("--home")
def main(home): ...

@main.command()
@common
@peak
@click.option("--hold")
@click.option("--glaze", type=click.Choice(["matt", "gloss"]))
@click.argument("plan", required=False)
def fire(**options): ...

@click.command()
@common
def let_cool(**options): ...

main.add_command(let_cool, "cool")
"""
TYPER = """
from typing import Annotated
import typer

main = typer.Typer()
Quiet = Annotated[bool, typer.Option("-q", "--quiet")]

@main.callback()
def start(home: str = ""): ...

@main.command()
def fire(
    plan: str = typer.Argument(""),
    quiet: Quiet = False,
    fan: bool = True,
    top: int = typer.Option(900, "--peak"),
    hold: int = 0,
    glaze: str = "",
): ...

@main.command("cool")
def let_cool(quiet: Quiet = False, fan: bool = True): ...
"""


@pytest.mark.parametrize("code", [ARGPARSE, CLICK, TYPER], ids=["argparse", "click", "typer"])
def test_each_library_gives_the_same_command(reported, code):
    lines = """
kiln --home cool fire bisque.toml -q --no-fan --peak=900 --hold 5 --glaze matt
kiln cool --quiet --fan --help | grep --count pots
kiln <command> --whatever
kiln fire -- --rest
kiln fire --top-heat 900
kiln cool --peak 900
kiln bake
"""
    expected = ["kiln fire --top-heat", "kiln cool --peak?", "kiln bake"]
    assert reported(block(lines), code) == expected


@pytest.mark.parametrize("code", [ARGPARSE, CLICK], ids=["argparse", "click"])
def test_a_choice_is_checked_unless_it_is_a_slot(reported, code):
    lines = "kiln fire --glaze satin\nkiln fire --glaze GLAZE\nkiln fire --glaze=<kind>"
    assert reported(block(lines), code) == ["kiln fire --glaze satin"]


def test_only_argparse_takes_the_start_of_a_flag(reported):
    assert reported("`kiln fire --pea 9`", ARGPARSE) == []
    assert reported("`kiln fire --pea 9`", CLICK) == ["kiln fire --pea"]


@pytest.mark.parametrize(
    "text",
    [
        "Run `kiln fire --top`.",
        block("$ kiln fire \\\n    --top\nkiln is hot", "console"),
        block("cd pots && DEBUG=1 uv run kiln fire --top > log.txt"),
        block("steps:\n  - run: kiln fire --top", "yaml"),
        block("$ kiln fire [--top]", ""),
    ],
)
def test_a_command_is_found_wherever_it_is_shown(reported, text):
    assert reported(text, ARGPARSE) == ["kiln fire --top"]


def test_a_module_and_a_script_are_commands_too(reported):
    others = {
        "kiln/__main__.py": "from kiln.cli import main\nmain()",
        "tools/go.py": CLICK + "main()",
    }
    text = block("python -m kiln fire --top\npython tools/go.py bake\npython -m pip --top")
    assert reported(text, ARGPARSE, others) == ["kiln fire --top", "tools/go.py bake"]


def test_typer_runs_one_function_as_a_command(reported):
    code = "import typer\ndef fire(peak: int = 9): ...\ndef main(): typer.run(fire)"
    assert reported("`kiln --peak 1 --top 2`", code) == ["kiln --top"]


def test_a_block_with_a_title_and_no_introduction(reported):
    assert reported(block("kiln bake", 'sh title="x"'), ARGPARSE) == ["kiln bake"]


def test_help_and_epilog_texts_are_checked(reported):
    code = ARGPARSE.replace("ArgumentParser()", 'ArgumentParser(epilog="Try `kiln bake`.")')
    code = code.replace('"--home"', '"--home", help="As in `kiln fire --top`."')
    assert sorted(reported(code, page="kiln/cli.py")) == ["kiln bake", "kiln fire --top"]


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (ARGPARSE, "parse_args", "parse_known_args"),
        (ARGPARSE, '("peak", "hold")', "plugins()"),
        (ARGPARSE, "    return parser", "    extend(fire)\n    return parser"),
        (ARGPARSE, 'nargs="?"', "nargs=argparse.REMAINDER"),
        (ARGPARSE, "parents=[shared]", "parents=[shared, library.parser]"),
        (CLICK, "@peak", "@peak\n@library.verbosity_option()"),
        (CLICK, "@main.command()", "@main.command(cls=library.Command)"),
        (CLICK, "group()", 'group(context_settings={"ignore_unknown_options": True})'),
        (TYPER, "@main.command()", "@main.command()\n@with_settings"),
        ("import fire\ndef main(): fire.Fire(object)", "", ""),
    ],
    ids=range(10),
)
def test_an_open_parser_proves_nothing(reported, code, old, new):
    assert reported("`kiln fire --top`", code.replace(old, new)) in ([], ["kiln fire --top?"])


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("README.md", "`kiln fire --top` was removed."),
        ("README.md", "# Upgrading\n\n`kiln fire --top`"),
        ("README.md", "There is no `kiln fire --top`."),
        ("README.md", block("$ kiln fire --top\nerror: unrecognized arguments", "console")),
        ("README.md", "`kiln my-command`"),
        ("README.md", "# Future work\n\n`kiln fire --top`"),
        ("CHANGELOG.md", "`kiln fire --top`"),
        ("docs/specs/heat.md", "`kiln fire --top`"),
    ],
)
def test_what_is_gone_planned_or_made_up_may_be_named(reported, page, text):
    assert reported(text, ARGPARSE, page=page) == []


def test_a_flag_on_its_own_is_suspected_only_with_a_reason(reported):
    assert reported("Pass `--user`.", ARGPARSE) == []
    assert reported("Pass `--quite`.", ARGPARSE) == ["--quite?"]
    assert reported("- `--home`\n- `--quiet`\n- `--user`", ARGPARSE) == ["--user?"]


@pytest.mark.parametrize(
    "code",
    [
        "import os\nos.environ.get('KILN_PEAK')",
        "import os\ndef get(name): return os.getenv(f'KILN_{name.upper()}')\nget('peak')",
        "from pydantic_settings import BaseSettings, SettingsConfigDict\n"
        "class Settings(BaseSettings):\n"
        "    model_config = SettingsConfigDict(env_prefix='kiln_')\n"
        "    peak: int = 9",
        "import click\n@click.option('--peak')\ndef f(peak): ...\nf(auto_envvar_prefix='KILN')",
    ],
)
def test_a_variable_is_read_in_many_ways(reported, code):
    found = reported(block("export KILN_PEAK=9 \nexport KILN_TOP=9\nexport AWS_REGION=x"), code)
    assert [name.rstrip("?") for name in found] == ["KILN_TOP"]


def test_a_variable_is_a_finding_only_if_nothing_can_read_it(reported):
    text, code = "Set the environment variable `KILN_TOP`.", "os.getenv('KILN_TOP_HEAT')"
    assert reported(text) == ["KILN_TOP?"]
    assert reported(text, code) == ["KILN_TOP"]
    assert reported(text + "\n\n" + block("echo $KILN_TOP")) == []
    assert reported(text, code, {"bin/start.sh": "echo $KILN_TOPS"}) == ["KILN_TOP"]
    assert reported(text, code, {"bin/start.sh": "echo $KILN_TOP"}) == []


SETTINGS = """
class Config:
    hold_time: int = 0

def load(data):
    table = data["tool"]["kiln"]
    return table["fuel"], table.get("peak"), table["aliases"], open("kiln.yml"), "kind_"
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (block("[tool.kiln]\nhold-time = 1\ntop = 2\n[tool.ruff]\nx = 1", "toml"), "tool.kiln.top"),
        (block("[kiln]\nfuel = gas\ntop = hot", "ini"), "kiln.top"),
        ("In `kiln.yml`:\n\n" + block("fuel: gas\npeak: 9\ntop: 2", "yaml"), "top?"),
        ("In `other.yml`:\n\n" + block("fuel: gas\npeak: 9\ntop: 2", "yaml"), None),
        (block("[tool.kiln.aliases]\nb = 'bisque'\ng = 'glaze'", "toml"), None),
        (block("[tool.kiln]\nfuel = 1\nkind_of_clay = 2", "toml"), None),
        (block("[tool.kiln\ntop = 2", "toml"), None),
        (block("a: &a [*a]\n? [b]\n: c", "yaml"), None),
    ],
)
def test_keys_are_checked_in_the_projects_own_tables(reported, text, expected):
    assert reported(text, SETTINGS) == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("page", "text", "expected"),
    [
        ("AGENTS.md", "See `kiln/heat.py`.", "kiln/heat.py"),
        ("AGENTS.md", "See `kiln/cli.py:12`, `cli.py` and `kiln/_version.py`.", None),
        ("AGENTS.md", "See `kiln/plan.json` and `tests/plan.json`.", "kiln/plan.json"),
        ("AGENTS.md", "Run `./kiln/fire -q`.", "./kiln/fire"),
        ("docs/testing.md", "See `tests/conftest.py`.", None),
        ("README.md", "# Testing\n\nSee `tests/conftest.py`.", "tests/conftest.py"),
        ("AGENTS.md", "Create `kiln/heat.py`.", None),
        ("AGENTS.md", "Run `pytest tests/path/to/test_it.py`.", None),
        ("plugin-development.md", "See `tests/conftest.py`.", None),
        ("AGENTS.md", "Fork `potters/kiln`.", None),
        ("README.md", "See `tests/conftest.py` and `setup.py`.", None),
        ("README.md", "# Development\n\nSee `tests/conftest.py`.", "tests/conftest.py"),
        ("README.md", "See `kiln/heat.py`.", "kiln/heat.py?"),
        ("README.md", "See `it` in [the guide](GUIDE.md#top).", "GUIDE.md"),
        ("AGENTS.md", "Run `make test lint -j 2`, and `make -C docs html`.", None),
        ("AGENTS.md", "Run `make verify`.", "make verify"),
        ("README.md", "Run `make verify`.", "make verify?"),
    ],
)
def test_paths_and_targets_are_the_projects_where_developers_read(reported, page, text, expected):
    others = {
        ".gitignore": "_version.py\n*.json\n!kiln/*.json",
        "tests/test_kiln.py": "",
        "Makefile": "A := lint\ntest $(A): x",
    }
    assert reported(text, others=others, page=page) == [expected] * bool(expected)


DRAWING = "kiln/\n├── cli.py\n├── __init__.py\n└── heat.py\ntests/\n├── test_kiln.py\n└── data/"


@pytest.mark.parametrize(
    ("page", "text", "expected"),
    [
        ("docs/index.md", "See [the guide](guide.md).", "guide.md?"),
        ("docs/index.md", "See [heat.md](use.md), [x](use/), [y](api.html) and `[z](z.md)`.", None),
        ("docs/index.md", '<img src="../../img/pot.png">', None),
        ("docs/index.md", "```{literalinclude} kiln/cli.py\n```", "kiln/cli.py?"),
        ("docs/index.md", block('--8<-- "kiln/heat.py"\n--8<-- "kiln/cli.py"'), "kiln/heat.py?"),
        ("docs/index.rst", ".. literalinclude:: ../kiln/heat.py", "../kiln/heat.py?"),
        ("docs/index.rst", ".. image:: /img/pot.png\n\nSo::\n\n  .. include:: a.rst", None),
        ("docs/index.rst", "See `the guide <guide.rst>`_.", "guide.rst?"),
        ("README.md", "See [the licence](COPYING).", "COPYING?"),
        ("README.md", "Edit pyprojet.toml, and then setup.py.", "pyprojet.toml?"),
        ("README.md", "Run `python tools/fire_pots.py`.", "tools/fire_pots.py?"),
        ("README.md", "Edit `tools/glaze_bowls.py`.", None),
        ("AGENTS.md", "Run `pip install -r requirements.txt`.", "requirements.txt?"),
        ("AGENTS.md", block("curl -o go.sh $URL\nsh go.sh"), None),
        ("AGENTS.md", block(DRAWING, ""), "heat.py?"),
        ("README.md", block("./kiln/pyproject.toml\npython kiln/tools/fire_all_pots.py"), None),
        ("AGENTS.md", "See `kiln/pyproject.toml`.", "kiln/pyproject.toml?"),
        ("AGENTS.md", block("installdeps: -rpyproject.toml", ""), None),
        ("README.md", "See [it](/tools/fire.py), [x](/tests/test_kiln.py).", "/tools/fire.py"),
        ("README.md", "See [it](/potters/kiln/a.md) and [x](//cdn.example/a.js).", None),
        ("docs/index.md", "See [the guide](/docs/guide.md).", None),
        ("docs/index.md", "See [it](meta/who-fires-pots.md).", "meta/who-fires-pots.md?"),
        ("README.md", "Create this:\n\n" + block(DRAWING, ""), None),
    ],
)
def test_a_path_is_read_in_any_form(reported, page, text, expected):
    files = ["docs/use.md", "docs/img/pot.png", "tests/test_kiln.py", "tests/data/a.txt"]
    others = dict.fromkeys([*files, "tools/fire_all_pots.py", "docs/misc/who-fires-pots.md"], "")
    assert reported(text, others=others, page=page) == [expected] * bool(expected)


def test_a_page_that_is_built_and_a_command_that_is_installed_are_not_missing(reported):
    link, page = "See [the lessons](lessons.html).", "docs/index.md"
    others = {"docs/lesson0.html": ""}
    assert reported(link, others=others, page=page) == ["lessons.html?"]
    assert reported(link, others={**others, "docs/lessons.rst": ""}, page=page) == []
    manifest = '[project]\nname = "kiln"\nscripts = { pot-server = "kiln.cli:main" }'
    others = {"pyproject.toml": manifest, "potserver/__init__.py": ""}
    assert reported(block("./pot-server run\n./pot_server run"), others=others) == ["./pot_server?"]


POTS = """
class PdfPlan:
    def settle(self, max_heat, hold_minutes): ...

def fire_pots(on_startup): "Mind the min heat."
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pass `fire_pots` on_startpu, and on_startpu again.", "on_startpu"),
        ("Call `fire_pot()`.", "fire_pot"),
        ("Call `pots_fire`.", "pots_fire"),
        ("The shop sends `pots_fire`, `pots_break` and `pots_sell`.", None),
        ("See `PDFPlan`.", "PDFPlan"),
        ("See `PdfPlan.cool_down()`.", "cool_down"),
        (block("plan.setttle(1, 2)", "python"), "setttle"),
        (block("import kilm", "python"), "kilm"),
        ("# Development\n\nCall `stack_shelves()`.", "stack_shelves"),
        ("Call `stack_shelves()` with `min_heat`, `fire_all_pots` and two `PdfPlans`.", None),
        ("The old `fire_pot` was removed, as was hold_minute.", None),
        (block("def fire_pot(): ...\nfire_pot()", "python"), None),
        (block("from oven import fire_pot\nfire_pot()", "python"), None),
    ],
)
def test_a_bare_name_is_suspected_only_with_a_reason(reported, text, expected):
    assert reported(text, POTS) == [f"the name {expected}?"] * bool(expected)


@pytest.mark.parametrize(
    ("runner", "name", "text"),
    [
        ("just", "justfile", 'verify := "x"\nalias lint := check\n@test *options="-q": lint'),
        ("tox -e", "tox.ini", "[tox]\nenvlist =\n  py{311,312}-test\n[testenv:{lint,docs}]"),
        ("tox -e", "tox.toml", 'env_list = ["test"]\n[env.lint]\ndeps = ["verify"]'),
        ("nox -s", "noxfile.py", "def test(s): ...\n@session(name='lint')\ndef check(s): ..."),
        ("poe", "pyproject.toml", "[tool.poe.tasks]\ntest = 'a'\nlint.cmd = 'verify'"),
        ("npm run", "package.json", '{"scripts": {"test": "verify", "lint": "b"}}'),
    ],
)
def test_other_runners_have_targets_too(reported, runner, name, text):
    page = block(f"{runner} test -- more\nuv run {runner} lint\n{runner} verify")
    page += "`tox -e py312-test`, `nox -s test-3.12`"
    assert reported(page, others={name: text}, page="AGENTS.md") == [f"{runner} verify"]
    assert reported(page, others={name: text}) == []
    assert reported(page, others={name: "{["}, page="AGENTS.md") == []


@pytest.mark.parametrize("makefile", ["include rules.mk", "%: Makefile"])
def test_a_makefile_in_another_folder_may_have_the_target(reported, makefile):
    check = partial(reported, others={"Makefile": "test:", "web/Makefile": makefile})
    assert check("Run `make man`.", page="AGENTS.md") == []
    assert check("In `web/`, run `make bundle`.", page="AGENTS.md") == []
    assert check("Run `make bundle`.", page="AGENTS.md") == ["make bundle"]


def test_a_makefile_that_includes_another_is_open(reported):
    others = {"Makefile": "include rules.mk\ntest:"}
    assert reported("Run `make verify`.", others=others, page="AGENTS.md") == []


@pytest.mark.parametrize(
    "others",
    [
        {},
        {
            "pyproject.toml": "",
            "setup.cfg": "[metadata]\nname = kiln\n[options]\npython_requires = >=3.10\n"
            "[options.extras_require]\nfast-io = a\nplots = b",
        },
        {
            "pyproject.toml": "",
            "setup.py": "NAME = 'kiln'\nsetup(name=NAME, python_requires='>=3.10', "
            "extras_require={'fast.io': [], 'plots': []})",
        },
        {
            "pyproject.toml": "[tool.poetry]\nname = 'kiln'\ndependencies.python = '^3.10'\n"
            "extras = { fast-io = [], plots = [] }"
        },
    ],
    ids=["project", "setup.cfg", "setup.py", "poetry"],
)
def test_extras_and_the_python_version_come_from_any_manifest(reported, others):
    text = "Zlib needs Python 3.6+. Requires Python 3.9+. Needs Python 3.10 or later.\n\n"
    text += block('pip install "Kiln[fast-io,yaml]" httpx[http2] kiln[old]==1.0 -e .[mine]')
    assert reported(text, others=others) == ["Python 3.9", "kiln[yaml]"]


def test_an_extra_needs_no_command_and_a_feature_may_name_an_older_python(reported):
    assert reported("Install `kiln[yaml]`. Then read `kiln[peak]`.") == ["kiln[yaml]"]
    assert reported("`It` is new. It requires Python 3.9+.", page="types.md") == ["Python 3.9?"]


def test_a_member_of_a_workspace_may_install_the_extras_of_its_root(reported):
    text, others = "`uv sync --extra plots,yaml`", {"bot/pyproject.toml": "project.name = 'bot'"}
    assert reported(text, others=others, page="bot/AGENTS.md") == ["bot[yaml]"]


def test_a_broken_manifest_proves_nothing(reported):
    assert reported("`pip install kiln[yaml]`", others={"pyproject.toml": "[project"}) == []
