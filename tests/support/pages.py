"""Check a page's console examples."""

import re

BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def check_console(text, output_of):
    """Run each `$ command` and compare what follows it, where `...` stands for anything."""
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n|\.\.\.", shown)))
        printed = output_of(command)
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"
