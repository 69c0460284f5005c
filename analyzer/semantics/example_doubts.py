"""Reasons to doubt a fault in an example, which lie in the code around it."""

from suite_static.analyzer.claims.examples import is_abridged
from suite_static.analyzer.doubts import Doubt
from suite_static.analyzer.doubts.general import FOR_OTHER_CODE, MADE_AT_RUN_TIME
from suite_static.analyzer.doubts.references import ABRIDGED, NOT_PYTHON, OTHER_LIBRARY
from suite_static.analyzer.semantics.members import FILLING
from suite_static.analyzer.semantics.program import Program
from suite_static.analyzer.semantics.returns import exits_of
from suite_static.analyzer.semantics.scopes import Class, Scope
from suite_static.analyzer.semantics.scripts import Script, root_of
from suite_static.analyzer.semantics.signatures import positional_arguments
from suite_static.analyzer.semantics.values import ClassValue
from suite_static.analyzer.syntax.nodes import Node, dotted, walk


def doubts_about(
    program: Program, script: Script, scope: Scope, node: Node, is_short: bool = False
) -> tuple[Doubt, ...]:
    """Weigh a faulty call or attribute. A short call only leaves an argument out."""
    places = (script.place_of(found.line) for found in script.sources_of(scope, node))
    examples = [place[0] for place in places if place]
    # A tab may show a rival library: it takes its names from another tab, or is titled so.
    tabs = {example.tab.lower() for example in examples} - {""}
    is_rival = len(tabs) > 1 or bool(tabs & _rival_tabs(program, script))
    doubts = [OTHER_LIBRARY] * is_rival
    makers = [*script.sources_of(scope, node.callee.value)][:2] if node.callee.op == "attr" else []
    is_extended = node.op == "attr" and _is_extended(program, script, node)
    if is_extended or any(_chooses_class(program, scope, maker) for maker in makers):
        doubts.append(MADE_AT_RUN_TIME)
    if examples and examples[0].kind != "doctest":
        # After `app = Middleware(app)`, another block may still mean the first `app`.
        _, *values = script.sources_of(scope, node)
        if values and root_of(node).text in map(dotted, values[0].arguments):
            doubts += [FOR_OTHER_CODE] * (examples[0] not in examples[1:2])
        # `[shop.plugins]` is a section's title, `* shop.Cart` an item, and `f(x) == y` a formula.
        forms = ("list", "star", "compare") if is_short else ("list", "star")
        is_code = not any(node in walk(s) for s in scope.body.children if s.op in forms)
        is_mention = not node.arguments or f"{node.callee.text} (" in examples[0].source
        # No set can hold a set, so `{{ shop.version }}` is a template's.
        slots = (n for n in walk(scope.body) if n.op == "set" == n.children[0].op)
        if not is_code or any(node in walk(slot) for slot in slots) or (is_short and is_mention):
            doubts.append(NOT_PYTHON)
        elif is_short and (is_abridged(examples[0]) or not positional_arguments(node.arguments)):
            doubts.append(ABRIDGED)  # A call with only keywords often shows off an option.
    return tuple(doubts)


def _is_extended(program: Program, script: Script, node: Node) -> bool:
    """Tell whether the examples bring an attribute: in a subclass, or by importing a plugin."""
    heirs = (cls for cls in script.scopes if isinstance(cls, Class) and cls.facts.bases)
    if any(node.text in cls.flow.bindings for cls in heirs):
        return True
    # `import shop_sql`, never named again, is there for what it patches in `shop`.
    imports = [s for s in script.module.body.children if s.op in ("import", "from")]
    tops = {statement.text.partition(".")[0] for statement in imports} - {""}
    ours = {top for top in tops if program.own_package(script.module, top)}
    unused = (tops & script.bound_names).difference(ours, *(s.flow.reads for s in script.scopes))
    return any(package in name for package in ours for name in unused)


def _rival_tabs(program: Program, script: Script) -> set[str]:
    """Where one tab is named after the project, those beside it are named after its rivals."""
    titles = {
        place[0].tab.lower() for place in script.places if place and place[0].tab.isidentifier()
    }
    ours = {title for title in titles if program.own_package(script.module, title)}
    return titles - ours if ours else set()


def _chooses_class(program: Program, scope: Scope, node: Node, depth: int = 3) -> bool:
    """Tell whether a call gives an object whose class or attributes are chosen as it runs."""
    call = node.awaited
    for callee in program.callees(scope, call).functions if call.op == "call" and depth else ():
        function = callee.function
        if function.flow.mentions(FILLING):
            return True
        for made in (exit.node for exit in exits_of(function) if exit.node.awaited.op == "call"):
            # `Query[Row]()` and a class method's `cls()` name their class.
            maker = made.callee.value if made.callee.op == "index" else made.callee
            is_computed = made.callee.op in ("call", "index") or maker in function.flow.in_force
            is_named = all(isinstance(v, ClassValue) for v in program.infer(function, maker))
            if is_computed and not (is_named and (maker is not made.callee or maker.text == "cls")):
                return True
            if _chooses_class(program, function, made, depth - 1):
                return True
    return False
