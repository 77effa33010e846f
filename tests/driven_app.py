"""The real app, which also answers questions: one Python expression a line on standard input."""

import queue
import sys
import threading

from life_turtle.__main__ import main
from life_turtle.window.app import App

questions = queue.Queue()
run = App.run


def misfits(app):
    """The widgets that should show, but are hidden, squeezed, or stick out of the window."""
    layout, view, root = app.layout, app.view, app.window.root
    panel = layout.side_panel
    shown = [layout.toolbar, *layout.toolbar.pack_slaves(), layout.status_bar]
    shown += [layout.chart] * view.chart
    if view.explain or view.ages or view.names or view.activity:
        shown += [panel, *(row.text for row in panel.rows[: len(panel.notes)])]
        shown += [panel.census] * (view.names and not view.activity)

    def fits(widget):
        room = panel if str(widget).startswith(str(panel)) else root
        x, y = widget.winfo_rootx() - room.winfo_rootx(), widget.winfo_rooty() - room.winfo_rooty()
        width, height = widget.winfo_width(), widget.winfo_height()
        is_inside = x + width <= room.winfo_width() and y + height <= room.winfo_height()
        is_text = widget.winfo_class() in ("TLabel", "TButton")
        is_whole = width >= widget.winfo_reqwidth() and height >= widget.winfo_reqheight()
        return (
            widget.winfo_viewable() and min(width, height) > 9 and is_inside and is_whole >= is_text
        )

    has_room = min(app.window.size) > 300 and app.window.size == view.viewport.window
    return [str(each) for each in shown if not fits(each)] + ["the board"] * (not has_room)


def run_and_answer(app):
    window, view = app.window, app.view
    names = {"app": app, "window": window, "root": window.root, "view": view}
    names |= {"session": view.session, "tools": view.tools, "layout": app.layout}

    names |= {"renderer": app.renderer, "modules": lambda: list(sys.modules)}

    names["misfits"] = lambda: misfits(app)

    def answer():
        window.root.after(5, answer)
        if not questions.empty():
            names.update(board=view.session.sync.world, now=view.session.snapshot)
            try:
                reply = eval(questions.get(), names)
            except Exception as error:  # With no reply at all, the test would wait forever.
                reply = repr(error)
            print(repr(reply), flush=True)

    window.root.after(5, answer)
    run(app)


def listen():
    # Unbuffered, since a daemon thread must hold no lock when Python exits.
    for line in sys.stdin.buffer.raw:
        questions.put(line)


if __name__ == "__main__":
    App.run = run_and_answer
    threading.Thread(target=listen, daemon=True).start()
    sys.exit(main())
