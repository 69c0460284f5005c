"""The script that a worker runs, under `python -I -S`.

Its arguments are the lifeline's file descriptor, `NAME=FOLDER` for each of our packages, `--`, and
the folders of installed libraries. Nothing else can be imported, and no `.pth` file is run.
"""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location


class _OurPackages:
    def __init__(self, pairs: list[str]) -> None:
        self._folders = dict(pair.split("=", 1) for pair in pairs)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        folder = self._folders.get(name)
        return spec_from_file_location(name, f"{folder}/__init__.py") if folder else None


if __name__ == "__main__":
    divide = sys.argv.index("--")
    sys.meta_path.insert(0, _OurPackages(sys.argv[2:divide]))
    sys.path.extend(sys.argv[divide + 1 :])

    from suite_static.engine.confinement import run_confined
    from suite_static.engine.worker import serve

    run_confined(serve, int(sys.argv[1]))
