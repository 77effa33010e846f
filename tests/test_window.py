"""What a real window shows, and how it ends."""

import re
import signal
import subprocess
import sys
from textwrap import dedent

import pytest
from PIL import ImageDraw

from life_turtle import Board, TurtleRenderer, save, show

from .commands import PROJECT, python
from .desktop import eventually
from .pixels import BLACK, GRAY, frames_of
from .programs import HOMEWORK


@pytest.mark.parametrize(
    ("size", "item"), [(1, "polygon"), (40, "polygon"), (90, "image"), (280, "image")]
)
@pytest.mark.sweep
def test_the_cells_on_screen_are_the_boards(launch, size, item):
    app = launch(f"--size {size} --seed 1 --rule B3/S023 --interval 0 --generations 5")
    board = Board.random(size, seed=1, rule="B3/S023")
    board.step(5)
    app.expect("board.generation, session.running", (5, False))
    app.expect_on_screen(board)
    stamps = app.ask("[window.canvas.type(each) for each in app.renderer.lifeturtle.stampItems]")
    assert stamps == [item] * (board.population if item == "polygon" else 1)


def test_the_cells_on_screen_are_the_boards_at_a_quick_pace_too(launch):
    app = launch("--size 30 --seed 3 --density 0.4 --interval 0")
    app.expect("session.history.now.fate.kind != 'unknown'", True)
    app.ask("setattr(session, 'running', False), app.redraw_soon()")
    app.expect("session.is_hurried", False)
    app.ask("setattr(type(session), 'is_hurried', True), app.redraw_soon()")
    app.expect("len(renderer.lifeturtle.stampItems)", 1)
    app.expect_on_screen(Board.from_rows(app.ask("board.cells")))


@pytest.mark.parametrize(("size", "flags"), [(50, ""), (130, ""), (280, ""), (30, "--explain")])
@pytest.mark.sweep
def test_the_window_matches_a_saved_picture_to_the_pixel(launch, tmp_path, size, flags):
    app = launch(f"--size {size} --seed 2 --paused {flags}")
    app.ask("setattr(view, 'pointer', None), app.redraw_soon()")
    cell_size = app.ask("float(view.viewport.scale)")
    save(
        Board.random(size, seed=2),
        tmp_path / "a.png",
        cell_size=int(cell_size),
        explain=bool(flags),
    )
    (picture,) = frames_of(tmp_path / "a.png")
    left, top = (pixel - (cell_size < 5) for pixel in app.corner_of(0, 0))
    picture = picture.crop((0, 0, picture.width, picture.width))  # Without the legend.
    box = left, top, left + picture.width, top + picture.height

    def without_the_heavier_lines(image):
        pen = ImageDraw.Draw(image)
        for at in [*range(0, image.width, 10 * int(cell_size)), image.width - 1]:
            pen.line([(at, 0), (at, image.height)], BLACK)
            pen.line([(0, at), (image.width, at)], BLACK)
        return image.tobytes()

    expected = without_the_heavier_lines(picture)
    eventually(lambda: without_the_heavier_lines(app.screenshot().crop(box)) == expected, True)


def test_the_photo_that_other_systems_use_in_place_of_a_bitmap(launch):
    app = launch("--size 130 --seed 1 --paused")
    app.ask("setattr(app.renderer._turtles.shapes, 'has_quick_bitmaps', False), app.redraw_soon()")
    app.expect("app.renderer._turtles.shapes._photo.width() > 130", True)
    app.expect_on_screen(Board.random(130, seed=1))


@pytest.mark.slow
def test_lone_cells_show_on_a_board_with_more_cells_than_pixels(launch, tmp_path):
    cells = [(0, 0), (999, 1999), (501, 777)]
    board = Board(2000, 1000)
    for row, col in cells:
        board.cells[row][col] = 1
    save(board, tmp_path / "a.rle")
    app = launch("--pattern a.rle --paused")
    eventually(lambda: [app.screenshot().getpixel(app.corner_of(*c)) for c in cells], [BLACK] * 3)


