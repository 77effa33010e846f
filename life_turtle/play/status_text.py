"""The words of the status area."""

from ..analysis.fate import edge_in_words, ending_in_words
from ..analysis.verdicts.find import is_heading_for_a_wall
from ..basics.words import number, shortened
from ..engine.pattern import Credit, contents_of
from ..rules.rule import name_of_rule
from .tools import Mode, caption
from .view import View

_SEPARATOR = "  ·  "
_PATIENCE_FOR_A_VERDICT = 1000


def facts(view: View) -> str:
    now, moment = view.snapshot, view.session.history.now
    seed = moment.origin.seed if moment.follows_from_origin and not view.activity else None
    space = "Endless plane"
    if now.extent:
        size = f"{now.extent.width}×{now.extent.height}"
        space = f"{size}, edges wrap around" if now.wraps else f"{size} with edges"
    parts = [f"Generation {number(now.generation)}", f"Population {number(now.population)}"]
    parts += [name_of_rule(now.rule), space]
    if view.session.needs_the_engine and not view.activity:
        parts.append("Fast engine")
    return _SEPARATOR.join(parts if seed is None else [*parts, f"Seed {shortened(str(seed), 24)}"])


def title(view: View) -> str:
    """The name of the file, if there is one."""
    path = view.session.origin.document.path
    return shortened(path.name, 80) if path else ""


def pointer_position(view: View) -> str:
    cell = view.pointed_cell
    return f"Row {number(cell[0])}, column {number(cell[1])}" if cell else ""


def verdict(view: View) -> str:
    """What is certain so far about how the run ends."""
    session = view.session
    now, origin, fate = session.snapshot, session.origin, session.history.now.fate
    if view.activity:
        return ""
    if fate.kind == "dies" and now is origin.snapshot:
        return "The board is empty." if now.has_edges else "The plane is empty."
    is_over = fate.kind != "unknown" and not (origin.is_random and is_heading_for_a_wall(fate, now))
    ending = ending_in_words(fate) if is_over else ""
    is_late = now.generation - origin.snapshot.generation >= _PATIENCE_FOR_A_VERDICT
    if not ending and now.is_endless and is_late:
        return f"No verdict yet, with a population of {number(now.population)}."
    # A random board has cells on its edge from the start, and no published figures to spoil.
    return f"{ending} {'' if origin.is_random else edge_in_words(fate)}".strip()


def note(view: View) -> str:
    """The latest news, or else a caption, or else a hint at what to try."""
    session, tools = view.session, view.tools
    if session.notice:
        return session.notice
    if found := view.pointed_object:
        return str(found)
    if view.activity:
        return view.activity.hint
    if held := tools.held:
        if not held.piece.fits(session.snapshot.extent):
            return "This way around it doesn't fit. Rotate it, or open it as a new board."
        return f"Click to place it. {caption(contents_of(held.pattern).credit)}".strip()
    if box := tools.selection:
        size = f"{number(box.width)}×{number(box.height)}"
        return f"Selected {size}. Drag it to move it. Delete empties it, and Esc drops it."
    if tools.mode is not Mode.DRAW:
        return f"Drag to {tools.mode.value.lower()}. The wheel zooms. Esc goes back to drawing."
    if session.is_busy and not session.running:
        return "Working on the next generation..."
    if words := caption(session.origin.credit):
        return words
    run = "Enter pauses" if session.running else "Enter runs, Space steps"
    return f"Drag to draw. {run}, E explains, ? lists the keys."


def about(credit: Credit) -> str:
    """All that a pattern's file says of it."""
    lines = [credit.name, credit.author and f"By {credit.author}", *credit.comments]
    return "\n".join(shortened(each, 5000) for each in lines if each)
