"""The entry point of `python -m life_turtle` and of the `life-turtle` command."""

import os
import sys


def main() -> int:
    # `python -m` looks in the working folder first, where a learner's random.py would win.
    sys.path.sort(key=lambda folder: folder in ("", os.getcwd()))  # noqa: PTH109
    try:
        from .cli.run import run  # Here, so that a Ctrl-C during the imports is caught too.

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
