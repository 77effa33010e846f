"""The clipboard."""

import sys
import tkinter as tk

_UNICODE_TEXT = 13


def read_clipboard(root: tk.Tk) -> str | None:
    try:
        return root.clipboard_get()
    except tk.TclError:
        return None


def write_clipboard(root: tk.Tk, text: str) -> None:
    root.clipboard_clear()
    root.clipboard_append(text)
    if sys.platform == "win32":
        import ctypes

        # Tk only promises Windows the text, so it would be lost at exit. Asking makes it deliver.
        windows = ctypes.windll.user32
        if windows.OpenClipboard(None):
            windows.GetClipboardData(_UNICODE_TEXT)
            windows.CloseClipboard()
