"""What Python's conventions say about a name."""

CONSTRUCTORS = ("__init__", "__new__")
"""These take the arguments of a call of the class."""
INITIALISERS = (*CONSTRUCTORS, "__post_init__", "__attrs_post_init__")
"""These run while an instance is made, and no caller names them."""


def is_private(qualname: str) -> bool:
    """Tell whether any part of a dotted name starts with an underscore, and is not special."""
    return any(name.startswith("_") and not name.endswith("__") for name in qualname.split("."))
