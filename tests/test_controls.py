"""The main paths through a real window, with real keys and a real mouse."""

import shutil
import signal
import sys

import pytest

from life_turtle import Board, __version__, load, loads

from . import naive
from .commands import PROJECT
from .desktop import eventually
from .pixels import colors_of_cells, frames_of, in_black_and_white
from .programs import HOMEWORK

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="xdotool is not installed")

MAIN = "Conway's Game of Life"
CELLS = "sorted(board.live_cells())"


def copy_to_clipboard(app, text):
    app.ask(f"root.clipboard_clear(), root.clipboard_append({text!r})")


def test_draw_a_glider_run_it_and_go_back(launch):
    app = launch("--size 20 --interval 60000")
    app.click_button("Clear")
    for row, col in [(2, 3), (3, 4)]:
        app.click_cell(row, col)
    app.point_at(4, 2)
    app.xdotool("mousedown", 1)
    app.point_at(4, 4)
    app.xdotool("mouseup", 1)
    glider = Board.from_pattern(load("glider"), 20, at=(2, 2))
    app.expect_on_screen(glider)
    app.press("space space space space")  # Not the Clear button again.
    verdict = "Spaceship with period 4 since generation 0, moving down and right at c/4 diagonal"
    app.expect_status("verdict", f"{verdict}, until it hits the edge.")
    app.press("BackSpace")
    app.expect("board.generation", 3)
    app.press("r")
    app.expect_on_screen(glider)
    app.press("ctrl+z ctrl+z")
    app.expect(CELLS, [(2, 3), (3, 4)])
    app.press("ctrl+shift+z")
    app.expect("board.population", 5)


def test_buttons_and_speed(launch):
    app = launch("--seed 1 --interval 60000")
    for label, state in [("Run or pause", (0, 1)), ("Step", (1, 1)), ("Back", (0, 1))]:
        app.click_button(label)
        app.expect("board.generation, session.origin.seed, session.running", (*state, False))
    app.click_button("Random")
    app.expect("session.origin.seed != 1", True)
    app.press("plus plus plus minus")
    app.expect("session.pace.interval", 1000)
    app.click_widget("layout.toolbar.slider", across=0.85)
    app.expect("session.pace.interval < 1000", True)
    app.press("Return")
    app.expect("board.generation > 1", True)
    app.press("ctrl+q")
    assert app.ending() == (0, "")


@pytest.mark.slow
def test_mashing_keys_leaves_one_loop_running(launch):
    app = launch("--interval 100")
    app.xdotool("key", "--delay", 2, *["Return"] * 200, "g")
    app.expect("view.grid", False)
    app.expect("len(root.tk.splitlist(root.tk.call('after', 'info'))) <= 3", True)
    app.expect(f"board.generation > {app.ask('board.generation')}", True)


@pytest.mark.slow
def test_a_repeated_key_opens_one_dialog(launch):
    app = launch("--size 1000 --interval 0")
    app.xdotool("key", "--delay", 0, *["F1"] * 5)
    app.wait_for_dialog(f"life_turtle {__version__}")
    app.press("Escape")
    app.expect("session.advancing", True)


@pytest.mark.slow
def test_zoom_into_a_million_cells_and_edit_one(launch):
    app = launch("--size 1000 --density 0 --paused")
    app.point_at(200, 700)
    app.xdotool("click", "--repeat", 8, "--delay", 10, 4)
    app.expect("int(view.viewport.scale)", 16)
    assert app.ask("200 in view.viewport.down.visible and 700 in view.viewport.across.visible")
    app.click_cell(201, 702)
    app.expect(CELLS, [(201, 702)])
    x, y = app.corner_of(201, 702)
    for hold, release in [("mousedown 2", "mouseup 2"), ("keydown shift mousedown 1", "mouseup 1")]:
        app.xdotool(*f"{hold} mousemove_relative 30 20 {release} keyup shift".split())
    eventually(lambda: app.corner_of(201, 702), (x + 60, y + 40))
    eventually(lambda: app.screenshot().getpixel((x + 68, y + 48)), (0, 0, 0))
    app.press("ctrl+Left bracketleft")
    app.expect("int(view.viewport.scale)", 12)
    app.press("f")
    app.expect("tuple(view.viewport.visible), board.population", ((0, 0, 1000, 1000), 1))
    app.press("shift+f")
    app.expect("view.viewport.visible.holds((201, 702)) and view.viewport.scale > 16", True)


