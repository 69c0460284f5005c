"""The exceptions that the library raises."""


class SuiteStaticError(Exception):
    """The root of our exceptions."""


class UsageError(SuiteStaticError, ValueError):
    """An option, a setting or an input file is wrong. The command exits with 2."""
