"""Flags, variables and keys that were renamed, in small projects of the usual styles."""

from functools import partial

import pytest

from support.usage import MANIFEST, block, lacking_in


@pytest.fixture
def reported(tmp_path):
    return partial(lacking_in, tmp_path)


SMALL = """
import argparse

def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("-o", "--out-dir")
    parser.add_argument("-v", "--verbose", action="store_true")
    parser.add_argument("--dry-run", action="store_true")
    parser.parse_args()
"""
LARGE = SMALL.replace(
    "    parser.parse_args()",
    "    for name in ('a1', 'a2', 'a3', 'a4', 'a5', 'a6', 'a7', 'a8', 'a9'):\n"
    "        parser.add_argument('--' + name)\n"
    "    parser.parse_args()",
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (block("usage: kiln [-h] [-v]\n       [--target DIR]", ""), "kiln --target"),
        (
            block("Usage: kiln [OPTIONS]\n\nOptions:\n  -o, --target DIR  Where", ""),
            "kiln --target",
        ),
        (block("Usage: kiln\n  -v  Talk, as with\n" + 20 * " " + "--target", ""), None),
        (block("Usage: oven [OPTIONS]\n\nOptions:\n  --target DIR\n  --fan", ""), None),
        (block("- run: |\n    cd pots\n    kiln \\\n      --target", "yaml"), "kiln --target"),
        (block('eval "$(kiln --target=x)"'), "kiln --target"),
        (block("- run: |\n    ls\n- name: |\n    kiln --target", "yaml"), None),
        ("| `--target` | Where |\n| `--verbose` | Talk |\n| `--dry-run` | Try |", "--target?"),
        ("```{option} --target\n```\n\n```{option} --verbose\n```\n\n`--dry-run`", "--target?"),
        ("Use `-o`/`--target` to say where.", "--target?"),
        ("Use `-v`/`--target` or `--verbose`.", None),
        ("`--verbose` and `--dry-run` help, and so does `--dir`.", "--dir?"),
        ("`--verbose` and `--dry-run` help, and so does `--target`.", None),
        ("`--verbose` and `--dry-run` help, and so does pip with `--dir`.", None),
        ("`--verbose`, `--dry-run` and `--dir` help.\n" + block("oven --dir"), None),
    ],
)
def test_a_flag_is_judged_by_where_it_stands(reported, text, expected):
    guide = {"guide.rst": "``--verbose``"}
    assert reported(text, LARGE, guide) == [expected] * bool(expected)


def test_one_sign_is_not_enough(reported):
    text = "`--verbose` and `--dry-run` help, and so does `--target`."
    pages = {"a.rst": "Added ``--top-heat``", "b.rst": "Mended ``--top-heat`` and ``--target``"}
    assert reported(text.replace("target", "top-heat"), LARGE, pages) == ["--top-heat?"]
    assert reported(text + " See `--target`.", LARGE, pages) == []
    assert reported(text, SMALL) == ["--target?"]
    assert reported("Use `--top-heat`.", LARGE, pages) == []
    assert reported(text, SMALL, {"src/options.rs": '"--target"'}) == []


def test_a_flag_on_its_own_may_be_abbreviated(reported):
    text = "`--verbose` and `--dry-run` help, and so does `--out`."
    assert reported(text, SMALL) == []
    assert reported(text, SMALL.replace("Parser()", "Parser(allow_abbrev=False)")) == ["--out?"]


def test_a_flag_that_another_program_takes_too_is_handed_on(reported):
    code = SMALL.replace("parse_args", "parse_known_args")
    text = "Add `--top-heat`.\n" + block("kiln --verbose --dry-run [--top-heat]\n{}")
    assert sorted(reported(text.format(""), code)) == ["--top-heat?", "kiln --top-heat?"]
    assert reported(text.format("oven [--fan/--top-heat]"), code) == []


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("pass", ["kiln --peak?"]),
        ("words.insert(0, 'fire')", []),
        ("words = ['fire', *words]", []),
    ],
)
def test_code_may_put_the_subcommand_in(reported, more, expected):
    code = f"""
import argparse
def main(words):
    parser = argparse.ArgumentParser()
    parser.add_subparsers().add_parser("fire").add_argument("--peak")
    {more}
    parser.parse_args(words)
"""
    assert reported(block("kiln --peak 1\n"), code) == expected


