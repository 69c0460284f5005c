"""The entry point of the command and of `python -m suite_static`."""

import gc
import sys

from suite_static.startup import installed_path


def main() -> int:
    """Run the command in a process that can import only what is installed."""
    sys.path[:] = installed_path()
    # Most of what the command allocates lives until it exits, so collecting is wasted work.
    gc.set_threshold(200_000)
    try:
        from suite_static import cli

        return cli.main()
    except KeyboardInterrupt:  # while the command was still loading
        return 130
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(main())
