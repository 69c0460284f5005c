"""Where our own code is, and digests of it that key the cache."""

import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from suite_static import __version__
from suite_static.engine.disk_cache import key_of
from suite_static.startup import installed_path, is_site_folder


@cache
def package_folders() -> dict[str, str]:
    """Map our package and its layers to their folders, which lie apart in a checkout."""
    layers = (f"suite_static.{layer}" for layer in ("analyzer", "providers", "resolvers"))
    specs = filter(None, map(find_spec, ("suite_static", *layers)))
    return {spec.name: os.path.dirname(os.path.abspath(str(spec.origin))) for spec in specs}


def site_folders() -> list[str]:
    """Return the folders that hold this environment's third-party packages."""
    return [entry for entry in installed_path() if is_site_folder(entry) and os.path.isdir(entry)]


@cache
def facts_version() -> str:
    """Digest what facts depend on, which leaves out the rules."""
    protocol = Path(__file__).with_name("protocol.py")
    return _digest([*facts_sources(), protocol], _releases("libcst"))


def facts_sources() -> list[Path]:
    analyzer = Path(package_folders()["suite_static.analyzer"])
    return [analyzer / "__init__.py", *_sources(analyzer / "syntax")]


@cache
def results_version() -> str:
    """Digest what a job's result depends on, apart from the files that it reads."""
    folders = package_folders().values()
    sources = [*dict.fromkeys(path for folder in folders for path in _sources(Path(folder)))]
    return _digest(sources, _releases("libcst", "jedi", "parso", "msgspec"))


def _sources(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.py"), key=str)


def _releases(*libraries: str) -> list[str]:
    """Name the installed releases of libraries, without the cost of importing them."""
    prefixes = tuple(f"{library}-" for library in libraries)
    names = (name for folder in site_folders() for name in sorted(os.listdir(folder)))
    return [name for name in names if name.lower().startswith(prefixes)]


def _digest(sources: list[Path], releases: list[str]) -> str:
    # By content rather than by time, so that a cache restored in CI outlives a reinstall.
    contents = (path.read_bytes() for path in sources if path.is_file())
    return key_of(__version__, sys.version, *releases, *contents)