def test_a_classic_is_two_clicks_away_and_then_a_drawing_takes_more(launch):
    app = launch("--paused")
    app.click_menu("Patterns", "Gosper glider gun")
    app.expect("now.extent, set(now.cells)", (None, load("gosper-gun").live_cells()))
    app.expect("view.viewport.board", None)
    app.click_cell(-3, 0)
    app.click_menu("Patterns", "Block")
    app.expect("now.population, bool(tools.held)", (37, True))
    app.click_button("Open as a new board")
    app.expect("now.population", 4)


def test_the_keyboard_is_enough(launch):
    app = launch("--size 9 --density 0 --paused")
    app.click_widget("layout.status_bar")
    app.expect("view.pointer", None)
    app.press("Up o Right o Right o")
    app.expect(CELLS, [(4, 4), (4, 5), (4, 6)])
    app.press("e Up Left")
    app.expect_beside_the_board("Row 3, column 5\nDead with 3 neighbors: is born.")
    app.press("e Down Left shift+Right shift+Right ctrl+c Up Up t")
    app.expect(CELLS, [(1, 5), (2, 5), (3, 5)])
    app.press("Escape ctrl+v Down Down Down Return")
    app.expect(f"{CELLS}[3:], session.running", ([(7, 3), (7, 4), (7, 5)], False))
    app.press("p Up o Return")
    app.expect("list(view.activity.marking.extra)", [(4, 4)])


@pytest.mark.slow
def test_far_out_a_drag_pans_and_the_status_line_tells_the_way_back(launch):
    app = launch("--pattern glider --paused")
    app.point_at(1, 1)
    app.xdotool("click", "--repeat", 10, "--delay", 10, 5)
    app.expect("view.viewport.scale < 1", True)
    eventually(lambda: "cells a pixel" in app.status("facts"), True)
    for _ in range(2):
        app.xdotool(*"mousemove 400 300 mousedown 1 mousemove 900 300 mouseup 1".split())
    app.expect_status("note", "No live cell is in view. F brings them back.")
    app.press("f")
    app.expect("view.viewport.visible.covers(now.bounds), now.population", (True, 5))


def test_commands_that_cannot_act_are_disabled(launch):
    app = launch("--size 9 --density 0 --paused")
    labels = ["Undo", "Redo", "Back", "Reset", "Copy", "Clear", "Cancel", "About this pattern..."]
    enabled = f"[label for label in {labels} if app.commands[label].enabled()]"
    assert app.ask(enabled) == []
    app.press("o space")
    app.expect(enabled, ["Undo", "Back", "Reset", "Clear", "Cancel"])


def test_the_help_lists_every_key(launch):
    app = launch("--paused")
    app.press("F1")
    app.wait_for_dialog(f"life_turtle {__version__}")
    labels = "[winfo children [lindex [winfo children [winfo toplevel [focus]].!frame] 1]]"
    texts = app.tcl(f"join [lmap label {labels} {{$label cget -text}}] \\n").split("\n")
    listed = {key for text in texts for key in text.split(" or ")}
    keys = app.ask("{k for each in app.commands.values() for k in (each.key, each.other_key) if k}")
    arrows = {each for each in keys if each.endswith(("Left", "Right", "Up", "Down"))}
    assert keys - listed == arrows
    assert {"Arrows", "Shift+arrows", "Ctrl+arrows"} <= listed


def test_paste_turn_place_and_copy(launch):
    app = launch("--size 20 --density 0 --paused")
    copy_to_clipboard(app, "Try this:\n```\nx = 3, y = 2, rule = B3/S23\n3o$o!\n```")
    app.press("ctrl+v Escape")
    app.press("ctrl+v greater x")
    app.point_at(5, 5)
    x, y = app.corner_of(4, 4)
    eventually(lambda: app.screenshot().getpixel((x + 9, y + 9)), (0x0B, 0x6B, 0xCB))
    assert app.ask("board.population") == 0
    app.xdotool("click", 1)
    app.expect(CELLS, [(4, 4), (4, 5), (5, 4), (6, 4)])
    app.press("ctrl+c")
    app.expect("root.clipboard_get()", "x = 2, y = 3, rule = B3/S23\n2o$o$o!\n")


