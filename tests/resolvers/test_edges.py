"""The call graph, one language feature at a time."""

import pytest

from support.projects import graph_of, make_project

PRELUDE = """
import contextlib, functools, typing as t
from typing import *

class Cat:
    def speak(self): ...
class Dog:
    def speak(self): ...
def work(): ...
def rest(): ...
"""
CAT, CAT_AND_DOG = {"Cat.speak"}, {"Cat.speak", "Dog.speak"}

CASES = {
    "constructed": ("def f(): Cat().speak()", CAT),
    "annotated": ("def f(x: Cat): x.speak()", CAT),
    "string annotation": ("def f(x: 'Optional[Cat]'): x.speak()", CAT),
    "union": ("def f(x: Cat | Dog | None): x.speak()", CAT_AND_DOG),
    "alias": ("Pet = Union[Cat, 'Dog']\ndef f(x: Pet): x.speak()", CAT_AND_DOG),
    "type statement": ("type Pet = Cat\ndef f(x: Pet): x.speak()", CAT),
    "reassigned": ("def f():\n x = Dog()\n x = Cat()\n x.speak()", CAT),
    "branches": ("def f(c):\n x = Dog()\n if c: x = Cat()\n x.speak()", CAT_AND_DOG),
    "loop carries": ("def f(c):\n x = Dog()\n while c:\n  x.speak()\n  x = Cat()", CAT_AND_DOG),
    "isinstance": ("def f(x: Cat | Dog):\n if isinstance(x, Cat): x.speak()", CAT),
    "early exit": ("def f(x: Cat | Dog):\n if isinstance(x, Dog): return\n x.speak()", CAT),
    "narrowed attribute": ("def f(x):\n if isinstance(x.pet, Cat): x.pet.speak()", CAT),
    "match": ("def f(x):\n match x:\n  case Cat(): x.speak()", CAT),
    "for": ("def f(xs: list[Cat]):\n for x in xs: x.speak()", CAT),
    "items": ("def f(d: Dict[Dog, Cat]):\n for k, v in d.items(): v.speak()", CAT),
    "enumerate": ("def f(xs: Sequence[Cat]): [x.speak() for i, x in enumerate(xs)]", CAT),
    "zip_longest": (
        "from itertools import zip_longest as z\ndef f(xs: list[Cat]): [a.speak() for a, in z(xs)]",
        CAT,
    ),
    "appended": ("def f():\n xs = []\n xs.append(Cat())\n xs[0].speak()", CAT),
    "unpacked": ("def f():\n a, *_, b = Dog(), 1, 2, Cat()\n b.speak()", CAT),
    "except": ("def f():\n try: pass\n except Cat as e: e.speak()", CAT),
    "cast": ("def f(x): t.cast('Cat', x).speak()", {"typing.cast", *CAT}),
    "returned": ("def g(): return Cat()\ndef f(): g().speak()", {"g", *CAT}),
    "awaited": ("async def g() -> Cat: ...\nasync def f(): (await g()).speak()", {"g", *CAT}),
    "yielded": ("def g(): yield Cat()\ndef f(): next(g()).speak()", {"g", *CAT}),
    "type variable": (
        "T = TypeVar('T')\ndef g(c: Type[T]) -> T: ...\ndef f(): g(Cat).speak()",
        {"g", *CAT},
    ),
    "generic class": (
        "T = TypeVar('T')\nclass Box(Generic[T]):\n def get(self) -> T: ...\n"
        "def f(b: Box[Cat]): b.get().speak()",
        {"Box.get", *CAT},
    ),
    "with": (
        "class M:\n def __enter__(self): return Cat()\n def __exit__(self, *a): ...\n"
        "def f():\n with M() as x: x.speak()",
        {"M.__enter__", "M.__exit__", *CAT},
    ),
    "contextmanager": (
        "@contextlib.contextmanager\ndef g(): yield Cat()\ndef f():\n with g() as x: x.speak()",
        {"g", *CAT},
    ),
    "attribute from __init__": (
        "class O:\n def __init__(self): self.pet = Cat()\ndef f(o: O): o.pet.speak()",
        CAT,
    ),
    "property": (
        "class O:\n @property\n def pet(self): return Cat()\ndef f(o: O): o.pet.speak()",
        {"O.pet", *CAT},
    ),
    "cached property": (
        "class O:\n @functools.cached_property\n def n(self): return 1\ndef f(o: O): return o.n",
        {"O.n"},
    ),
    "property call": (
        "class O:\n def _n(self): ...\n n = property(_n)\ndef f(o: O): o.n",
        {"O._n"},
    ),
    "inherited constructor": (
        "class A:\n def __init__(self): ...\nclass B(A): ...\ndef f(): B()",
        {"A.__init__"},
    ),
    "override": (
        "class Lion(Cat):\n def speak(self): ...\ndef f(x: Cat): x.speak()",
        {"Lion.speak", *CAT},
    ),
    "diamond": (
        "class A(Cat): ...\nclass B(Cat):\n def speak(self): ...\nclass C(A, B): ...\n"
        "def f(x: C): x.speak()",
        {"B.speak"},
    ),
    "callable object": ("class C:\n def __call__(self): ...\ndef f(c: C): c()", {"C.__call__"}),
    "function alias": ("job = work\ndef f(): job()", {"work"}),
    "partial": ("job = functools.partial(work, 1)\ndef f(): job()", {"work"}),
    "decorated": ("def d(g): return lambda: g()\n@d\ndef h(): ...\ndef f(): h()", {"h"}),
    "table": ("T = {'a': work, 'b': rest}\ndef f(k): T[k]()", {"work", "rest"}),
    "filled table": ("T = {}\ndef g(): T['a'] = work\ndef f(k): T.get(k)()", {"work"}),
    "passed in": ("def f(job): job()\ndef g(): f(work)", {"work"}),
    "registered": (
        "T = {}\ndef add(g):\n T[g.__name__] = g\n return g\n@add\ndef h(): ...\ndef f(k): T[k]()",
        {"h"},
    ),
    "registered by a factory": (
        "T = []\ndef on(k):\n def add(g):\n  T.append(g)\n  return g\n return add\n"
        "@on(1)\ndef h(): ...\ndef f():\n for g in T: g()",
        {"h"},
    ),
    "growing value": (
        "def f(c):\n x = Cat()\n" + " x = (x, x, [x])\n" * 25 + " work()\n x.a()",
        {"work"},
    ),
    "sort key": ("def f(xs: list): xs.sort(key=work)", {"work"}),
    "only stored": ("def f(xs: list): xs.append(work)", set()),
    "passed out": ("def f(xs): sorted(xs, key=work)", {"work"}),
    "returned function": ("def g(): return work\ndef f(): g()()", {"g", "work"}),
    "lambda": ("def f(): return lambda: work()", {"work"}),
    "nested": ("def f():\n def g(): work()\n g()", {"f.g"}),
    "shadowed": ("def f(work): work()", set()),
    "comprehension scope": ("def f(xs): [work for work in xs]; work()", {"work"}),
    "plain dict": ("class S:\n def update(self): ...\ndef f(d): d.update({})", set()),
    "__dict__": ("class MyDict:\n def copy(self): ...\ndef f(x: Cat): x.__dict__.copy()", set()),
    "inheritance cycle": ("class A(B): ...\nclass B(A): ...\ndef f(a: A): a.nothing()", set()),
    "recursion": ("def g(): return f()\ndef f(): return g().x()", {"g"}),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_edges_out_of_a_function(tmp_path, source, expected):
    edges = graph_of(tmp_path, {"m.py": PRELUDE + source})["m.f"]
    assert {name.removeprefix("m.") for name in edges} == expected
    assert "guess" not in edges.values()


def test_super_follows_the_order_and_skips_overrides(tmp_path):
    source = """
        class A:
            def go(self): ...
        class B(A):
            def go(self): super().go()
        class C(B):
            def go(self): ...
    """
    assert graph_of(tmp_path, {"m.py": source})["m.B.go"] == {"m.A.go": "index"}


def test_a_mixin_reaches_what_its_users_define(tmp_path):
    source = """
        class Mixin:
            def run(self): self.step()
        class Base:
            def step(self): ...
        class Job(Mixin, Base): ...
    """
    assert graph_of(tmp_path, {"m.py": source})["m.Mixin.run"] == {"m.Base.step": "override"}


def test_top_level_code_and_class_bodies_belong_to_the_module(tmp_path):
    source = "def a(): ...\ndef b(f): ...\nclass C:\n x = a()\n @b\n def m(self): ..."
    assert set(graph_of(tmp_path, {"m.py": source})["m"]) == {"m.a", "m.b"}


def test_a_name_alone_gives_a_guess_that_rules_never_see(tmp_path):
    files = {"m.py": "class G:\n def add_edge(self): ...\ndef f(g): g.add_edge()"}
    project = make_project(tmp_path, files)
    function = project.open(str(tmp_path / "m.py")).functions[-1]
    found = project.dependencies(function)
    assert [(edge.target.qualname, edge.how) for edge in found.edges] == [("G.add_edge", "guess")]
    assert [call.written for call in found.unresolved] == ["g.add_edge"]
    callees = project.callees(function, function.flow.calls[0].node)
    assert callees.unresolved and not callees.functions


def test_a_protocol_suggests_the_classes_that_fit_it(tmp_path):
    source = PRELUDE + "class Pet(Protocol):\n def speak(self): ...\ndef f(x: Pet): x.speak()"
    expected = {"m.Pet.speak": "index", "m.Cat.speak": "guess", "m.Dog.speak": "guess"}
    assert graph_of(tmp_path, {"m.py": source})["m.f"] == expected


def test_builtins_are_known_and_so_not_unresolved(tmp_path):
    project = make_project(tmp_path, {"m.py": "def f(x: list): x.append(len(x))"})
    found = project.dependencies(project.open(str(tmp_path / "m.py")).functions[0])
    assert not found.edges and not found.unresolved


def test_the_standard_library_appears_under_its_definitions_name(tmp_path):
    source = "import random\nfrom textwrap import dedent\ndef f(x): random.shuffle(x); dedent(x)"
    edges = graph_of(tmp_path, {"m.py": source})["m.f"]
    assert set(edges) == {"random.Random.shuffle", "textwrap.dedent"}


def test_an_installed_package_is_read_from_the_named_folder(tmp_path):
    installed = tmp_path / "site"
    (installed / "web").mkdir(parents=True)
    (installed / "web/__init__.py").write_text("from .core import get")
    (installed / "web/core.py").write_text("class R:\n def json(self): ...\ndef get(): return R()")
    files = {"m.py": "import web\ndef f(): web.get().json()"}
    edges = graph_of(tmp_path / "project", files, [installed])["m.f"]
    assert set(edges) == {"web.core.get", "web.core.R.json"}


def test_the_stubs_follow_an_object_through_a_generic(tmp_path):
    source = PRELUDE + "import queue\ndef f(q: queue.Queue[Cat]): q.get().speak()"
    edges = graph_of(tmp_path, {"m.py": source})["m.f"]
    assert edges["m.Cat.speak"] == "index"
    assert "m.Dog.speak" not in edges


GUESSES = """
class Form:
    def clean(self): ...
class Field:
    def clean(self): ...
    def widget_for(self): ...
    def copy(self): ...
class Tag:
    @property
    def name(self): ...
class User:
    def __init__(self): self.name = ""
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("form.clean()", {"Form.clean"}),
        ("x.widget_for(); x.clean()", {"Field.widget_for", "Field.clean"}),
        ("x.clean()", set()),
        ("x.copy()", set()),
        ("go = x.widget_for; go()", {"Field.widget_for"}),
        ("tag.name", {"Tag.name"}),
        ("x.name", set()),
    ],
)
def test_a_guess_needs_evidence_when_a_name_is_shared(tmp_path, body, expected):
    edges = graph_of(tmp_path, {"m.py": f"{GUESSES}def f(x, form, tag): {body}"})["m.f"]
    assert edges == {f"m.{name}": "guess" for name in expected}
