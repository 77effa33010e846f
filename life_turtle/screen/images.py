"""Our pictures as Tk's images."""

import re
import tkinter as tk

from ..engine.bitmap import Bitmap
from ..pictures import raw
from ..pictures.picture import Picture


class BitmapImage(tk.PhotoImage):
    """A two-color image. Newer turtles insist that an image shape be a PhotoImage by class."""

    def __init__(self, widget: tk.Misc) -> None:
        tk.Image.__init__(self, "bitmap", master=widget)

    def refill(self, bitmap: Bitmap, paper: str, ink: str) -> None:
        options = "-data", raw.to_xbm(bitmap), "-background", paper, "-foreground", ink
        self.tk.call(self.name, "configure", *options)


def photo_of(widget: tk.Misc, picture: Picture) -> tk.PhotoImage:
    return tk.PhotoImage(master=widget, data=raw.to_pnm(picture), format="ppm")


def icon_of(widget: tk.Misc, picture: Picture) -> tk.PhotoImage:
    """With its paper see-through. Tk drops an image that Python no longer holds."""
    image = photo_of(widget, picture)
    ink = tk.PhotoImage(master=widget, width=picture.width, height=picture.height)
    for y, row in enumerate(picture.rows):
        for run in re.finditer(rb"[^\0]+", row):
            area = "-from", run.start(), y, run.end(), y + 1, "-to", run.start(), y
            widget.tk.call(ink.name, "copy", image.name, *area)
    return ink