def test_a_pattern_that_does_not_suit_is_offered_a_board(launch):
    app = launch("--size 20 --paused")
    copy_to_clipboard(app, "x = 30, y = 1, rule = B36/S23\n30o!")
    app.press("ctrl+v")
    app.wait_for_dialog("Not a match for this board")
    assert "doesn't fit this 20×20 board" in app.dialog_text()
    app.press("Return")
    app.expect("now.population, now.extent, str(now.rule)", (30, None, "B36/S23"))


def test_a_bad_paste_or_file_changes_nothing(launch, tmp_path):
    app = launch("--seed 1 --paused")
    (tmp_path / "bad.rle").write_text("x = 1, y = 1, rule = B2/S/3\no!")
    copy_to_clipboard(app, "Dear diary")
    app.press("ctrl+v")
    app.wait_for_dialog("Can't paste that")
    app.press("Escape")
    app.wait_for_dialog(MAIN)
    app.press("ctrl+o")
    app.answer_dialog("Open", "bad.rle")
    app.wait_for_dialog("Can't open that file")
    assert "bad.rle, line 1: unsupported rule 'B2/S/3'" in app.dialog_text()
    app.press("Return")
    app.expect_on_screen(Board.random(seed=1))


def test_settings_save_and_open(launch, tmp_path):
    app = launch("--pattern glider --size 10 --paused")
    app.press("w u")
    app.answer_dialog("Rule", "nonsense")
    app.answer_dialog("Rule", "highlife")
    app.wait_for_dialog(MAIN)
    app.press("s")
    app.answer_dialog("Board size", "12x8")
    app.wait_for_dialog(MAIN)
    app.press("ctrl+s")
    app.answer_dialog("Save As", "mine")
    app.expect_status("note", "Saved mine.rle.")
    app.expect("root.title()", f"mine.rle - {MAIN}")
    saved = Board.from_pattern(load(tmp_path / "mine.rle"))
    assert naive.settings_of(saved) == "12x8, B36/S23, wrapped, generation 0"
    assert naive.shape(saved.live_cells()) == loads("bo$2bo$3o!").live_cells()
    app.wait_for_dialog(MAIN)
    app.press("Delete ctrl+o")
    app.answer_dialog("Open", "mine.rle")
    app.expect_on_screen(saved)


def start_exporting(app, frames):
    app.press("ctrl+e")
    app.answer_dialog("Save As", "out.gif")
    app.answer_dialog("Export GIF", frames)


def test_export_a_gif(launch, tmp_path):
    app = launch("--pattern pulsar")
    start_exporting(app, 6)
    app.expect_status("note", "Saved out.gif.")
    assert len(frames_of(tmp_path / "out.gif")) == 6


@pytest.mark.slow
def test_a_region_around_a_gun_is_offered_as_one_loop(launch, tmp_path):
    app = launch("--pattern gosper-gun --paused")
    app.drag((-1, -1), (15, 36), holding="ctrl")
    app.press("ctrl+e")
    app.answer_dialog("Save As", "out.gif")
    app.wait_for_dialog("Export GIF")
    assert "one loop, 30 frames" in app.dialog_text()
    app.press("Return")
    app.expect_status("note", "Saved out.gif.")
    assert len(frames_of(tmp_path / "out.gif")) == 30


@pytest.mark.parametrize("how", ["cancel", "ctrl-c", "close"])
@pytest.mark.slow
def test_a_stopped_export_leaves_nothing(launch, tmp_path, how):
    app = launch("--size 2000 --paused" if how == "close" else "--paused")
    start_exporting(app, 10**9)
    app.wait_for_dialog("Saving")
    if how == "cancel":
        app.press("Escape")
        app.expect_status("note", "Canceled. Nothing was written.")
    else:
        close(app) if how == "close" else app.process.send_signal(signal.SIGINT)
        assert app.ending() == (0 if how == "close" else 130, "")
    assert not list(tmp_path.iterdir())


