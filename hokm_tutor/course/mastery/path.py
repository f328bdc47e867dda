"""Where a learner stands in the course, and which lesson "continue" opens."""

from typing import NamedTuple

from hokm_tutor.course.lessons.reading import Listing, read_course, read_outline
from hokm_tutor.course.mastery.skills import Mastery, mastery
from hokm_tutor.learner.record import Record


class Station(NamedTuple):
    number: int
    listing: Listing
    mastery: Mastery
    solved: int  # of the lesson's drills
    drills: int  # 0 for a lesson not yet begun, whose file is not read
    latest_answer: int  # its place in the record, or -1

    @property
    def done(self) -> bool:
        return self.mastery.tested_out or 0 < self.drills == self.solved


def stations(record: Record) -> list[Station]:
    scores, found = mastery(record.answers), []
    solved = {answer.id for answer in record.answers if answer.right}
    places = {answer.id: at for at, answer in enumerate(record.answers)}
    for number, listing in enumerate(read_course(), 1):
        outline = read_outline(listing.name) if scores[listing.name].answers else {}
        drills = {name for name, goal in outline.items() if goal != "game"}
        latest = max(places.get(name, -1) for name in (f"{listing.name}/opening", *outline))
        found.append(Station(number, listing, scores[listing.name], len(drills & solved), len(drills), latest))
    return found


def has_begun(path: list[Station]) -> bool:
    return any(station.latest_answer >= 0 or station.done for station in path)


def next_station(path: list[Station]) -> Station | None:
    """The lesson last worked on, or the first unfinished one after it, or else before it."""
    at = path.index(max(path, key=lambda station: station.latest_answer))
    return next((station for station in (*path[at:], *path[:at]) if not station.done), None)
