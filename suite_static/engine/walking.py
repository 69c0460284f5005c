"""Walk down a folder as git sees it: no ignore file or folder name hides a tracked file unseen."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from suite_static.engine.checkout import Checkout
from suite_static.engine.folders import Generated, Listing, generated_as, list_folder, source_files
from suite_static.engine.git import checkout_top
from suite_static.engine.patterns import Patterns, is_ignored, read_ignore_file
from suite_static.resolvers.workspace.files import is_within


@dataclass(frozen=True)
class _Context:
    """What a folder inherits from those above it."""

    checkout: Checkout | None
    ignore_files: tuple[Patterns, ...]
    ignored: bool = False
    generated: Generated | None = None

    def tracks(self, path: str) -> bool:
        return self.checkout is not None and self.checkout.tracks(path)


@dataclass
class Walk:
    """One walk down a folder, and what it left out."""

    root: str
    untrusted: bool
    suffixes: tuple[str, ...] = (".py",)
    user_excludes: Sequence[Patterns] = ()
    tree_excludes: Sequence[Patterns] = ()
    hidden_by_user: list[str] = field(default_factory=list)
    hidden_by_tree: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """What only looks generated, where that is in doubt: the tree is untrusted, or git is mute."""
    failures: dict[str, OSError] = field(default_factory=dict)

    def files(self, top: str) -> Iterator[str]:
        pending = [(top, self._context_above(top))]
        while pending:
            folder, context = pending.pop()
            try:
                listing = list_folder(folder, self.suffixes)
            except OSError as error:
                if folder == top or context.tracks(folder) or not generated_as(folder, set()):
                    self.failures[folder] = error
                continue
            if folder != top and (kind := generated_as(folder, listing.names)):
                context = replace(context, generated=kind)
                if not context.tracks(folder):
                    self._pass_over(folder, context)
                    continue
            context = self._context_in(folder, listing, context, top)
            yield from (path for path in listing.files if self._admit(path, False, context))
            for path in listing.folders:
                if inner := self._admit(path, True, context):
                    pending.append((path, inner))

    def sources_in(self, hidden: list[str]) -> Iterator[str]:
        for path in hidden:
            yield from source_files(path, self.suffixes) if _is_folder(path) else (path,)

    def _admit(self, path: str, is_folder: bool, context: _Context) -> _Context | None:
        """Give the context of a file or folder that the walk takes, and note one that it leaves."""
        ignored = context.ignored or is_ignored(context.ignore_files, path, is_folder)
        if any(patterns.hides(path, is_folder) for patterns in self.user_excludes):
            self.hidden_by_user.append(path)
        elif context.generated and not context.tracks(path):
            self._pass_over(path, context)
        elif (
            (ignored and not context.tracks(path))
            or any(patterns.hides(path, is_folder) for patterns in self.tree_excludes)
            # A project that commits its environment did not write what is in it.
            or (context.generated == "tools" and not is_folder and not self.untrusted)
        ):
            self.hidden_by_tree.append(path)
        else:
            return replace(context, ignored=True) if ignored else context
        return None

    def _pass_over(self, path: str, context: _Context) -> None:
        in_doubt = self.untrusted or (context.checkout and not context.checkout.is_readable)
        if in_doubt and (not _is_folder(path) or any(source_files(path, self.suffixes, True))):
            self.passed_over.append(path)

    def _context_above(self, top: str) -> _Context:
        outermost = checkout_top(top)
        context = self._context_of_checkout(outermost, top) if outermost else _Context(None, ())
        above = map(str, reversed(PurePath(top).parents))
        for folder in (folder for folder in above if is_within(folder, outermost or self.root)):
            context = self._with_gitignore(context, folder, spare=top)
        return context

    def _context_in(self, folder: str, listing: Listing, context: _Context, top: str) -> _Context:
        if ".git" in listing.names and folder != top:
            outer = context.checkout.tree if context.checkout else top
            context = replace(self._context_of_checkout(folder, outer), generated=context.generated)
        return self._with_gitignore(context, folder) if ".gitignore" in listing.names else context

    def _context_of_checkout(self, top: str, tree: str) -> _Context:
        checkout = Checkout(top, tree)
        paths = () if self.untrusted else checkout.exclude_files()
        return _Context(checkout, sum((read_ignore_file(path, top, tree) for path in paths), ()))

    def _with_gitignore(self, context: _Context, folder: str, spare: str | None = None) -> _Context:
        path = os.path.join(folder, ".gitignore")
        own = () if self.untrusted else read_ignore_file(path, folder, spare)
        return replace(context, ignore_files=context.ignore_files + own)


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
