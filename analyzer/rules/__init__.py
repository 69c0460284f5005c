"""The static checks, by family. A family's module with no leading underscore holds one `RULE`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from suite_static.analyzer.rules.rule import Rule, extended

_EXTENDING = (
    "classes._constructors",
    "classes._attributes",
    "classes._contracts",
    "help._options",
    "help._schemas",
)
"""The modules whose `EXTENSIONS` take rules to other kinds of subject."""


def rule_names() -> list[str]:
    """List the rules' names, which are their modules' names with dashes, without loading them."""
    return sorted(_modules())


@cache
def all_rules() -> dict[str, Rule]:
    """Load every rule, by name."""
    rules = {name: import_module(_modules()[name]).RULE for name in rule_names()}
    for module in _EXTENDING:
        for extension in import_module(f"{__name__}.{module}").EXTENSIONS:
            rules[extension.rule] = extended(rules[extension.rule], extension)
    return rules


@cache
def _modules() -> dict[str, str]:
    return {
        path.stem.replace("_", "-"): f"{__name__}.{path.parent.name}.{path.stem}"
        for path in Path(__file__).parent.glob("[a-z]*/[a-z]*.py")
    }
