"""Several learners on one computer. A name is only ever text inside a file: the files themselves are numbered."""

import re
from dataclasses import replace
from pathlib import Path

from hokm_tutor.game.folding import clean
from hokm_tutor.learner.progress import FIRST_LEARNER, Progress
from hokm_tutor.learner.record import IDENTITY, LONGEST_NAME, Record, tidy_name
from hokm_tutor.locales import HokmError, Message

MOST_LEARNERS = 100
_FILE = re.compile(r"progress-([1-9][0-9]{0,4})\.json")


def learners(home: Path) -> list[Progress]:
    """Everyone who has a record in this folder, and the first learner in any case."""
    found = (_FILE.fullmatch(path.name) for path in home.glob("progress-*.json"))
    numbers = {FIRST_LEARNER, Progress(home).learner, *(int(match[1]) for match in found if match)}
    return [Progress(home, number) for number in sorted(numbers)]


def shown_name(progress: Progress) -> str | Message:
    return progress.label().name or Message("mastery.learner.unnamed", number=progress.learner)


def named(home: Path, name: str) -> Progress | None:
    """The learner of this name, in whatever case or keyboard's letters it was typed."""
    wanted = clean(name).casefold()
    return next((one for one in learners(home) if wanted and clean(one.label().name).casefold() == wanted), None)


def owner_of(home: Path, record: Record) -> Progress | None:
    """The learner whose record this is, even under an earlier name."""
    same = (one for one in learners(home) if record.identity and one.label().identity == record.identity)
    return next(same, None) or named(home, record.name)


def rename(progress: Progress, typed: str) -> None:
    name = _free_name(progress.home, typed, unless=progress.learner)
    progress.insist(lambda record: record.named(name))


def add_learner(home: Path, typed: str, identity: str | None = None) -> Progress:
    name, present = _free_name(home, typed), learners(home)
    if len(present) >= MOST_LEARNERS:
        raise HokmError("mastery.learner.too_many", most=MOST_LEARNERS)
    added = Progress(home, present[-1].learner + 1)
    new = Record(settings={IDENTITY: identity} if identity else {}).named(name)
    added.insist(lambda record: record if record.name else new)
    # Another tab may have taken the number a moment ago.
    return added if added.read().name == name else add_learner(home, typed, identity)


def bring_in(progress: Progress, imported: Record) -> tuple[int, int]:
    """Merge a record into this learner's, and return how many answers and rounds were new."""
    if progress.read().name or owner_of(progress.home, imported):  # no two learners share a name or an identity
        settings = {name: value for name, value in imported.settings.items() if name != IDENTITY}
        imported = replace(imported, name="", settings=settings)
    added = 0, 0

    def merge(record: Record) -> Record:
        nonlocal added
        merged = record.merged(imported)
        added = len(merged.answers) - len(record.answers), len(merged.rounds) - len(record.rounds)
        return merged

    progress.insist(merge)
    return added


def valid_name(typed: str) -> str:
    name = tidy_name(typed)
    if len(name) > LONGEST_NAME:
        raise HokmError("mastery.learner.too_long", most=LONGEST_NAME)
    if not clean(name).strip():
        raise HokmError("mastery.learner.blank")
    return name


def _free_name(home: Path, typed: str, unless: int | None = None) -> str:
    name = valid_name(typed)
    if (other := named(home, name)) and other.learner != unless:
        raise HokmError("mastery.learner.taken", name=name)
    return name
