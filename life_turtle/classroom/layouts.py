"""Whose files are whose. A guess never merges two learners: where it might, the teacher chooses."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..basics.words import counted, listed, shortened
from .archives import DownloadError
from .entries import Entry, imported_by, is_zip
from .systems import SYSTEMS, Claim

ONE = "one"
_MOST_NAMED = 4


class Layout(NamedTuple):
    # As --layout spells it, and in words.
    name: str
    words: str
    claims: list[Claim]

    @property
    def learners(self) -> dict[tuple[str, str, str], list[Claim]]:
        """The claims of each, by name, id and place."""
        learners = defaultdict(list)
        for claim in self.claims:
            learners[claim.learner, claim.id, claim.place].append(claim)
        return dict(sorted(learners.items()))


def layout_of(folder: Entry, chosen: str = "") -> Layout:
    folder = _unwrapped(folder)
    systems, plain = list(_by_systems(folder)), _plain(folder)
    guesses = [each for each in systems if _is_likely(each)] or [plain]
    doubt = "It holds several assignments." if guesses[1:] else _doubt_about(guesses[0], folder)
    if not (chosen or doubt):
        return guesses[0]
    one = Layout(ONE, "the work of one learner", [Claim(folder, folder.stem)])
    choices = [*systems, plain, _by_sections(folder), one]
    for layout in choices:
        if layout.name.casefold() == chosen.casefold():
            return layout
    doubt = f"It doesn't fit --layout {shortened(chosen)}." if chosen else doubt
    lines = "\n".join(_as_a_choice(each) for each in choices if each.claims)
    raise DownloadError(f"whose work is whose in {folder.label}? {doubt} Add one of:\n{lines}")


def _doubt_about(layout: Layout, folder: Entry) -> str:
    """Why it might put the work of two learners in one row, or "" if it can't."""
    rows = [[e.entry for e in row if e.entry and not e.reason] for row in layout.learners.values()]
    steps = [[step for entry in row for step in _steps_in(entry)] for row in rows]
    for one, other in ((row[0], each) for row in steps for each in row[1:]):
        if one in folder.inside or Path(one.label).parent != Path(other.label).parent:
            return f"{one.label} and {other.label} may be one learner's, or two learners'."
    counts = [len(row) for row in steps if row and row[0] not in folder.inside]
    several = sum(count > 1 for count in counts)
    return "Many of its folders hold several programs." * (0 < several >= len(counts) / 2)


def _steps_in(entry: Entry) -> list[Entry]:
    return [each for each in entry.programs() if each.holds_a_step()]


def _as_a_choice(layout: Layout) -> str:
    learners = [name for name, *_ in layout.learners]
    names = [*map(shortened, learners[:_MOST_NAMED]), *["others"] * (len(learners) > _MOST_NAMED)]
    name = layout.name if layout.name.isalnum() else f'"{layout.name}"'
    found = f"{counted(len(learners), 'learner')} ({listed(names)})"
    return f"  --layout {name}: {layout.words}, with {found}"


def _plain(folder: Entry) -> Layout:
    return Layout("learners", "a file or folder for each learner", list(_loose(folder.inside)))


def _by_sections(folder: Entry) -> Layout:
    sections = [each for each in folder.inside if each.is_folder and each.programs()]
    claims = list(_loose([each for each in folder.inside if each not in sections]))
    for section in map(_unwrapped, sections):
        likely = filter(_is_likely, _by_systems(section))
        layout = next((e for e in likely if not _doubt_about(e, section)), _plain(section))
        claims += (each._replace(place=section.label + each.place) for each in layout.claims)
    return Layout("sections", "a folder or zip for each section", claims)


def _by_systems(folder: Entry) -> Iterator[Layout]:
    """The first system that any of it fits, once for each assignment that has some Python."""
    for system, read in SYSTEMS.items():
        if claims := list(read(folder)):
            claims += _loose(_strays(folder, claims))
            words = f"a download from {system}"
            with_work = {e.assignment for e in claims if e.entry and e.entry.programs()} - {""}
            if len(with_work) < 2:
                yield Layout(system.lower(), words, claims)
                return
            for name in sorted(with_work):
                other = "for another assignment"
                kept = [
                    e if e.assignment in (name, "") else e._replace(reason=other) for e in claims
                ]
                yield Layout(name, f"the assignment {name} in {words}", kept)
            return


def _is_likely(layout: Layout) -> bool:
    """Many names look like Canvas's. But it has several people, and gives no id twice."""
    people = {(each.learner, each.id) for each in layout.claims if each.id}
    is_a_class = len(people) > max(1, len(layout.learners) / 2) or len(layout.claims) == 1
    return layout.name != "canvas" or (is_a_class and len({n for _, n in people}) == len(people))


def _strays(folder: Entry, claims: list[Claim]) -> list[Entry]:
    """What holds Python, and doesn't fit."""
    claimed = {each for claim in claims if claim.entry for each in claim.entry.walk()}

    def unclaimed(entry: Entry) -> Iterator[Entry]:
        if claimed.isdisjoint(entry.walk()):
            yield from [entry] if any(e.is_program or e.trouble for e in entry.walk()) else []
        elif entry not in claimed:
            yield from (each for inner in entry.inside for each in unclaimed(inner))

    return [each for entry in folder.inside for each in unclaimed(entry)]


def _loose(entries: list[Entry]) -> Iterator[Claim]:
    """Each is a learner's, unless it has no step and the learners' programs import or open it."""
    programs = [each for entry in entries for each in entry.programs()]
    imports = {each: imported_by(each, programs) for each in entries if each.is_program}
    # Files that only import one another are each somebody's.
    helpers = {e for main, some in imports.items() for e in some if main not in imports.get(e, [])}
    names_with_a_step = set()
    for entry in (each for each in entries if not each.reason):
        if _steps_in(entry):  # ann.py shares a row with ann.pdf, but not with ann.ipynb.
            yield Claim(entry, entry.stem, place=entry.label * (entry.stem in names_with_a_step))
            names_with_a_step.add(entry.stem)
        elif own := entry.programs():
            yield from [] if helpers.issuperset(own) else [Claim(entry, entry.stem)]
        elif not any(entry.name in each.strings for each in imports):
            is_a_venv = any(each.name in ("pyvenv.cfg", "conda-meta") for each in entry.inside)
            yield from [] if is_a_venv else [Claim(entry, entry.stem)]


def _unwrapped(folder: Entry) -> Entry:
    """Zipping a class often puts one more folder around it."""
    entries = [each for each in folder.inside if not each.reason]
    with_python = [each for each in entries if each.programs()]
    if len(with_python) != 1 or not with_python[0].is_folder:
        return folder
    inner = _unwrapped(with_python[0])
    steps = [Path(each.label) for each in _steps_in(inner)]
    is_zipped = any(is_zip(Path(each.name)) for each in (folder, with_python[0]))
    holds_a_class = steps[1:] and (is_zipped or len({each.parent for each in steps}) > 1)
    is_from_a_system = any(map(_is_likely, _by_systems(inner))) and not any(_by_systems(folder))
    return inner if is_from_a_system or (holds_a_class and len(entries) == 1) else folder
