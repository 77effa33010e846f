"""Dressing the widgets in a theme."""

import tkinter as tk
from tkinter import font, ttk

from ...pictures.theme import Theme


def em(widget: tk.Misc) -> int:
    """The height of a line of text in pixels: the unit for sizes that must grow with the font."""
    return font.nametofont("TkDefaultFont", widget).metrics("linespace")


def system_of(widget: tk.Misc) -> str:
    """One of "x11", "win32" and "aqua"."""
    return str(widget.tk.call("tk", "windowingsystem"))


class Fonts:
    """Tk's standard fonts, which every widget uses."""

    def __init__(self, root: tk.Tk) -> None:
        names = ["TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont", "TkIconFont"]
        names.append("TkFixedFont")
        fonts = [font.nametofont(name, root) for name in names]
        self._natural = [(each, each.cget("size") or each.actual("size")) for each in fonts]
        self.natural_em = em(root)

    def zoom(self, factor: float) -> None:
        for each, size in self._natural:
            each.configure(size=round(size * factor))
            if each.name == "TkHeadingFont":
                each.configure(weight="bold")


def apply_theme(root: tk.Tk, theme: Theme) -> None:
    style = ttk.Style(root)
    style.theme_use("clam")  # The native looks can't be recolored.
    style.configure(
        ".",
        background=theme.panel,
        fieldbackground=theme.button,
        insertcolor=theme.text,
        arrowcolor=theme.text,
        troughcolor=theme.button,
        bordercolor=theme.grid,
        lightcolor=theme.panel,
        darkcolor=theme.panel,
    )
    # Not for ".": Tk's file list may take its ink from there, and its paper is always white.
    for lettered in ("TLabel", "TButton", "TEntry", "TMenubutton", "TCheckbutton"):
        style.configure(lettered, foreground=theme.text)
    style.map(".", background=[("active", theme.button_hover)])
    face = dict.fromkeys(["background", "lightcolor", "darkcolor"], theme.button)
    line_height = em(root)
    style.configure("TButton", padding=(line_height // 4, line_height // 5), width=-5, **face)
    hover = [(state, theme.button_hover) for state in ("active", "selected")]
    style.map("TButton", background=hover, lightcolor=hover, darkcolor=hover)
    style.map("TButton", bordercolor=[("alternate", theme.accent), ("selected", theme.accent)])
    style.map("TButton", foreground=[("disabled", theme.grid)])
    for bar in ("TScale", "TScrollbar", "TProgressbar"):
        style.configure(bar, arrowsize=line_height - 2, sliderlength=2 * line_height)
    style.layout("Treeview", [("Treeview.treearea", {"sticky": "nswe"})])
    style.layout(
        "Treeview.Item", [(f"Treeitem.{part}", {"side": "left"}) for part in ("image", "text")]
    )
    paper = dict.fromkeys(["background", "fieldbackground"], theme.panel)
    style.configure("Treeview", foreground=theme.text, rowheight=line_height * 7 // 4, **paper)
    style.map("Treeview", background=[("selected", theme.button_hover)])
    style.map("Treeview", foreground=[("selected", theme.accent)])
    for colored in ("Horizontal.TScale", "Horizontal.TProgressbar"):
        style.configure(colored, **dict.fromkeys(face, theme.accent), gripcount=0)
    style.map("Horizontal.TScale", background=[("active", theme.accent)])
    style.configure("Faint.TLabel", foreground=theme.faint_text)
    style.configure("Accent.TLabel", foreground=theme.accent)
    style.configure("Code.TLabel", font="TkFixedFont", background=theme.button)
    style.configure("Heading.TLabel", font="TkHeadingFont")
    root.configure(background=theme.panel)


def color_menu(menu: tk.Menu, theme: Theme) -> None:
    menu.configure(
        background=theme.panel,
        foreground=theme.text,
        activebackground=theme.button_hover,
        activeforeground=theme.text,
        disabledforeground=theme.faint_text,
        selectcolor=theme.text,
        activeborderwidth=0,
        borderwidth=1,
    )
