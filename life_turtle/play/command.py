"""A command: something that the user can do from a menu, a button or a key."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from ..engine.cellset import CellSet


@dataclass(frozen=True)
class Command:
    label: str
    action: Callable[[], object]
    # As the user would write it. Commands may share a key: the first that is enabled gets it.
    key: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], object] = lambda: True
    other_key: str = ""
    picture: CellSet | None = None
    # If not, it has only its key or its button.
    is_in_menu: bool = True
    # What its button says, if that isn't the label.
    button_text: Callable[[], str] | None = None


# A string among a menu's commands is a heading, and an empty one is a separator.
Menu: TypeAlias = list[Command | str]
Menus: TypeAlias = dict[str, Menu]


def commands_in(menus: Menus) -> Iterator[Command]:
    return (item for items in menus.values() for item in items if isinstance(item, Command))


def only_when(condition: Callable[[], object], items: Menu) -> Menu:
    def guarded(command: Command) -> Command:
        return replace(command, enabled=lambda: condition() and command.enabled())

    return [guarded(item) if isinstance(item, Command) else item for item in items]
