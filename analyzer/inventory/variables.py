"""The environment variables that a project reads."""

from collections.abc import Iterator
from typing import Literal

from suite_static.analyzer.inventory import ANY, Listing, scopes_matching
from suite_static.analyzer.inventory.origins import Origin, Origins
from suite_static.analyzer.semantics.members import members
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.summaries import Evidence
from suite_static.analyzer.syntax.nodes import Node, dotted, entries, walk

_SIGNS = r"environ|getenv|env_?var|[Ee]nv[\w.]*[(=]|env_prefix|Settings\)"
_NAMING_KEYWORDS = ("envvar", "env_var", "env", "validation_alias", "alias")


def variables_of(program: Program) -> Listing:
    return program.remember(_read)


def is_prefix(program: Program, start: str, how: Literal["code", "product"]) -> bool:
    """Tell whether a string ends where this start of a name does, so that more may be added."""
    pattern = rf"""{start}(?<=["']{start})(?:["']|_["'{{%])"""
    return bool(program.workspace.matching(pattern, how))


def _read(program: Program) -> Listing:
    origins, offers = Origins(program), dict[str, Evidence]()
    for scope in scopes_matching(program, _SIGNS):
        for origin in _names_in(scope):
            listed = origin.node.op in ("list", "tuple")
            for named in origins.items(*origin) if listed else [origin]:
                for name in filter(_is_variable, origins.strings(*named)):
                    offers.setdefault(name + ANY * name.endswith("_"), origin.evidence)
        for site in scope.flow.calls:
            if prefix := entries(site.node).get("auto_envvar_prefix"):
                texts = origins.strings(scope, prefix)
                offers |= {f"{text.upper()}_{ANY}": Evidence(scope, prefix.line) for text in texts}
        if isinstance(scope, Class):
            offers |= _settings_fields(origins, scope)
    return Listing(offers)


def _is_variable(name: str) -> bool:
    return name.isupper() and name.replace(ANY, "_").isidentifier()


def _names_in(scope: Scope) -> Iterator[Origin]:
    """Find `environ["NAME"]`, `"NAME" in environ`, `getenv("NAME")` and `envvar="NAME"`."""
    for node in walk(scope.body):
        if node.op == "index" and _is_environment(node.value):
            yield Origin(scope, node.children[1])
        elif node.op == "compare" and _is_environment(node.children[-1]):
            yield Origin(scope, node.value)
    annotations = [
        p.annotation for f in scope.module.functions if f.parent is scope for p in f.parameters
    ]
    annotated = [node for root in annotations if root for node in walk(root) if node.op == "call"]
    for call in (*(site.node for site in scope.flow.calls), *annotated):
        if call.arguments and _is_environment(call.callee) and call.callee.text != "update":
            yield Origin(scope, call.arguments[0])
        given = entries(call)
        for key in (key for key in _NAMING_KEYWORDS if key in given):
            # Elsewhere, `env=` and `alias=` hold other things, which are costly to follow.
            if "var" in key or given[key].op == "str":
                yield Origin(scope, given[key])


def _is_environment(node: Node) -> bool:
    words = (dotted(node) or "").lower().replace("_", ".").split(".")
    return not {"env", "environ", "getenv", "envvar"}.isdisjoint(words)


def _settings_fields(origins: Origins, cls: Class) -> dict[str, Evidence]:
    """Name the variables of a pydantic settings class: its prefix, then each field."""
    family = origins.program.ancestors(cls) if cls.facts.bases else ()
    if not any(isinstance(base, str) and base.endswith("BaseSettings") for base in family):
        return {}
    own = [base for base in family if isinstance(base, Class)]
    inner = [c for base in own for c in base.module.named.get("Config", ()) if c.parent is base]
    written = [Origin(c, b.node) for c in inner for b in c.flow.bindings.get("env_prefix", ())]
    for base in own:
        for node in (*walk(base.body), *base.facts.bases):
            value = node.value if node.op == "keyword" and node.text == "env_prefix" else None
            if value := value or (entries(node).get("env_prefix") if node.op == "dict" else None):
                written.append(Origin(base, value))
    prefixes = origins.strings(*written[0]) if written else [""]
    # A nested model's fields follow a delimiter, which is nearly always two underscores.
    return {
        f"{prefix}{name}{ending}".upper(): evidence
        for name, evidence in members(origins.program, cls).items()
        for prefix in prefixes
        for ending in ("", f"__{ANY}")
    }
