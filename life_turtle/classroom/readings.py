"""Whose files are whose. Where a folder can be read in two ways, the teacher chooses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..basics.words import counted, listed, shortened
from .archives import DownloadError
from .entries import Entry, imported_by
from .layouts import LAYOUTS, Claim

LEARNERS, SECTIONS = "learners", "sections"
# A loose file of one of these kinds is taken for the teacher's own, and not for a learner's.
_NOT_WORK = re.compile(r".*\.(csv|tsv|html|json|md|yml|toml|cfg|ini|log)|(readme|license).*", re.I)
# A name that is made of these words is that of some work, and not of a person.
_WORK_NAME = re.compile(
    r"(game|of|life|gol|conways?|main|my|hw|homework|lab|project|assignment|src|code|test|part"
    r"|backup|copy|old|new|final|first|second|draft|version|v(?=\d)|try|fixed|example|sample"
    r"|starter|solution|untitled|turtle|(?<=[a-z _(-])\d{1,2}(?!\d)|[ _()-])+",
    re.IGNORECASE,
)
_MOST_NAMED = 4


class Reading(NamedTuple):
    # As --layout spells it, and in words.
    name: str
    words: str
    claims: list[Claim]

    @property
    def learners(self) -> dict[tuple[str, str, str], list[Claim]]:
        """The claims of each, by name, id and section."""
        learners = defaultdict(list)
        for claim in self.claims:
            learners[claim.learner, claim.id, claim.section].append(claim)
        return dict(sorted(learners.items()))


def is_a_work_name(name: str) -> bool:
    """
    >>> [is_a_work_name(each) for each in ("game_of_life (2)", "hw1", "lab_1001", "ann_life")]
    [True, True, False, False]
    """
    return bool(_WORK_NAME.fullmatch(name))


def read_class(folder: Entry, layout: str = "") -> Reading:
    """`layout` settles a doubt, if there is one."""
    systems = list(_by_systems(folder))
    if not systems and (inner := _wrapped_in(folder)):
        return read_class(inner, layout)
    plain = Reading(LEARNERS, "a file or folder for each learner", list(_loose(folder.inside)))
    with_python = [each.learner for each in plain.claims if each.entry and each.entry.programs()]
    if len(with_python) == 1 and is_a_work_name(with_python[0]):  # It is one learner's folder.
        plain = plain._replace(claims=[Claim(folder, folder.stem)])
    choices = [each for each in systems if not _strays(folder, each.claims)]
    if not choices:
        with_strays = (
            e._replace(claims=[*e.claims, *_loose(_strays(folder, e.claims))]) for e in systems
        )
        choices = [plain, *(each for each in with_strays if _groups(each) != _groups(plain))]
        if sections := _sections_in(folder):
            claims = [
                claim._replace(section=each.name)
                for each in sections
                for claim in read_class(each, LEARNERS).claims
            ]
            claims += (each for each in plain.claims if each.entry not in sections)
            choices.append(Reading(SECTIONS, "a folder or zip for each section", claims))
    chosen = [each for each in choices if each.name.casefold() == layout.casefold()] or choices
    if len(chosen) > 1:
        lines = "\n".join(map(_as_a_choice, choices))
        raise DownloadError(
            f"{folder.label} can be read in more than one way. Add one of:\n{lines}"
        )
    return chosen[0]


def _as_a_choice(reading: Reading) -> str:
    learners = [name for name, *_ in reading.learners]
    names = [*map(shortened, learners[:_MOST_NAMED]), *["others"] * (len(learners) > _MOST_NAMED)]
    name = reading.name if reading.name.isalnum() else f'"{reading.name}"'
    found = f"{counted(len(learners), 'learner')} ({listed(names)})"
    return f"  --layout {name}: {reading.words}, with {found}"


def _by_systems(folder: Entry) -> Iterator[Reading]:
    """The first system that any of it fits, once for each assignment that has some Python."""
    for system, read in LAYOUTS.items():
        if claims := list(read(folder)):
            words = f"a download from {system}"
            with_work = {e.assignment for e in claims if e.entry and e.entry.programs()} - {""}
            if len(with_work) < 2:
                yield Reading(system.lower(), words, claims)
                return
            for name in sorted(with_work):
                other = "for another assignment"
                kept = [
                    e if e.assignment in (name, "") else e._replace(reason=other) for e in claims
                ]
                yield Reading(name, f"the assignment {name} in {words}", kept)
            return


def _strays(folder: Entry, claims: list[Claim]) -> list[Entry]:
    """What holds Python, and doesn't fit."""
    claimed = {each for claim in claims if claim.entry for each in claim.entry.walk()}

    def unclaimed(entry: Entry) -> Iterator[Entry]:
        if claimed.isdisjoint(entry.walk()):
            yield from [entry] if any(e.is_program or e.trouble for e in entry.walk()) else []
        elif entry not in claimed:
            yield from (each for inner in entry.inside for each in unclaimed(inner))

    return [each for entry in folder.inside for each in unclaimed(entry)]


