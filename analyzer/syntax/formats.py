"""The kinds of file that a scan takes, by their names."""

PYTHON_SUFFIXES = (".py", ".pyi", ".ipynb")
PAGE_SUFFIXES = (".md", ".markdown", ".rst")
SCANNED_SUFFIXES = (*PYTHON_SUFFIXES, *PAGE_SUFFIXES)


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")
