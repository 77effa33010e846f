"""Dressing the widgets in a theme."""

import tkinter as tk
from tkinter import font, ttk

from ...pictures.theme import Theme


def em(widget: tk.Misc) -> int:
    """The height of a line of text in pixels: the unit for sizes that must grow with the font."""
    return font.nametofont("TkDefaultFont", widget).metrics("linespace")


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
    style.configure("TButton", padding=(4, 3), width=-6, **face)
    hover = [("active", theme.button_hover)]
    style.map("TButton", background=hover, lightcolor=hover, darkcolor=hover)
    style.map("TButton", bordercolor=[("alternate", theme.accent)])
    for colored in ("Horizontal.TScale", "Horizontal.TProgressbar"):
        style.configure(colored, **dict.fromkeys(face, theme.accent), gripcount=0)
    style.map("Horizontal.TScale", background=[("active", theme.accent)])
    style.configure("Faint.TLabel", foreground=theme.faint_text)
    style.configure("Accent.TLabel", foreground=theme.accent)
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
