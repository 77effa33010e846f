"""The entry point of `python -m life_turtle`, of the `life-turtle` command, and of a Run button."""

import os  # Not pathlib, which imports much, before the path is in order.
import sys


def main() -> int:
    if not __package__:  # Run as a file: Python looks in this folder, but needs the one above.
        here = os.path.dirname(os.path.abspath(__file__))
        sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
        sys.path.insert(0, os.path.dirname(here))
    # `python -m` looks in the working folder first, where a learner's random.py would win.
    sys.path.sort(key=lambda folder: folder in ("", os.getcwd()))
    try:
        # These are imported here, so that a Ctrl-C during the imports is caught too.
        from life_turtle.basics.core_files import tell_of_edits

        tell_of_edits()  # First, since an edit may keep the rest from loading.
        from life_turtle.cli.run import run

        return run()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
