"""Find the documented things of a module, each of which gets one entry in a report."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct

from suite_static.analyzer.claims.history import is_history_path
from suite_static.analyzer.claims.usage.files import PathClaim
from suite_static.analyzer.docstrings import ParsedText, parse_docstring
from suite_static.analyzer.docstrings.members import as_one_entry
from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.docstrings.spans import code_spans
from suite_static.analyzer.semantics.help_texts import options_in
from suite_static.analyzer.semantics.naming import INITIALISERS
from suite_static.analyzer.semantics.roles import is_stub
from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.tool_schemas import tool_schemas
from suite_static.analyzer.syntax.facts import Docstring
from suite_static.analyzer.syntax.nodes import Node, assigned, blocks_in, dotted, walk
from suite_static.analyzer.syntax.texts import last_line

if TYPE_CHECKING:
    from suite_static.analyzer.docstrings import ParsedText
    from suite_static.analyzer.rules.rule import Kind, SubjectKind
    from suite_static.analyzer.semantics.program import Program

# Most bodies are never unpacked, and these say when one is worth it.
# Each pattern starts with a literal, which is searched for many times faster than a choice.
_SIGNS: dict[re.Pattern[str], Kind] = {
    re.compile(r"help[\s\"']*[=:]"): "help",
    re.compile(r"description\s*="): "help",
    re.compile(r"epilog\s*="): "help",
    re.compile(r"properties[\"']"): "schema",
}
_MAY_DOCUMENT_ATTRIBUTE = re.compile(r"\n[ \t]*+r?[\"']|#:")
_MAY_NAME_CODE = re.compile(r"`|~~~|:::|\]\[|\]\(#\w+\.")


class Text(Struct, frozen=True):
    docstring: Docstring
    author: Scope
    """Whose text it is."""
    node: Node | None = None
    """The assignment, call or display that it describes, if it is no definition's docstring."""
    string: Node | None = None
    """The literal among the statements that spells it."""
    is_cell: bool = False
    """It is a notebook's Markdown cell."""


class Document(Struct, frozen=True):
    kind: Kind
    qualname: str
    line: int
    """No two documents of one kind in a file start on the same line, short of a `;`."""
    owner: Scope
    texts: tuple[Text, ...]

    @property
    def full_name(self) -> str:
        return ".".join(filter(None, (self.owner.module.name, self.qualname)))

    @property
    def subject_kind(self) -> SubjectKind:
        author = self.texts[0].author
        return (
            "override" if isinstance(author, Function) and author is not self.owner else self.kind
        )

    def holds(self, line: int) -> bool:
        """Tell whether a line belongs to one of its texts, or to the code that carries one."""
        for text in self.texts:
            first, last = text.docstring.start_line, text.docstring.end_line
            if text.node:
                first, last = min(first, text.node.line), max(last, last_line(text.node))
            if text.author.module is self.owner.module and first <= line <= last:
                return True
        return False


def documents_in(module: Module, program: Program | None = None) -> list[Document]:
    """List them in line order. With a program, also the overrides that inherit a docstring."""
    if module.is_page:
        return _page_documents(module)
    found = [*map(function_document, module.documented)]
    if program and not program.is_test(module):
        for method in module.functions:
            if base := inherited_from(program, method):
                texts = tuple(Text(docstring, base) for docstring in base.docstrings)
                found.append(Document("function", method.qualname, method.line, method, texts))
    if docstring := module.facts.docstring:
        texts = (Text(docstring, module),)
        found.append(Document("module", "", docstring.start_line, module, texts))
    signs = [sign for sign in _SIGNS if sign.search(module.source)]
    for scope in (module, *module.definitions):
        if isinstance(scope, Class) and scope.facts.docstring:
            texts = (Text(scope.facts.docstring, scope),)
            found.append(Document("class", scope.qualname, scope.line, scope, texts))
        found += _in_code(scope, signs)
    found += _markdown_cells(module)
    return sorted(found, key=lambda document: document.line)


def parsed_text(text: Text) -> ParsedText:
    home = text.author.module
    if not (home.is_page or text.is_cell):
        parsed = parse_docstring(text.docstring)
        return as_one_entry(parsed) if text.node else parsed
    if is_history_path(home.name.split("." if text.is_cell else "/")):
        return ParsedText()
    return read_page(home.path, text.docstring.text, text.docstring.start_line).parsed


def _page_documents(page: Module) -> list[Document]:
    """A page counts if it has code or names a file."""
    parsed = read_page(page.path, page.source).parsed
    if page.facts.docstring and (_has_code(page) or any(PathClaim.read(parsed))):
        return [Document("page", "", 1, page, (Text(page.facts.docstring, page),))]
    return []


def _has_code(page: Module) -> bool:
    """Tell whether a page shows code or links to some, or has code in a sentence."""
    parsed = read_page(page.path, page.source).parsed
    return bool(parsed.examples or parsed.references or any(code_spans(parsed)))


def _markdown_cells(notebook: Module) -> Iterator[Document]:
    """Those that show code or may link to some count as texts of the notebook's module."""
    for cell in (cell for cell in notebook.cells if _MAY_NAME_CODE.search(cell.markdown)):
        lines = tuple(range(cell.first_line, cell.first_line + cell.markdown.count("\n") + 1))
        text = Text(Docstring(cell.markdown, lines, lines[0], lines[-1]), notebook, is_cell=True)
        yield Document("module", "", cell.first_line, notebook, (text,))


