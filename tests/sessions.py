"""Working a session with no window."""

from life_turtle.play.session import Session
from life_turtle.play.tools import Tools


def paused(world, **options):
    return Session(world, paused=True, **options)


def steps(session, count):
    for _ in range(count):
        session.pause_or_step()
        while session.is_busy:
            session.catch_up()


def plug_in(view, feature):
    view.features.append(feature(view, dialogs=None))
    return view.features[-1]


def drag(tools, first, *more, select=False):
    tools.press(first, select=select)
    for cell in more or [first]:
        tools.drag(cell)
    tools.release()


def draw(session, *cells):
    drag(Tools(session), *cells)


def settle(view):
    """Let all the work of spare moments be done."""
    view.analyze()
    while view.session.is_busy or view.analysis.is_busy:
        view.session.catch_up()
        view.analyze()


def point(view, row, col):
    viewport = view.frame((500, 500)).viewport
    view.pointer = viewport.across.pixel_of(col), viewport.down.pixel_of(row)


def picture(session):
    return " ".join(str(session.sync.world).split())