def test_explain_a_cell(launch):
    app = launch("--pattern blinker --size 5 --paused")
    app.press("e")
    app.expect("window.size == view.viewport.window and layout.side_panel.winfo_viewable()", 1)
    app.point_at(1, 2)
    words = "Row 1, column 2\nDead with 3 neighbors: is born."
    app.expect_beside_the_board(words)
    eventually(lambda: app.screenshot().getpixel(app.corner_of(1, 2)), (0xD5, 0x5E, 0x00))
    eventually(lambda: app.screenshot().getpixel(app.corner_of(0, 1)), (0x0B, 0x6B, 0xCB))


def test_dark_and_age_colors(launch):
    app = launch("--pattern blinker --size 5 --paused")
    app.press("d a space")

    def colors():
        corners = [app.corner_of(row, 2) for row in range(3)]
        return [app.screenshot().getpixel((x + 9, y + 9)) for x, y in corners]

    eventually(colors, [(0x16, 0x16, 0x16), (0xFF, 0xF3, 0xB0), (0xF5, 0xA7, 0x42)])


def close(app):
    app.tcl("after 20 [wm protocol . WM_DELETE_WINDOW]")


@pytest.mark.parametrize("how", ["close", "ctrl-c"])
@pytest.mark.slow
def test_it_ends_during_a_second_file_dialog(launch, how):
    app = launch("--paused")
    for keys, title in [("ctrl+o", "Open"), ("Escape", MAIN), ("ctrl+o", "Open")]:
        app.press(keys)
        app.wait_for_dialog(title)
    close(app) if how == "close" else app.process.send_signal(signal.SIGINT)
    assert app.ending() == (0 if how == "close" else 130, "")


def test_closing_asks_about_a_drawing_and_saves_the_chosen_kind(launch, tmp_path):
    app = launch("--size 9 --density 0 --paused")
    app.click_cell(2, 2)
    app.expect("board.population", 1)
    for keys, title in [("Escape", MAIN), ("Return", "Save As")]:
        close(app)
        app.wait_for_dialog("Unsaved work")
        app.press(keys)
        app.wait_for_dialog(title)
    app.tcl("[set ::tk::dialog::file::__tk_filedialog(typeMenu)] invoke 1")
    app.answer_dialog("Save As", "mine")
    assert app.ending() == (0, "")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.cells", "O\n")]


def cells_in(path):
    return Board.from_pattern(load(path)).live_cells()


@pytest.mark.parametrize("keys", ["space space space", "n", "ctrl+n"])
@pytest.mark.sweep
def test_the_guard_saves_what_was_drawn(launch, tmp_path, keys):
    app = launch("--size 9 --density 0 --paused")
    app.drag((4, 3), (4, 5))
    app.press(f"{keys} ctrl+q")
    app.wait_for_dialog("Unsaved work")
    app.press("Return")
    app.answer_dialog("Save As", "mine")
    assert app.ending() == (0, "")
    assert cells_in(tmp_path / "mine.rle") == {(4, 3), (4, 4), (4, 5)}


@pytest.mark.slow
def test_the_guard_asks_when_undo_runs_out_of_room(launch):
    app = launch("--size 9 --density 0 --paused")
    app.ask("setattr(__import__('life_turtle.play.history').play.history, 'MOST_STEPS', 2)")
    app.press("o n n n")
    app.wait_for_dialog("Unsaved work")
    assert "falls off the end of Undo" in app.dialog_text()
    app.press("Escape")
    app.wait_for_dialog(MAIN)
    app.press("ctrl+q")
    app.wait_for_dialog("Unsaved work")
    app.click_dialog_button("Discard")
    assert app.ending() == (0, "")


@pytest.mark.slow
def test_an_exported_picture_is_no_save_and_dialogs_remember_the_folder(launch, tmp_path):
    (tmp_path / "art").mkdir()
    app = launch("--size 9 --density 0 --paused")
    app.press("o ctrl+shift+e")
    app.answer_dialog("Save As", "art/one")
    app.expect_status("note", "Saved one.png.")
    assert app.ask("root.title()") == f"*Untitled - {MAIN}"
    app.wait_for_dialog(MAIN)
    app.press("ctrl+s")
    app.answer_dialog("Save As", "two")
    app.expect("root.title()", f"two.rle - {MAIN}")
    assert {each.name for each in (tmp_path / "art").iterdir()} == {"one.png", "two.rle"}


