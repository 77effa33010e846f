"""--lesson: boards to predict, in the window or on a worksheet."""

from argparse import Namespace
from pathlib import Path

from ..basics.validation import whole_number
from ..basics.words import shortened
from ..classroom.lessons import Exercise, built_in_lesson, exercise_for
from ..classroom.worksheet import DEFAULT_GENERATIONS, MOST_GENERATIONS, worksheet
from ..files import atomic
from ..files.reading import load_under
from ..rules.rule import CONWAY
from .flags import UsageError, output_files


def lesson_of(flags: Namespace) -> list[Exercise]:
    if not flags.lesson:
        if flags.size:
            raise UsageError(
                "the built-in lesson has its own sizes; name some boards, or drop --size"
            )
        return built_in_lesson(flags.rule or CONWAY, bool(flags.wrap), flags.seed)
    if flags.seed is not None:
        raise UsageError(
            "--seed makes fresh boards for the built-in lesson; drop it or the patterns"
        )
    lesson = []
    for name in flags.lesson:
        title, board = exercise_for(
            load_under(flags.rule, name), flags.rule, flags.wrap, flags.size
        )
        lesson.append(Exercise(title or shortened(Path(name).stem, 60), board))
    return lesson


def write_worksheet(flags: Namespace) -> None:
    paths = output_files(flags.output, "--lesson", [".html"])
    if any(atomic.is_same_file(name, path) for name in flags.lesson for path in paths):
        raise UsageError("--output names one of the lesson's patterns; choose another name")
    generations = DEFAULT_GENERATIONS if flags.generations is None else flags.generations
    generations = whole_number("a worksheet's --generations", generations, 1, MOST_GENERATIONS)
    text = worksheet(lesson_of(flags), generations)
    for path in paths:
        atomic.write_text(path, text)
