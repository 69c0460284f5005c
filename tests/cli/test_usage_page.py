"""Run docs/usage.md from top to bottom."""

import re
import shlex
import subprocess

from suite_static.cli.parser import COMMANDS, build_parser
from suite_static.options import ENVIRONMENT
from suite_static.workflow.settings_file import KEYS
from support.pages import BLOCK, check_console
from support.tools import ROOT

PAGE = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8")


def output_of(project, command):
    program, *words = shlex.split(command)
    if program != "suite-static":
        return subprocess.check_output([program, *words], text=True)
    done = project.run(*words)
    assert done.code in (0, 1), done.err
    return done.out


def test_the_examples_do_what_the_page_shows(project):
    blocks = BLOCK.findall(PAGE)
    assert 2 * len(blocks) == PAGE.count("```") > 0
    for language, title, text in blocks:
        if title:
            project.commit({title: text})
        elif language == "python":
            exec(text, {})
        else:
            check_console(text, lambda command: output_of(project, command))


def test_the_page_names_every_command_flag_key_and_variable():
    parsers = [build_parser().parse_args([name, "."]).parser for name in ("scan", "graph")]
    flags = {flag for each in parsers for flag in each._option_string_actions} - {"-h", "--help"}
    assert {*flags, *COMMANDS, *KEYS, *ENVIRONMENT.values()} <= set(re.findall(r"[\w-]+", PAGE))
