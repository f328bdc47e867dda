"""The coach's review of a round, with a way back into each decision that mattered."""

from functools import partial

from hokm_tutor.activities.games.round_play import RoundPlay
from hokm_tutor.activities.room import Room
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message
from hokm_tutor.players.review import review_steps
from hokm_tutor.table.fields import ReviewChart
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene, Tone, Wait

_SHARE_A_STEP = 0.04  # enough that the trips to the page add little, and little enough that it stays alive
_TONES: dict[str, Tone] = {"good": "right", "unlucky": "hint", "close": "plain", "mistake": "wrong"}


def open_review(room: Room, level: str, played: Round, seat: int) -> None:
    room.enter(RoundReview(room, level, played, seat))


def play_from(room: Room, level: str, start: Round, seat: int) -> None:
    room.enter(RoundPlay(room, start, level=level, people=(seat,), review=partial(open_review, room, level)))


class RoundReview(Activity):
    def __init__(self, room: Room, level: str, played: Round, seat: int) -> None:
        self._room, self._level, self._states, self._seat = room, level, list(played.replay()), seat
        self._steps = review_steps(played, seat)
        self._done = next(self._steps)

    def scene(self) -> Scene:
        review = self._done.review
        title = Message("games.title.review", seat=self._states[0].rules.seat_name(self._seat))
        leave = Action(Message("games.action.leave"), self._room.leave, main=review is not None)
        if review is None:
            panel = Panel(title=title, prompt=Message("games.review.working"), actions=(leave,))
            return Scene(panel, wait=Wait(self._step, progress=self._done.share))
        notes = [Note(review.summary)]
        for number, decision in enumerate(review.key_decisions, 1):
            text = Message("games.review.decision", number=number, title=decision.title, reasons=decision.reasons)
            again = partial(play_from, self._room, self._level, self._states[decision.index], self._seat)
            button = Action(Message("games.action.try_here"), again, name=f"try:{decision.index}")
            notes.append(Note(text, _TONES[decision.verdict], button))
        return Scene(Panel(title=title, notes=tuple(notes), actions=(leave,), fields=(ReviewChart(review),)))

    def _step(self) -> None:
        goal = self._done.share + _SHARE_A_STEP
        self._done = next(step for step in self._steps if step.review or step.share >= goal)
