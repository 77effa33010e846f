"""The real app, which also answers questions: one Python expression a line on standard input."""

import queue
import sys
import threading

from life_turtle.__main__ import main
from life_turtle.window.app import App

questions = queue.Queue()
run = App.run


def run_and_answer(app):
    window, view = app.window, app.view
    names = {"app": app, "window": window, "root": window.root, "view": view}
    names |= {"session": view.session, "tools": view.tools, "layout": app.layout}

    names |= {"renderer": app.renderer, "modules": lambda: list(sys.modules)}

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
