"""Work for spare moments: looking ahead for the verdict, and naming the objects."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import NamedTuple

from ..analysis.objects import Found, census_of, find_objects
from ..analysis.verdicts import Watcher
from ..basics.checks import TooLargeError
from ..basics.progress import Progress
from .errand import Errand
from .history import Moment
from .session import Session

# On the plane, the proof of an ending comes from some while after it.
_LEAD, _HORIZON = 1024, 1_000_000
_MOST_CELLS_FORESEEN = 20_000


class Sighting(NamedTuple):
    moment: Moment
    objects: list[Found]
    census: Counter[str]
    # Why there are none, if they could not be looked for.
    excuse: str = ""


class Lookout:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The latest objects found. On a large board they lag behind the run.
        self.sighting: Sighting | None = None
        self._naming: Errand[Sighting] | None = None
        self._being_named: Moment | None = None
        self._foreseeing: Errand[int] | None = None
        self._watcher: Watcher | None = None
        self._is_hopeless = False

    @property
    def is_busy(self) -> bool:
        return bool(self._naming or self._foreseeing)

    def work_for(self, seconds: float, *, names: bool) -> bool:
        """Whether there is anything new to show."""
        now = self._session.history.now
        before = self.sighting, now.fate
        if now.watcher is not self._watcher:  # Another run.
            self.stop()
            self._watcher, self._is_hopeless = now.watcher, False
        share = seconds / 2 if self._naming and self._foreseeing else seconds
        if names:
            self._name(now, share)
        elif self.sighting or self._naming:
            self.stop()
        self._foresee(now, share)
        return self.sighting is not before[0] or now.fate != before[1]

    def stop(self) -> None:
        for errand in (self._naming, self._foreseeing):
            if errand:
                errand.cancel()
        self._naming = self._foreseeing = self.sighting = None

    def _name(self, now: Moment, seconds: float) -> None:
        if self._naming and self._being_named is not now and not self._session.running:
            self._naming.cancel()
            self._naming = None
        if not self._naming and not (self.sighting and self.sighting.moment is now):
            self._naming, self._being_named = Errand(partial(_sight, now)), now
        if self._naming and self._naming.work_for(seconds):
            errand, self._naming = self._naming, None
            self.sighting = errand.result()

    def _foresee(self, now: Moment, seconds: float) -> None:
        snapshot, until = now.snapshot, now.snapshot.generation
        if not snapshot.board:
            start = now.origin.snapshot.generation
            until = start + min(2 * (until - start) + _LEAD, _HORIZON)
        fewest = min(snapshot.population, now.origin.snapshot.population)
        is_worth_it = snapshot.board or fewest <= _MOST_CELLS_FORESEEN
        is_wanted = is_worth_it and snapshot.follows_the_rule and not self._is_hopeless
        if is_wanted and not self._foreseeing and not now.watcher.has_seen(until):
            self._foreseeing = Errand(partial(now.watcher.look_ahead, until))
        if self._foreseeing and self._foreseeing.work_for(seconds):
            errand, self._foreseeing = self._foreseeing, None
            try:
                errand.result()
            except TooLargeError:
                self._is_hopeless = True


def _sight(moment: Moment, progress: Progress) -> Sighting:
    try:
        objects = find_objects(moment.snapshot, progress)
    except TooLargeError as error:
        return Sighting(moment, [], Counter(), f"{error}.")
    return Sighting(moment, objects, census_of(objects))
