"""Running Python in a process of its own, as a user would."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parent.parent


def environment(**changes):
    """This one, with the project importable. A value of None removes a variable."""
    merged = os.environ | {"PYTHONPATH": str(PROJECT)} | changes
    return {name: value for name, value in merged.items() if value is not None}


def python(*arguments, env=None, **options):
    command = [sys.executable, *map(str, arguments)]
    env = env or environment()
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120, **options)
