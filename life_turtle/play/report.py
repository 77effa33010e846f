"""The words and numbers of the status area."""

from itertools import islice

from ..analysis.fate import edge_in_words, ending_in_words
from . import editing
from .session import Session, caption

_SEPARATOR = "  ·  "


def facts(session: Session) -> str:
    snapshot, seed = session.snapshot, session.origin.seed
    parts = [
        f"Generation {snapshot.generation:,}",
        f"Population {snapshot.population:,}",
        str(snapshot.rule),
        f"{snapshot.grid.width}×{snapshot.grid.height} "
        + ("wrapped" if snapshot.grid.wrap else "clipped"),
    ]
    return _SEPARATOR.join(parts if seed is None else [*parts, f"Seed {seed}"])


def verdict(session: Session) -> str:
    """What is certain so far about how the board ends."""
    fate = session.fate
    if fate.kind == "dies" and session.snapshot is session.origin.snapshot:
        return "The board is empty."
    ending = "" if fate.kind == "unknown" else ending_in_words(fate)
    return f"{ending} {edge_in_words(fate)}".strip()


def note(session: Session) -> str:
    """The latest news, or else a caption, or else a hint at what to try."""
    if session.notice:
        return session.notice
    if held := session.held:
        if not editing.fits(held.pattern, session.snapshot.grid):
            return "This way around it doesn't fit. Rotate it, or give it a new board."
        return caption(held.pattern._credit) or "< and > rotate, X mirrors, Y flips, Esc cancels."
    if words := caption(session.origin.credit):
        return words
    run = "Enter pauses" if session.running else "Enter runs, Space steps"
    return f"Drag to draw. {run}, E explains, ? lists all keys."


def populations(session: Session, most: int) -> list[int]:
    """The populations of the latest generations, oldest first."""
    moments = islice(session.history.now.lineage(), most)
    return [moment.snapshot.population for moment in moments][::-1]