@pytest.mark.slow
def test_a_name_with_no_ending_does_not_overwrite_unasked(launch, tmp_path):
    (tmp_path / "mine.v2.rle").write_text("old")
    app = launch("--paused")
    app.press("ctrl+s")
    app.answer_dialog("Save As", "mine.v2")
    app.wait_for_dialog("Save")
    assert app.dialog_text() == "mine.v2.rle already exists. Replace it?"
    app.press("Return")
    app.wait_for_dialog(MAIN)
    assert (tmp_path / "mine.v2.rle").read_text() == "old"


@pytest.mark.slow
def test_alt_opens_a_menu_and_ctrl_y_redoes(launch):
    app = launch("--size 9 --density 0 --paused")
    app.click_cell(2, 2)
    app.press("space alt+n alt+r")
    app.expect("'menu' in root.tk.eval('grab current')", True)
    app.press("Escape Escape")
    app.expect("root.tk.eval('grab current'), board.generation", ("", 1))
    app.press("ctrl+z ctrl+y")
    app.expect(CELLS, [(2, 2)])


@pytest.mark.slow
def test_a_dialog_keeps_the_keys_after_a_click_behind_it(launch):
    app = launch("--paused")
    app.press("u")
    app.wait_for_dialog("Rule")
    app.ask("window.screen.listen()")  # These two are what a window manager does on such a click.
    app.tcl("eval [wm protocol . WM_TAKE_FOCUS]")
    app.answer_dialog("Rule", "maze")
    app.expect("str(board.rule)", "B3/S12345")


@pytest.mark.slow
def test_a_pasted_pattern_does_not_stretch_the_rule_dialog(launch):
    app = launch("--paused")
    copy_to_clipboard(app, "bo$2bo$3o$\n" * 900)
    app.press("u")
    app.wait_for_dialog("Rule")
    app.press("ctrl+v Return")
    app.expect("'unsupported' in root.tk.eval('.!dialog.!frame.!label2 cget -text')", True)
    assert int(app.tcl("winfo reqheight .!dialog")) < 400


def test_select_move_rotate_cut_and_export(launch, tmp_path):
    app = launch("--pattern blinker --size 12 --at 1,1 --paused")
    app.drag((0, 1), (2, 3), holding="ctrl")
    app.expect_status("position", "Row 2, column 3")
    app.drag((1, 2), (6, 7))
    app.press("greater")
    app.expect(CELLS, [(5, 7), (6, 7), (7, 7)])
    app.press("ctrl+shift+e")
    app.answer_dialog("Save As", "part")
    app.expect_status("note", "Saved part.png.")
    cells = colors_of_cells(frames_of(tmp_path / "part.png")[0], 3, 3, 190)
    assert cells == in_black_and_white([[0, 1, 0]] * 3)
    app.wait_for_dialog(MAIN)
    app.press("ctrl+x")
    app.expect("board.population, root.clipboard_get()[-7:]", (0, "o$o$o!\n"))
    app.press("ctrl+z ctrl+z ctrl+z")
    app.expect(CELLS, [(1, 1), (1, 2), (1, 3)])


def test_predict_reveal_and_leave(launch):
    app = launch("--pattern blinker --size 5 --paused")
    app.press("p")
    app.expect("window.size == view.viewport.window and layout.side_panel.winfo_viewable()", 1)
    app.drag((1, 2), (3, 2))
    app.press("n Return")
    app.expect_beside_the_board("Score: 1 of 1 board right.")
    app.click_button("Restart the lesson")
    app.expect_beside_the_board("1 of 6")
    app.press("Return Return")
    app.expect_beside_the_board("2 of 6")
    app.click_button("Previous board")
    app.expect_beside_the_board("You were right!")
    app.press("Escape")
    app.expect_on_screen(Board.from_pattern(load("blinker"), 5))