def test_setup_may_get_its_scripts_in_a_dict(reported):
    setup = "given['entry_points'] = {'console_scripts': ['oven = kiln.cli:main']}\n"
    others = {"setup.py": f"given = dict(name='kiln')\n{setup}setup(**given)"}
    assert reported(block("oven --vrebose"), SMALL, others) == ["oven --vrebose"]


@pytest.mark.parametrize(
    "code",
    [
        "import optparse\ndef main():\n    parser = optparse.OptionParser()\n"
        "    parser.add_option('--out-dir')\n    parser.add_option('--verbose')",
        '"""Usage: kiln [--out-dir=D] [--verbose]"""\ndef main(): docopt(__doc__)',
    ],
    ids=["optparse", "docopt"],
)
def test_a_parser_that_is_not_read_gives_a_suspicion(reported, code):
    assert reported(block("kiln --target x --verbose"), code) == ["kiln --target?"]


TYPER = """
import typer
main = typer.Typer()
@main.command()
def cool(): ...
@main.command()
def wait(): ...
def fire(peak: int = 1): ...
"""
CLICK = """
import click
@click.group()
def main(): ...
@main.command()
def cool(): ...
@click.option("--peak")
def fire(peak): ...
"""


@pytest.mark.parametrize("code", [TYPER, CLICK], ids=["typer", "click"])
def test_a_decorator_may_be_applied_by_hand(reported, code):
    text = block("kiln fire --peak 1\nkiln fire --top\nkiln bake")
    assert reported(text, code + "main.command()(fire)") == ["kiln fire --top", "kiln bake"]
    assert reported(text, code + "for f in plugins(): main.command()(f)") == []
    assert reported(text, code + "add = main.command()\nadd(fire)") == []


def test_an_empty_group_gets_its_commands_from_elsewhere(reported):
    code = "import click\n@click.group()\n@click.option('--debug')\ndef main(): ...\nload()(main)"
    assert reported(block("kiln fire --peak 1\nkiln --verbose"), code) == ["kiln --verbose"]


def test_a_misspelt_command_is_suspected(reported):
    others = {"pyproject.toml": MANIFEST.replace("{ kiln", "{ kiln-master")}
    assert reported(block("kiln-mastr -v\nkiln-tools -v"), SMALL, others) == ["kiln-mastr?"]


def test_an_entry_point_may_name_a_module_after_the_colon(reported):
    others = {"pyproject.toml": MANIFEST.replace("kiln.cli:main", "kiln:cli.main")}
    assert reported(block("kiln --target"), SMALL, others) == ["kiln --target"]


PYDANTIC = """
from pydantic_settings import BaseSettings, SettingsConfigDict
class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KILN_", env_nested_delimiter="_")
    request_timeout: int = 1
    db: Database
"""
UNPREFIXED = "getenv('DB_URL'), getenv('LOG_LEVEL'), getenv('SECRET_KEY')"
LISTED = "## Environment variables\n- `{}`\n- `LOG_LEVEL`\n- `SECRET_KEY`"


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("getenv('KILN_SECRET')", block("export KILN_TOKEN=x"), "KILN_TOKEN"),
        ("getenv('KILN_SECRET'), entry_points()", block("export KILN_TOKEN=x"), "KILN_TOKEN?"),
        ("getenv('KILN_SECRET')", "| Variable | Use |\n|-|-|\n| `KILN_TOKEN` | x |", "KILN_TOKEN"),
        ("getenv('KILN_SECRET')", block("--token  [env var: KILN_TOKEN]", ""), "KILN_TOKEN"),
        ("getenv('KILN_SECRET')", "```{envvar} KILN_TOKEN\nA `str`.\n```", "KILN_TOKEN"),
        (PYDANTIC, block("export KILN_TIMEOUT=1\nexport KILN_DB_HOST=x"), "KILN_TIMEOUT"),
        (UNPREFIXED, LISTED.format("DATABASE_URL"), "DATABASE_URL?"),
        (UNPREFIXED, LISTED.format("COHERE_API_KEY"), None),
        (UNPREFIXED, LISTED.format("XDG_CACHE_HOME"), None),
    ],
)
def test_a_variable_is_judged_by_its_prefix_and_its_neighbours(reported, code, text, expected):
    assert reported(text, code) == [expected] * bool(expected)


