"""--forever: when a random board has settled, wait a moment and start another."""

import time

from ..analysis.verdicts.find import is_heading_for_a_wall
from . import setup
from .session import Session

WAIT_SECONDS = 3


def has_settled(session: Session) -> bool:
    fate = session.history.now.fate
    return fate.kind != "unknown" and not is_heading_for_a_wall(fate, session.snapshot)


class Forever:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._settled_at: float | None = None

    def switch(self) -> None:
        session = self._session
        session.forever = not session.forever
        if session.moves_on:
            session.running = True
        elif session.forever:
            session.notice = "Forever moves on from random boards only. N brings one."

    def work(self) -> bool:
        """Whether it has moved on."""
        session = self._session
        if not (session.moves_on and session.advancing and has_settled(session)):
            self._settled_at = None
        elif self._settled_at is None:
            self._settled_at = time.monotonic()
        elif time.monotonic() >= self._settled_at + WAIT_SECONDS:
            self._settled_at = None
            setup.randomize(session, can_undo=False)
            return True
        return False
