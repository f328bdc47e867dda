"""Which problems a worksheet has, and what it is called."""

from hokm_tutor.course.classroom.problems import Listed, own_drills, practice, some_puzzles, title_of
from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.learner.class_code import drill_seed
from hokm_tutor.locales import HokmError, Message

PUZZLES = "puzzles"
USUAL_COUNT, MOST_PROBLEMS = 8, 60


def lesson_sheet(lesson: Exercises, code: str | None, count: int | None) -> tuple[Message, list[Listed]]:
    """A class gets its own practice. Otherwise it is the written drills, and then practice up to `count`."""
    generated = practice(lesson, drill_seed(code), range(1, (count or USUAL_COUNT) + 1))
    own = own_drills(lesson)[: count or MOST_PROBLEMS]
    if not (own or generated):
        raise HokmError("exercises.no_part", lesson=lesson.name, key="drills")
    listed = generated if code and generated else (own + generated)[: count or len(own) or USUAL_COUNT]
    return _title(title_of(lesson), code), listed


def puzzle_sheet(
    code: str | None, count: int | None, *, theme: str | None = None, level: int | None = None
) -> tuple[Message, list[Listed]]:
    listed = some_puzzles(drill_seed(code), count or USUAL_COUNT, theme=theme, level=level)
    return _title(Message("classroom.source.puzzles"), code), listed


def _title(name: object, code: str | None) -> Message:
    return Message("classroom.sheet.title_coded" if code else "classroom.sheet.title", name=name, code=code)
