"""What a teacher should hear about their own lessons. The coach only warns: it never marks a drill."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hokm_tutor.course.lessons.exercises import LEARNER, Exercises
from hokm_tutor.course.lessons.own import check_name
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.lessons.starter import read_own_notebook
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote, say
from hokm_tutor.players.coach import advise


def doubts(lesson: Exercises) -> Iterator[Message]:
    """One for each drill whose own `answers` hold a move that the coach finds clearly worse than its best."""
    for drill in (*filter(None, [lesson.opening]), *lesson.drills):
        if drill.answers:
            advice = advise(drill.round.view(LEARNER))
            if worse := [move for move in drill.answers if move in advice.mistakes]:
                yield Message("own.doubt", drill=drill.id, moves=worse, best=advice.move, why=advice.message)


def proofread(path: Path) -> list[Message]:
    """The doubts about a lesson of the folder. One that cannot be shown is refused, with the cause."""
    try:
        check_name(path.stem)
    except HokmError as error:
        raise HokmError("exercises.at", place=quote(path.name), cause=error.message) from None
    notebook, lesson = read_own_notebook(path), read_lesson(path)
    return [*_starter_heading(lesson, notebook), *doubts(lesson)]


def _starter_heading(lesson: Exercises, notebook: dict[str, Any] | None) -> Iterator[Message]:
    """It is easy to rewrite the drills, and forget that pupils read the starter's words above them."""
    headings = {cell["source"].partition("\n")[0] for cell in notebook["cells"]} if notebook else ()
    for lang in LANGUAGES:
        title = Message("own.starter.title").text(lang)
        renamed = lesson.title and title not in lesson.title.by_language.values()
        if renamed and f"# {say(title, lang)}" in headings:
            yield Message("own.starter_left", file=f"{lesson.name}.ipynb", title=title)
