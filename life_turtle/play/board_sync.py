"""The tie between the session's history and the Board or Plane that the user's program holds."""

from dataclasses import replace

from ..board import Board
from ..engine import own_step
from ..engine.bounded import BoardSnapshot
from ..engine.snapshot import Snapshot
from ..world import World, freeze, restore

# Writing out more cells than this takes longer than drawing them.
_MOST_CELLS_WRITTEN_UNASKED = 100_000


class BoardSync:
    """The one place that reads the world, and the one place that writes to it."""

    def __init__(self, world: World, *, shared: bool) -> None:
        """A world that is `shared` may be looked at, or changed, at any moment."""
        self._world, self._shared = world, shared
        # What the world holds, as far as we know, and what it should hold.
        self._held = self.latest = freeze(world)

    @property
    def world(self) -> World:
        self.flush()
        return self._world

    @property
    def has_own_code(self) -> bool:
        return not self._held.follows_the_rule

    def outside_edit(self) -> Snapshot | None:
        """The world, if someone else has changed it."""
        if not self._shared:
            return None
        try:
            now = freeze(self._world)
        except (TypeError, ValueError):
            restore(self._world, self._held)
            raise
        if now == self._held:
            return None
        self._held = self.latest = now
        return now

    def write(self, snapshot: Snapshot) -> None:
        self.latest, board = snapshot, snapshot.extent
        if self._shared or not board or board.width * board.height <= _MOST_CELLS_WRITTEN_UNASKED:
            self.flush()

    def flush(self) -> None:
        if self.latest is not self._held and type(self.latest) is type(self._held):
            restore(self._world, self.latest)
            self._held = self.latest = self.with_own_code(self.latest)

    def with_own_code(self, snapshot: Snapshot) -> Snapshot:
        """A new board must go on stepping as the user's does."""
        held = self._held
        if isinstance(held, BoardSnapshot) and isinstance(snapshot, BoardSnapshot):
            same = snapshot.own_code == held.own_code
            return snapshot if same else replace(snapshot, own_code=held.own_code)
        return snapshot

    def step_by_own_code(self) -> Snapshot:
        """Step the real board, once. If that fails, put it back as it was."""
        board = self.world
        assert isinstance(board, Board)
        try:
            own_step.step_once(board)
            self._held = self.latest = freeze(board)
        except BaseException:
            restore(board, self._held)
            raise
        return self._held
