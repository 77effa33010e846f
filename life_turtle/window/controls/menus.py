"""The one table of commands that feeds the menus, the toolbar, the keys and the help."""

from collections.abc import Callable, Iterator
from functools import partial

from ...basics.geometry import Box
from ...basics.names import title_of
from ...engine.pattern import contents_of
from ...files.library import classics_by_kind
from ...play import setup
from ...play.command import Command, Menu, Menus, only_when
from ...play.pace import INTERVALS
from ...play.piece import Piece
from ...play.session import Session
from ...play.status_text import about
from ...play.tools import Mode
from ...play.view import View
from ...rules.notation import NAMED_RULES
from ...rules.rule import Rule, fills_empty_space, name_of_rule
from ...screen.camera import Aim
from .actions import Actions
from .documents import Documents
from .exports import Exports

_BOARD_SIDES = (8, 20, 50, 100, 200, 500, 1000)


def build_menus(
    view: View,
    actions: Actions,
    documents: Documents,
    exports: Exports,
    show_help: Callable[[], None],
    close: Callable[[], None],
) -> Menus:
    def own_board(items: Menu) -> Menu:
        """These leave the user's board alone during an activity."""
        return only_when(lambda: not view.activity, items)

    files: Menu = [
        Command("New", documents.new, "Ctrl+N"),
        Command("Open...", documents.open, "Ctrl+O"),
        Command("Save", documents.save, "Ctrl+S"),
        Command("Save As...", documents.save_as, "Ctrl+Shift+S"),
        "",
        Command("Export GIF...", exports.export_gif, "Ctrl+E"),
        Command("Export PNG...", exports.export_png, "Ctrl+Shift+E"),
        Command("Export CSV...", exports.export_csv),
        "",
        Command(
            "About this pattern...",
            actions.tell_about_pattern,
            "Ctrl+I",
            enabled=lambda: about(actions.credit),
        ),
    ]
    at_the_cursor = Command("Draw or mark at the cursor", view.press_at_the_cursor, "O")
    cancel = Command(
        "Cancel",
        view.escape,
        "Esc",
        enabled=lambda: view.can_escape,
        button_text=lambda: "Cancel" if view.tools.held else "Done",
    )
    return {
        "File": [*own_board(files), "", Command("Quit", close, "Ctrl+Q")],
        "Edit": [*own_board(_edit_menu(view, actions)), "", at_the_cursor, cancel],
        "Run": own_board(_run_menu(view, actions)),
        "Learn": [
            *own_board([Command("Explain", view.switch_explain, "E", lambda: view.explain)]),
            *(item for feature in view.features for item in ["", *feature.menu()]),
        ],
        "Patterns": own_board(_patterns_menu(actions)),
        "Rule": own_board(_rule_menu(view.session, actions)),
        "Board": own_board(_board_menu(view.session, actions)),
        "View": _view_menu(view),
        "Help": [
            Command("Keys and mouse", show_help, "?", other_key="F1"),
            Command("The manual...", actions.tell_where_the_manual_is),
        ],
    }


def _edit_menu(view: View, actions: Actions) -> Menu:
    session, tools = view.session, view.tools

    def reshape(label: str, noun: str, how: Callable[[Piece], Piece], key: str) -> Command:
        return Command(label, partial(tools.change, noun, how), key, button_text=noun_of(label))

    def noun_of(label: str) -> Callable[[], str]:
        return lambda: label.split()[0]

    def has_cells() -> bool:
        return session.snapshot.population > 0

    def mode(each: Mode) -> Command:
        key = {Mode.SELECT: "M", Mode.PAN: "H"}.get(each, "")
        return Command(each.value, partial(tools.switch_to, each), key, lambda: tools.mode is each)

    on_selection: Menu = [
        Command("Cut", actions.cut, "Ctrl+X"),
        Command("Delete selection", tools.delete, "Delete", button_text=lambda: "Delete"),
    ]
    on_either: Menu = [
        reshape("Rotate left", "rotation", Piece.turned_left, "<"),
        reshape("Rotate right", "rotation", Piece.turned_right, ">"),
        reshape("Flip left-right", "flip", Piece.mirrored, "X"),
        reshape("Flip up-down", "flip", Piece.flipped, "Y"),
        Command(
            "Next phase",
            tools.advance,
            "T",
            enabled=lambda: not fills_empty_space(session.snapshot.rule),
        ),
    ]
    on_held: Menu = [
        Command("Place it", view.press_at_the_cursor, "Enter"),
        Command("Open as a new board", tools.open_held, "B"),
    ]
    return [
        Command("Undo", tools.undo, "Ctrl+Z", enabled=lambda: session.history.can_undo),
        Command(
            "Redo",
            tools.redo,
            "Ctrl+Shift+Z",
            enabled=lambda: session.history.can_redo,
            other_key="Ctrl+Y",
        ),
        "",
        *map(mode, Mode),
        "",
        Command(
            "Select all",
            tools.select_all,
            "Ctrl+A",
            enabled=lambda: has_cells() or session.snapshot.has_edges,
        ),
        Command("Copy", actions.copy, "Ctrl+C", enabled=has_cells),
        Command("Paste", actions.paste, "Ctrl+V"),
        *only_when(lambda: tools.selection, on_selection),
        Command(
            "Clear",
            partial(setup.clear, session),
            "Delete",
            enabled=lambda: not tools.selection and (has_cells() or not session.is_at_start),
        ),
        "Placing or selecting",
        *only_when(lambda: tools.held or tools.selection, on_either),
        *only_when(lambda: tools.held, on_held),
    ]


