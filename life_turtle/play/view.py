"""How the session is being looked at: zoom, colors and pointer. It yields each frame."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import chain, islice, product

from ..analysis.objects.census import Found, label_of
from ..basics.geometry import Box, Cell, neighbor_positions
from ..engine.cellset import NO_CELLS, CellSet
from ..engine.snapshot import Snapshot
from ..pictures.badges import Badge
from ..pictures.scene import AGE_STEPS, Scene, Tint
from ..pictures.theme import DARK, LIGHT, VERMILION, Theme
from ..screen.camera import Camera
from ..screen.frame import Frame, Outline
from ..screen.viewport import MARGIN, Point, Viewport
from .background_analysis import BackgroundAnalysis
from .feature import Activity, Feature
from .forever import Forever
from .labels import has_numbers, name_tags, row_and_column_numbers
from .session import Session
from .tools import Mode, Tools

# How long the analysis works at a time. Even flat out it gets a little, and more for names.
_SLICE_SECONDS, _LEAST_SECONDS, _LEAST_SECONDS_FOR_NAMES = 0.03, 0.001, 0.01


@dataclass
class View:
    session: Session
    explain: bool = False
    grid: bool = True
    ages: bool = False
    names: bool = False
    dark: bool = False
    presenting: bool = False
    chart: bool = False
    # The kind of object to highlight.
    chosen_kind: str | None = None
    # The pixel under the pointer, while that is in the window.
    pointer: Point | None = None
    # The cell that the arrow keys have reached. It takes the pointer's place until that moves.
    cursor: Cell | None = None
    # The height of a line of text, and the width of a grid line, in pixels.
    em: int = 16
    line_width: int = 1
    # What the key that goes with S for Save is called. On a Mac it is Command.
    control_key: str = "Ctrl"
    features: list[Feature] = field(default_factory=list)
    activity: Activity | None = None
    # Has the window drawn again, soon.
    on_change: Callable[[], None] = lambda: None

    def __post_init__(self) -> None:
        self.tools, self.analysis = Tools(self.session), BackgroundAnalysis(self.session)
        self.forever = Forever(self.session)
        self._own_camera, self._fresh_starts = Camera(), self.session.fresh_starts
        # The corner at which a selection by the arrow keys began.
        self._anchor: Cell | None = None

    @property
    def theme(self) -> Theme:
        return DARK if self.dark else LIGHT

    @property
    def snapshot(self) -> Snapshot:
        """What is on show."""
        return self.activity.shown if self.activity else self.session.snapshot

    @property
    def camera(self) -> Camera:
        return self.activity.camera if self.activity else self._own_camera

    @property
    def viewport(self) -> Viewport:
        return self.camera.viewport

    # Time passing

    def analyze(self, spare_seconds: float = _SLICE_SECONDS) -> bool:
        """Use the time until the next step, and tell whether there is anything new to show."""
        session = self.session
        session.keeps_ages = self.ages
        if session.in_dialog or session.dragging:
            return False
        least = _LEAST_SECONDS_FOR_NAMES if self.names else _LEAST_SECONDS
        seconds = max(least, min(spare_seconds, _SLICE_SECONDS))
        news = [feature.work() for feature in self.features]
        news.append(not (self.tools.held or self.tools.selection) and self.forever.work())
        return self.analysis.work_for(seconds, names=self.names) or any(news)

    def close(self) -> None:
        self.session.pause()
        self.analysis.stop()
        for feature in self.features:
            feature.close()
        self.session.sync.flush()

    # What the user does

    def press(self, *, select: bool = False) -> None:
        if self.activity:
            self.tools.begin(self.activity.press(self.aim))
        else:
            self.tools.press(self.aim, select=select)

    def press_at_the_cursor(self) -> None:
        """What a click does, from the keyboard."""
        self.cursor = self._nearest_cell(self.aim)
        if self.tools.selection:
            self.tools.drop()
        self.tools.mode = Mode.DRAW
        self.press()
        self.tools.release()

    def arrow(self, down: int, right: int, *, select: bool = False) -> None:
        """Move the selection, or else the cursor, with any held pattern."""
        tools, start = self.tools, self._nearest_cell(self.aim)
        if tools.selection and not select:
            self.cursor = self._anchor = None
            tools.change("move", lambda piece: piece.moved(down, right))
        elif self.cursor or tools.held or select:
            self.cursor = self._nearest_cell((start[0] + down, start[1] + right))
            self.camera.reveal(self.cursor)
            if select and not self.activity:
                self._anchor = self._anchor if tools.selection and self._anchor else start
                tools.select(Box.around([self._anchor, self.cursor]))
        else:  # The first press only shows it.
            self.cursor = start

    def _nearest_cell(self, cell: Cell) -> Cell:
        if not (board := self.snapshot.extent):
            return cell
        return max(0, min(cell[0], board.height - 1)), max(0, min(cell[1], board.width - 1))

    @property
    def is_far_out(self) -> bool:
        """Whether cells share a pixel, so that the mouse can aim at no one of them."""
        return self.viewport.scale < 1 and self.viewport.window != (1, 1)

    @property
    def can_escape(self) -> bool:
        tools = self.tools
        has_tool = tools.held or tools.selection or tools.mode is not Mode.DRAW
        return bool(has_tool or self.activity or self.cursor or self.presenting)

    def escape(self) -> None:
        tools = self.tools
        if tools.held or tools.selection or tools.mode is not Mode.DRAW:
            tools.drop()
        elif self.activity:
            self.activity = self.cursor = None
        elif self.cursor:
            self.cursor = None
        else:
            self.presenting = False

    def begin(self, activity: Activity) -> None:
        self.session.pause()
        self.tools.drop()
        self.tools.mode = Mode.DRAW
        self.activity, self.cursor = activity, None

    # The pointer

    @property
    def aim(self) -> Cell:
        """The cell, perhaps off the board, at the cursor, the pointer or the window's middle."""
        width, height = self.viewport.window
        return self.cursor or self.viewport.cell_at(*self.pointer or (width // 2, height // 2))

    @property
    def pointed_cell(self) -> Cell | None:
        return self.aim if (self.cursor or self.pointer) and self.snapshot.has(self.aim) else None

    def cells_to_explain(self, cells: CellSet, most: int) -> list[Cell]:
        """The one that is pointed at, or else some from the top, without listing them all."""
        if (pointed := self.pointed_cell) and pointed in cells:
            return [pointed]
        box = cells.bounds
        return sorted(cells.clipped(box._replace(bottom=box.top + 64)))[:most]

    @property
    def follows_pointer(self) -> bool:
        """Whether the board itself looks different when the pointer moves."""
        return self.explaining or self.tools.held is not None or self.session.dragging

    def switch_explain(self) -> None:
        """Under someone's own step it pauses, or the cell in question would be gone at once."""
        self.explain = not self.explain
        if self.explain and self.session.stepper:
            self.session.pause()

    @property
    def explaining(self) -> bool:
        """Not during an activity, where it could give away an answer."""
        return self.explain and not self.activity

    @property
    def pointed_object(self) -> Found | None:
        if not (self.names and (cell := self.pointed_cell)):
            return None
        near = Box.around([cell]).grown(1)
        around = set(product(range(near.top, near.bottom), range(near.left, near.right)))
        close = [each for each in self._objects() if not around.isdisjoint(each.cells)]
        return max(close, key=lambda each: cell in each.cells, default=None)

    # The frame

    def frame(self, window: Point) -> Frame:
        now, theme = self.snapshot, self.theme
        if self._fresh_starts != self.session.fresh_starts:
            self._fresh_starts = self.session.fresh_starts
            self._own_camera.start_afresh()
            self.cursor = None
        self.cursor = self.cursor and self._nearest_cell(self.cursor)
        margin = self.em * 3 // 2 if has_numbers(now.extent) else MARGIN
        self.camera.adapt(now, window, margin, self.em, hurried=self.session.advancing)
        labels = list(row_and_column_numbers(self.viewport, self.em, theme.faint_text))
        if objects := self._objects():
            labels += name_tags(objects, now, self.viewport, self.em, theme.accent)
        scene = replace(self.scene(), tints=self._tints(objects))
        return Frame(
            scene, self.viewport, self._badges(), self._outlines(), labels, self.line_width
        )

    def scene(self) -> Scene:
        ancestors = self._ancestors() if self.ages and not self.activity else None
        return Scene(self.snapshot, self.theme, self.grid, self.explaining, ancestors)

    def _ancestors(self) -> tuple[Snapshot, ...]:
        """The generations just before, back to any gap or change of board."""
        now, ancestors = self.session.snapshot, []
        earlier = islice(self.session.history.now.lineage(), 1, max(AGE_STEPS) + 1)
        for age, then in enumerate((moment.snapshot for moment in earlier), 1):
            if then.generation != now.generation - age or then.extent != now.extent:
                break
            ancestors.append(then)
        return tuple(ancestors)

    def _objects(self) -> list[Found]:
        """The objects last found, unless the run has left them well behind."""
        named, now = self.analysis.named, self.session.history.now
        if not (named and self.names) or self.activity or named.moment.watcher is not now.watcher:
            return []
        lag = abs(now.snapshot.generation - named.moment.snapshot.generation)
        return named.objects if lag <= 2 or now.fate.kind in ("settles", "oscillates") else []

    def _tints(self, objects: list[Found]) -> tuple[Tint, ...]:
        if self.activity:
            return tuple(self.activity.tints())
        cells = NO_CELLS
        if piece := self.tools.held_at(self.aim):
            cells = piece.cells if piece.fits(self.snapshot.extent) else NO_CELLS
        elif self.chosen_kind:
            chosen = (each.cells for each in objects if label_of(each) == self.chosen_kind)
            cells = CellSet.of(chain.from_iterable(chosen))
        return (Tint(cells, self.theme.accent),) if cells else ()

    def _badges(self) -> list[tuple[Badge, CellSet]]:
        if self.activity:
            return list(self.activity.badges())
        return [badge for feature in self.features for badge in feature.badges()]

    def _outlines(self) -> list[Outline]:
        now, accent = self.snapshot, self.theme.accent
        if piece := self.tools.held_at(self.aim):
            return [Outline(piece.box, accent)]
        outlines = [Outline(self.tools.selection, accent)] if self.tools.selection else []
        if self.explaining and (cell := self.pointed_cell):
            around = filter(now.has, neighbor_positions(cell, now.extent if now.wraps else None))
            outlines += [Outline(Box.around([each]), accent) for each in around]
            outlines.append(Outline(Box.around([cell]), VERMILION, width=5))
        elif self.cursor:
            outlines.append(Outline(Box.around([self.cursor]), VERMILION, width=3))
        return outlines
