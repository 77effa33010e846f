"""Work for spare moments: looking ahead for the verdict, and naming the objects."""

from __future__ import annotations

from collections import Counter
from functools import partial
from typing import NamedTuple

from ..analysis.fate import Fate
from ..analysis.objects.census import Found, census_of, find_objects, in_light_of
from ..analysis.verdicts.find import Watcher
from ..basics.validation import TooLargeError
from .background_job import BackgroundJob
from .history import Moment
from .session import Session

# On the plane, the proof of an ending comes from some while after it.
_LEAD, _HORIZON = 1024, 1_000_000
_MOST_CELLS_FORESEEN = 20_000


class NamedObjects(NamedTuple):
    moment: Moment
    objects: list[Found]
    census: Counter[str]
    # Why there are none, if they could not be looked for.
    excuse: str = ""


class BackgroundAnalysis:
    def __init__(self, session: Session) -> None:
        self._session = session
        # The latest objects found. On a large board they lag behind the run.
        self.named: NamedObjects | None = None
        self._naming: BackgroundJob[NamedObjects] | None = None
        self._being_named: Moment | None = None
        self._named_under: Fate | None = None
        self._foreseeing: BackgroundJob[int] | None = None
        self._watcher: Watcher | None = None
        self._is_hopeless = False

    @property
    def is_busy(self) -> bool:
        return bool(self._naming or self._foreseeing)

    def work_for(self, seconds: float, *, names: bool) -> bool:
        """Whether there is anything new to show."""
        now = self._session.history.now
        before = self.named, now.fate
        if now.watcher is not self._watcher:  # Another run.
            self.stop()
            self._watcher, self._is_hopeless = now.watcher, False
        share = seconds / 2 if self._naming and self._foreseeing else seconds
        if names:
            self._name(now, share)
        elif self.named or self._naming:
            self.stop()
        self._foresee(now, share)
        return self.named is not before[0] or now.fate != before[1]

    def stop(self) -> None:
        for job in (self._naming, self._foreseeing):
            if job:
                job.cancel()
        self._naming = self._foreseeing = self.named = None

    def _name(self, now: Moment, seconds: float) -> None:
        if self._naming and self._being_named is not now and not self._session.running:
            self._naming.cancel()
            self._naming = None
        is_current = self.named and self.named.moment is now and self._named_under == now.fate
        if not self._naming and not is_current:
            self._named_under = now.fate
            self._naming, self._being_named = BackgroundJob(partial(_name_objects, now)), now
        if self._naming and self._naming.work_for(seconds):
            job, self._naming = self._naming, None
            self.named = job.result()

    def _foresee(self, now: Moment, seconds: float) -> None:
        snapshot, until = now.snapshot, now.snapshot.generation
        if snapshot.is_endless:
            start = now.origin.snapshot.generation
            until = start + min(2 * (until - start) + _LEAD, _HORIZON)
        fewest = min(snapshot.population, now.origin.snapshot.population)
        is_worth_it = snapshot.has_edges or fewest <= _MOST_CELLS_FORESEEN
        is_wanted = is_worth_it and snapshot.follows_the_rule and not self._is_hopeless
        if is_wanted and not self._foreseeing and not now.watcher.has_seen(until):
            self._foreseeing = BackgroundJob(partial(now.watcher.look_ahead, until))
        if self._foreseeing and self._foreseeing.work_for(seconds):
            job, self._foreseeing = self._foreseeing, None
            try:
                job.result()
            except TooLargeError:
                self._is_hopeless = True


def _name_objects(moment: Moment) -> NamedObjects:
    try:
        objects = in_light_of(moment.fate, find_objects(moment.snapshot))
    except TooLargeError as error:
        return NamedObjects(moment, [], Counter(), f"{error}.")
    return NamedObjects(moment, objects, census_of(objects))
