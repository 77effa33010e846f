"""Keeping the Board or Plane that a program holds the same as the one in the session's history."""

from dataclasses import replace

from ..api.board import Board, freeze_board
from ..api.plane import Plane
from ..api.world import World, freeze, restore, with_stepper
from ..engine import own_step
from ..engine.bounded import BoardSnapshot, Stepper
from ..engine.snapshot import Snapshot

# Writing out more cells than this takes longer than drawing them.
_MOST_CELLS_WRITTEN_UNASKED = 100_000


class BoardSync:
    """The one place that reads the world, and the one place that writes to it."""

    def __init__(self, world: World, stepper: Stepper | None, *, shared: bool) -> None:
        """A world that is `shared` may be looked at, or changed, at any moment."""
        self._world, self._shared = world, shared
        # Any step that takes the place of the board's own.
        self.stepper = stepper
        # What the world holds, as far as we know, and what it should hold.
        self._held = freeze(world)
        self._latest = self._written = self.with_stepper(self._held)

    @property
    def world(self) -> World:
        self.flush()
        return self._world

    def world_with(self, snapshot: Snapshot) -> World:
        """The program's own world if it has these cells, as it mostly does, or else a new one."""
        if snapshot is self._latest and type(snapshot) is type(self._held):
            return self.world
        world = Plane() if snapshot.is_endless else Board(1)
        restore(world, snapshot)
        return world

    @property
    def latest(self) -> Snapshot:
        return self._latest

    @property
    def has_own_step(self) -> bool:
        return self.stepper is not None or not self._held.follows_the_rule

    def outside_edit(self) -> Snapshot | None:
        """The world, if someone else has changed it."""
        if not self._shared:
            return None
        try:
            now = freeze(self._world)
        except (TypeError, ValueError):
            restore(self._world, self._held)
            raise
        return None if now == self._held else self._adopt(now)

    def write(self, snapshot: Snapshot) -> None:
        self._latest, box = snapshot, snapshot.extent
        if self._shared or not box or box.width * box.height <= _MOST_CELLS_WRITTEN_UNASKED:
            self.flush()

    def flush(self) -> None:
        if self._latest is not self._written and type(self._latest) is type(self._held):
            restore(self._world, self._latest)
            self._held, self._written = with_stepper(self._latest, self._own_stepper), self._latest

    def with_stepper(self, snapshot: Snapshot) -> Snapshot:
        """A new board must go on stepping as the user's does."""
        return with_stepper(snapshot, self.stepper or self._own_stepper)

    def with_the_boards_step(self, snapshot: Snapshot) -> Snapshot:
        return with_stepper(snapshot, self._own_stepper)

    @property
    def _own_stepper(self) -> Stepper | None:
        return self._held.stepper if isinstance(self._held, BoardSnapshot) else None

    def step_the_board(self) -> Snapshot:
        """Take one step on a real Board. If that fails, put the board back as it was."""
        if self.stepper:
            return self.with_stepper(self._latest).after(1)
        # A program that gave us a Plane has no Board, so the window's gets one for the moment.
        board = self.world if isinstance(self._world, Board) else Board(1)
        if board is not self._world:
            restore(board, self._latest)
        assert isinstance(board, Board)
        try:
            is_by_chance = own_step.step_once(board)
            now = replace(freeze_board(board), is_by_chance=is_by_chance)
            return self._adopt(now) if board is self._world else now
        except BaseException:
            restore(board, self._held)
            raise

    def _adopt(self, now: Snapshot) -> Snapshot:
        self._held = now
        self._latest = self._written = self.with_stepper(now)
        return self._latest
