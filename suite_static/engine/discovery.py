"""Turn the paths that a user named into the files to scan."""

import errno
import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from suite_static.analyzer.results import FileError
from suite_static.analyzer.syntax.formats import PAGE_SUFFIXES, is_page
from suite_static.engine.folders import is_package, own_listing
from suite_static.engine.patterns import Patterns
from suite_static.engine.roots import RootFinder, has_marker
from suite_static.engine.sources import (
    SourceFile,
    absolute_path,
    display_path,
    is_text,
    working_directory,
)
from suite_static.engine.vendored import Vendored
from suite_static.engine.walking import Walk
from suite_static.resolvers.workspace.files import is_within

_SEARCHED = (".py", ".pyi", *PAGE_SUFFIXES)
TreeExcludes = Callable[[str], tuple[str, Sequence[str]] | None]
"""Given a named folder, gives the folder of the settings that govern it, and their excludes."""


@dataclass
class Discovery:
    files: list[SourceFile] = field(default_factory=list)
    """In order of display path."""
    errors: list[FileError] = field(default_factory=list)
    named: set[str] = field(default_factory=set)
    """The absolute paths of the files and folders that the user named."""
    hidden_by_tree: set[str] = field(default_factory=set)
    """The files that the tree's own ignore files and excludes left out."""
    hidden_by_user: set[str] = field(default_factory=set)
    passed_over: set[str] = field(default_factory=set)
    """The files and folders that were taken for generated, where that is in doubt."""
    vendored: set[str] = field(default_factory=set)
    """Those of `files` that a walk met in vendored code or among test fixtures."""
    whole_projects: dict[str, list[str]] = field(default_factory=dict)
    """The files of each root that was walked with nothing excluded, which spares a second walk."""

    @property
    def own_files(self) -> list[SourceFile]:
        return [file for file in self.files if file.path not in self.vendored]

    @property
    def excluded_files(self) -> int:
        return sum(not is_page(path) for path in self.hidden_by_tree)


def discover(
    paths: Iterable[str | os.PathLike[str]],
    *,
    exclude: Sequence[str] = (),
    untrusted: bool = False,
    tree_excludes: TreeExcludes | None = None,
    suffixes: tuple[str, ...] = (".py",),
) -> Discovery:
    """Find the files under the paths. A file that is named is never left out.

    Raises:
        FileNotFoundError: If a path does not exist.
    """
    found = Discovery()
    roots = RootFinder()
    root_of: dict[str, str] = {}
    problems: dict[str, str] = {}
    # Outer folders come first and keep their files, so the order of the arguments does not matter.
    for named in sorted({_existing(path) for path in paths}):
        found.named.add(named)
        root = roots.root_of(named)
        if not os.path.isdir(named):
            root_of.setdefault(named, root)
            found.vendored.discard(named)
            continue
        walk = Walk(root, untrusted, suffixes, _user_patterns(exclude, named, root))
        settings = tree_excludes(named) if tree_excludes and not untrusted else None
        if settings and settings[1]:
            walk.tree_excludes = [Patterns(os.path.realpath(settings[0]), settings[1], named)]
        walked = list(walk.files(named))
        vendored = Vendored(root)
        for path in walked:
            root_of.setdefault(path, root)
            is_vendored = not untrusted and vendored.holds(path, below=named)
            (found.vendored.add if is_vendored else found.vendored.discard)(path)
        if (
            named == root
            and {*_SEARCHED} <= {*suffixes}
            and not (walk.user_excludes or walk.tree_excludes)
        ):
            found.whole_projects[root] = walked
        found.hidden_by_user.update(walk.sources_in(walk.hidden_by_user))
        found.hidden_by_tree.update(walk.sources_in(walk.hidden_by_tree))
        found.passed_over.update(walk.passed_over)
        for folder, error in walk.failures.items():
            problems[folder] = f"cannot list the folder: {error.strerror}"
    for path, root in root_of.items():
        is_plain = _is_plain_file(path)
        if problem := None if is_plain else _problem_with(path, root, path in found.named):
            problems |= {} if path in found.vendored else {path: problem}
        elif is_plain or os.path.realpath(path) not in root_of:
            found.files.append(SourceFile(path, display_path(path), root))
    found.files.sort(key=lambda file: file.display)
    found.errors = [
        FileError(path=display_path(at), message=problems[at]) for at in sorted(problems)
    ]
    found.hidden_by_tree -= root_of.keys()
    found.hidden_by_user -= root_of.keys()
    found.passed_over -= found.named
    return found


def project_files(root: str, found: set[str], named: set[str], untrusted: bool) -> list[str]:
    """List the files in which to search for names: the project's, and all that were found."""
    walk = Walk(root, untrusted, _SEARCHED)
    if root in named or has_marker(root):
        listed = set(walk.files(root))
    else:
        # Such a root may be a home or a site-packages folder, of which the rest is unrelated.
        loose, folders, _ = own_listing(root, named=True)
        tops = [top for top in folders if any(is_within(path, top) for path in found)]
        if any(map(is_page, found)):
            tops += filter(is_package, folders)
        listed = {*loose, *(path for top in tops for path in walk.files(top))}
    return sorted(path for path in listed | found if is_searched(path))


def is_searched(path: str) -> bool:
    """Tell whether names are looked for in a file."""
    return path.lower().endswith(_SEARCHED) and is_text(path)


def _existing(path: str | os.PathLike[str]) -> str:
    if not os.path.lexists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    return absolute_path(path)


def _user_patterns(exclude: Sequence[str], named: str, root: str) -> list[Patterns]:
    """Read each pattern as relative to the working directory, the project and the named folder."""
    if not exclude:
        return []
    return [
        Patterns(base, [_relative_pattern(pattern, base) for pattern in exclude], named)
        for base in {working_directory(), root, named}
    ]


def _relative_pattern(pattern: str, base: str) -> str:
    if pattern.startswith(("./", "../")):
        pattern = os.path.abspath(pattern)
    if os.path.isabs(pattern) and is_within(pattern, base):
        pattern = pattern[len(base.rstrip(os.sep)) :]
    return pattern.replace(os.sep, "/")


def _is_plain_file(path: str) -> bool:
    with suppress(OSError):
        return is_text(path) and stat.S_ISREG(os.lstat(path).st_mode)
    return False


def _problem_with(path: str, root: str, named: bool) -> str | None:
    if not is_text(path):
        return "the file's name is not valid Unicode"
    if not named and os.path.islink(path) and not _stays_in_project(path, root):
        return "not read: it is a link that leaves the project"
    try:
        mode = os.stat(path).st_mode
    except OSError as error:
        cause = {errno.ENOENT: "a dangling link", errno.ELOOP: "a looping link"}
        return f"cannot be read: {cause.get(error.errno or 0, error.strerror)}"
    return None if stat.S_ISREG(mode) else "cannot be read: not a regular file"


def _stays_in_project(link: str, root: str) -> bool:
    top = os.path.join(root, os.path.relpath(link, root).split(os.sep)[0])
    # With no marker, the project is the outermost package, not the folder that happens to hold it.
    bound = top if is_package(top) and not has_marker(root) else root
    return is_within(os.path.realpath(link), bound)
