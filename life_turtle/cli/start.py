"""From the flags to the board or the plane that a run starts on."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..basics.cycles import CycleFinder
from ..basics.soup import Soup
from ..basics.validation import TooLargeError
from ..board import Board
from ..defaults import DEFAULT_DENSITY, DEFAULT_SIDE
from ..engine.pattern import NO_CREDIT, Credit, contents_of, pattern_of
from ..engine.snapshot import Snapshot
from ..files.reading import load
from ..plane import Plane
from ..rules.rule import CONWAY
from ..world import World, random_world, suits_the_plane
from .flags import UsageError

if TYPE_CHECKING:
    from ..checker.steppers import FileStepper


class Start(NamedTuple):
    world: World
    credit: Credit = NO_CREDIT
    soup: Soup | None = None
    # Whether it is a board only because released commands have always used one.
    has_unchosen_edges: bool = False


@contextmanager
def program_to_step(flags: Namespace, *, in_window: bool = False) -> Iterator[FileStepper | None]:
    """The program of --step. The board takes its size, and in the window its edges."""
    if flags.step is None:
        yield None
        return
    from .learners import stepper_for  # This loads the checker.

    with closing(stepper_for(flags)) as stepper:
        flags.size = flags.size or stepper.found.size
        flags.wrap = flags.wrap or (in_window and stepper.found.edges == "wrap") or None
        yield stepper


def start_of(flags: Namespace, *, in_window: bool = False) -> Start:
    if flags.pattern is None:
        return _random_start(flags)
    pattern = load(flags.pattern)
    credit, has_edges = contents_of(pattern).credit, flags.size or flags.at or flags.wrap
    is_free = suits_the_plane(pattern, flags.rule) and not (has_edges or flags.step)
    if flags.endless or (is_free and in_window):
        if flags.at:
            cells, _, home = contents_of(pattern)
            pattern = pattern_of(cells, pattern.rule, credit, home._replace(size=None, at=flags.at))
        return Start(Plane.from_pattern(pattern, rule=flags.rule), credit)
    try:
        size = flags.size or (None, None)
        board = Board.from_pattern(pattern, *size, at=flags.at, rule=flags.rule, wrap=flags.wrap)
    except TooLargeError:
        raise
    except ValueError as error:
        raise UsageError(f"{error}; change --size{' or --at' if flags.at else ''}") from None
    return Start(board, credit, has_unchosen_edges=is_free)


def _random_start(flags: Namespace) -> Start:
    soup = Soup.of(flags.seed, DEFAULT_DENSITY if flags.density is None else flags.density)
    size, rule = flags.size or (DEFAULT_SIDE, DEFAULT_SIDE), flags.rule or CONWAY
    return Start(random_world(soup, size, rule, bool(flags.wrap), flags.endless), soup=soup)


def first_touch(now: Snapshot, generations: int) -> int | None:
    """The first generation, within so many, that has life on the edge of the board."""
    if not (board := now.extent):
        return None
    end = now.generation + generations
    cycles = CycleFinder(now.bitmap(board))
    while now.population and now.generation <= end:
        if now.touches_edge:
            return now.generation
        box = now.bounds  # Life can't cross the gap faster than a cell a generation.
        now = now.after(min(box.top, box.left, board.bottom - box.bottom, board.right - box.right))
        if cycles.period_at(now.bitmap(board)):
            break
    return None
