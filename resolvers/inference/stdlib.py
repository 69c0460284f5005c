"""The standard library's classes, members and types, as its stubs declare them."""

from __future__ import annotations

from functools import cache

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Scope
from suite_static.analyzer.semantics.values import (
    CALLABLE,
    CONTEXT_MANAGER,
    COROUTINE,
    UNKNOWN,
    Deferred,
    Foreign,
    Instance,
    Unknown,
    Value,
    Values,
    union,
    without_literal,
)
from suite_static.analyzer.syntax.nodes import Node, dotted
from suite_static.resolvers.external.typeshed import (
    Declaration,
    Symbol,
    Typeshed,
    declared_class,
    has_stub,
)
from suite_static.resolvers.inference import annotations as annotated
from suite_static.resolvers.inference import operators
from suite_static.resolvers.inference.annotations import solved, variables_in

SELF = "Self"
ITERABLE = "collections.abc.Iterable"
MAPPING = "collections.abc.Mapping"
SEQUENCE = "collections.abc.Sequence"
_MARKERS = ("typing.Generic", "typing.Protocol")
_TYPING = ("typing", "typing_extensions")
# What the stubs leave to a type checker, and the pairs that our values do not tell apart.
_SAME_CLASS = {
    **{f"typing.{name}": name.lower() for name in ("List", "Dict", "Set", "FrozenSet", "Tuple")},
    **{f"typing.{name}": f"collections.{name}" for name in ("ChainMap", "Counter", "OrderedDict")},
    "typing.Type": "type",
    "typing.DefaultDict": "collections.defaultdict",
    "typing.Deque": "collections.deque",
    "typing.AbstractSet": "collections.abc.Set",
    "typing.Callable": CALLABLE,
    "typing.LiteralString": "str",
    "typing.ContextManager": CONTEXT_MANAGER,
    "typing.AsyncContextManager": CONTEXT_MANAGER,
    "contextlib.AbstractAsyncContextManager": CONTEXT_MANAGER,
    "collections.abc.Awaitable": COROUTINE,
    "types.NoneType": "None",
}


class Member(Struct, frozen=True):
    """What a dotted name leads to."""

    symbols: tuple[Symbol, ...] = ()
    receiver: Instance | None = None
    """The object or class that it was looked up on."""
    is_bound: bool = False

    @property
    def functions(self) -> list[Function]:
        declarations = (symbol for symbol in self.symbols if not isinstance(symbol, str))
        return [
            found
            for scope, binding in declarations
            if binding.node.op == "def"
            and isinstance(found := scope.module.definitions[binding.node.offset], Function)
        ]


