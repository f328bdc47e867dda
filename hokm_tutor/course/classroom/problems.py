"""A drill, a puzzle or a moment of any deal, in the one shape that the projector and the worksheet need."""

import random
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from hokm_tutor.course.classroom.values import Values, percent
from hokm_tutor.course.coding.standing import coding_titles
from hokm_tutor.course.judging import Judge
from hokm_tutor.course.lessons import feedback
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises
from hokm_tutor.course.lessons.own import own_lessons, own_title, own_titles
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.questions import Staging
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.collection import find_puzzle, puzzles
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine
from hokm_tutor.course.puzzles.moments import play_out, steps_to
from hokm_tutor.course.puzzles.puzzle import ID_PREFIX, Puzzle
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import MOVING_PHASES
from hokm_tutor.game.view import View
from hokm_tutor.learner.record import tidy_name
from hokm_tutor.locales import HokmError, Message, key_for, quote
from hokm_tutor.players.coach import advise
from hokm_tutor.table.scene import Ask, Choice, Note

_FOR_PAPER = ("puzzles.told.line", "puzzles.told.fails")  # long rows of cards, which a table plays instead


@dataclass(frozen=True, kw_only=True)
class Problem:
    id: str = ""  # by which `find_problem` finds it; a moment of a deal has none
    title: Message
    round: Round
    view: View  # as shown until it is answered
    prompt: Message
    given: tuple[Message, ...] = ()  # what one must know besides the cards
    small_print: Message | None = None  # more of that, too long to repeat for each problem
    judge: Judge
    reasons: tuple[Message, ...]
    line: tuple[Round, ...] = ()  # a right card, and what follows it
    proven: Values | None = None  # with hidden hands, where an estimate might contradict the answer
    all_open: bool = False
    best_defence: bool = False
    watch: bool = False  # the earlier cards matter
    counted: bool = False  # the learner is told which cards are still out
    bare: bool = False
    staging: Staging = field(default=Staging())

    @property
    def ask(self) -> Ask | None:
        return self.judge.ask

    @property
    def answers(self) -> tuple[Choice, ...]:
        return self.judge.answers

    @property
    def seat(self) -> int:
        """Who is asked."""
        return LEARNER if self.ask else self.round.turn

    @property
    def answer(self) -> Message:
        rules, by_seat = self.round.rules, self.ask is not None and self.ask.kind == "seat"
        named = [rules.seat_name(one) if by_seat and isinstance(one, int) else one for one in self.answers]
        return Message("classroom.answer", answers=named[0] if len(named) == 1 else Message("classroom.or", all=named))

    @property
    def revealed(self) -> tuple[Note, ...]:
        """The answer and its reasons, on a screen."""
        return Note(self.answer, "right"), *(Note(why) for why in self.reasons if why.key not in _FOR_PAPER)


class Listed(NamedTuple):
    """A problem that is not worked out until it is wanted."""

    title: Message
    pose: Callable[[], Problem]


def lesson_titles() -> dict[str, object]:
    """Of the course's lessons and then the teacher's own, by name."""
    return {**{listing.name: listing.title for listing in read_course()}, **own_titles()}


def lesson_title(name: str) -> object:
    """A lesson that is not here, named by a pupil's file, goes by that name."""
    title = next((listing.title for listing in read_course() if listing.name == name), coding_titles().get(name))
    return title or (own_title(path) if (path := own_lessons().get(name)) else quote(tidy_name(name)))


def title_of(lesson: Exercises) -> object:
    return lesson.title or lesson_title(lesson.name)


def own_drills(lesson: Exercises) -> list[Listed]:
    titles = (_title("classroom.title.drill", lesson, number) for number in range(1, len(lesson.drills) + 1))
    return [
        Listed(title, partial(_from_drill, drill, lesson, title))
        for title, drill in zip(titles, lesson.drills, strict=True)
    ]


def practice(lesson: Exercises, seed: int | str, numbers: Iterable[int]) -> list[Listed]:
    """The drills that endless practice deals to everyone who has this seed."""

    def pose(number: int) -> Problem:
        return _from_drill(
            practice_drill(lesson, seed, number), lesson, _title("classroom.title.practice", lesson, number)
        )

    return (
        [Listed(_title("classroom.title.practice", lesson, n), partial(pose, n)) for n in numbers]
        if lesson.practice
        else []
    )


def some_puzzles(seed: int | str, count: int, *, theme: str | None = None, level: int | None = None) -> list[Listed]:
    return [_listed_puzzle(puzzle) for puzzle in pick_puzzles(seed, count, theme=theme, level=level)]


def pick_puzzles(
    seed: int | str, count: int, *, theme: str | None, level: int | None, but: Container[str] = ()
) -> list[Puzzle]:
    """Easiest first. A larger count only adds to those of a smaller one."""
    themes = sorted({name for puzzle in puzzles() for name in puzzle.themes})
    if theme is not None and theme not in themes:
        raise HokmError("classroom.unknown_theme", word=quote(theme), known=themes)
    fitting = [one for one in puzzles() if theme in (None, *one.themes) and level in (None, one.level)]
    if not (fitting := [one for one in fitting if one.code not in but]):
        raise HokmError("puzzles.set.none")
    chosen = sorted(fitting, key=lambda puzzle: random.Random(f"{seed}/{puzzle.code}").random())[:count]
    return sorted(chosen, key=lambda puzzle: puzzle.level)