def test_the_defaults(launch):
    app = launch("--interval 60000")
    assert app.ask("board.width, board.generation, session.running") == (50, 0, True)
    app.expect_on_screen(Board.random(seed=app.ask("session.origin.seed")))
    assert app.screenshot().getpixel(app.corner_of(7, 7)) == GRAY
    assert app.screenshot().getpixel(app.corner_of(7, 10)) < GRAY  # Every tenth line is heavier.
    assert app.ask("window.screen.tracer(), len(window.screen.turtles())") == (0, 2)
    assert app.ask("root.winfo_rooty() + root.winfo_height() <= root.winfo_screenheight()")


@pytest.mark.slow
def test_frames_leave_the_grid_alone_and_no_items_behind(launch):
    app = launch("--interval 0")
    lines = "app.renderer.base_turtle.items"
    grid, items = app.ask(lines), app.ask("len(window.canvas.find_all())")
    app.expect("board.generation > 300", True)
    assert grid
    assert app.ask(lines) == grid
    assert app.ask("len(window.canvas.find_all())") <= items


def test_the_board_follows_a_resize(launch):
    app = launch("--size 30 --seed 1 --paused")
    before = app.ask("float(view.viewport.scale)")
    app.ask("root.geometry('850x480')")
    app.expect(f"view.viewport.scale < {before}", True)
    app.expect_on_screen(Board.random(30, seed=1))


@pytest.mark.slow
def test_a_turtle_cfg_changes_nothing(launch, tmp_path):
    (tmp_path / "turtle.cfg").write_text("mode = logo\nshape = turtle\npencolor = red\n")
    launch("--seed 1 --paused").expect_on_screen(Board.random(seed=1))