def _run_menu(view: View, actions: Actions) -> Menu:
    session = view.session
    return [
        Command(
            "Run or pause",
            session.run_or_pause,
            "Enter",
            button_text=lambda: "Pause" if session.running else "Run",
        ),
        Command("Step", session.pause_or_step, "Space"),
        Command("Back", session.back, "Backspace", enabled=lambda: session.history.now.previous),
        Command("Jump to...", actions.ask_for_jump, "J"),
        Command("Reset", session.reset, "R", enabled=lambda: not session.is_at_start),
        Command(
            "Start from here", session.start_from_here, enabled=lambda: not session.is_at_start
        ),
        "",
        Command("Random", partial(setup.randomize, session), "N"),
        Command("Forever", view.forever.switch, checked=lambda: session.forever),
        "",
        Command("Faster", session.pace.faster, "+"),
        Command(
            "Slower", session.pace.slower, "-", enabled=lambda: session.pace.interval < INTERVALS[0]
        ),
    ]


def _patterns_menu(actions: Actions) -> Menu:
    items: Menu = []
    for heading, patterns in classics_by_kind().items():
        items.append(heading)
        for each in patterns:
            choose = partial(actions.choose, each)
            items.append(Command(title_of(each.name), choose, picture=contents_of(each).cells))
    return items


def _rule_menu(session: Session, actions: Actions) -> Menu:
    def preset(rule: Rule) -> Command:
        choose = partial(setup.set_rule, session, rule)
        return Command(name_of_rule(rule), choose, checked=lambda: session.snapshot.rule == rule)

    presets = map(preset, map(Rule, NAMED_RULES))
    return [*presets, "", Command("Other rule...", actions.ask_for_rule, "U")]


def _board_menu(session: Session, actions: Actions) -> Menu:
    def preset(side: int) -> Command:
        resize, box = partial(setup.resize, session, side, side), Box(0, 0, side, side)
        return Command(f"{side}×{side}", resize, checked=lambda: session.snapshot.extent == box)

    def switch(
        label: str, key: str, is_on: Callable[[], bool], set_to: Callable[..., None]
    ) -> Command:
        return Command(label, lambda: set_to(session, not is_on()), key, is_on)

    wrap = switch("Wrap the edges", "W", lambda: session.snapshot.wraps, setup.set_wrap)
    plane = switch("Endless plane", "L", lambda: session.snapshot.is_endless, setup.set_endless)

    def can_be_endless() -> bool:
        return not (session.sync.has_own_step or fills_empty_space(session.snapshot.rule))

    return [
        *only_when(can_be_endless, [plane]),
        *only_when(lambda: session.snapshot.has_edges, [wrap]),
        "",
        *map(preset, _BOARD_SIDES),
        Command("Other size...", actions.ask_for_size, "S"),
        "",
        Command("Random density...", actions.ask_for_density),
    ]


def _switch(view: View, label: str, setting: str, key: str) -> Command:
    is_on = partial(getattr, view, setting)
    return Command(label, lambda: setattr(view, setting, not is_on()), key, is_on)


def _view_menu(view: View) -> Menu:
    switch = partial(_switch, view)

    def zoom(label: str, closer: bool, key: str) -> Command:
        return Command(
            label,
            lambda: view.camera.zoom(closer),
            key,
            enabled=lambda: view.viewport.zoomed(closer) is not view.viewport,
        )

    def arrow(key: str, down: int, right: int) -> Iterator[Command]:
        actions = {
            key: lambda: view.arrow(down, right),
            f"Shift+{key}": lambda: view.arrow(down, right, select=True),
            f"Ctrl+{key}": lambda: view.camera.look(down, right),
        }
        return (Command(key, action, key, is_in_menu=False) for key, action in actions.items())

    return [
        switch("Name the objects", "names", "I"),
        switch("Color by age", "ages", "A"),
        switch("Population chart", "chart", "C"),
        switch("Grid", "grid", "G"),
        switch("Dark", "dark", "D"),
        switch("Present", "presenting", "F11"),
        "",
        zoom("Zoom in", True, "]"),
        zoom("Zoom out", False, "["),
        Command("Fit", lambda: view.camera.start_afresh(Aim.EVERYTHING), "F"),
        Command("Fit the action", lambda: view.camera.fit_action(view.snapshot), "Shift+F"),
        *[*arrow("Left", 0, -1), *arrow("Right", 0, 1), *arrow("Up", -1, 0), *arrow("Down", 1, 0)],
    ]
