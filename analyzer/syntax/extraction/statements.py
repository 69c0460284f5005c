"""libcst's statements and patterns to nodes."""

from collections.abc import Sequence

import libcst as cst

from suite_static.analyzer.syntax.extraction.expressions import Expressions, symbol
from suite_static.analyzer.syntax.nodes import Node, dotted

_NO_BLOCK = Node("block", 0)


class Statements(Expressions):
    def block(self, statements: Sequence[cst.CSTNode]) -> Node:
        lowered: list[Node] = []
        for statement in statements:
            lines = statement.body if type(statement) is cst.SimpleStatementLine else (statement,)
            for other in map(self.lower, lines):
                # `import a, b` and `del a, b` come back as a block of statements.
                lowered += other.children if other.op == "block" else (other,)
        return self.group("block", tuple(lowered))

    def _branch(self, clause: cst.Else | cst.Finally | None) -> Node:
        return self.block(clause.body.body) if clause else _NO_BLOCK

    def Expr(self, node: cst.Expr) -> Node:
        return self.lower(node.value)

    def Assign(self, node: cst.Assign) -> Node:
        targets = self.lower_all([target.target for target in node.targets])
        return Node("assign", targets[0].line, "", (self.lower(node.value), *targets))

    def AnnAssign(self, node: cst.AnnAssign) -> Node:
        children = self.present(node.target, node.annotation.annotation, node.value)
        return self.group("annotated", children)

    def AugAssign(self, node: cst.AugAssign) -> Node:
        return self.group(
            "augmented", self.lower_all((node.target, node.value)), symbol(node.operator)
        )

    def TypeAlias(self, node: cst.TypeAlias) -> Node:
        line, name = self.cursor.word("type"), self.lower(node.name)
        self.skip_type_parameters(node.type_parameters)
        return Node("assign", line, "", (self.lower(node.value), name))

    def skip_type_parameters(self, parameters: cst.TypeParameters | None) -> None:
        for parameter in parameters.params if parameters else ():
            self.present(
                parameter.param.name, getattr(parameter.param, "bound", None), parameter.default
            )

    def Return(self, node: cst.Return) -> Node:
        return Node("return", self.cursor.word("return"), "", self.present(node.value))

    def Raise(self, node: cst.Raise) -> Node:
        cause = node.cause.item if node.cause else None
        return Node("raise", self.cursor.word("raise"), "", self.present(node.exc, cause))

    def Assert(self, node: cst.Assert) -> Node:
        return Node("assert", self.cursor.word("assert"), "", self.present(node.test, node.msg))

    def Del(self, node: cst.Del) -> Node:
        line, target = self.cursor.word("del"), self.lower(node.target)
        targets = target.children if target.op in ("tuple", "list") else (target,)
        return Node("block", line, "", tuple(Node("delete", line, "", (t,)) for t in targets))

    def Pass(self, node: cst.Pass) -> Node:
        return Node("pass", self.cursor.word("pass"))

    def Break(self, node: cst.Break) -> Node:
        return Node("break", self.cursor.word("break"))

    def Continue(self, node: cst.Continue) -> Node:
        return Node("continue", self.cursor.word("continue"))

    def Global(self, node: cst.Global) -> Node:
        return self.group("global", self.lower_all([item.name for item in node.names]))

    def Nonlocal(self, node: cst.Nonlocal) -> Node:
        return self.group("nonlocal", self.lower_all([item.name for item in node.names]))

    def Import(self, node: cst.Import) -> Node:
        aliases = self.lower_all(node.names)
        return self.group(
            "block", tuple(Node("import", a.line, a.text, a.children) for a in aliases)
        )

    def ImportFrom(self, node: cst.ImportFrom) -> Node:
        line = self.cursor.word("from")
        module = "." * len(node.relative) + (dotted(self.optional(node.module)) or "")
        if isinstance(node.names, cst.ImportStar):
            return Node("from", line, module, (Node("alias", self.cursor.literal("*"), "*"),))
        return Node("from", line, module, self.lower_all(node.names))

    LazyImport = Import
    LazyImportFrom = ImportFrom

    def ImportAlias(self, node: cst.ImportAlias) -> Node:
        name = self.lower(node.name)
        return Node("alias", name.line, dotted(name) or "", self.present(node.asname))

    def AsName(self, node: cst.AsName) -> Node:
        return self.lower(node.name)

    def If(self, node: cst.If) -> Node:
        # "if" also ends "elif", and only punctuation or "else" can come before either.
        line = self.cursor.literal("if")
        test, then = self.lower(node.test), self.block(node.body.body)
        if isinstance(node.orelse, cst.If):
            return Node("if", line, "", (test, then, self.block([node.orelse])))
        return Node("if", line, "", (test, then, self._branch(node.orelse)))

    def While(self, node: cst.While) -> Node:
        line, test = self.cursor.word("while"), self.lower(node.test)
        return Node(
            "while", line, "", (test, self.block(node.body.body), self._branch(node.orelse))
        )

    def For(self, node: cst.For) -> Node:
        line, header = self.cursor.word("for"), self.lower_all((node.target, node.iter))
        children = (*header, self.block(node.body.body), self._branch(node.orelse))
        return Node("for", line, "async" if node.asynchronous else "", children)

    def With(self, node: cst.With) -> Node:
        line = self.cursor.word("with")
        children = (*self.lower_all(node.items), self.block(node.body.body))
        return Node("with", line, "async" if node.asynchronous else "", children)

    def WithItem(self, node: cst.WithItem) -> Node:
        return self.group("item", self.present(node.item, node.asname))

    def Try(self, node: cst.Try) -> Node:
        line, body = self.cursor.word("try"), self.block(node.body.body)
        rest = (
            *self.lower_all(node.handlers),
            self._branch(node.orelse),
            self._branch(node.finalbody),
        )
        return Node("try", line, "", (body, *rest))

    def ExceptHandler(self, node: cst.ExceptHandler) -> Node:
        line, caught = self.cursor.word("except"), self.optional(node.type)
        name = self.optional(node.name).text
        return Node("handler", line, name, (caught, self.block(node.body.body)))

    TryStar = Try
    ExceptStarHandler = ExceptHandler

    def Match(self, node: cst.Match) -> Node:
        return Node(
            "match", self.cursor.word("match"), "", self.lower_all([node.subject, *node.cases])
        )

    def MatchCase(self, node: cst.MatchCase) -> Node:
        line, pattern = self.cursor.word("case"), self.lower(node.pattern)
        children = (pattern, self.optional(node.guard), self.block(node.body.body))
        return Node("case", line, "", children)

    def MatchValue(self, node: cst.MatchValue) -> Node:
        return self.group("pattern", (self.lower(node.value),), "value")

    MatchSingleton = MatchValue

    def MatchOr(self, node: cst.MatchOr) -> Node:
        return self.group(
            "pattern", self.lower_all([option.pattern for option in node.patterns]), "or"
        )

    def MatchAs(self, node: cst.MatchAs) -> Node:
        inner = self.present(node.pattern)
        capture = self._capture(node.name)
        return self.group("pattern", (*inner, capture), "as") if inner else capture

    def MatchStar(self, node: cst.MatchStar) -> Node:
        return self._capture(node.name)

    def _capture(self, name: cst.Name | None) -> Node:
        text = name.value if name else "_"
        return Node("capture", self.cursor.word(text), text)

    def MatchList(self, node: cst.MatchList) -> Node:
        return self.group("pattern", self.lower_all(node.patterns), "other")

    MatchTuple = MatchList

    def MatchSequenceElement(self, node: cst.MatchSequenceElement) -> Node:
        return self.lower(node.value)

    def MatchMapping(self, node: cst.MatchMapping) -> Node:
        children = self.lower_all(node.elements)
        return self.group(
            "pattern", (*children, self._capture(node.rest)) if node.rest else children, "other"
        )

    def MatchMappingElement(self, node: cst.MatchMappingElement) -> Node:
        return self.lower_all((node.key, node.pattern))[1]

    MatchKeywordElement = MatchMappingElement

    def MatchClass(self, node: cst.MatchClass) -> Node:
        return self.group(
            "pattern", self.lower_all([node.cls, *node.patterns, *node.kwds]), "class"
        )
