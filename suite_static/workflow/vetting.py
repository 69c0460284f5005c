"""Vet a repair, a rule's or a model's: it may change the words of one text and nothing else."""

from collections.abc import Sequence

from suite_static.analyzer.docstrings import ParsedText
from suite_static.analyzer.docstrings.pages import read_page
from suite_static.analyzer.documents import Text, documents_in, parsed_text
from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.changes import LineChange, changed
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import dotted, entries
from suite_static.engine.digests import code_digest
from suite_static.workflow.markup import UnsafeRepair, check_placeholders, fitted

_PLAIN_DECORATORS = ("property", "staticmethod", "classmethod", "abstractmethod", "dataclass")
_PERCENT_FORMATTED_HELP = ("add_argument", "addoption")


def vetted(
    module: Module, text: Text, changes: Sequence[LineChange]
) -> tuple[list[LineChange], ParsedText, ParsedText]:
    """Fit changes to their markup. Give them, and the text as it reads before and after.

    Only the lines around the text are parsed, so that this is cheap enough for every finding.

    Raises:
        UnsafeRepair: They would alter code, a comment, the markup or the placeholders.
    """
    changes = [fitted(module.lines, change) for change in changes]
    first, last = _surroundings(module, text, changes[0].line)
    if not all(first <= line <= last for change in changes for line in change.lines):
        raise UnsafeRepair("it reaches beyond the text")
    lines = module.lines[first - 1 : last]
    versions = lines, changed(lines, changes, first)
    if module.is_page:
        before, after = (read_page(module.path, "\n".join(part)).parsed for part in versions)
        return changes, before, after
    try:
        old, new = (_parsed_alone(module, part) for part in versions)
    except UnreadableFile as error:
        raise UnsafeRepair("its words would end the docstring") from error
    olds, news = _texts(old), _texts(new)
    if _all_but_texts(old, olds) != _all_but_texts(new, news) or len(olds) != len(news):
        raise UnsafeRepair("it would change the code")
    pairs = [
        (a, b) for a, b in zip(olds, news, strict=True) if a.docstring.text != b.docstring.text
    ]
    if len({was.docstring for was, _ in pairs}) != 1:
        raise UnsafeRepair("it would not change the one text")
    was, now = pairs[0]
    if all(change.new for change in changes):
        check_placeholders(was.docstring.text, now.docstring.text, _may_be_formatted(module, text))
    elif "%s" in "".join(line for change in changes for line in change.old):
        raise UnsafeRepair("it would delete a placeholder")
    return changes, parsed_text(was), parsed_text(now)


def outline(parsed: ParsedText) -> list[int]:
    """Count a text's parts, which no change of words may alter."""
    listed = parsed.parameters, parsed.returns, parsed.yields, parsed.raises, parsed.attributes
    return [*map(len, (*listed, parsed.methods, parsed.examples, parsed.sections))]


def _surroundings(module: Module, text: Text, line: int) -> tuple[int, int]:
    """Give the first and last line of a piece that holds the text and can be read by itself."""
    if module.is_page:
        first = last = line
        while first > 1 and module.lines[first - 2].strip():
            first -= 1
        while last < len(module.lines) and module.lines[last].strip():
            last += 1
        return first, last
    author = text.author
    if isinstance(author, Module):
        return 1, len(module.lines) if text.node else text.docstring.end_line
    return author.facts.start_line, author.facts.end_line if text.node else text.docstring.end_line


def _parsed_alone(module: Module, lines: list[str]) -> Module:
    from suite_static.analyzer.syntax.extraction.definitions import extract_facts

    is_nested = lines[0].startswith((" ", "\t")) and lines[0].strip()[:1] not in ("", "#")
    source = "class _:\n" * is_nested + "\n".join(lines) + "\n"
    return Module(module.name, module.path, extract_facts(source), source)


def _texts(module: Module) -> list[Text]:
    return [text for document in documents_in(module) for text in document.texts]


def _all_but_texts(module: Module, texts: list[Text]) -> object:
    strings = {text.string for text in texts if text.string}
    strings |= {part for string in strings for part in string.children if part.op == "str"}
    comments = [c.text for c in module.facts.comments if not c.text.startswith("#:")]
    return code_digest(module, strings), comments


def _may_be_formatted(module: Module, text: Text) -> bool:
    """Tell whether code may take the text for a template, though it shows no placeholder."""
    if text.node and text.node.op == "call":
        is_wrapped = text.string not in entries(text.node).values()
        return is_wrapped or text.node.callee.text in _PERCENT_FORMATTED_HELP
    if text.node:
        return False
    decorators = () if isinstance(text.author, Module) else text.author.facts.decorators
    names = ((dotted(node) or "").rpartition(".")[2] for node in decorators)
    return "__doc__" in module.source or any(name not in _PLAIN_DECORATORS for name in names)
