"""What the side panel says of a learner's step."""

from collections.abc import Iterator

from ..api.world import with_stepper
from ..basics.words import counted, printable, shortened
from ..checker.report import about_lines, advice, headline, why_wrong
from ..checker.verdict import Verdict
from ..pictures.badges import Badge
from ..play.feature import Note
from ..play.view import View
from .program_run import ProgramRun


def notes_on(run: ProgramRun, view: View) -> Iterator[Note]:
    step, file = run.step_in_use, run.stepper
    if run.is_loading:
        yield Note("Checking your program...", style="Heading")
        return
    if step and not view.session.problem:
        yield Note(shortened(file.job.path.name, 24) if file else "Your function", style="Heading")
        if step.can_step and not (file and file.found.status == "unchecked"):
            yield from _on_wrong_cells(run, view)
    if file:
        yield from _on_verdict(file.found)
        is_looking = file.is_looking_for_the_line and file.found.status == "wrong"
        yield Note("Looking for the line..." if is_looking else "Save the file to run it again.")
    elif step and run.wrong_cells:
        yield from _on_verdict(step.verdict(view.session.snapshot))


def _on_wrong_cells(run: ProgramRun, view: View) -> Iterator[Note]:
    before, wrong = view.session.history.now.previous, run.wrong_cells
    if not (wrong and before):
        is_judged = before and before.watcher is view.session.history.now.watcher
        yield Note(
            "No wrong cell in this step." if is_judged else "Each step is compared with Life's."
        )
        return
    count = wrong.population
    yield Note(f"{counted(count, 'cell')} {'is' if count == 1 else 'are'} wrong.", Badge.CROSS)
    (cell,) = view.cells_to_explain(wrong, 1)
    yield Note(f"A generation ago: {why_wrong(with_stepper(before.snapshot, None), cell)}")


def _on_verdict(verdict: Verdict) -> Iterator[Note]:
    """What is said of one cell is left out, since the board that it is on isn't shown here."""
    yield Note(headline(verdict), style="Accent")
    if where := about_lines(verdict):
        yield Note(where)
    if verdict.lines:
        quoted = (f"{line.number:>3}  {printable(line.text)}" for line in verdict.lines)
        yield Note("\n".join(quoted), style="Code")
    yield from map(Note, advice(verdict))
