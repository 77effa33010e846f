"""How an extra plugs into the window. The extras themselves are in features/."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ..analysis.explanation import Outcome
from ..basics.geometry import Cell
from ..engine.cellset import CellSet
from ..engine.snapshot import Snapshot
from ..pictures.badges import Badge
from ..pictures.scene import Tint
from ..screen.camera import Camera
from .command import Menu
from .tools import Drag


class Swatch(NamedTuple):
    shape: Outcome
    color: str


class Neighborhood(NamedTuple):
    """A cell and those around it, in reading order: alive, dead, or None beyond the edge."""

    cells: tuple[bool | None, ...]
    neighbors: int | None


class Note(NamedTuple):
    """A paragraph in the panel beside the board."""

    text: str
    icon: Swatch | Badge | Neighborhood | None = None
    style: Literal["Heading", "Accent", "Code", "Plain"] = "Plain"


class Feature(ABC):
    """Brings commands to the Learn menu, and perhaps notes, marks and a step for the session."""

    # The labels of its commands that have a button on the toolbar.
    buttons: Sequence[str] = ()

    @abstractmethod
    def menu(self) -> Menu: ...

    @property
    def needs_a_wide_panel(self) -> bool:
        return False

    def notes(self) -> Iterable[Note]:
        return ()

    def badges(self) -> Iterable[tuple[Badge, CellSet]]:
        return ()

    def work(self) -> bool:
        """Use a spare moment, and tell whether there is anything new to show."""
        return False

    def close(self) -> None:  # noqa: B027 (most have nothing to close)
        """The window is closing."""


class Activity(ABC):
    """A tool that takes over the window for a while. The session's board stays as it is."""

    camera: Camera
    # The labels of the commands on the toolbar. An empty one is a gap.
    buttons: Sequence[str]

    @property
    @abstractmethod
    def shown(self) -> Snapshot: ...

    @property
    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def press(self, cell: Cell) -> Drag: ...

    @abstractmethod
    def notes(self) -> Iterable[Note]: ...

    @abstractmethod
    def badges(self) -> Iterable[tuple[Badge, CellSet]]: ...

    @abstractmethod
    def tints(self) -> Iterable[Tint]: ...
