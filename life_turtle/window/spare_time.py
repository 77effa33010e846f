"""What the app does between ticks: it looks for verdicts and objects, and for a saved file."""

import turtle
from collections.abc import Callable

from ..play.view import View

_IDLE_MS = 30


def use_spare_time(screen: turtle.TurtleScreen, view: View, wake: Callable[[], None]) -> None:
    """Start a chain of timers, apart from the animation's. `wake` has the news drawn."""

    def work() -> None:
        try:
            if view.analyze():
                wake()
        finally:
            is_busy = view.analysis.is_busy and not view.session.in_dialog
            screen.ontimer(work, 1 if is_busy else _IDLE_MS)

    screen.ontimer(work, 1)