def test_jump_to_the_end_of_the_r_pentomino_and_read_what_is_left(launch, tmp_path):
    app = launch("--pattern r-pentomino --paused")
    app.press("j")
    app.answer_dialog("Jump", "1,103")
    app.expect_status("verdict", "Stabilizes at generation 1103 with 116 cells; 6 gliders escape.")
    app.wait_for_dialog(MAIN)
    app.press("i")
    app.expect("layout.side_panel.census.lines.get_children()[:2]", ("block", "glider"))
    app.press("c")
    app.expect("layout.chart.winfo_viewable()", 1)
    app.press("c")
    app.expect("layout.chart.winfo_viewable()", 0)
    app.click_menu("File", "Export CSV")
    app.answer_dialog("Save As", "run")
    app.expect_status("note", "Saved run.csv.")
    lines = (tmp_path / "run.csv").read_text().split()
    assert (lines[1], lines[-1], len(lines)) == ("0,5", "1103,116", 1105)


@pytest.mark.slow
def test_a_jump_can_be_canceled(launch):
    app = launch("--size 1000 --rule seeds --paused")
    app.press("j")
    app.answer_dialog("Jump", "1e12")
    app.wait_for_dialog("Jumping")
    app.press("Escape")
    app.expect_status("note", "Canceled. Nothing was changed.")
    assert app.ask("now.generation") == 0


def test_presenting_makes_the_text_large_until_escape(launch):
    app = launch("--size 8 --paused")
    ordinary = app.ask("view.em")
    app.press("F11")
    app.expect(f"view.em > 1.4 * {ordinary}", True)
    app.press("Escape")
    app.expect("view.em", ordinary)


def test_the_whole_comment_can_be_read(launch, tmp_path):
    (tmp_path / "a.rle").write_text("".join(f"#C line {n}\n" for n in range(99)) + "3o!")
    app = launch("--pattern a.rle --paused")
    app.press("ctrl+i")
    app.wait_for_dialog("About this pattern")
    assert app.tcl("[focus] get 1.0 end").split("\n")[98] == "line 98"


@pytest.mark.parametrize("flags", ["", "--size 200x40", "--pattern gosper-gun"])
@pytest.mark.slow
def test_explain_hides_no_cell_and_shows_the_neighborhood(launch, flags):
    app = launch(f"--paused {flags}")
    app.click_button("Explain")
    app.expect("layout.side_panel.winfo_viewable() and window.size == view.viewport.window", 1)
    app.point_at(5, 5)
    app.expect_beside_the_board("Row 5, column 5")
    assert app.ask("len(layout.side_panel.notes[0].icon.cells)") == 9
    right = app.ask("now.bounds.right")
    assert app.corner_of(0, right)[0] <= app.ask("layout.side_panel.winfo_rootx()")


def test_drawing_selecting_and_panning_with_the_mouse_alone(launch):
    app = launch("--size 20 --density 0 --paused")
    app.click_button("Pan")
    before = app.corner_of(5, 7)
    app.drag((5, 5), (5, 7))
    eventually(lambda: app.corner_of(5, 5), before)
    app.click_button("Draw")
    app.drag((2, 1), (2, 3))
    app.click_button("Select")
    app.drag((1, 1), (3, 3))
    app.expect("tuple(tools.selection)", (1, 1, 4, 4))
    assert app.ask("layout.toolbar.slider.winfo_viewable()")
    app.click_button("Step")
    app.expect(CELLS, [(1, 2), (2, 2), (3, 2)])


def test_save_writes_the_drawing_to_the_open_file_and_save_as_offers_a_choice(launch, tmp_path):
    (path := tmp_path / "mine.rle").write_text("x = 3, y = 1, rule = B3/S23:P9,9\n3o!")
    app = launch("--pattern mine.rle --paused")
    app.expect("root.title()", f"mine.rle - {MAIN}")
    app.click_cell(0, 0)
    app.expect("root.title()", f"*mine.rle - {MAIN}")
    app.press("space ctrl+shift+s")
    app.wait_for_dialog("Save As")
    assert "at generation 0, and it has run on to 1" in app.dialog_text()
    app.press("Escape")
    app.wait_for_dialog(MAIN)
    app.press("ctrl+s")
    app.expect("root.title()", f"mine.rle - {MAIN}")
    assert cells_in(path) == {(0, 0), (4, 3), (4, 4), (4, 5)}
    app.press("ctrl+shift+s")
    app.wait_for_dialog("Save As")
    assert app.tcl("[focus] get") == "mine.rle"
    app.answer_dialog("Save As", "later")
    app.expect("root.title()", f"later.rle - {MAIN}")
    assert cells_in(tmp_path / "later.rle") == {(3, 4), (4, 4), (5, 4)}
    app.press("ctrl+q")
    assert app.ending() == (0, "")


