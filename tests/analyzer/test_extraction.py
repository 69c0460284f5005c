import ast
import inspect
import io
import tokenize

import pytest

from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.extraction.decoding import decode_source
from suite_static.analyzer.syntax.extraction.definitions import extract_facts
from suite_static.analyzer.syntax.facts import UnreadableFile
from suite_static.analyzer.syntax.nodes import walk
from suite_static.analyzer.syntax.packing import pack, unpack

TRICKY = '''
@decorator(
    "# no comment",  # if f
)
async def f(i, /, n=.5, *a, k: "int" = 1e3, **kw):  # def f
    """Doc."""; x = f"#{i!r:#>{n}} {{#}}"  # x
    if i: pass
    # elif
    elif (
        n
    ):
        return [
            (),
        ]

class C: x = 1
(
    a
) = 2
'''


def module(source):
    return Module("m", "m.py", extract_facts(source), source)


@pytest.mark.parametrize("source", [TRICKY, inspect.getsource(tokenize)], ids=["tricky", "real"])
def test_positions_agree_with_pythons_own_parser(source):
    facts = extract_facts(source)
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    defined = [node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds)]
    assert [(each.line, each.end_line, each.name) for each in facts.definitions] == sorted(
        (node.lineno, node.end_lineno, node.name) for node in defined
    )
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    assert [(each.line, each.column, each.text) for each in facts.comments] == [
        (*token.start, token.string) for token in tokens if token.type == tokenize.COMMENT
    ]
    lines = source.split("\n")
    for definition in facts.definitions:
        for node in walk(unpack(definition.body)):
            if node.op in ("name", "attr"):
                assert node.text in lines[node.line - 1][node.offset :]


def test_every_kind_of_function_is_found():
    source = """
class C:
    @property
    def p(self): ...
    @p.setter
    def p(self, value): ...
    @overload
    def m(self, a: int): ...
if X:
    async def f():
        def inner(): ...
else:
    def f(): ...
"""
    found = [(f.qualname, f.accessor, f.is_overload, f.is_async) for f in module(source).functions]
    assert found == [
        ("C.p", "getter", False, False),
        ("C.p", "setter", False, False),
        ("C.m", None, True, False),
        ("f", None, False, True),
        ("f.inner", None, False, False),
        ("f", None, False, False),
    ]


def test_newer_syntax_parses():
    source = """
type Pair[T = int] = tuple[T, T]
def f[T: int](x: T):
    try: g(t"{x}", f"{"nested"}")
    except A, B: pass
"""
    assert [site.node.line for site in module(source).functions[0].flow.calls] == [4]


@pytest.mark.parametrize(
    ("literal", "text", "lines"),
    [
        ('"""a\n    b"""', "a\n    b", (2, 3)),
        ('"""\\\n    a\n    b"""', "    a\n    b", (3, 4)),
        ("'a\\nb'", "a\nb", (2, 2)),
        ("r'a\\nb'", "a\\nb", (2,)),
        ("('a\\n'\n    'b')", "a\nb", (2, 3)),
        ("'\\ud800'", "\\ud800", (2,)),
    ],
)
def test_each_docstring_line_knows_its_file_line(literal, text, lines):
    docstring = extract_facts(f"def f():\n    {literal}\n").definitions[0].docstring
    assert (docstring.text, docstring.lines) == (text, lines)


@pytest.mark.parametrize("literal", ["b'a'", "f'{a}'", "'a' + b", "''"])
def test_other_strings_are_no_docstrings(literal):
    assert extract_facts(f"def f():\n    {literal}\n").definitions[0].docstring is None


def test_a_flat_body_equals_a_nested_one():
    body = module(TRICKY).functions[0].body

    def described(root):
        return [(n.op, n.line, n.text, n.offset, len(n.children)) for n in walk(root)]

    assert described(unpack(pack(body, depth=1000))) == described(body)


@pytest.mark.parametrize("statement", ["return-1", "return 1if x else-1", "assert-x", "yield-1"])
def test_tightly_written_code_parses(statement):
    assert module(f"def f(x):\n    {statement}\n").functions[0].body.children[0].line == 2


def test_a_syntax_error_names_its_line():
    with pytest.raises(UnreadableFile, match="Missing parentheses") as caught:
        extract_facts("x = 1\nprint 'old'\n")
    assert caught.value.line == 2


@pytest.mark.parametrize(
    "data",
    [
        "#\nx = 'é'\n".encode("utf-8-sig"),
        "# é, coding: latin-1\nx = 'é'\n".encode("latin-1"),
        "#\r\nx = 'é'\r\n".encode(),
        "# coding: latin-1\rx = 'é'\r".encode("latin-1"),
    ],
)
def test_files_decode_as_python_reads_them(data):
    assert decode_source(data).split("\n")[1:] == ["x = 'é'", ""]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("x = 1".encode("utf-16"), "UTF-16"),
        (b"\n\nx = '\xe9'", "not valid utf-8"),
        (b"# coding: nope", "unknown encoding"),
        (b"# coding: zlib", "not a text encoding"),
    ],
)
def test_undecodable_files_say_why(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        decode_source(data)


def test_libcst_has_its_own_classes_back_even_after_an_error():
    import libcst

    with pytest.raises(UnreadableFile):
        extract_facts("def (")
    assert isinstance(libcst.parse_module("x = 1").body[0], libcst.CSTNode)
