"""The one table of commands that feeds the menus, the toolbar, the keys and the help."""

from collections.abc import Callable
from functools import partial

from ...basics.geometry import Box
from ...basics.names import title_of
from ...engine.pattern import contents_of
from ...files.library import classics_by_kind
from ...play import setup
from ...play.command import Command, Menu, Menus, only_when
from ...play.piece import Piece
from ...play.session import Session
from ...play.tools import Mode
from ...play.view import View
from ...rules.notation import NAMED_RULES
from ...rules.rule import Rule, name_of_rule
from ...screen.camera import Aim
from .actions import Actions

_BOARD_SIDES = (8, 20, 50, 100, 200, 500, 1000)


def build_menus(
    view: View,
    actions: Actions,
    show_help: Callable[[], None],
    close: Callable[[], None],
) -> Menus:
    def own_board(items: Menu) -> Menu:
        """These leave the user's board alone during an activity."""
        return only_when(lambda: not view.activity, items)

    files: Menu = [
        Command("Open...", actions.open, "Ctrl+O"),
        Command("Save...", actions.save, "Ctrl+S"),
        "",
        Command("Export GIF...", actions.export_gif, "Ctrl+E"),
        Command("Export PNG...", actions.export_png, "Ctrl+Shift+E"),
        Command("Export CSV...", actions.export_csv),
        "",
        Command("About this pattern...", actions.tell_about_pattern, "Ctrl+I"),
    ]
    cancel = Command(
        "Cancel", view.escape, "Esc", button_text=lambda: "Cancel" if view.tools.held else "Done"
    )
    return {
        "File": [*own_board(files), "", Command("Quit", close, "Ctrl+Q")],
        "Edit": [*own_board(_edit_menu(view, actions)), cancel],
        "Run": own_board(_run_menu(view, actions)),
        "Learn": [
            *own_board([Command("Explain", view.switch_explain, "E", lambda: view.explain)]),
            *(item for feature in view.features for item in ["", *feature.menu()]),
        ],
        "Patterns": own_board(_patterns_menu(actions)),
        "Rule": own_board(_rule_menu(view.session, actions)),
        "Board": own_board(_board_menu(view.session, actions)),
        "View": _view_menu(view),
        "Help": [Command("Keys and mouse", show_help, "?", other_key="F1")],
    }


def _edit_menu(view: View, actions: Actions) -> Menu:
    session, tools = view.session, view.tools

    def reshape(label: str, noun: str, how: Callable[[Piece], Piece], key: str) -> Command:
        return Command(label, partial(tools.change, noun, how), key)

    def mode(each: Mode) -> Command:
        key = {Mode.SELECT: "M", Mode.PAN: "H"}.get(each, "")
        return Command(each.value, partial(tools.switch_to, each), key, lambda: tools.mode is each)

    on_selection: Menu = [
        Command("Cut", actions.cut, "Ctrl+X"),
        Command("Delete selection", tools.delete, "Delete"),
    ]
    on_either: Menu = [
        reshape("Rotate left", "rotation", Piece.turned_left, "<"),
        reshape("Rotate right", "rotation", Piece.turned_right, ">"),
        reshape("Flip left-right", "flip", Piece.mirrored, "X"),
        reshape("Flip up-down", "flip", Piece.flipped, "Y"),
    ]
    on_held: Menu = [
        Command("Next phase", tools.advance_held, "T"),
        Command("Open as a new board", tools.open_held, "B"),
    ]
    return [
        Command("Undo", tools.undo, "Ctrl+Z"),
        Command("Redo", tools.redo, "Ctrl+Shift+Z", other_key="Ctrl+Y"),
        "",
        *map(mode, Mode),
        "",
        Command("Select all", tools.select_all, "Ctrl+A"),
        Command("Copy", actions.copy, "Ctrl+C"),
        Command("Paste", actions.paste, "Ctrl+V"),
        *only_when(lambda: tools.selection, on_selection),
        *only_when(
            lambda: not tools.selection, [Command("Clear", partial(setup.clear, session), "Delete")]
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
        Command("Back", session.back, "Backspace"),
        Command("Jump to...", actions.ask_for_jump, "J"),
        Command("Reset", session.reset, "R"),
        Command("Random", partial(setup.randomize, session), "N"),
        "",
        Command("Faster", session.pace.faster, "+"),
        Command("Slower", session.pace.slower, "-"),
    ]


def _patterns_menu(actions: Actions) -> Menu:
    items: Menu = []
    for heading, patterns in classics_by_kind().items():
        items.append(heading)
        for each in patterns:
            pick_up = partial(actions.pick_up, each)
            items.append(Command(title_of(each.name), pick_up, picture=contents_of(each).cells))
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
    return [
        switch("Endless plane", "L", lambda: session.snapshot.is_endless, setup.set_endless),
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
    arrows = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
    return [
        switch("Name the objects", "names", "I"),
        switch("Color by age", "ages", "A"),
        switch("Population chart", "chart", "C"),
        switch("Grid", "grid", "G"),
        switch("Dark", "dark", "D"),
        switch("Present", "presenting", "F11"),
        "",
        Command("Zoom in", lambda: view.camera.zoom(closer=True), "]"),
        Command("Zoom out", lambda: view.camera.zoom(closer=False), "["),
        Command("Fit", lambda: view.camera.start_afresh(Aim.EVERYTHING), "F"),
        Command("Fit the action", lambda: view.camera.fit_action(view.snapshot), "Shift+F"),
        *(Command(k, partial(view.arrow, *way), k, is_in_menu=False) for k, way in arrows.items()),
    ]
