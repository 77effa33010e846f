"""A board or a plane, for the parts of the package that serve both."""

from dataclasses import replace
from typing import TypeAlias

from ..basics.soup import Soup
from ..basics.words import shortened
from ..engine import own_step
from ..engine.bounded import BoardSnapshot, Stepper
from ..engine.endless import PlaneSnapshot
from ..engine.pattern import Pattern, contents_of
from ..engine.snapshot import Snapshot
from ..rules.rule import Rule, fills_empty_space
from .board import Board, freeze_board, seed_and_density_of
from .plane import Plane, freeze_plane, restore_plane

World: TypeAlias = Board | Plane


def freeze(world: World, taker: str = "this") -> Snapshot:
    """`taker` names the function that was handed the world, in case it is something else."""
    if isinstance(world, Board):
        return freeze_board(world)
    if isinstance(world, Plane):
        return freeze_plane(world)
    given = shortened(repr(world))
    raise TypeError(f"{taker} takes a Board or a Plane, not {given}; see Board.from_pattern")


def restore(world: World, snapshot: Snapshot) -> None:
    """Make the world as the snapshot has it. One of the other kind leaves it as it is."""
    if isinstance(world, Board) and isinstance(snapshot, BoardSnapshot):
        own_step.write(world, snapshot)
    elif isinstance(world, Plane) and isinstance(snapshot, PlaneSnapshot):
        restore_plane(world, snapshot)


def suits_the_plane(pattern: Pattern, rule: Rule | None = None) -> bool:
    """Whether nothing about the pattern asks for a board."""
    return not (
        contents_of(pattern).home.has_chosen_edges or fills_empty_space(rule or pattern.rule)
    )


def random_world(soup: Soup, size: tuple[int, int], rule: Rule, wrap: bool, endless: bool) -> World:
    """A random board of this size, or the plane with the same cells on it."""
    board = Board.random(*size, density=soup.density, seed=soup.seed, rule=rule, wrap=wrap)
    if not endless:
        return board
    plane = Plane()
    restore_plane(plane, PlaneSnapshot(rule, 0, freeze_board(board).cells))
    return plane


def soup_of(board: Board) -> Soup | None:
    """How a random board was made. The seed is left out if it no longer gives these cells."""
    seed, density = seed_and_density_of(board)
    if seed is None:
        return None
    again = Board.random(board.width, board.height, density=density, seed=seed)
    return Soup(seed if board.cells == again.cells else None, density)


def with_stepper(snapshot: Snapshot, stepper: Stepper | None) -> Snapshot:
    """The same cells, to be stepped by a user's own code from now on, or with None by the rule."""
    if isinstance(snapshot, BoardSnapshot):
        return snapshot if snapshot.stepper == stepper else replace(snapshot, stepper=stepper)
    return snapshot
