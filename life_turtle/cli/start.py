"""From the flags to the board or the plane that a run starts on."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..api.board import Board, core_rule
from ..api.plane import Plane
from ..api.world import World, random_world, suits_the_plane
from ..basics.soup import Soup
from ..basics.validation import TooLargeError
from ..defaults import DENSITY, SIZE
from ..engine.pattern import NO_CREDIT, Credit, Pattern, contents_of, pattern_of
from ..files.reading import load_under
from .flags import UsageError

if TYPE_CHECKING:
    from ..checker.steppers import FileStepper


class Start(NamedTuple):
    world: World
    pattern: Pattern | None = None
    soup: Soup | None = None

    @property
    def credit(self) -> Credit:
        return contents_of(self.pattern).credit if self.pattern else NO_CREDIT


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


def start_of(flags: Namespace) -> Start:
    """A pattern with no size of its own runs on the plane, unless a flag asks for a board."""
    if flags.pattern is None:
        return _random_start(flags)
    pattern = load_under(flags.rule, flags.pattern)
    has_edges = flags.size or flags.at or flags.wrap
    is_free = suits_the_plane(pattern, flags.rule) and not (has_edges or flags.step)
    if flags.endless or is_free:
        if flags.at:
            cells, credit, home = contents_of(pattern)
            moved = pattern_of(cells, pattern.rule, credit, home._replace(size=None, at=flags.at))
        return Start(Plane.from_pattern(moved if flags.at else pattern, rule=flags.rule), pattern)
    try:
        size = flags.size or (None, None)
        board = Board.from_pattern(pattern, *size, at=flags.at, rule=flags.rule, wrap=flags.wrap)
    except TooLargeError:
        raise
    except ValueError as error:
        raise UsageError(f"{error}; change --size{' or --at' if flags.at else ''}") from None
    return Start(board, pattern)


def _random_start(flags: Namespace) -> Start:
    soup = Soup.of(flags.seed, DENSITY if flags.density is None else flags.density)
    size, rule = flags.size or (SIZE, SIZE), flags.rule or core_rule()
    return Start(random_world(soup, size, rule, bool(flags.wrap), flags.endless), soup=soup)
