"""The panel beside the board: legends, reasons, and the census."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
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
from ...screen.images import icon_of, photo_of

# The panel's width, in heights of a line of text. A learner's code needs the wide one.
_NARROW, _WIDE = 15, 30
_MOST_KINDS = 100


class SidePanel(ttk.Frame):
    """It scrolls, if ever its notes are higher than the window."""

    def __init__(self, root: tk.Tk, view: View, do: Callable[[Command], None]):
        super().__init__(root)
        self.pack_propagate(False)
        self._view = view
        self.notes: list[Note] = []
        self.rows: list[_Row] = []
        self._window = tk.Canvas(self, highlightthickness=0, width=1, height=1)
        self.bar = ttk.Scrollbar(self, command=self._window.yview)
        self._window.configure(yscrollcommand=partial(_show_if_needed, self.bar))
        self._window.pack(side="left", fill="both", expand=True)
        self.page = ttk.Frame(self._window)
        self._page_item = self._window.create_window(0, 0, window=self.page, anchor="nw")
        self.census = _Census(self.page, view, do)
        self._window.bind("<Configure>", lambda _: self._fit_page())
        self._is_fit_due = False

    def restyle(self) -> None:
        self.page.configure(padding=self._view.em // 2)
        self._window.configure(background=self._view.theme.panel)

    def refresh(self) -> None:
        view, self.notes = self._view, panel_notes(self._view)
        width = _NARROW * view.em
        if any(feature.needs_a_wide_panel for feature in view.features):
            width = max(width, min(_WIDE * view.em, self.master.winfo_width() * 9 // 20))
        if width != self.cget("width"):
            self.configure(width=width)
        self.rows += [_Row(self.page, view) for _ in self.notes[len(self.rows) :]]
        notes = zip_longest(self.rows, self.notes)
        changes = [row.show(note, width - 2 * view.em, self.census) for row, note in notes]
        if (self.census.refresh() or any(changes)) and not self._is_fit_due:
            self._is_fit_due = True
            self.after(1, self._fit_page)  # By then, the rows know how high they are.

    def _fit_page(self) -> None:
        self._is_fit_due = False
        self.update_idletasks()
        width = self._window.winfo_width()
        height = max(self._window.winfo_height(), self.page.winfo_reqheight())
        self._window.itemconfigure(self._page_item, width=width, height=height)
        self._window.configure(scrollregion=(0, 0, width, height))


def _show_if_needed(bar: ttk.Scrollbar, first: float, last: float) -> None:
    bar.set(first, last)
    if float(last) - float(first) < 1:
        bar.pack(side="right", fill="y")
    else:
        bar.pack_forget()


class _Row(ttk.Frame):
    def __init__(self, page: tk.Misc, view: View) -> None:
        super().__init__(page)
        self._view = view
        self._shown: object = None
        self._icon = tk.Canvas(self, highlightthickness=0)
        self.text = ttk.Label(self)
        self.text.grid(row=1, column=1, sticky="w")

    def show(self, note: Note | None, width: int, census: tk.Widget) -> bool:
        """Tell whether that changed anything. With no note, the row waits out of sight."""
        view = self._view
        before, self._shown = self._shown, (note, width, view.theme, view.em)
        if self._shown == before:
            return False
        if note is None:
            self.pack_forget()
            return True
        place = {"before": census} if census.winfo_manager() and not self.winfo_manager() else {}
        self.pack(place, fill="x", pady=(0, view.em // 3))
        is_indented = note.icon and not isinstance(note.icon, Neighborhood)
        width -= 3 * view.em // 2 if is_indented else 0
        self.text.configure(text=note.text, style=f"{note.style}.TLabel", wraplength=width)
        self._draw_icon(note.icon)
        return True

    def _draw_icon(self, icon: Swatch | Badge | Neighborhood | None) -> None:
        theme, side = self._view.theme, self._view.em + 2
        self._icon.delete("all")
        self._icon.configure(width=side, height=side, background=theme.panel)
        self._icon.grid(row=1, column=0, sticky="n", padx=(0, side // 3), pady=0)
        if isinstance(icon, Neighborhood):
            self._icon.grid(row=0, column=1, sticky="w", pady=(0, side // 3))
            self._draw_neighborhood(icon)
        elif isinstance(icon, Badge):
            self._icon.create_polygon(icon.polygon(0, 0, side), fill=icon.color(theme))
        elif icon:
            pixels = list(map(bytes, symbol(icon.shape, side, bytes(range(SHADES + 1)))))
            palette = [blend(theme.panel, icon.color, n / SHADES) for n in range(SHADES + 1)]
            self._image = photo_of(self, Picture(pixels, palette))
            self._icon.create_image(0, 0, image=self._image, anchor="nw")
        else:
            self._icon.grid_forget()

    def _draw_neighborhood(self, block: Neighborhood) -> None:
        canvas, theme, side = self._icon, self._view.theme, self._view.em * 7 // 4
        canvas.configure(width=3 * side + 1, height=3 * side + 1)
        for place, alive in enumerate(block.cells):
            y, x = (side * each for each in divmod(place, 3))
            if alive is not None:
                fill = theme.cell if alive else theme.background
                canvas.create_rectangle(x, y, x + side, y + side, fill=fill, outline=theme.grid)
        canvas.create_rectangle(side, side, 2 * side, 2 * side, outline=VERMILION, width=4)
        ink, font = theme.background if block.cells[4] else theme.cell, ("", -side * 2 // 3)
        if block.neighbors is not None:
            canvas.create_text(1.5 * side, 1.5 * side, text=block.neighbors, fill=ink, font=font)


class _Census(ttk.Frame):
    """A line for each kind of object. Choosing one highlights them, and choosing it again stops."""

    def __init__(self, panel: tk.Misc, view: View, do: Callable[[Command], None]) -> None:
        super().__init__(panel)
        self._view, self._do = view, do
        self._shown: object = None
        self._look: object = None
        self._icons: dict[str, tk.PhotoImage] = {}
        self.lines = ttk.Treeview(self, show="tree", selectmode="none", height=3, takefocus=False)
        self.lines.column("#0", width=1)
        bar = ttk.Scrollbar(self, command=self.lines.yview)
        self.lines.configure(yscrollcommand=partial(_show_if_needed, bar))
        self.lines.pack(side="left", fill="both", expand=True)
        self.lines.bind("<Button-1>", self._choose)

    def refresh(self) -> bool:
        """Tell whether it has appeared or gone."""
        view, was_shown = self._view, bool(self.winfo_manager())
        named = None if view.activity or not view.names else view.analysis.named
        if not named:
            self.pack_forget()
            return was_shown
        if not was_shown:
            self.pack(fill="both", expand=True)
        if (view.theme, view.em) != self._look:
            self._look, self._shown, self._icons = (view.theme, view.em), None, {}
        if (state := (list(named.census.items()), view.chosen_kind)) != self._shown:
            self._shown = state
            self._fill(named)
        return not was_shown

    def _fill(self, named: NamedObjects) -> None:
        kinds, lines = list(named.census)[:_MOST_KINDS], self.lines
        examples = {label_of(each): each for each in named.objects}
        self._icons = {
            kind: self._icons.get(kind) or self._picture(examples[kind]) for kind in kinds
        }
        lines.delete(*(kind for kind in lines.get_children() if kind not in self._icons))
        for place, kind in enumerate(kinds):
            if not lines.exists(kind):
                lines.insert("", place, kind)
            lines.move(kind, "", place)
            text = f"  {named.census[kind]:,} × {shortened(name_in_words(kind))}"
            lines.item(kind, text=text, image=self._icons[kind])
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