MOMENTS = {
    "a long interval": ("--interval 60000", None),
    "mid-frame": ("--size 1000 --interval 0", None),
    "the help": ("", "Keys and mouse"),
    "a file dialog": ("", "Open..."),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals and Tk's own file dialog")
@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("how", ["close", "ctrl-c"])
@pytest.mark.sweep
def test_it_ends_silently_at_any_moment(launch, how, moment):
    flags, dialog = MOMENTS[moment]
    app = launch(flags)
    if dialog:
        app.ask(f"root.after(1, app.do, app.commands[{dialog!r}])")
        app.expect("bool(root.tk.eval('grab current'))", True)
    if how == "close":
        app.tcl("after 20 [wm protocol . WM_DELETE_WINDOW]")
    else:
        app.process.send_signal(signal.SIGINT)
    assert app.ending() == (0 if how == "close" else 130, "")


CLOSE_SOON = """
import turtle
from life_turtle import Board, TurtleRenderer, show

def close_soon(command="eval [wm protocol . WM_DELETE_WINDOW]", when=lambda: True):
    root = turtle.Screen().getcanvas().winfo_toplevel()

    def look():
        if root.winfo_viewable() and when():
            root.tk.eval(f"after 1 {{{command}}}")
        else:
            root.after(10, look)

    root.after(10, look)
"""


@pytest.mark.slow
def test_show_works_twice_and_after_a_renderer(display):
    script = """
for _ in range(2):
    board = Board.random(seed=1)
    TurtleRenderer(board).draw()
    close_soon(when=lambda: board.generation)
    show(board, interval=0)
    print(board.generation > 0)
"""
    result = python("-c", CLOSE_SOON + script, env=display)
    assert (result.returncode, result.stdout, result.stderr) == (0, "True\nTrue\n", "")


def test_a_renderer_alone_shows_the_latest_cells(display):
    script = """
from PIL import ImageGrab
board = Board.from_text("...\\nOOO\\n...")
TurtleRenderer(board).draw()
board.step()
TurtleRenderer(board).draw()
canvas = turtle.Screen().getcanvas()
x = canvas.winfo_rootx() + canvas.winfo_width() // 2
y = canvas.winfo_rooty() + canvas.winfo_height() // 2
screen, cell = ImageGrab.grab().convert("L"), canvas.winfo_height() // 3
print([screen.getpixel(at) for at in [(x, y - cell), (x, y), (x - cell, y)]], len(turtle.turtles()))
"""
    assert python("-c", CLOSE_SOON + script, env=display).stdout == "[0, 0, 255] 2\n"


def manuals_example(containing):
    text = (PROJECT / "life_turtle" / "manual" / "library.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.S)
    return next(each for each in examples if containing in each)


def test_the_manuals_drawing_loop(display):
    script = f"{manuals_example('def tick')}print(board.generation > 0)"
    script = f"close_soon(when=lambda: 'tick' in globals() and board.generation)\n{script}"
    assert run_script(display, script) == (0, "True\n", "")


def run_example(display, containing, then):
    """On a board with a block and a blinker, and after the window has been resized."""
    example = manuals_example(containing)
    assert len(list(filter(None, example.splitlines()))) < 10
    before = 'board = Board.from_text("OO....\\nOO....\\n......\\n......\\n...OOO\\n......")\n'
    resize = "renderer.draw(); turtle.setup(500, 400); renderer.draw()\n"
    return run_script(display, dedent(COLOR_AT) + before + example + resize + dedent(then))


def test_the_manuals_circles(display):
    then = """
        (x, y), half = renderer.position_of(0, 0), renderer.cell_size / 2
        print(round(half), color_at(x + half - 4, y), color_at(x + half - 4, y + half - 4))
    """
    assert run_example(display, "circle", then) == (0, "32 008000 ffffff\n", "")


def test_the_manuals_colors_by_age(display):
    then = """
        for _ in range(5):
            board.step()
            renderer.draw()
        print(*(color_at(*renderer.position_of(*cell)) for cell in [(0, 0), (3, 4), (4, 3)]))
    """
    assert run_example(display, "draw_cell", then) == (0, "000080 ffa500 ffffff\n", "")


def test_the_manuals_click(display):
    then = """
        canvas = turtle.getcanvas().grid_slaves(row=0, column=0)[0]
        for x, y in [renderer.position_of(0, 0), renderer.position_of(2, 5), (240, 0)]:
            canvas.event_generate("<Button-1>", x=x - canvas.canvasx(0), y=-y - canvas.canvasy(0))
        print(board[0, 0], board[2, 5], color_at(*renderer.position_of(2, 5)))
    """
    assert run_example(display, "onscreenclick", then) == (0, "0 1 000000\n", "")


@pytest.mark.parametrize(
    ("change", "is_picture"),
    [
        ("pass", True),
        ("life.color('red')", True),
        ("life.shape('circle')", False),
        ("life.pencolor('blue')", False),
        ("life.shapesize(0.1)", False),
        ("life.left(45)", False),
        ("renderer.draw_cell = lambda *cell: TurtleRenderer.draw_cell(renderer, *cell)", False),
    ],
)
@pytest.mark.sweep
def test_only_a_crowd_of_plain_squares_is_a_picture(display, change, is_picture):
    script = f"""
        renderer = TurtleRenderer(Board.random(40, density=1), color=(255, 0, 0))
        life = renderer.lifeturtle
        {change}
        renderer.draw()
        print(len(life.stampItems), color_at(*renderer.position_of(5, 5)))
    """
    expected = f"{1 if is_picture else 1600} ff0000\n"
    assert run_script(display, COLOR_AT + script) == (0, expected, "")


def test_a_frame_of_a_crowd_leaves_the_turtles_own_canvas_item_alone(display):
    """Canvas items count up. Clearing makes one, and the stamp another."""
    script = """
        renderer = TurtleRenderer(Board.random(40, density=1))
        life = renderer.lifeturtle
        renderer.draw()
        (first,) = life.stampItems
        renderer.draw()
        print(life.stampItems[0] - first, life.shape())
    """
    assert run_script(display, COLOR_AT + script) == (0, "2 square\n", "")


def test_closing_the_window_ends_a_drawing_loop(display):
    script = """
board = Board.random(seed=1)
renderer = TurtleRenderer(board)
close_soon(when=lambda: board.generation > 2)
while True:
    board.step()
    renderer.draw()
"""
    result = python("-c", CLOSE_SOON + script, env=display)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT")
@pytest.mark.slow
def test_ctrl_c_ends_a_program_that_called_show(display):
    step = "lambda rows: print(end='.', flush=True) or rows"
    script = f"from life_turtle import *; show(Board(), step={step}); print('went on')"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=display, **pipes) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (out.strip(b"."), err, process.returncode) == (b"", b"", 130)


def run_script(display, script, *options):
    result = python(*options, "-c", CLOSE_SOON + dedent(script), env=display, input="")
    return result.returncode, result.stdout, result.stderr


def test_a_renderer_shares_the_screen_with_a_learners_turtle(display):
    script = """
        from PIL import ImageGrab
        screen = turtle.Screen()
        screen.title("Mine")
        screen.bgcolor("yellow")
        turtle.color("red")
        turtle.shape("square")
        turtle.dot(60, "blue")
        board = Board.from_text("O..\\n...\\n...")
        renderer = TurtleRenderer(board, color="lime", grid_color=(0, 0, 0))

        def color_at(x, y):
            canvas = screen.getcanvas()
            left = canvas.winfo_rootx() + canvas.winfo_width() // 2
            top = canvas.winfo_rooty() + canvas.winfo_height() // 2
            return "%02x%02x%02x" % ImageGrab.grab().getpixel((left + x, top - y))[:3]

        renderer.draw()
        print(screen.getcanvas().winfo_toplevel().title(), screen.tracer(), turtle.isvisible())
        print(color_at(0, 0), color_at(20, 0), color_at(150, 0), color_at(-150, 150))
        print(renderer.cell_at(-150, 150), renderer.cell_at(0, 0), renderer.cell_at(999, 0))
        for wipe in (turtle.clearscreen, turtle.resetscreen, lambda: turtle.mode("logo")):
            wipe()
            renderer.draw()
            print(color_at(-150, 150), renderer.lifeturtle in turtle.turtles(), screen.tracer())
    """
    lines = ["Mine 0 True", "ff0000 0000ff ffff00 00ff00", "(0, 0) (1, 1) None"]
    assert run_script(display, script) == (0, "\n".join([*lines, *["00ff00 True 0"] * 3, ""]), "")


def test_drawing_in_a_closed_window_does_not_end_a_repl(display):
    script = """
        import sys
        sys.ps1 = ">>> "
        renderer = TurtleRenderer(Board())
        turtle.bye()
        try:
            renderer.draw()
        except RuntimeError as error:
            print(renderer.closed, error)
    """
    assert run_script(display, script) == (0, "True the window is closed\n", "")


def test_a_renderer_names_what_it_cannot_draw():
    with pytest.raises(TypeError, match=r"takes a Board or a Plane, not \[\[0, 1\]\]"):
        TurtleRenderer([[0, 1]])


@pytest.mark.slow
def test_turtle_goes_on_after_show_and_after_the_macs_quit(display):
    script = """
        tcl = turtle.Screen().getcanvas().tk
        close_soon("::tk::mac::Quit", when=lambda: tcl.eval(". cget -menu"))
        show([[0, 1], [1, 1]], paused=True, explain=True, step=lambda rows: rows)
        turtle.forward(5)
        print(turtle.xcor())
    """
    assert run_script(display, script) == (0, "5.0\n", "")


@pytest.mark.skipif(sys.platform == "darwin", reason="there, only the main thread has windows")
@pytest.mark.slow
def test_show_in_a_thread_ends_cleanly(display):
    script = """
        import threading
        has_menus = lambda: turtle.getcanvas().tk.eval(". cget -menu")
        thread = threading.Thread(target=lambda: (close_soon(when=has_menus), show(Board.random())))
        thread.start()
        thread.join()
    """
    assert run_script(display, script) == (0, "", "")


@pytest.mark.parametrize("flags", ["", "--explain"])
@pytest.mark.sweep
def test_an_error_in_the_users_step_pauses_and_is_shown(launch, tmp_path, flags):
    crashing = HOMEWORK.replace("    new =", "    assert height < 40\n    new =")
    (tmp_path / "mine.py").write_text(crashing)
    app = launch(f"--step mine.py {flags}")
    app.expect_beside_the_board("mine.py, line 14: AssertionError")
    app.expect("layout.toolbar.button('Run or pause').cget('text')", "Run")


def test_saving_the_file_runs_it_again_and_the_panel_shows_the_line(launch, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def next_generation(grid):\n    pass")
    app = launch("--step mine.py --size 12 --density 0.4 --seed 1 --interval 20")
    app.expect_beside_the_board("not written yet")
    path.write_text(HOMEWORK.replace("n == 3", "n == 4"))
    app.expect_beside_the_board("18  if n == 4 or (n == 2 and grid[r][c] == 1):")
    app.expect("session.running, board.generation", (False, 1))
    path.write_text(HOMEWORK)
    app.expect_beside_the_board("next_generation is right")
    app.expect("board.generation > 1 and not view.frame(window.size).badges", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGINT")
@pytest.mark.slow
def test_ctrl_c_ends_a_step_that_never_returns(display):
    script = (
        "def step(rows):\n    print(1, flush=True)\n    while 1: pass\n"
        "from life_turtle import *; show(Board(5), step=step)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=display, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30), process.returncode) == ((b"", b""), 130)


@pytest.mark.slow
def test_outside_text_cannot_crowd_out_the_board(launch, tmp_path):
    (tmp_path / "a.rle").write_text(f"#CXRLE Gen={'9' * 4000}\n#N {'W' * 9000}\n3o!")
    app = launch("--pattern a.rle --paused")
    assert app.status("facts").startswith("Generation 1.00e+4000")
    app.expect("window.size[1] > root.winfo_height() * 0.7", True)


COLOR_AT = """
        from PIL import ImageGrab

        def color_at(x, y):
            screen = turtle.Screen()
            canvas = screen.getcanvas()
            left = canvas.winfo_rootx() + x * screen.xscale - canvas.canvasx(0)
            top = canvas.winfo_rooty() - y * screen.yscale - canvas.canvasy(0)
            return "%02x%02x%02x" % ImageGrab.grab().getpixel((left, top))[:3]
"""


@pytest.mark.slow
def test_a_later_drawing_appears_in_done(display):
    script = """
        TurtleRenderer(Board(3)).draw()
        pen = turtle.Turtle()
        pen.pen(pencolor="red", pensize=9)
        pen.circle(40)
        close_soon(when=lambda: color_at(0, 80) == "ff0000" and not print("It is there."))
        turtle.done()
    """
    assert run_script(display, COLOR_AT + script) == (0, "It is there.\n", "")


@pytest.mark.parametrize("side", [4, 150])
@pytest.mark.parametrize(
    "setting",
    [
        "turtle.setworldcoordinates(0, 12, 12, 0)",
        "turtle.setworldcoordinates(12, 0, 0, 12)",
        "turtle.setworldcoordinates(5, 90, -5, 0)",
        "turtle.bgpic(picture)",
    ],
)
@pytest.mark.slow
def test_cells_show_in_any_coordinates_and_over_a_picture(display, tmp_path, setting, side):
    save(Board(40), tmp_path / "back.gif", generations=0, cell_size=30)
    script = f"""
        picture = {str(tmp_path / "back.gif")!r}
        {setting}
        board = Board({side})
        board.place(loads("2o$2o!"), (0, 1))
        renderer = TurtleRenderer(board, color="lime")
        renderer.draw()
        print(color_at(*renderer.position_of(0, 1)), renderer.cell_at(*renderer.position_of(3, 2)))
    """
    script = COLOR_AT + "        from life_turtle import loads" + script
    assert run_script(display, script) == (0, "00ff00 (3, 2)\n", "")


@pytest.mark.slow
def test_a_windows_border_hides_none_of_the_board(display):
    script = """
        turtle.getcanvas().config(highlightthickness=50, highlightbackground="red")
        turtle.update()
        board = Board(100)
        board[0, 0] = board[99, 99] = 1
        renderer = TurtleRenderer(board, color="lime")
        renderer.draw()
        print(color_at(*renderer.position_of(0, 0)), color_at(*renderer.position_of(99, 99)))
    """
    assert run_script(display, COLOR_AT + script) == (0, "00ff00 00ff00\n", "")


@pytest.mark.slow
def test_the_grid_stays_under_an_earlier_drawing(display):
    script = """
        turtle.dot(400, "red")
        turtle.hideturtle()
        TurtleRenderer(Board.random(20)).draw()
        print({color_at(x, 5) for x in range(-2, 3)})
    """
    assert run_script(display, COLOR_AT + script) == (0, "{'ff0000'}\n", "")


@pytest.mark.parametrize(
    ("source", "error"),
    [("mine.py", "WindowClosed"), ("<pyshell#3>", "RuntimeError"), ("<stdin>", "RuntimeError")],
)
@pytest.mark.slow
def test_an_editors_scripts_end_quietly_and_its_prompt_stays(display, source, error):
    """IDLE and Thonny run both with `exec`, and set no `sys.ps1`."""
    script = f"""
        import sys
        sys.modules["idlelib.run"] = sys
        renderer = TurtleRenderer(Board())
        turtle.bye()
        try:
            exec(compile("renderer.draw()", {source!r}, "exec"))
        except BaseException as error:
            print(type(error).__name__)
    """
    assert run_script(display, script) == (0, f"{error}\n", "")


@pytest.mark.slow
def test_a_step_that_draws_with_a_turtle_survives_a_jump(display):
    script = """
        from functools import partial
        from life_turtle.window.app import App

        class Drawing(Board):
            def step(self):
                pen.clear()
                pen.write(self.generation)
                super().step()

        def jump_and_quit(app):
            app._dialogs.wait_on("Jumping", "", partial(app.view.session.jump, 100))
            app.window.root.quit()

        run, pen, board = App.run, turtle.Turtle(), Drawing(9)
        App.run = lambda app: (turtle.ontimer(partial(jump_and_quit, app), 100), run(app))
        show(board, paused=True)
        print(board.generation)
    """
    assert run_script(display, script) == (0, "100\n", "")


@pytest.mark.parametrize(
    ("world", "interval"),
    [
        ("Board.random(30, seed=1)", 200),
        ("Board.random(30, seed=1)", 0),
        ("Board.random(200, seed=1)", 0),
        ("Plane.from_pattern(load('acorn'))", 200),
    ],
)
@pytest.mark.sweep
def test_the_app_draws_each_live_cell_with_a_subclass(display, world, interval):
    script = f"""
        from life_turtle import Plane, load
        from life_turtle.window.app import App

        class Mine(TurtleRenderer):
            def draw(self):
                self.drawn = set()
                super().draw()
                frames.append(self.drawn == self.board.live_cells())

            def draw_cell(self, row, col):
                self.drawn.add((row, col))
                super().draw_cell(row, col)

        def tick_thrice(app):
            tick(app)
            if app.view.snapshot.generation >= 3:
                app.window.root.quit()

        frames, tick, App.tick = [], App.tick, tick_thrice
        show({world}, {interval}, renderer=Mine)
        print(len(frames) > 3, set(frames))
    """
    assert run_script(display, script) == (0, "True {True}\n", "")


def test_show_names_a_renderer_that_it_cannot_use():
    with pytest.raises(TypeError, match="subclass of TurtleRenderer"):
        show(Board(3), renderer=int)


@pytest.mark.parametrize(("options", "is_light"), [("", True), ("color='navy'", False)])
def test_cells_show_on_a_dark_background_unless_they_were_given_a_color(display, options, is_light):
    script = f"""
        turtle.bgcolor("black")
        TurtleRenderer(Board.from_text("O"), {options}).draw()
        print(color_at(0, 0) > "c0")
    """
    assert run_script(display, COLOR_AT + script) == (0, f"{is_light}\n", "")


@pytest.mark.parametrize("flags", ["--pattern glider", "--size 500"])
@pytest.mark.slow
def test_the_grid_is_that_of_the_new_board_after_a_change_of_size(launch, flags):
    app = launch(f"{flags} --density 0 --paused" if "size" in flags else f"{flags} --paused")
    app.ask("__import__('life_turtle.play.setup').play.setup.resize(session, 7, 5)")
    app.ask("app.redraw_soon()")
    app.expect_on_screen(Board.from_rows(app.ask("list(map(list, now.alive.rows()))")))
    half = app.ask("int(view.viewport.scale / 2)")
    (left, top), (right, bottom) = app.corner_of(0, 0), app.corner_of(5, 7)
    last_lines = [(right, top + half), (left + half, bottom)]
    assert [app.screenshot().getpixel(each) for each in last_lines] == [GRAY] * 2
