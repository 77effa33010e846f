"""--check: one program or a whole class, to the terminal and to files."""

import signal
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..basics.progress import report_progress
from ..basics.words import counted, printable
from ..checker.report import report
from ..classroom.archives import Scratch
from ..classroom.downloads import Downloads
from ..classroom.examples import read_examples
from ..classroom.gradebook import COLUMNS, ENDINGS, is_a_gradebook, write_marks
from ..classroom.layouts import ONE
from ..classroom.marks import Marker
from ..classroom.pages import learners_page, page_names
from ..classroom.scores import POINTS_FOR_EXAMPLES, Mark, totals
from ..files import atomic
from .flags import UsageError, output_files
from .learners import task_of
from .progress import covering_progress, terminal_progress
from .streams import say, tell

_NOT_REACHED = "The marks are partial: the run was stopped before this one was checked."


def check_files(flags: Namespace) -> bool:
    """Whether they are all right."""
    folders = [Path(each) for each in flags.output or [] if each.endswith(("/", "\\"))]
    named_files = [each for each in flags.output or [] if not each.endswith(("/", "\\"))]
    files = output_files(named_files, "--check", [*ENDINGS, "/"])
    examples = read_examples(flags.examples, COLUMNS) if flags.examples else []
    scratch = TemporaryDirectory(prefix="life_turtle_", ignore_cleanup_errors=True)
    with _ending_as_ctrl_c_does(), scratch:
        downloads = Downloads(
            Scratch(Path(scratch.name)), partial(_is_ours, flags), flags.layout or ""
        )
        is_for_gradescope = any(each.suffix.lower() == ".json" for each in files)
        add = downloads.add_as_one if is_for_gradescope or flags.layout == ONE else downloads.add
        add(flags.check)
        submissions = downloads.submissions
        names = list(page_names([each.learner for each in submissions]))
        pages = [folder / name for folder in folders for name in names]
        _refuse_to_overwrite([*files, *pages], downloads, flags)
        for folder in folders:
            folder.mkdir(exist_ok=True)
            atomic.check_writable(folder / "feedback.html")
        for warning in downloads.warnings:
            tell(f"warning: {warning}")
        with closing(Marker(task_of(flags), flags.using or "", examples)) as marker:
            try:
                _show(marker.marks(submissions), downloads)
            finally:  # Even after Ctrl-C, or once nobody is reading.
                done = marker.finished()
                marks = [
                    done.get(n) or marker.blank(e, _NOT_REACHED) for n, e in enumerate(submissions)
                ]
                notes = [*downloads.warnings, *downloads.notes, downloads.file_count]
                if (is_partial := len(done) < len(marks)) and flags.output:
                    so_far = f"{len(done)} of {counted(len(marks), 'learner')}"
                    notes.insert(0, f"The marks are partial: the run was stopped after {so_far}.")
                    tell(notes[0] if done else "It was stopped before it had a mark to write.")
                for file in files if done else []:
                    if is_partial and file.exists():
                        file = file.with_stem(f"{file.stem} (partial)")
                        tell(f"The earlier marks are left as they were. These are in {file}.")
                    for news in write_marks(file, marks, notes):
                        tell(news)
                for folder in folders:
                    for number, mark in done.items():
                        atomic.write_text(folder / names[number], learners_page(mark))
    return all(mark.is_all_right for mark in marks)


def _is_ours(flags: Namespace, path: Path) -> bool:
    """The examples, the marks of an earlier run, or a folder of nothing else."""
    if path.is_dir():
        inside = list(path.glob("*"))
        return bool(inside) and all(map(is_a_gradebook, inside))
    is_the_examples = flags.examples and atomic.is_same_file(flags.examples, path)
    return bool(is_the_examples) or is_a_gradebook(path)


def _refuse_to_overwrite(outputs: list[Path], downloads: Downloads, flags: Namespace) -> None:
    given = [Path(each.label).resolve() for each in downloads.given]
    given += [flags.examples.resolve()] if flags.examples else []
    for path in outputs:
        is_handed_in = path.exists() and any(map(path.resolve().is_relative_to, given))
        if is_handed_in and not is_a_gradebook(path):
            raise UsageError(f"--output would replace {path}, which was handed in; choose another")


@contextmanager
def _ending_as_ctrl_c_does() -> Iterator[None]:
    """Or else `kill`, or closing the terminal, would lose the marks and leave the scratch files."""
    is_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as cleanup:
        for name in ("SIGTERM", "SIGHUP") if is_main else ():
            number = getattr(signal, name, None)  # Windows has no SIGHUP.
            if number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                cleanup.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _show(marks: Iterator[Mark], downloads: Downloads) -> None:
    count, shown = len(downloads.submissions), list[Mark]()
    with terminal_progress("Checking"):
        for mark in marks:
            shown.append(mark)
            is_one_file = len(mark.programs) == 1 and not mark.trouble
            if count > 1:
                _say([f"{mark.file if is_one_file else mark.label}: {mark.summary}"])
            else:
                _say(_in_full(mark))
            report_progress(len(shown), count)
    lines = [*downloads.notes, *(totals(shown) if count > 1 else [])]
    if any(each.is_folder for each in downloads.given):
        lines.append(downloads.file_count)
    if lines:
        _say(["", "\n".join(lines)])


def _in_full(mark: Mark) -> list[str]:
    paragraphs = [f"{mark.label}: unchecked. {mark.doubt}"] if mark.doubt else []
    paragraphs += [report(each.verdict, printable(each.file)) for each in mark.programs]
    for part in mark.parts if not mark.doubt else []:
        points = f"{part.name}: {part.points} of {POINTS_FOR_EXAMPLES} points."
        paragraphs.append("\n".join([points, *part.failures]))
    return ["\n\n".join(paragraphs)]


def _say(lines: Sequence[str]) -> None:
    first, *rest = map(printable, "\n".join(lines).split("\n"))
    say("\n".join([covering_progress(first), *rest]))
