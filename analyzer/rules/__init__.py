"""The static checks, by family. A family's module with no leading underscore holds one `RULE`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from suite_static.analyzer.rules.rule import Rule, extended

_EXTENDING = (
    "classes._attributes",
    "classes._contracts",
    "help._options",
    "help._schemas",
)
"""The modules whose `EXTENSIONS` take rules to other kinds of subject."""


def rule_names() -> list[str]:
    """List the rules' names, which are their modules' names with dashes, without loading them."""
    return sorted(_modules())


def default_rule_names() -> list[str]:
    """List the rules that are on by default. Loading them would cost a fifth of a cached scan."""
    return [n for n in rule_names() if b"on_by_default=False" not in _modules()[n].read_bytes()]


@cache
def all_rules() -> dict[str, Rule]:
    """Load every rule, by name."""
    paths = sorted(_modules().items())
    rules = {name: import_module(f"{__name__}.{p.parent.name}.{p.stem}").RULE for name, p in paths}
    for module in _EXTENDING:
        for extension in import_module(f"{__name__}.{module}").EXTENSIONS:
            rules[extension.rule] = extended(rules[extension.rule], extension)
    return rules


@cache
def _modules() -> dict[str, Path]:
    paths = Path(__file__).parent.glob("[a-z]*/[a-z]*.py")
    return {path.stem.replace("_", "-"): path for path in paths}
