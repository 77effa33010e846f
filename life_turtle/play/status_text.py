"""The words of the title and the status area."""

from ..analysis.fate import edge_in_words, ending_in_words, flight_in_words
from ..analysis.verdicts.find import is_heading_for_a_wall
from ..basics.words import number, shortened
from ..engine.pattern import Credit, contents_of
from ..rules.rule import name_of_rule
from ..screen.camera import Aim
from .forever import has_settled
from .tools import Mode, caption
from .view import View

_PATIENCE_FOR_A_VERDICT = 1000


def facts(view: View) -> list[str]:
    """The most important first, since a narrow window has no room for all."""
    now, moment = view.snapshot, view.session.history.now
    parts = [f"Generation {number(now.generation)}", f"Population {number(now.population)}"]
    space = "Endless plane"
    if now.extent:
        size = f"{now.extent.width}×{now.extent.height}"
        space = f"{size}, edges wrap around" if now.wraps else f"{size} with edges"
    parts += [name_of_rule(now.rule), space]
    if view.is_far_out:
        cells = 1 / view.viewport.scale
        parts.append(
            f"{number(round(cells)) if cells >= 10 else f'{float(cells):.2g}'} cells a pixel"
        )
    elif now.is_endless or view.camera.aim is Aim.FREE:
        parts.append(f"{float(view.viewport.scale):.3g} px a cell")
    if view.activity:
        return parts
    if view.session.needs_the_engine:
        parts.append("Fast engine")
    if moment.origin.seed is not None and moment.follows_from_origin:
        parts.append(f"Seed {shortened(str(moment.origin.seed), 24)}")
    return parts


def title(view: View) -> str:
    """The name of any file, behind a star if the drawing has been modified."""
    path = view.session.path
    name = shortened(path.name, 80) if path else ""
    return f"*{name or 'Untitled'}" if view.session.is_modified else name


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
    ending = "" if fate.kind == "unknown" else ending_in_words(fate)
    if is_heading_for_a_wall(fate, now):
        ending = "" if origin.is_random else flight_in_words(fate)
    is_late = now.generation - origin.snapshot.generation >= _PATIENCE_FOR_A_VERDICT
    if not ending and now.is_endless and is_late:
        return f"No verdict yet, with a population of {number(now.population)}."
    # A random board has cells on its edge from the start, and no published figures to spoil.
    return f"{ending} {'' if origin.is_random else edge_in_words(fate)}".strip()


def note(view: View) -> str:
    return news(view) or hint(view)


def news(view: View) -> str:
    """What the user needs to know right now, if anything."""
    session, tools = view.session, view.tools
    if session.notice:
        return session.notice
    if session.is_slow and (session.running or session.is_busy):
        return (
            "Working on the next generation... Space pauses." if session.running else "Working..."
        )
    if _is_out_of_view(view):
        return "No live cell is in view. F brings them back."
    if found := view.pointed_object:
        return str(found)
    if view.activity:
        return view.activity.hint
    if held := tools.held:
        if not held.piece.fits(session.snapshot.extent):
            return "This way around it doesn't fit. Rotate it, or open it as a new board."
        return f"Click or press Enter to place it. {caption(contents_of(held.pattern).credit)}"
    if box := tools.selection:
        size = f"{number(box.width)}×{number(box.height)}"
        return f"Selected {size}. Drag it or use the arrow keys to move it. Esc drops it."
    if tools.mode is not Mode.DRAW:
        return f"Drag to {tools.mode.value.lower()}. The wheel zooms. Esc goes back to drawing."
    return ""


def hint(view: View) -> str:
    """A caption, or else what to try."""
    session = view.session
    if view.cursor:
        return f"O draws or erases here. Shift+arrows select, and {view.control_key}+arrows pan."
    if session.origin.is_random and not session.history.now.drawing and has_settled(session):
        if session.moves_on and session.running:
            return "Another board is coming."
        return "Try N for a new board, Patterns, or Run > Forever."
    if words := caption(session.origin.credit):
        return words
    run = "Enter pauses" if session.running else "Enter runs, Space steps"
    return f"Drag to {'pan' if view.is_far_out else 'draw'}. {run}, E explains, ? lists the keys."


def _is_out_of_view(view: View) -> bool:
    now, viewport = view.snapshot, view.viewport
    if view.camera.aim is not Aim.FREE or not now.population:
        return False
    return not now.bitmap(viewport.visible, viewport.shrink)


def about(credit: Credit) -> str:
    """All that a pattern's file says of it."""
    lines = [credit.name, credit.author and f"By {credit.author}", *credit.comments]
    return "\n".join(shortened(each, 5000) for each in lines if each)