def test_a_program_and_a_worksheet_from_the_learn_menu(launch, tmp_path):
    (tmp_path / "mine.py").write_text(HOMEWORK.replace("n == 3", "n == 4"))
    app = launch("--pattern glider --paused")
    app.click_menu("Learn", "Check my program")
    app.answer_dialog("Open", "mine.py")
    app.expect_beside_the_board("cells are wrong")
    app.click_menu("Learn", "Stop using it")
    app.expect("now.follows_the_rule, layout.side_panel.notes", (True, []))
    app.click_menu("Learn", "Save a worksheet")
    app.answer_dialog("Save As", "sheet")
    eventually((tmp_path / "sheet.html").exists, True)


def test_a_lesson_opens_in_predict(launch):
    app = launch("--lesson glider toad --wrap")
    app.expect_beside_the_board("1 of 2: Glider")
    app.expect_beside_the_board("The edges wrap around.")


@pytest.mark.slow
def test_the_learn_menu_saves_a_starter_for_the_boards_rule_and_edges(launch, tmp_path):
    app = launch("--size 9 --rule B2-a/S12 --wrap --paused")
    app.click_menu("Learn", "Save a starter program")
    app.answer_dialog("Save As", "task")
    app.expect_status("note", "Saved task.py. Fill in its function.")
    command = (tmp_path / "task.py").read_text("utf-8").splitlines()[3]
    assert "--check task.py:next_generation --size any" in command
    assert ("--rule B2-a/S12" in command, "--edges wrap" in command) == (True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows won't remove a folder in use")
@pytest.mark.slow
def test_save_works_when_the_folder_that_it_started_in_is_gone(launch, tmp_path):
    app = launch("--size 9 --density 0 --paused")
    (tmp_path / "gone").mkdir()
    app.ask("__import__('os').chdir('gone')")
    (tmp_path / "gone").rmdir()
    app.click_cell(1, 1)
    app.press("ctrl+s")
    app.answer_dialog("Save As", str(tmp_path / "mine.rle"))
    eventually((tmp_path / "mine.rle").exists, True)


def test_the_window_stays_after_a_canceled_save_and_comes_back_if_it_was_minimized(launch):
    app = launch("--size 9 --density 0 --paused")
    app.click_cell(1, 1)
    app.expect("board.population", 1)
    app.tcl("wm withdraw .; after 1 [wm protocol . WM_DELETE_WINDOW]")
    app.wait_for_dialog("Unsaved work")
    assert app.tcl("wm state .") == "normal"
    app.press("Return")
    app.wait_for_dialog("Save As")
    app.press("Escape")
    app.expect("session.in_dialog or app._is_closing", False)
    assert app.ask("board.population, root.title()[0]") == (1, "*")


@pytest.mark.slow
def test_flags_that_change_an_opened_pattern_show_a_star_but_closing_asks_nothing(launch, tmp_path):
    (tmp_path / "a.rle").write_text("3o!")
    assert launch("--pattern a.rle --size 9").ask(
        "root.title()[:6], session.unsaved_drawings()"
    ) == ("*a.rle", [])


@pytest.mark.parametrize(("flags", "is_endless"), [("", False), ("--endless", True)])
def test_n_leaves_the_plane_unless_it_was_asked_for(launch, flags, is_endless):
    app = launch(f"--pattern gosper-gun --paused {flags}")
    app.point_at(1, 1)
    app.press("n")
    app.expect("session.origin.is_random, now.is_endless", (True, is_endless))


@pytest.mark.slow
def test_the_icons_of_the_patterns_have_their_own_paper(launch):
    app = launch("--paused")
    menu = app.tcl("[. cget -menu] entrycget Patterns -menu")
    icon = app.tcl(f"eval [{menu} cget -postcommand]; {menu} entrycget 1 -image")
    assert app.tcl(f"{icon} transparency get 0 0") == "0"


def test_the_help_menu_says_where_the_manual_is(launch):
    app = launch("--paused")
    app.click_menu("Help", "manual")
    app.wait_for_dialog("The manual")
    assert str(PROJECT / "life_turtle" / "manual") in app.tcl("[focus] get 1.0 end")
