"""The one table of commands that feeds the menus, the toolbar, the keys and the help."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from ...basics.rule import NAMED_RULES, Rule
from ...files.library import classics_by_kind
from ...play.editing import HeldPattern
from ...play.view import View
from .actions import Actions

_BOARD_SIDES = (20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Command:
    label: str
    action: Callable[[], object]
    # As the user would write it: "R", "Enter", "Ctrl+Shift+Z".
    key: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] = lambda: True


# A string among a menu's commands is a heading, and an empty one is a separator.
Menus: TypeAlias = dict[str, list[Command | str]]


def commands_in(menus: Menus) -> Iterator[Command]:
    return (item for items in menus.values() for item in items if isinstance(item, Command))


def build_menus(
    view: View, actions: Actions, show_help: Callable[[], None], close: Callable[[], None]
) -> Menus:
    return {
        "File": [
            Command("Open...", actions.open, "Ctrl+O"),
            Command("Save...", actions.save, "Ctrl+S"),
            "",
            Command("Export GIF...", actions.export_gif, "Ctrl+E"),
            Command("Export PNG...", actions.export_png, "Ctrl+Shift+E"),
            "",
            Command("Quit", close, "Ctrl+Q"),
        ],
        "Edit": _edit_menu(view, actions),
        "Run": _run_menu(view),
        "Patterns": _patterns_menu(actions),
        "Rule": _rule_menu(view, actions),
        "Board": _board_menu(view, actions),
        "View": _view_menu(view),
        "Help": [Command("Keys and mouse", show_help, "?")],
    }


def _edit_menu(view: View, actions: Actions) -> list[Command | str]:
    session = view.session

    def while_held(label: str, action: Callable[[HeldPattern], None], key: str) -> Command:
        return Command(
            label,
            lambda: action(session.held) if session.held else None,
            key,
            enabled=lambda: session.held is not None,
        )

    return [
        Command("Undo", session.undo, "Ctrl+Z"),
        Command("Redo", session.redo, "Ctrl+Shift+Z"),
        "",
        Command("Copy", actions.copy, "Ctrl+C"),
        Command("Paste", actions.paste, "Ctrl+V"),
        Command("Clear", session.clear, "Delete"),
        "While placing a pattern",
        while_held("Rotate left", lambda held: held.turn(-1), "<"),
        while_held("Rotate right", lambda held: held.turn(1), ">"),
        while_held("Mirror", HeldPattern.flip_left_right, "X"),
        while_held("Flip", HeldPattern.flip_top_bottom, "Y"),
        while_held("New board", lambda held: session.open(held.pattern), "B"),
        while_held("Cancel", lambda _: session.drop(), "Esc"),
    ]


def _run_menu(view: View) -> list[Command | str]:
    session = view.session
    return [
        Command("Run or pause", session.run_or_pause, "Enter"),
        Command("Step", session.pause_or_step, "Space"),
        Command("Back", session.back, "Backspace"),
        Command("Reset", session.reset, "R"),
        Command("Random", session.randomize, "N"),
        "",
        Command("Faster", session.pace.faster, "+"),
        Command("Slower", session.pace.slower, "-"),
    ]


def _patterns_menu(actions: Actions) -> list[Command | str]:
    items: list[Command | str] = []
    for heading, patterns in classics_by_kind().items():
        items += [
            heading,
            *(Command(each.name, partial(actions.pick_up, each)) for each in patterns),
        ]
    return items


def _rule_menu(view: View, actions: Actions) -> list[Command | str]:
    session = view.session

    def preset(name: str) -> Command:
        rule = Rule(name)
        choose = partial(session.set_rule, rule)
        return Command(f"{name} ({rule})", choose, checked=lambda: session.board.rule == rule)

    return [*map(preset, NAMED_RULES), "", Command("Other rule...", actions.ask_for_rule, "U")]


def _board_menu(view: View, actions: Actions) -> list[Command | str]:
    session, board = view.session, view.session.board

    def preset(side: int) -> Command:
        resize = partial(session.resize, side, side)
        return Command(
            f"{side}×{side}", resize, checked=lambda: board.width == board.height == side
        )

    return [
        Command(
            "Wrap the edges", lambda: session.set_wrap(not board.wrap), "W", lambda: board.wrap
        ),
        "",
        *map(preset, _BOARD_SIDES),
        Command("Other size...", actions.ask_for_size, "S"),
    ]


def _view_menu(view: View) -> list[Command | str]:
    def switch(label: str, setting: str, key: str) -> Command:
        is_on = partial(getattr, view, setting)
        return Command(label, lambda: setattr(view, setting, not is_on()), key, is_on)

    return [
        switch("Explain", "explain", "E"),
        switch("Color by age", "ages", "A"),
        switch("Grid", "grid", "G"),
        switch("Dark", "dark", "D"),
        "",
        Command("Zoom in", lambda: view.zoom(closer=True), "]"),
        Command("Zoom out", lambda: view.zoom(closer=False), "["),
        Command("Fit", view.fit, "F"),
        "",
        Command("Pan left", lambda: view.look(-1, 0), "Left"),
        Command("Pan right", lambda: view.look(1, 0), "Right"),
        Command("Pan up", lambda: view.look(0, -1), "Up"),
        Command("Pan down", lambda: view.look(0, 1), "Down"),
    ]
