"""One choice in anybody's position, for the seat on turn. Nothing is played on, and nothing is recorded."""

from collections.abc import Iterable

from hokm_tutor.course.judging import Judge, Verdict, each
from hokm_tutor.course.lessons.exercises import LEARNER, Drill
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.questions import Question, Staging
from hokm_tutor.course.lessons.reading import parse_answers
from hokm_tutor.game.cards import Cards
from hokm_tutor.game.notation import read_game
from hokm_tutor.game.round import Round
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.table.scene import Activity, Choice, Felt, Note, Panel, Scene, Turn
from hokm_tutor.table.timeline import ends_a_trick


class Picking(Activity):
    """The choice stays open, so that a later one takes the place of the last."""

    def __init__(self, position: Round | str, goal: str | None, answers: str | Iterable[str] | None) -> None:
        if goal is not None and answers is not None:
            raise HokmError("pick.goal_and_answers")
        self._round = _round(position)
        self._question = None if goal is None else _question(self._round, goal)
        self._judge = self._question.judge if self._question else _judge(self._round, answers)
        self._verdict: Verdict | None = None

    @property
    def chosen(self) -> Choice | None:
        return self._verdict.choice if self._verdict else None

    @property
    def right(self) -> bool | None:
        return self._verdict.right if self._verdict and self._judge.answers else None

    def _choose(self, choice: Choice) -> None:
        self._verdict = self._judge(choice)

    def scene(self) -> Scene:
        question, position, seat, note = self._question, self._round, self._round.turn, self._note()
        staging = question.staging(self.chosen if self.right else None) if question else Staging()
        view, others = staging.view or self._judge.view, dict(enumerate(position.hands))
        del others[seat]
        # Of several cards that are wrong together, some may be right.
        marked = () if self.chosen is None or (isinstance(self.chosen, Cards) and not self.right) else each(self.chosen)
        felt = Felt(
            view,
            Turn(self._choose, self._judge.ask),
            people=(seat,),
            open_hands=others if question and question.all_open else {},
            marks=dict.fromkeys(marked, note.tone) if note else {},
            held=ends_a_trick(position) and not view.trick,
            turned_up=staging.turned_up,
        )
        prompt = question.prompt if question else None
        return Scene(Panel(prompt=prompt, notes=(note,) if note else ()), felt)

    def _note(self) -> Note | None:
        if (verdict := self._verdict) is None:
            return None
        if self.right is None:
            return Note(Message("pick.chosen", choice=verdict.choice), "hint")
        return verdict.note


def _round(position: Round | str) -> Round:
    game = read_game(position).game if isinstance(position, str) else position
    if not isinstance(game, Round):
        raise HokmError("pick.not_a_position", kind=type(game).__name__)
    return game


def _question(position: Round, goal: str) -> Question:
    known = tuple(name for name, one in GOALS.items() if not one.about_a_suit)
    if goal not in known:
        key = "pick.goal_needs_suit" if goal in tuple(GOALS) else "pick.unknown_goal"
        raise HokmError(key, goal=quote(goal), known=known)
    try:
        return Drill(id="", goal=goal, round=position, seat=position.turn).question
    except HokmError as error:
        # What a goal needs is worded for a drill, where the learner sits South.
        key = "pick.misfit_elsewhere" if position.turn != LEARNER else "pick.misfit"
        raise HokmError(key, goal=goal, seat=position.rules.seat_name(position.turn), cause=error.message) from None


def _judge(position: Round, answers: str | Iterable[str] | None) -> Judge:
    if position.over:
        raise HokmError("game.round_over")
    moves = () if answers is None else parse_answers(answers, position)
    for move in moves:
        try:
            position.play(move)
        except HokmError as error:
            raise HokmError("pick.unplayable_answer", card=move, cause=error.message) from None
    return Judge(position.view(position.turn), None, moves, lambda _: None)
