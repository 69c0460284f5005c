"""Parse a module and keep its facts."""

import re
from collections.abc import Callable

import libcst as cst

from suite_static.analyzer.syntax.extraction.expressions import adjacent_strings
from suite_static.analyzer.syntax.extraction.plain_nodes import plain_nodes
from suite_static.analyzer.syntax.extraction.statements import Statements
from suite_static.analyzer.syntax.extraction.strings import make_docstring, split_literal
from suite_static.analyzer.syntax.facts import Definition, Docstring, ModuleFacts, UnreadableFile
from suite_static.analyzer.syntax.grammar import syntax_error
from suite_static.analyzer.syntax.nodes import Node
from suite_static.analyzer.syntax.packing import pack


@plain_nodes()
def extract_facts(source: str, parse: Callable[[str], cst.Module] | None = None) -> ModuleFacts:
    """Parse decoded source.

    libcst can crash its process on absurd input, and this recurses as deep as the code is
    nested, so call it in a worker with a large stack.

    Raises:
        UnreadableFile: The source does not parse, or is nested too deeply.
    """
    tree = (parse or parse_module)(source)
    extractor = _Definitions(source)
    docstring, block = extractor.docstring_and_body(tree)
    body = pack(block, extractor.deepest)
    extractor.cursor.finish()
    definitions = tuple(extractor.found[place] for place in range(len(extractor.found)))
    return ModuleFacts(body, definitions, tuple(extractor.cursor.comments), docstring)


def parse_module(source: str) -> cst.Module:
    """Parse within `plain_nodes`: libcst's own nodes refuse valid code such as `return-1`."""
    try:
        return cst.parse_module(source)
    except (cst.ParserSyntaxError, UnicodeError) as error:
        raise _explained(source, error) from error


def _explained(source: str, error: Exception) -> UnreadableFile:
    """Prefer Python's own words for a syntax error: libcst lists the tokens that it expected."""
    line = getattr(error, "raw_line", None)
    native = syntax_error(source)
    if native and native.line:
        return native
    cause = re.sub(r"\s+", " ", str(getattr(error, "message", error)))[:200]
    return UnreadableFile(f"libcst cannot parse it: {cause}", line)


class _Definitions(Statements):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.found: dict[int, Definition] = {}
        self._count = 0
        self._parent = -1

    def FunctionDef(self, node: cst.FunctionDef | cst.ClassDef) -> Node:
        cursor, name, place, parent = self.cursor, node.name.value, self._count, self._parent
        function = node if isinstance(node, cst.FunctionDef) else None
        first = cursor.literal("@") if node.decorators else None
        decorators = self.lower_all([decorator.decorator for decorator in node.decorators])
        line = cursor.word("def" if function else "class")
        indentation = cursor.indentation()
        cursor.word(name)
        self.skip_type_parameters(node.type_parameters)
        bases = (
            self.lower_all([*node.bases, *node.keywords]) if isinstance(node, cst.ClassDef) else ()
        )
        parameters = self.parameters(function.params) if function else ()
        returns = self.lower(function.returns.annotation) if function and function.returns else None

        self._count, self._parent = place + 1, place
        docstring, body = self.docstring_and_body(node.body)
        self._parent = parent
        self.found[place] = Definition(
            kind=("async def" if function.asynchronous else "def") if function else "class",
            name=name,
            parent=parent,
            line=line,
            start_line=first or line,
            end_line=cursor.last_line(indentation),
            decorators=decorators,
            parameters=parameters,
            returns=returns,
            bases=bases,
            docstring=docstring,
            body=pack(body, self.deepest),
        )
        return Node("def" if function else "class", line, name, (), place)

    ClassDef = FunctionDef

    def docstring_and_body(
        self, suite: cst.BaseSuite | cst.Module
    ) -> tuple[Docstring | None, Node]:
        statements: list[cst.CSTNode] = [*suite.body]
        if statements and type(statements[0]) is cst.SimpleStatementLine:
            statements[:1] = statements[0].body
        literals = _docstring_literals(statements[0]) if statements else []
        if not literals:
            return None, self.block(statements)
        docstring = make_docstring(
            [(literal, self.cursor.literal(literal)) for literal in literals]
        )
        return docstring if docstring.text.strip() else None, self.block(statements[1:])


def _docstring_literals(statement: cst.CSTNode) -> list[str]:
    if type(statement) is not cst.Expr:
        return []
    parts = [*adjacent_strings(statement.value)]
    literals = [part.value for part in parts if type(part) is cst.SimpleString]
    is_text = len(literals) == len(parts) and "b" not in split_literal(literals[0])[0]
    return literals if is_text else []
