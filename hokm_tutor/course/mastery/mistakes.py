"""The learner's own mistakes. A match only keeps its finished rounds; the daily review has the coach search them."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from hokm_tutor.course.lessons.exercises import LEARNER
from hokm_tutor.course.mastery.skills import MISTAKE
from hokm_tutor.course.playing import Playing
from hokm_tutor.course.scene import Choice, Note, Scene, Session, Tone, action
from hokm_tutor.game.cards import Move
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.bots import bot
from hokm_tutor.players.coach import Advice, advise
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import breach, hint, support

MOST_ROUNDS = 20
MOST_A_ROUND = 2
_OTHER_TABLES = {2: "two-players", 3: "three-players"}


def keep_round(progress: Progress, name: str, finished: Round) -> None:
    """A round that is taken back and finished again replaces itself."""
    text = write_game(finished)

    def keep(record: Record) -> Record:
        others = [pair for pair in record.rounds.items() if pair[0] != name]
        return replace(record, rounds=dict([*others, (name, text)][-MOST_ROUNDS:]))

    progress.change(keep)


def search_round(progress: Progress, name: str, text: str) -> Iterator[float]:
    """Swap a kept round for its worst mistakes. Yields the share done after each decision."""
    try:
        states = list(_read_round(text).replay())
    except HokmError:
        states = []
    choices = [at for at, state in enumerate(states[:-1]) if state.turn == LEARNER and len(state.legal_moves()) > 1]
    found = []
    for done, at in enumerate(choices, 1):
        view, played = states[at].view(LEARNER), states[at + 1].moves[-1]
        advice = advise(view)
        if played in advice.mistakes:
            cost = advice.values[advice.move] - advice.values[played]
            found.append((cost, write_game(states[at + 1]), _topic(view, advice)))
        yield done / len(choices)
    worst = {
        MISTAKE + sha256(kept.encode()).hexdigest()[:12]: (kept, topic)
        for _, kept, topic in sorted(found)[-MOST_A_ROUND:]
    }

    def swap(record: Record) -> Record:
        new = {key: pair for key, pair in worst.items() if key not in record.mistakes}
        return replace(
            record,
            answers=(*record.answers, *(Answer.now(key, right=False, topic=topic) for key, (_, topic) in new.items())),
            rounds={key: kept for key, kept in record.rounds.items() if (key, kept) != (name, text)},
            mistakes={**record.mistakes, **{key: kept for key, (kept, _) in new.items()}},
        )

    progress.change(swap)


def _topic(view: View, advice: Advice) -> str:
    return _OTHER_TABLES.get(view.rules.players) or (support(view, advice.move) or hint(view)).principle


def _read_round(text: str) -> Round:
    game = read_game(text).game
    if not isinstance(game, Round) or not game.moves:
        raise HokmError("review.no_moves")
    return game


class MistakeTable(Session):
    """The position again. Any move will do that the coach does not call a mistake."""

    def __init__(self, name: str, progress: Progress) -> None:
        made = _read_round(progress.read().mistakes.get(name, ""))
        self._name, self._progress, self._made = name, progress, made.moves[-1]
        self._start = list(made.replay())[-2]
        self._view = self._start.view(LEARNER)
        self._advice = advise(self._view)
        self._chosen: Move | None = None
        self.result: bool | None = None

    @property
    def finished(self) -> bool:
        return self._chosen is not None and self._chosen not in self._advice.mistakes

    def choose(self, choice: Choice) -> None:
        if self.finished:
            raise HokmError("table.not_your_turn")
        playing = Playing(self._start, bot("club").choose)
        playing.play(str(choice))
        self._chosen = playing.round.moves[-1]
        if self.result is None:
            self.result = self.finished
            self._progress.record(self._name, right=self.result, topic=_topic(self._view, self._advice))

    def press(self, name: str) -> None:
        self._chosen = None

    def game(self) -> Round:
        return self._start

    def scene(self) -> Scene:
        chosen, advice = self._chosen, self._advice
        if chosen is None:
            scene = Scene(view=self._view, to_move=True, guided=True, notes=(Note(_says("intro")),))
            # The learner watched the earlier tricks then, and cannot now.
            return replace(scene, counting="open") if self._view.finished_tricks else scene
        tone: Tone = "right" if self.finished else "wrong"
        return Scene(
            view=self._view,
            to_move=not self.finished,
            guided=True,
            notes=(Note(self._verdict(chosen), tone), Note(advice.message), Note(_says("then", move=self._made))),
            marks={advice.move: "hint", chosen: tone},
            actions=(action("restart"),) if self.finished else (),
        )

    def _verdict(self, chosen: Move) -> Message:
        best = self._advice.move
        if self.finished:
            return _says("right", move=chosen) if chosen == best else _says("sound", move=chosen, best=best)
        fault = breach(self._view, chosen)
        if fault and fault.move in self._advice.best:
            return _says("breach", why=fault.reason, best=best)
        if drawback := contrast(self._view, best, chosen, None):
            return _says("breach", why=drawback, best=best)
        return _says("wrong", move=chosen, best=best)


def _says(key: str, **values: object) -> Message:
    return Message(f"mastery.mistake.{key}", **values)
