"""The static checks, by family. A family's module with no leading underscore holds one `RULE`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from suite_static.analyzer.rules.rule import Rule


def rule_names() -> list[str]:
    """List the rules' names, which are their modules' names with dashes, without loading them."""
    return sorted(_modules())


@cache
def all_rules() -> dict[str, Rule]:
    """Load every rule, by name."""
    return {name: import_module(_modules()[name]).RULE for name in rule_names()}


@cache
def _modules() -> dict[str, str]:
    return {
        path.stem.replace("_", "-"): f"{__name__}.{path.parent.name}.{path.stem}"
        for path in Path(__file__).parent.glob("[a-z]*/[a-z]*.py")
    }
