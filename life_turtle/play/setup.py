"""New boards and new settings for a session: clear, randomize, open, resize, change the rule."""

from dataclasses import replace

from ..api.board import Board
from ..api.plane import Plane
from ..api.world import freeze, random_world, suits_the_plane
from ..basics.geometry import Box
from ..basics.soup import Soup
from ..basics.validation import MAX_SIDE
from ..basics.words import number
from ..defaults import SIZE
from ..engine.bounded import BoardSnapshot
from ..engine.endless import PlaneSnapshot
from ..engine.pattern import Pattern, contents_of
from ..engine.snapshot import Snapshot
from ..rules.rule import Rule
from .history import Origin
from .session import Session

_LEAST_ROOM = 20


def clear(session: Session) -> None:
    """A new, empty document."""
    session.pause()
    session.pace.calm_down()
    before = session.origin.board_before
    session.start("clear", Origin(_emptied(session.snapshot), board_before=before))


def _emptied(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot.edited(remove=snapshot.cells), generation=0)


def randomize(session: Session, *, can_undo: bool = True) -> None:
    """On the board that the user chose. On the plane, a patch as large as the default board."""
    now, soup = session.origin.board_before or session.snapshot, Soup.of(None, session.density)
    box = now.extent or Box(0, 0, SIZE, SIZE)
    start = freeze(random_world(soup, (box.width, box.height), now.rule, now.wraps, now.is_endless))
    session.start("random board", Origin(start, is_random=True, seed=soup.seed), can_undo=can_undo)


def set_density(session: Session, density: float) -> None:
    session.density = density
    randomize(session)


def as_opened(session: Session, pattern: Pattern) -> Snapshot:
    """The pattern on a board of its own, or on the plane."""
    kind = Plane if suits_the_plane(pattern) and not session.sync.has_own_step else Board
    return freeze(kind.from_pattern(pattern))


def open_pattern(session: Session, pattern: Pattern) -> None:
    session.pace.calm_down()
    _, credit, home = contents_of(pattern)
    origin = Origin(as_opened(session, pattern), credit)
    if not home.has_chosen_edges:  # A file that was saved from a board says which one is wanted.
        before = session.origin.board_before or _emptied(session.snapshot)
        origin = replace(origin, board_before=before)
    session.start("opening", origin)


def set_rule(session: Session, rule: Rule) -> None:
    session.configure("change of rule", lambda snapshot: replace(snapshot, rule=rule))


def set_wrap(session: Session, wrap: bool) -> None:
    def change(snapshot: Snapshot) -> Snapshot:
        return replace(snapshot, wrap=wrap) if isinstance(snapshot, BoardSnapshot) else snapshot

    session.configure("change of edges", change)


def set_endless(session: Session, endless: bool) -> None:
    now = session.snapshot
    if endless and session.sync.has_own_step:
        raise ValueError("your own step works on a list of lists, so it needs a board")
    if endless:
        session.configure("move to the plane", _on_the_plane)
        return
    sides = now.bounds.width, now.bounds.height
    if max(sides) > MAX_SIDE:
        size = "×".join(map(number, sides))
        raise ValueError(
            f"the cells cover {size}, and a board has at most {MAX_SIDE} a side. "
            "To keep only the middle of them, choose a size"
        )
    resize(session, *(max(SIZE, min(side + 2 * _LEAST_ROOM, MAX_SIDE)) for side in sides))


def _on_the_plane(snapshot: Snapshot) -> Snapshot:
    return PlaneSnapshot(snapshot.rule, snapshot.generation, snapshot.cells)


def resize(session: Session, width: int, height: int) -> None:
    """The same cells around the center of a board of this size, less any that fall off."""
    box = Box(0, 0, height, width)

    def change(old: Snapshot) -> Snapshot:
        row, col = (old.extent or old.bounds).center
        alive = old.bitmap(box.moved(row - height // 2, col - width // 2))
        return BoardSnapshot(old.rule, old.generation, alive, old.wraps)

    session.configure("resize" if session.snapshot.has_edges else "move to a board", change)
