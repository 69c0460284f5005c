"""What the common array libraries give. They are compiled, so their text would not say."""

from suite_static.analyzer.semantics.values import Instance, Value, Values

NDARRAY = Instance("numpy.ndarray")

# fmt: off
_MAKERS = (
    "array", "asarray", "ascontiguousarray", "zeros", "ones", "empty", "full", "zeros_like",
    "ones_like", "empty_like", "full_like", "arange", "eye", "identity", "concatenate", "stack",
    "vstack", "hstack", "column_stack", "append", "tile", "repeat", "outer", "fromfile",
    "frombuffer", "fromiter", "flatnonzero", "argwhere", "argsort", "sort", "delete", "diff",
)
_RESHAPERS = ("reshape", "astype", "copy", "flatten", "ravel", "transpose", "squeeze")
# fmt: on
_RESULTS = {
    **{f"numpy.{name}": NDARRAY for name in _MAKERS},
    **{f"numpy.ndarray.{name}": NDARRAY for name in _RESHAPERS},
    **{f"pandas.{cls}.to_numpy": NDARRAY for cls in ("DataFrame", "Series")},
    **{f"{cls}.tolist": Instance("list") for cls in ("numpy.ndarray", "pandas.Series")},
    "numpy.nonzero": Instance("tuple"),
    "numpy.ndarray.tobytes": Instance("bytes"),
}


def is_array_operation(left: Value, right: Value) -> bool:
    """Tell whether arithmetic gives an array. Any other operand may bring its own class."""
    classes = {value.cls if isinstance(value, Instance) else None for value in (left, right)}
    return NDARRAY.cls in classes and classes <= {NDARRAY.cls, "int", "float"}


def array_result(name: str) -> Values:
    """Evaluate a call by its dotted name. Empty if it is not one that we know."""
    return (_RESULTS[name],) if name in _RESULTS else ()