def _groups(reading: Reading) -> set[frozenset[Entry]]:
    """The programs that it would mark together."""
    entries = (
        [e.entry for e in each if e.entry and not e.reason] for each in reading.learners.values()
    )
    groups = {frozenset(e for entry in each for e in entry.programs()) for each in entries}
    return groups - {frozenset()}


def _loose(entries: list[Entry]) -> Iterator[Claim]:
    """Each is a learner's, except for what the learners' programs import or open."""
    programs = [each for entry in entries for each in entry.programs()]
    imports = {each: imported_by(each, programs) for each in entries if each.is_program}
    # Files that only import one another are each somebody's.
    helpers = {e for main, some in imports.items() for e in some if main not in imports.get(e, [])}
    for entry in (each for each in entries if not each.reason):
        if own := entry.programs():
            is_work = not helpers.issuperset(own)
        elif entry.is_folder:
            is_work = not any(e.name in ("pyvenv.cfg", "conda-meta") for e in entry.inside)
        else:
            is_opened = any(entry.name in each.strings for each in imports)
            is_work = not (_NOT_WORK.fullmatch(entry.name) or is_opened)
        if is_work:  # ann.py and ann.ipynb are one learner's, and so are ann.zip and its folder.
            yield Claim(entry, entry.stem)


def _people_in(folder: Entry) -> set[str]:
    """The names in it that have a Game of Life of their own, and could be those of people."""
    claims = (each for each in _loose(folder.inside) if not is_a_work_name(each.learner))
    with_life = (
        e for e in claims if e.entry and any(p.may_hold_life() for p in e.entry.programs())
    )
    return {each.learner for each in with_life}


def _unwrapped(folder: Entry) -> Entry:
    return _unwrapped(inner) if (inner := _wrapped_in(folder)) else folder


def _wrapped_in(folder: Entry) -> Entry | None:
    """The one folder or zip that holds the class, if there is one. Zipping often adds it."""
    entries = [claim.entry for claim in _loose(folder.inside) if claim.entry]
    with_python = [each for each in entries if each.programs()] or entries
    if len(with_python) != 1 or not (inner := with_python[0]).is_folder:
        return None
    is_a_class = any(_by_systems(inner)) or len(_people_in(_unwrapped(inner))) > 1
    has_more = len(list(_loose(inner.inside))) > 1 or any(each.is_folder for each in inner.inside)
    return inner if is_a_class or (len(entries) == 1 and _people_in(inner) and has_more) else None


def _sections_in(folder: Entry) -> list[Entry]:
    """Its folders, if one seems to hold several people. A name that most have is no one's."""
    folders = [each for each in folder.inside if each.is_folder and each.programs()]
    people = [_people_in(_unwrapped(each)) for each in folders]
    counts = Counter(name for names in people for name in names)
    common = {name for name, count in counts.items() if count > max(len(folders) / 2, 2)}
    return folders if any(len(names - common) > 1 for names in people) else []