def test_a_shell_script_may_read_a_variable_with_a_default(reported):
    text, code = block("export KILN_TOKEN=x"), "getenv('KILN_SECRET')"
    assert reported(text, code, {"run.sh": "echo ${KILN_TOKEN-none}"}) == []
    assert reported(text, code, {"run.sh": "echo KILN_TOKEN-none"}) == ["KILN_TOKEN"]


LOOKUPS = """
def main(data):
    table = data["tool"]["kiln"]
    open("kiln.yml"), table["db"], table["url"], table["pool_size"], table["log_level"]
    fetch(table.get("request_timeout"))
"""
OWN_TABLE = block("[tool.kiln]\nurl = 'x'\ntimeout = 3", "toml")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("def fetch(timeout): get(timeout=timeout)", "tool.kiln.timeout"),
        ("def fetch(timeout): ...\nfetch(**table)", "tool.kiln.timeout?"),
        ("def use(it): return it.timeout\nuse(Namespace(**table))", "tool.kiln.timeout?"),
        ("KEYS = 'url timeout'.split()", "tool.kiln.timeout?"),
        ("lookup('kiln.timeout')", None),
    ],
)
def test_a_keys_old_name_may_live_on_in_code(reported, more, expected):
    assert reported(OWN_TABLE, LOOKUPS + more) == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (block("db:\n  url: x\n  pool_size: 1\n  ...\n  max_open: 3", "yaml"), "db.max_open?"),
        (block("log_level: x", "yaml") + block("top_heat: 3", "yaml"), "top_heat?"),
        (block("top_heat: 3\nhold_time: 1", "yaml"), None),
        (block("[tool.kiln]\nurl = 1\ntop = 1\ntop = [\n  2,\n]", "toml"), "tool.kiln.top"),
        (block("[" * 9000 + "]" * 9000, "yaml"), None),
    ],
    ids=["elided", "two-blocks", "all-unknown", "shown-twice", "deep"],
)
def test_a_key_is_judged_by_the_others_of_its_table(reported, text, expected):
    assert reported(f"In `kiln.yml`:\n\n{text}", LOOKUPS) == [expected] * bool(expected)


def test_a_deep_key_needs_a_longer_one_that_is_undocumented(reported):
    text = "In `kiln.yml`:\n\n" + block("db:\n  main:\n    pool_size: 1\n    {}: 3", "yaml")
    assert reported(text.format("log_format"), LOOKUPS) == []
    assert reported(text.format("log_format"), LOOKUPS + "    table['log_line_format']") == [
        "db.main.log_format?"
    ]


def test_a_key_may_be_made_by_an_f_string(reported):
    text = "In `kiln.yml`:\n\n" + block("log_level: x\npool_size: 1\nurl_size: 3", "yaml")
    assert reported(text, LOOKUPS) == ["url_size?"]
    assert reported(text, LOOKUPS + "    table[f'{key}_size']") == []


def test_a_key_of_one_word_is_suspected_anywhere_if_it_is_misspelt(reported):
    text, code = block("[mine]\nlog_level = x\npool_size = 1\n{} = y", "ini"), LOOKUPS
    assert reported(text.format("inherit"), code + "    table['inherits']") == ["mine.inherit?"]
    assert reported(text.format("extends"), code + "    table['inherits']") == []


def test_a_command_that_is_called_upgrade_is_no_history(reported):
    assert reported("## `upgrade`\n\n" + block("kiln --target"), SMALL) == ["kiln --target"]
    assert reported("## Upgrade\n\n" + block("kiln --target"), SMALL) == []
