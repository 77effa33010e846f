"""Dressing the widgets in a theme."""

import tkinter as tk
from tkinter import font, ttk

from ...pictures.theme import Theme, blend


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

    def zoom(self, factor: float, for_menus: float) -> None:
        for each, size in self._natural:
            each.configure(size=round(size * (for_menus if each.name == "TkMenuFont" else factor)))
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
    # Not for ".": Tk's file list may take its ink from there, even where its paper stays white.
    for lettered in ("TLabel", "TButton", "TEntry", "TMenubutton", "TCheckbutton"):
        style.configure(lettered, foreground=theme.text)
    style.map(".", background=[("active", theme.button_hover)])
    face = dict.fromkeys(["background", "lightcolor", "darkcolor"], theme.button)
    line_height = em(root)
    style.configure("TButton", padding=(line_height // 4, line_height // 8), width=-4, **face)
    hover = [(state, theme.button_hover) for state in ("active", "selected")]
    style.map("TButton", background=hover, lightcolor=hover, darkcolor=hover)
    style.map("TButton", bordercolor=[("alternate", theme.accent), ("selected", theme.accent)])
    style.map("TButton", foreground=[("disabled", blend(theme.button, theme.text, 0.35))])
    for bar in ("TScrollbar", "TProgressbar"):
        style.configure(bar, arrowsize=line_height - 2)
    style.layout("Treeview", [("Treeview.treearea", {"sticky": "nswe"})])
    style.layout(
        "Treeview.Item", [(f"Treeitem.{part}", {"side": "left"}) for part in ("image", "text")]
    )
    paper = dict.fromkeys(["background", "fieldbackground"], theme.panel)
    style.configure("Treeview", foreground=theme.text, rowheight=line_height * 7 // 4, **paper)
    style.map("Treeview", background=[("selected", theme.button_hover)])
    style.map("Treeview", foreground=[("selected", theme.accent)])
    style.configure("Horizontal.TProgressbar", **dict.fromkeys(face, theme.accent))
    style.map("TMenubutton", background=hover)
    style.map("TScrollbar", background=[("disabled", theme.panel)])
    style.configure("Faint.TLabel", foreground=theme.faint_text)
    style.configure("Accent.TLabel", foreground=theme.accent)
    style.configure("Code.TLabel", font="TkFixedFont", background=theme.button)
    style.configure("Heading.TLabel", font="TkHeadingFont")
    root.configure(background=theme.panel)
    _color_tks_file_dialog(root, theme)


def _color_tks_file_dialog(root: tk.Tk, theme: Theme) -> None:
    """On X11, Tk draws its own, and has no option for the colors of its list of files."""
    root.option_add("*TkFDialog*Menu.background", theme.panel)
    root.option_add("*TkFDialog*Menu.foreground", theme.text)
    recolor = f"""catch {{
        set [info object namespace %W.contents.icons]::fill {theme.text}
        %W.contents.icons.cHull.canvas itemconfigure text -fill {theme.text}
        %W.contents.icons.cHull.canvas configure -background {theme.button}
    }}"""
    root.bind_class("TkFDialog", "<Map>", recolor)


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
