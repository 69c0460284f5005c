"""Run a command, and turn whatever stops it into a plain message and an exit code."""

import argparse
import os
import sys
from collections.abc import Sequence

from suite_static.cli.parser import build_parser
from suite_static.errors import SuiteStaticError, UsageError, did_you_mean

_BAD_USAGE = 2
_COULD_NOT_CHECK = 3
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        if destination := getattr(arguments, "output", None):
            from suite_static.cli.output import check_output

            check_output(destination)
        code: int = arguments.run(arguments)
    except SystemExit as stop:  # argparse's way to end --help, --version and bad usage
        return stop.code if isinstance(stop.code, int) else _BAD_USAGE
    except KeyboardInterrupt:
        return _stop("interrupted", _INTERRUPTED)
    except UsageError as error:
        return _stop(f"error: {error}", _BAD_USAGE)
    except (SuiteStaticError, OSError) as error:
        return _stop(f"error: {error}", _COULD_NOT_CHECK)
    except Exception:
        # Left alone, Python would exit with 1, which means that a function failed.
        sys.excepthook(*sys.exc_info())
        return _stop("internal error: this is a bug in suite-static", _COULD_NOT_CHECK)
    return code


def _parse(words: Sequence[str]) -> argparse.Namespace:
    arguments, unknown = build_parser(words[:1]).parse_known_args(words)
    # argparse takes only the first run of paths, and hands back those that follow an option.
    if unknown and hasattr(arguments, "paths") and not any(w.startswith("-") for w in unknown):
        arguments.paths = [*arguments.paths, *unknown]
    elif unknown:
        word = next((word for word in unknown if word.startswith("-")), unknown[0])
        hint = did_you_mean(word.partition("=")[0], arguments.parser._option_string_actions)
        raise UsageError(f"unrecognized argument {word}.{hint} See `{words[0]} --help`.")
    if sys.platform == "win32" and hasattr(arguments, "paths"):
        arguments.paths = [match for path in arguments.paths for match in _expanded(path)]
    return arguments


def _expanded(path: str | os.PathLike[str]) -> list[str]:
    """Expand `*` and `?`, which the shells of Windows leave to the program."""
    import glob

    pattern = os.fspath(path).replace("[", "[[]")
    return sorted(glob.glob(pattern, recursive=True)) or [os.fspath(path)]


def _stop(message: str, code: int) -> int:
    from suite_static.cli.output import tell

    tell(message)
    return code
