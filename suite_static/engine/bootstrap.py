"""The script that a worker runs, under `python -I -S`.

Arguments: the lifeline's file descriptor, the folders of our three packages, then the folders of
installed libraries. Nothing else can be imported, and no `.pth` file is run.
"""

import sys
from importlib.util import module_from_spec, spec_from_file_location


def _load_package(name: str, folder: str) -> None:
    spec = spec_from_file_location(name, f"{folder}/__init__.py")
    if spec is None or spec.loader is None:
        raise ImportError(f"cannot load {name} from {folder}")
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, module)


if __name__ == "__main__":
    lifeline, package, analyzer, resolvers, *libraries = sys.argv[1:]
    sys.path.extend(libraries)
    _load_package("suite_static", package)
    _load_package("suite_static.analyzer", analyzer)
    _load_package("suite_static.resolvers", resolvers)

    from suite_static.engine.confinement import run_confined
    from suite_static.engine.worker import serve

    run_confined(serve, int(lifeline))
