"""The panel beside the board: legends, reasons, and the census."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from ...analysis.objects.apgcode import cells_of_code
from ...analysis.objects.census import Found, label_of
from ...basics.words import shortened
from ...engine.cellset import CellSet
from ...pictures.badges import Badge
from ...pictures.lettering import SHADES
from ...pictures.picture import Picture, miniature
from ...pictures.symbols import symbol
from ...pictures.theme import VERMILION, blend
from ...play.background_analysis import NamedObjects
from ...play.command import Command
from ...play.feature import Neighborhood, Note, Swatch
from ...play.labels import name_in_words
from ...play.panel_text import panel_notes
from ...play.view import View
from ...screen.images import icon_of

# The panel's width, in heights of a line of text. A learner's code needs the wide one.
_NARROW, _WIDE = 14, 34
_MOST_KINDS = 100


class SidePanel(ttk.Frame):
    def __init__(self, root: tk.Tk, view: View, beside: tk.Misc, do: Callable[[Command], None]):
        super().__init__(root, padding=view.em * 3 // 4)
        self.pack_propagate(False)
        self._view, self._beside = view, beside
        self._fit_width()
        self.notes: list[Note] = []
        self._rows: list[_Row] = []
        self.census = _Census(self, view, do)

    def refresh(self) -> None:
        self._fit_width()
        notes = panel_notes(self._view)
        if bool(notes) != bool(self.notes):
            if notes:
                # It lies over room that the board leaves free, so that the board doesn't move.
                self.place(in_=self._beside, relx=1, relheight=1, anchor="ne")
            else:
                self.place_forget()
        if len(notes) != len(self.notes):
            self.census.pack_forget()
            for row in self._rows[len(notes) :]:
                row.destroy()
            self._rows[len(notes) :] = [_Row(self, self._view) for _ in notes[len(self._rows) :]]
        self.notes = notes
        for row, note in zip(self._rows, notes, strict=True):
            row.show(note)
        self.census.refresh()

    def _fit_width(self) -> None:
        view = self._view
        has_code = any(feature.needs_a_wide_panel for feature in view.features)
        wide = min(_WIDE * view.em, self.winfo_screenwidth() // 2)
        if (width := wide if has_code else _NARROW * view.em) != view.panel_width:
            self.configure(width=width)
            view.panel_width = width


class _Row(ttk.Frame):
    def __init__(self, panel: tk.Misc, view: View) -> None:
        super().__init__(panel)
        self._view, self._side = view, view.em + 3
        self._note: Note | None = None
        self._width = 0
        self._icon = tk.Canvas(self, width=self._side, height=self._side, highlightthickness=0)
        self._icon.configure(background=view.theme.panel)
        self._text = ttk.Label(self)
        self._text.grid(row=1, column=1, sticky="w")
        self.pack(fill="x", pady=(0, view.em // 2))

    def show(self, note: Note) -> None:
        if note == self._note and self._width == self._view.panel_width:
            return
        is_indented = note.icon and not isinstance(note.icon, Neighborhood)
        self._width = self._view.panel_width
        width = self._width - (6 if is_indented else 3) * self._view.em // 2
        self._text.configure(text=note.text, style=f"{note.style}.TLabel", wraplength=width)
        if not self._note or note.icon != self._note.icon:
            self._draw_icon(note.icon)
        self._note = note

    def _draw_icon(self, icon: Swatch | Badge | Neighborhood | None) -> None:
        theme, side = self._view.theme, self._side
        self._icon.delete("all")
        self._icon.configure(width=side, height=side)
        self._icon.grid(row=1, column=0, sticky="n", padx=(0, side // 3), pady=0)
        if isinstance(icon, Neighborhood):
            self._icon.grid(row=0, column=1, pady=side // 3)
            self._draw_neighborhood(icon)
        elif isinstance(icon, Badge):
            self._icon.create_polygon(icon.polygon(0, 0, side), fill=icon.color(theme))
        elif icon:
            pixels = list(map(bytes, symbol(icon.shape, side, bytes(range(SHADES + 1)))))
            palette = [blend(theme.panel, icon.color, n / SHADES) for n in range(SHADES + 1)]
            self._image = icon_of(self, Picture(pixels, palette))
            self._icon.create_image(0, 0, image=self._image, anchor="nw")
        else:
            self._icon.grid_forget()

    def _draw_neighborhood(self, block: Neighborhood) -> None:
        canvas, theme, side = self._icon, self._view.theme, self._view.em * 5 // 2
        canvas.configure(width=3 * side + 1, height=3 * side + 1)
        for place, alive in enumerate(block.cells):
            y, x = (side * each for each in divmod(place, 3))
            if alive is not None:
                fill = theme.cell if alive else theme.background
                canvas.create_rectangle(x, y, x + side, y + side, fill=fill, outline=theme.grid)
        canvas.create_rectangle(side, side, 2 * side, 2 * side, outline=VERMILION, width=4)
        ink, font = theme.background if block.cells[4] else theme.cell, ("", -side * 2 // 3)
        canvas.create_text(1.5 * side, 1.5 * side, text=block.neighbors, fill=ink, font=font)


class _Census(ttk.Frame):
    """A line for each kind of object. Choosing one highlights them, and choosing it again stops."""

    def __init__(self, panel: tk.Misc, view: View, do: Callable[[Command], None]) -> None:
        super().__init__(panel)
        self._view, self._do = view, do
        self._shown: object = None
        self._icons: dict[str, tk.PhotoImage] = {}
        self.lines = ttk.Treeview(self, show="tree", selectmode="none", takefocus=False)
        self.lines.column("#0", width=1)
        self._bar = ttk.Scrollbar(self, command=self.lines.yview)
        self.lines.configure(yscrollcommand=self._scrolled)
        self.lines.pack(side="left", fill="both", expand=True)
        self.lines.bind("<Button-1>", self._choose)

    def refresh(self) -> None:
        view = self._view
        named = None if view.activity or not view.names else view.analysis.named
        if not named:
            self.pack_forget()
            return
        self.pack(fill="both", expand=True)
        if (state := (list(named.census.items()), view.chosen_kind)) != self._shown:
            self._shown = state
            self._fill(named)

    def _fill(self, named: NamedObjects) -> None:
        kinds, lines = list(named.census)[:_MOST_KINDS], self.lines
        examples = {label_of(each): each for each in named.objects}
        self._icons = {
            kind: self._icons.get(kind) or self._picture(examples[kind]) for kind in kinds
        }
        lines.delete(*(kind for kind in lines.get_children() if kind not in self._icons))
        for place, kind in enumerate(kinds):
            if not lines.exists(kind):
                lines.insert("", place, kind, image=self._icons[kind])
            lines.move(kind, "", place)
            lines.item(kind, text=f"  {named.census[kind]:,} × {shortened(name_in_words(kind))}")
        lines.selection_set([kind for kind in kinds if kind == self._view.chosen_kind])

    def _picture(self, found: Found) -> tk.PhotoImage:
        is_gun, ink = found.code.startswith("gun"), self._view.theme.text
        cells = CellSet.of(found.cells if is_gun else cells_of_code(found.code) or ())
        return icon_of(self, miniature(cells, self._view.em * 3 // 2, ink, ink))

    def _choose(self, event: "tk.Event[ttk.Treeview]") -> str:
        kind = self.lines.identify_row(event.y)
        chosen = None if kind == self._view.chosen_kind else kind or None
        self._do(Command("Highlight", partial(setattr, self._view, "chosen_kind", chosen)))
        return "break"  # With the focus, the list would take the arrow keys for itself.

    def _scrolled(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(last) - float(first) < 1:
            self._bar.pack(side="right", fill="y")
        else:
            self._bar.pack_forget()
