"""The entry point of `python -m life_turtle` and of the `life-turtle` command."""

import sys


def main() -> int:
    try:
        from .cli.run import run  # Here, so that a Ctrl-C during the imports is caught too.

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