def find_problem(name: str, read: Callable[[str], Exercises] = read_lesson) -> Listed:
    """By the id under which answers are recorded, or by a puzzle's code."""
    first, _, rest = name.partition("/")
    if not rest or name.startswith(ID_PREFIX):
        return _listed_puzzle(find_puzzle(name))
    # Never a path: a name may come from a link, or from a pupil's file.
    if any(listing.name == first for listing in read_course()) or first in own_lessons():
        lesson = read(first)
        seed, _, number = rest.removeprefix("practice/").rpartition("/")
        if lesson.practice and rest.startswith("practice/") and number.isdecimal() and len(number) < 7 and int(number):
            return practice(lesson, seed, [int(number)])[0]
        if (opening := lesson.opening) and opening.id == name:
            title = _title("classroom.title.opening", lesson, 0)
            return Listed(title, partial(_from_drill, opening, lesson, title))
        for drill, listed in zip(lesson.drills, own_drills(lesson), strict=True):
            if drill.id == name:
                return listed
    raise HokmError("classroom.unknown_drill", word=quote(name))


def from_coach(position: Round, title: Message) -> Problem:
    """What the seat on turn should do, judged on what that seat knows."""
    view = position.view(position.turn)
    advice, seat = advise(view), position.rules.seat_name(position.turn)

    def why(move: Choice) -> Message:
        if move in advice.best:
            return advice.message
        return Message("classroom.coach.mistake" if move in advice.mistakes else "classroom.coach.unsure", move=move)

    return Problem(
        title=title,
        round=position,
        view=position.view(0),
        prompt=Message(key_for("classroom.ask.*", position.phase, MOVING_PHASES), seat=seat, card=view.offered),
        judge=Judge(view, None, advice.best, why),
        reasons=(advice.message, Message("classroom.coach.estimate", seat=seat)),
    )


def _title(key: str, lesson: Exercises, number: int) -> Message:
    return Message(key, lesson=title_of(lesson), number=number)


def _from_drill(drill: Drill, lesson: Exercises, title: Message) -> Problem:
    question, judge = drill.question, lesson.judge(drill)
    reasons = (judge(question.answers[-1]).why, drill.after.message if drill.after else None)
    return Problem(
        id=drill.id,
        title=title,
        round=drill.round,
        view=question.view,
        prompt=question.prompt,
        given=(drill.text.message,) if drill.text else (),
        judge=judge,
        reasons=tuple(filter(None, reasons)),
        line=() if question.ask else _until_it_pays(drill),
        all_open=question.all_open,
        best_defence=question.all_open,
        watch=drill.watch,
        counted=drill.panel,
        bare=not lesson.has_trumps or question.staging(None).bare,
        staging=question.staging(None),
    )


def _until_it_pays(drill: Drill) -> tuple[Round, ...]:
    question = drill.question
    rival = next(card for card in drill.round.legal_moves() if card not in question.answers)
    wrong, right = feedback.side_by_side(drill.round, rival, str(question.answers[-1]), question=question)
    return feedback.until(right, feedback.cost(wrong, right))


def _listed_puzzle(puzzle: Puzzle) -> Listed:
    title = Message("classroom.title.puzzle", code=puzzle.code, level=puzzle.level)
    return Listed(title, partial(_from_puzzle, puzzle, title))


def _from_puzzle(puzzle: Puzzle, title: Message) -> Problem:
    start = puzzle.start()
    end, hidden = play_out(start), isinstance(start, HiddenLine)
    return Problem(
        id=puzzle.id,
        title=title,
        round=puzzle.round,
        view=puzzle.round.view(0),
        prompt=explanation.task(start),
        given=tuple(explanation.conditions(puzzle.kind, start)),
        small_print=Message("puzzles.about.rule") if hidden and puzzle.players == 4 else None,
        judge=Judge(puzzle.round.view(start.seat), None, tuple(puzzle.answers), lambda _: None),
        reasons=tuple(explanation.explain(end)),
        line=tuple(step.round for step in steps_to(end)[1:]),
        proven=_proven(start),
        all_open=not hidden,
        best_defence=True,
        watch=hidden,
        counted=hidden,
    )


def _proven(start: Line) -> Values | None:
    if isinstance(start, OddsLine):
        chances = {card: percent(float(start.chance(card))) for card in start.cards}
        return Values(chances, start.right, (Message("puzzles.chance.exact"),))
    if isinstance(start, HiddenLine):
        signs = {
            card: Message("classroom.value.plain", value="✓" if card in start.right else "✗") for card in start.cards
        }
        return Values(signs, start.right, (Message("classroom.value.sure"),))
    return None
