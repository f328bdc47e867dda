"""The coach's review of a round, with a way back into each decision that mattered."""

from functools import partial

from hokm_tutor.course.games.commentary import label
from hokm_tutor.course.games.room import Room
from hokm_tutor.course.games.round_table import RoundTable
from hokm_tutor.course.scene import Action, Note, Scene, Session, Tone
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message
from hokm_tutor.players.review import review_steps

_SHARE_A_STEP = 0.04  # enough that the trips to the page add little, and little enough that it stays alive
_TONES: dict[str, Tone] = {"good": "right", "unlucky": "hint", "close": "plain", "mistake": "wrong"}


def open_review(room: Room, level: str, played: Round, seat: int) -> None:
    room.enter(ReviewTable(room, level, played, seat))


class ReviewTable(Session):
    def __init__(self, room: Room, level: str, played: Round, seat: int) -> None:
        self._room, self._level, self._round, self._seat = room, level, played, seat
        self._steps = review_steps(played, seat)
        self._done = next(self._steps)

    def scene(self) -> Scene:
        review = self._done.review
        return Scene(
            view=self._round.view(self._seat),
            felt=False,
            title=Message("games.title.review", seat=self._round.rules.seat_name(self._seat)),
            prompt=None if review else Message("games.review.working"),
            notes=self._notes(),
            actions=(Action("leave", label("leave"), main=review is not None),),
            waiting=review is None,
            progress=None if review else self._done.share,
            review=review,
        )

    def step(self) -> None:
        goal = self._done.share + _SHARE_A_STEP
        self._done = next(step for step in self._steps if step.review or step.share >= goal)

    def press(self, name: str) -> None:
        start = list(self._round.replay())[int(name.removeprefix("try:"))]
        review = partial(open_review, self._room, self._level)
        self._room.enter(RoundTable(start, level=self._level, people=(self._seat,), review=review))

    def _notes(self) -> tuple[Note, ...]:
        review = self._done.review
        if review is None:
            return ()
        notes = [Note(review.summary)]
        for number, decision in enumerate(review.key_decisions, 1):
            text = Message("games.review.decision", number=number, title=decision.title, reasons=decision.reasons)
            notes.append(Note(text, _TONES[decision.verdict], Action(f"try:{decision.index}", label("try_here"))))
        return tuple(notes)
