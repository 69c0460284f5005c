"""The environment variables that a project reads."""

from collections.abc import Iterator
from typing import Literal

from suite_static.analyzer.inventory import ANY, Listing, scopes_matching
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.members import members
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import Node, dotted, entries, walk

_SIGNS = (
    r"""env(?:iron\b|_?var|_prefix|=["']|\w*\(\s*["']|\.\w+\(["'])""",
    "getenv",
    r"Settings\)",
)
_NAMING_KEYWORDS = ("envvar", "env_var", "env", "validation_alias", "alias")


def variables_of(program: Program) -> Listing:
    return program.remember(_read)[0]


def is_prefix(program: Program, start: str, how: Literal["code", "product"]) -> bool:
    """Tell whether a string ends where this start of a name does, so that more may be added."""
    if any(name.startswith(f"{start}_") for name in program.remember(_read)[1]):
        return False  # pydantic puts it before each field, and those are all listed.
    matching, quoted = program.workspace.matching, rf"""{start}(?<=["']{start})"""
    return bool(
        matching(rf"""{quoted}_["'{{%]""", how)
        or (
            program.occurs(start, "string")
            and any(
                matching(rf"{word}.{{1,30}}{quoted}\b", how)
                for word in ("refix", "REFIX", "startswith")
            )
        )
    )


def _read(program: Program) -> tuple[Listing, list[str]]:
    """Give all the variables, and those of them that are fields of a settings class."""
    origins, offers, fields = Origins(program), dict[str, Evidence](), dict[str, Evidence]()
    for scope in scopes_matching(program, *_SIGNS):
        for origin in _names_in(scope):
            listed = origin.node.op in ("list", "tuple")
            for named in origins.items(*origin) if listed else [origin]:
                for name in filter(_is_variable, origins.strings(*named)):
                    offers.setdefault(name + ANY * name.endswith("_"), origin.evidence)
        if isinstance(scope, Class):
            fields |= _settings_fields(origins, scope)
    return Listing(offers | fields), [*fields]


def _is_variable(name: str) -> bool:
    return name.isupper() and name.replace(ANY, "_").isidentifier()


def _names_in(scope: Scope) -> Iterator[Origin]:
    """Find `environ["NAME"]`, `"NAME" in environ`, `getenv("NAME")` and `envvar="NAME"`."""
    roots = [Origin(scope, scope.body)]
    if isinstance(scope, Function):
        written = (part for p in scope.parameters for part in (p.annotation, p.default) if part)
        roots += [Origin(scope.parent, root) for root in (*scope.facts.decorators, *written)]
    for home, node in ((home, node) for home, root in roots for node in walk(root)):
        if node.op == "index" and _reads(node.value, node.children[1]):
            yield Origin(home, node.children[1])
        elif node.op == "compare" and _reads(node.children[-1], node.value):
            yield Origin(home, node.value)
        elif node.arguments and _reads(node.callee, node.arguments[0]):
            yield Origin(home, node.arguments[0])
        elif node.op == "keyword" and node.text == "auto_envvar_prefix":
            yield Origin(home, Node("str", node.line, f"{node.value.text.upper()}_"))
        elif node.op == "keyword" and node.text in _NAMING_KEYWORDS:
            # Elsewhere, `env=` and `alias=` hold other things, which are costly to follow.
            yield from [Origin(home, node.value)] * ("var" in node.text or node.value.op == "str")


def _reads(holder: Node, name: Node) -> bool:
    """What is only called `env` may be any dict, so a name is not followed from there."""
    written = (dotted(holder) or "").lower()
    if "environ" in written or "getenv" in written:
        return holder.text != "update"
    return name.op == "str" and "env" in written.replace("_", ".").split(".")


def _settings_fields(origins: Origins, cls: Class) -> dict[str, Evidence]:
    """Name the variables of a pydantic settings class: its prefix, then each field."""
    family = origins.program.ancestors(cls) if cls.facts.bases else ()
    if not any(isinstance(base, str) and base.endswith("BaseSettings") for base in family):
        return {}
    own = [base for base in family if isinstance(base, Class)]
    inner = [c for base in own for c in base.module.named.get("Config", ()) if c.parent is base]

    def setting(name: str) -> list[str]:
        written = [Origin(c, b.node) for c in inner for b in c.flow.bindings.get(name, ())]
        for base in own:
            for node in (*walk(base.body), *base.facts.bases):
                value = node.value if node.op == "keyword" and node.text == name else None
                if value := value or (entries(node).get(name) if node.op == "dict" else None):
                    written.append(Origin(base, value))
        return origins.strings(*written[0]) if written else []

    # A nested model's fields follow a delimiter.
    endings = [
        "",
        *(f"{delimiter}{ANY}" for delimiter in setting("env_nested_delimiter") or ["__"]),
    ]
    prefixes = setting("env_prefix") or [""]
    return {
        f"{prefix}{name}{ending}".upper(): evidence
        for name, evidence in members(origins.program, cls).items()
        for prefix in prefixes
        for ending in endings
    }