class Stdlib:
    """Nothing here depends on the project, so every answer is kept."""

    def __init__(self, typeshed: Typeshed) -> None:
        self._typeshed = typeshed
        self._types: dict[Node, Values] = {}
        self.find = cache(self._find)
        self.canonical = cache(self._canonical)
        self.lineage = cache(self._lineage)
        self.type_variables = cache(self._type_variables)
        self.stub_class = cache(self._stub_class)
        self.variable = cache(self._variable_type)
        self.members = cache(self._members)
        self._public_name = cache(self._find_public_name)

    def _stub_class(self, name: str) -> Class | None:
        symbols = self.find("types.NoneType" if name == "None" else name).symbols
        return declared_class(symbols[0]) if symbols else None

    def is_protocol(self, name: str) -> bool:
        cls = self.stub_class(name)
        return cls is not None and any(b.cls == _MARKERS[1] for b in self._written_bases(cls))

    def methods(self, name: str) -> list[Function]:
        """List a class's own methods, one overload of each."""
        cls = self.stub_class(name)
        found = cls.methods if cls else ()
        return [*{function.name: function for function in found}.values()]

    def attribute_names(self, name: str) -> set[str]:
        classes = filter(None, map(self.stub_class, self.lineage(name)))
        return {attribute for cls in classes for attribute in cls.flow.bindings}

    def bases(self, name: str) -> list[Instance]:
        cls = self.stub_class(name)
        written = self._written_bases(cls) if cls else ()
        return [base for base in written if base.cls not in (*_MARKERS, name)]

    def viewed_as(self, value: Instance, base: str) -> Instance | None:
        """View an object as one of its base classes, with that class's type arguments."""
        if value.cls == base:
            return Instance(base, (union(value.items),)) if value.fixed else value
        view = self.lineage(value.cls).get(base) if isinstance(value.cls, str) else None
        if view is None:
            return None
        solutions = self.solutions(value)
        return Instance(base, tuple(solved(item, solutions) for item in view.items))

    def solutions(self, value: Instance) -> dict[str, Values]:
        """Match the type variables of an object's class with its type arguments."""
        items = (union(value.items),) if value.fixed else value.items
        names = self.type_variables(str(value.cls))
        return {name: (items[at:] or [()])[0] or UNKNOWN for at, name in enumerate(names)}

    def declared_type(self, member: Member, owner: Instance | None = None) -> Values:
        """Evaluate a variable, an attribute or a property. Empty for anything else."""
        found: list[Values] = []
        for function in member.functions:
            if function.accessor == "getter" and function.facts.returns:
                found.append(self.annotation(function.parent, function.facts.returns))
        for scope, binding in (symbol for symbol in member.symbols if isinstance(symbol, tuple)):
            if binding.annotation and binding.annotation.text == "Final":
                found.append(self.expression(scope, binding.node))
            elif binding.annotation and binding.annotation.text != "TypeAlias":
                found.append(self.annotation(scope, binding.annotation))
        return self.finished(union(found), self.receiver_solutions(member, owner)) if found else ()

    def _variable_type(self, name: str) -> Values:
        return () if name.startswith("typing.") else self.declared_type(self.find(name))

    def receiver_solutions(self, member: Member, owner: Instance | None) -> dict[str, Values]:
        """Solve the variables of a member's class. `owner` may be of a subclass in the project."""
        receiver, first = member.receiver, member.symbols[0]
        if receiver is None or isinstance(first, str) or not isinstance(first[0], Class):
            return {}
        view = self.viewed_as(receiver, self.class_name(first[0]))
        itself = without_literal(owner or receiver)
        return {**(self.solutions(view) if view else {}), SELF: (itself,)}

    def finished(self, values: Values, solutions: dict[str, Values]) -> Values:
        """Solve a stub's type, and leave out what only the stubs know: literals and protocols."""

        def finish(value: Value) -> Values:
            if isinstance(value, Unknown) and value.why == "typevar":
                return solutions.get(value.name, UNKNOWN)
            if not isinstance(value, Instance):
                return (value,)
            name = str(value.cls)
            made = Instance(
                name, tuple(self.finished(item, solutions) for item in value.items), value.fixed
            )
            # A dict's views have no public names.
            if name.startswith("_collections_abc.") and self.bases(name):
                return (self.viewed_as(made, str(self.bases(name)[0].cls)) or made,)
            is_private = name.startswith("_") or "._" in name
            return UNKNOWN if is_private and self.is_protocol(name) else (made,)

        return union(map(finish, values))

    def class_name(self, cls: Class) -> str:
        name = self._public_name(cls)
        return _SAME_CLASS.get(name, name)

    def annotation(self, scope: Scope, node: Node) -> Values:
        if node not in self._types:
            self._types[node] = UNKNOWN  # An alias may refer to itself.
            self._types[node] = self._type_variable(scope, node) or annotated.evaluate(
                self, scope, node
            )
        return self._types[node]

    def expression(self, scope: Scope, node: Node) -> Values:
        node = node.children[0] if node.op == "unary" else node
        return (operators.literal(node),) if node.op in operators.LITERALS else UNKNOWN

    def name(self, scope: Scope, name: str) -> Values:
        return self._as_values(self._in_scope(scope, name))

    def attribute(self, owner: Value, name: str) -> Values:
        found = self.find(f"{owner.name}.{name}") if isinstance(owner, Foreign) else Member()
        return self._as_values([*found.symbols])

    def _as_values(self, symbols: list[Symbol]) -> Values:
        if not symbols:
            return UNKNOWN
        if isinstance(symbols[0], str):
            return (Foreign(symbols[0]),)
        if cls := declared_class(symbols[0]):
            return (Foreign(self.class_name(cls)),)
        scope, binding = symbols[0]
        if scope.module.name in _TYPING and not binding.name.startswith("_"):
            return (Foreign(f"typing.{binding.name}"),)
        return (Deferred(scope, binding.node),)

    def _in_scope(self, scope: Scope, name: str) -> list[Symbol]:
        own = scope.flow.bindings.get(name, ()) if isinstance(scope, Class) else ()
        return [(scope, b) for b in own] or self._typeshed.in_module(scope.module.name, name)

    def _type_variable(self, scope: Scope, node: Node) -> Values:
        """Evaluate a type variable, leaving its bounds to `allowed`."""
        if node.op == "name" and (node.text == SELF or self._declaring_call(scope, node.text)):
            return (Unknown("typevar", node.text),)
        return ()

    def allowed(self, scope: Scope, variable: str) -> Values:
        """List a type variable's bound or constraints."""
        declaration = self._declaring_call(scope, variable)
        if declaration is None:
            return UNKNOWN
        home, binding = declaration
        limits = (
            node.children[0] if node.op == "keyword" else node
            for node in binding.node.children[2:]
            if node.op != "keyword" or node.text == "bound"
        )
        return union(self.annotation(home, node) for node in limits) or UNKNOWN

    def _declaring_call(self, scope: Scope, name: str) -> Declaration | None:
        for symbol in self._typeshed.in_module(scope.module.name, name)[:1]:
            if not isinstance(symbol, str) and (node := symbol[1].node).op == "call":
                return symbol if node.children[0].text in ("TypeVar", "ParamSpec") else None
        return None

    def _find(self, name: str) -> Member:
        owner, _, last = name.rpartition(".")
        if owner:
            return self._step(self.find(owner), last) if not has_stub(name) else Member((name,))
        builtin = Member(tuple(self._typeshed.on_module("builtins", name)))
        return self._unaliased(builtin) if builtin.symbols else Member((name,) * has_stub(name))

    def _step(self, owner: Member, name: str) -> Member:
        if not owner.symbols:
            return owner
        if isinstance(first := owner.symbols[0], str):
            return self._unaliased(Member(tuple(self._typeshed.on_module(first, name))))
        if cls := declared_class(first):
            holder = self.class_name(cls)
            return Member(self.members(holder, name), Instance(holder))
        objects = [value for value in self.declared_type(owner) if isinstance(value, Instance)]
        return self.member(objects[0], name) if objects else Member()

    def member(self, receiver: Instance, name: str) -> Member:
        return Member(self.members(str(receiver.cls), name), receiver, is_bound=True)

    def _members(self, cls: str, name: str) -> tuple[Symbol, ...]:
        for ancestor in self.lineage(cls):
            holder = self.stub_class(ancestor)
            if holder and (bindings := holder.flow.bindings.get(name)):
                return self._unaliased(Member(tuple((holder, b) for b in bindings))).symbols
        return ()

    def _unaliased(self, member: Member) -> Member:
        """Follow `error = OSError` and `shuffle = _inst.shuffle`."""
        if not member.symbols or isinstance(member.symbols[0], str):
            return member
        scope, binding = member.symbols[0]
        is_alias = binding.annotation is None or binding.annotation.text == "TypeAlias"
        path = dotted(binding.node) if binding.kind == "assign" and is_alias else None
        if path is None:
            return member
        first, *rest = path.split(".")
        home = scope.module if first == binding.name else scope
        found = Member(tuple(self._in_scope(home, first)))
        found = found if found == member else self._unaliased(found)
        for name in rest:
            found = self._step(found, name)
        return found

    def _canonical(self, name: str) -> str:
        """Give a class one name, however it was imported: `typing.List` is "list"."""
        if name in _SAME_CLASS:
            return _SAME_CLASS[name]
        cls = self.stub_class(name)
        return self.class_name(cls) if cls else name

    def _find_public_name(self, cls: Class) -> str:
        """Choose the shortest public name that leads to a class."""
        home = cls.module.name
        if home == "builtins":
            return cls.qualname
        parts = [part.lstrip("_") for part in home.split(".")]
        packages = [".".join(parts[: count + 1]) for count in range(len(parts))]
        for package in ["collections.abc", "typing"] if home in _TYPING else packages:
            if self.stub_class(f"{package}.{cls.qualname}") is cls:
                return f"{package}.{cls.qualname}"
        return f"typing.{cls.qualname}" if home in _TYPING else cls.full_name

    def _written_bases(self, cls: Class) -> list[Instance]:
        nodes = (base for base in cls.facts.bases if base.op != "keyword")
        found = union(self.annotation(cls.parent, node) for node in nodes)
        return [base for base in found if isinstance(base, Instance)]

    def _type_variables(self, name: str) -> list[str]:
        if name in (CALLABLE, COROUTINE):  # Our values keep only the result of these.
            return ["_ReturnT_nd_co"]
        cls = self.stub_class(name)
        bases = self._written_bases(cls) if cls else []
        bases.sort(key=lambda base: base.cls not in _MARKERS)
        return [*dict.fromkeys(variables_in(tuple(bases)))]

    def _lineage(self, name: str) -> dict[str, Instance]:
        """Map a class and its ancestors, nearest first, to their arguments in its own variables."""
        own = tuple((Unknown("typevar", variable),) for variable in self.type_variables(name))
        views = [(name, Instance(name, own))]
        for base in self.bases(name):
            for ancestor in self.lineage(str(base.cls)):
                views.append((ancestor, self.viewed_as(base, ancestor) or Instance(ancestor)))
        # A shared base comes after all that derive from it.
        last = {ancestor: place for place, (ancestor, _) in enumerate(views)}
        return dict(sorted(dict(reversed(views)).items(), key=lambda view: last[view[0]]))
