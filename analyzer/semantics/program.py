"""The questions that a rule may ask about the code around a function."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from suite_static.analyzer.semantics.scopes import Class, Function, Module, Scope
from suite_static.analyzer.semantics.summaries import Memo
from suite_static.analyzer.semantics.values import ClassRef, Foreign, FunctionValue, Value, Values
from suite_static.analyzer.semantics.wrappers import Wrapping
from suite_static.analyzer.syntax.nodes import Node

_T = TypeVar("_T")
Occurrence = Literal[
    "code",  # outside docstrings and comments
    "product",  # in code, but not in a test
    "stored",  # as an attribute that is assigned, not in a test
    "imported",  # as the top-level package of an import
    "declared",  # in a Sphinx directive
    "label",  # as the label of a place in a page
    "text",  # these very characters, in code that is not a test's
    "string",  # as the whole of a string, in such code
    "required",  # among the project's dependencies
    "stdlib",  # as a class or function of the standard library
]


class Callees(Struct, frozen=True):
    """What a call can run. Nothing here is guessed."""

    functions: tuple[FunctionValue, ...]
    """The project's functions as declared, without overrides; for a class, its constructor."""
    foreign: tuple[Foreign, ...]
    unresolved: bool
    """It can also run something that we could not name."""


class Files(Protocol):
    """The project's files of any kind, by absolute path. Nothing here parses one."""

    root: str

    def has_file(self, name: str, folder: str) -> bool:
        """Tell whether a folder holds a file or a folder of this name."""

    def entries(self, folder: str) -> frozenset[str]:
        """Name what a folder holds."""

    def paths_named(self, name: str) -> list[str]:
        """List the files and folders of this name, except those that tools made."""

    def module_files(self, name: str) -> list[str]:
        """List the files of the modules and packages whose last name this is."""

    def matching(self, pattern: str, how: Literal["code", "product", "pages"]) -> list[str]:
        """List the modules, those other than tests, or the pages, in which a pattern matches."""

    def words_like(self, name: str) -> list[str]:
        """List the other words of the code, outside tests, that are spelt much like a name."""

    def is_in_other_files(self, text: str) -> bool:
        """Tell whether what is neither Python nor documentation may hold these characters."""


class Program(Protocol):
    """Answers may parse other files, so ask last, once a finding depends on it."""

    memo: Memo
    """The summaries worked out since `start_afresh`."""

    @property
    def workspace(self) -> Files: ...

    def remember(self, compute: Callable[..., _T], *arguments: Hashable) -> _T:
        """Call `compute(program, *arguments)` once for the project, not once for each text."""

    def start_afresh(self) -> None:
        """Forget what was inferred, so that one function's answers never depend on another's."""

    def module_at(self, path: str, is_needed: bool = True) -> Module | None:
        """Load a file. One that cannot be read is an error of the scan only if it is needed."""

    def is_test(self, module: Module) -> bool: ...

    def infer(self, scope: Scope, node: Node) -> Values:
        """Evaluate an expression of `scope`'s body. A default belongs to the function's parent."""

    def annotation(self, scope: Scope, node: Node) -> Values:
        """List the values that an annotation allows. A signature's belong to the parent."""

    def lookup(self, scope: Scope, name: str) -> Values:
        """Evaluate a dotted name as `scope` sees it. Empty if it is certainly not there."""

    def imported(self, importer: Module, name: str) -> Values:
        """Evaluate an absolute dotted name, "pkg.mod.thing". Empty if it is certainly not there."""

    def attribute(self, value: Value, name: str) -> Values:
        """Read an attribute. Empty if the object, by its declared class, certainly lacks it."""

    def result_of(self, callee: Value) -> Values:
        """Evaluate a call with unknown arguments. A return annotation is taken at its word."""

    def wrapping(self, function: Function | Class) -> Wrapping:
        """Read the decorators. Rules ask through `decorators.wrapping_of`."""

    def callees(self, scope: Scope, call: Node) -> Callees:
        """List what a `call` runs, or the special methods and accessors behind another node.

        Those are `index` and `attr`, read or assigned to, `delete`, `augmented`, the operators,
        the `item` of a `with`, and the `for` or `each` of a loop.
        """

    def callees_with_jedi(self, scope: Scope, call: Node) -> Callees:
        """Ask jedi too. Slow: for when a finding hangs on one call that is unresolved."""

    def infer_with_jedi(self, scope: Scope, node: Node) -> Values:
        """Like `infer`, but ask jedi about a call of which nothing is known. Slow if it does."""

    def declared_type(self, foreign: Foreign) -> Values:
        """Evaluate a variable of the standard library, such as `os.sep`. Unknown for the rest."""

    def canonical_name(self, name: str) -> str:
        """Give an outside class one name, however it was imported: "IOError" is "OSError"."""

    def is_class(self, name: str) -> bool | None:
        """Tell whether a builtin or a dotted outside name is a class. None if it cannot be read."""

    def stdlib_has(self, name: str) -> bool | None:
        """Tell whether any version of the standard library has a module or a member.

        None for a name from elsewhere, and where the stubs leave it open.
        """

    def load(self, foreign: Foreign) -> Values:
        """Find the Python source of something outside the project. Slow; empty if it has none."""

    def ancestors(self, cls: ClassRef) -> tuple[ClassRef, ...]:
        """List a class's method resolution order, itself first and without `object`.

        Outside classes go by their canonical names. One that cannot be read hides its own bases.
        """

    def own_ancestors(self, cls: ClassRef) -> list[Class]:
        """List those of them that are the project's."""

    def subclasses(self, cls: Class) -> list[Class]: ...

    def overrides(self, method: Function) -> list[Function]:
        """List the project's methods that can run in this one's place."""

    def overrides_at(self, scope: Scope, call: Node, callee: FunctionValue) -> list[Function]:
        """List only those that this call can run: none for `Deck()`, and few for `super()`."""

    def overridden(self, method: Function) -> list[Function]:
        """List the same-named methods of the project's classes that its class inherits from."""

    def methods_named(self, asker: Module, name: str) -> list[Function]:
        """List the project's methods that have this name, in any class."""

    def classes_named(self, asker: Module, name: str) -> list[Class]:
        """List the project's classes that have this bare name."""

    def as_documented(self) -> Program:
        """View the program with each unannotated parameter of the type that its docstring gives."""

    def defines(self, name: str) -> bool:
        """Tell whether the project has a `def` or `class` of this name, outside its tests."""

    def definitions(self, asker: Module, name: str) -> list[Class | Function]:
        """List the project's classes and functions that have this bare name."""

    def names_like(self, name: str) -> list[str]:
        """List the names of the project's `def`s and classes that a stale name may have become."""

    def occurs(self, name: str, how: Occurrence) -> bool:
        """Search the project's text for a name. Nothing is parsed, so it may find too much."""

    def own_package(self, asker: Module, name: str) -> str | None:
        """Give the published package of the project that has this name or this usual nickname."""

    def modules_named(self, asker: Module, name: str) -> Values:
        """List the project's modules and packages whose dotted name ends in this one."""

    def imported_module(self, importer: Module, name: str) -> Values:
        """Find a module as `import` does, even if its package binds the name to something else."""

    def parse(self, host: Module, source: str, sees_host: bool = True) -> Module:
        """Make a module of code that is in no file, or raise `UnreadableFile`."""

    def submodules(self, package: Value) -> list[str]:
        """List the names of the files and folders that a package holds."""
