"""Find Python functions that do not do what their docstring says, without running them."""

__version__ = "0.1.0"