def function_document(function: Function) -> Document:
    own = function.facts.docstring
    texts = (
        Text(text, function if text == own else function.parent) for text in function.docstrings
    )
    return Document("function", function.qualname, function.line, function, tuple(texts))


def inherited_from(program: Program, method: Function) -> Function | None:
    """Find the method whose docstring `help()` shows for an override that has none."""
    # No caller reaches a constructor through the base, and a setter's text is its getter's.
    if method.docstrings or method.name in INITIALISERS or method.accessor not in (None, "getter"):
        return None
    if not method.owner or not method.owner.facts.bases or method.is_overload:
        return None
    for base in program.overridden(method):
        if base.module.origin != "project":
            break
        if base.docstrings and base.accessor == method.accessor:
            return base
    return None


def _in_code(scope: Scope, signs: list[re.Pattern[str]]) -> Iterator[Document]:
    """Find the texts among a scope's statements. `signs` are those that its file shows."""
    sets_attributes = not isinstance(scope, Function) or scope.name == "__init__"
    if not (sets_attributes or signs):
        return
    lines = scope.module.lines
    if isinstance(scope, Module):
        source = scope.source
    else:
        source = "\n".join(lines[scope.facts.start_line - 1 : scope.facts.end_line])
    if sets_attributes and _MAY_DOCUMENT_ATTRIBUTE.search(source):
        yield from _attributes(scope)
    kinds = {_SIGNS[sign] for sign in signs if sign.search(source)}
    if "help" in kinds:
        yield from _held(
            "help", scope, [(call, option.help) for call, option in options_in(scope).items()]
        )
    if "schema" in kinds:
        yield from _held("schema", scope, [(tool.node, tool.name) for tool in tool_schemas(scope)])


def _held(kind: Kind, scope: Scope, strings: list[tuple[Node, Node]]) -> Iterator[Document]:
    """Gather texts under their definition or, in a module, under their statement's variable."""
    texts = [Text(scope.module.text_of(string), scope, node, string) for node, string in strings]
    if not isinstance(scope, Module):
        if texts:
            yield Document(kind, scope.qualname, scope.line, scope, tuple(texts))
        return
    variables = {node: name for statement, name in _variables(scope) for node in walk(statement)}
    groups: dict[str, list[Text]] = {}
    for text, (node, _) in zip(texts, strings, strict=True):
        groups.setdefault(variables.get(node, ""), []).append(text)
    for name, group in groups.items():
        line = group[0].node.line if group[0].node else group[0].docstring.start_line
        yield Document(kind, name, line, scope, tuple(group))


def _variables(module: Module) -> Iterator[tuple[Node, str]]:
    """Pair statements with the variable that they assign, or whose method they call."""
    for block in blocks_in(module.body):
        for statement in block.children:
            if name := dotted(assigned(statement)[0] or statement.callee):
                yield statement, name.partition(".")[0]


def _attributes(scope: Scope) -> Iterator[Document]:
    """Find the strings that follow assignments, and the `#:` comments on or above them."""
    comments = {
        comment.line: comment.text[2:]
        for comment in scope.module.facts.comments
        if comment.text.startswith("#:")
    }
    for block in blocks_in(scope.body):
        for statement, following in pairwise((*block.children, None)):
            if statement and (qualname := _attribute_name(scope, statement)):
                is_text = following and following.op == "str" and following.text.strip()
                if string := following if is_text else None:
                    docstring: Docstring | None = scope.module.text_of(string)
                else:
                    docstring = _doc_comment(scope.module, statement.line, comments)
                if docstring:
                    texts = (Text(docstring, scope, statement, string),)
                    yield Document("attribute", qualname, statement.line, scope, texts)


def _attribute_name(scope: Scope, statement: Node) -> str | None:
    target = assigned(statement)[0]
    if target is None:
        return None
    if isinstance(scope, Function):
        receiver = scope.parameters[0].name if scope.parameters else None
        is_own = dotted(target) == f"{receiver}.{target.text}"
        return f"{scope.owner.qualname}.{target.text}" if scope.owner and is_own else None
    # After `__slots__` or `__all__`, a string is the text of the class or module, misplaced.
    if target.op != "name" or target.text in ("__slots__", "__all__"):
        return None
    return f"{scope.qualname}.{target.text}" if isinstance(scope, Class) else target.text


def _doc_comment(module: Module, line: int, comments: dict[int, str]) -> Docstring | None:
    first = line
    while first - 1 in comments and module.lines[first - 2].lstrip().startswith("#"):
        first -= 1
    numbers = tuple(range(first, line)) or ((line,) if line in comments else ())
    text = "\n".join(comments[number] for number in numbers)
    return Docstring(text, numbers, numbers[0], numbers[-1]) if text.strip() else None


def is_worth_judging(document: Document) -> bool:
    """Tell whether a text says enough, and says it only here, to pay for a model's verdict."""
    owner, author = document.owner, document.texts[0].author
    if document.subject_kind not in ("class", "override"):
        return _has_code(owner.module) if document.kind == "page" else document.kind == "function"
    parsed = parsed_text(document.texts[0])
    if isinstance(owner, Function) and isinstance(author, Function):
        has_entries = parsed.parameters or parsed.returns or parsed.yields or parsed.raises
        return not is_stub(owner) and bool(has_entries or is_stub(author))
    # A docstring that describes a written `__init__` is judged with it.
    if parsed.parameters and "__init__" in owner.flow.bindings:
        return bool(parsed.attributes or parsed.methods)
    return bool(parsed.prose or parsed.parameters or parsed.attributes or parsed.examples)
