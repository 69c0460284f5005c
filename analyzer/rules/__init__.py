"""The static checks. A module here whose name has no leading underscore holds one `RULE`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from suite_static.analyzer.rules.rule import Rule


def rule_names() -> list[str]:
    """List the rules' names, which are their modules' names with dashes, without loading them."""
    modules = (module.name for module in iter_modules(__path__))
    return sorted(name.replace("_", "-") for name in modules if name[0] != "_" and name != "rule")


@cache
def all_rules() -> dict[str, Rule]:
    """Load every rule, by name."""
    return {
        name: import_module(f"{__name__}.{name.replace('-', '_')}").RULE for name in rule_names()
    }
