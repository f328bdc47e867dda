"""The learner's own mistakes. A match only keeps its finished rounds; the daily review has the coach search them."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from hokm_tutor.course.judging import Judge
from hokm_tutor.course.lessons.exercises import LEARNER
from hokm_tutor.course.mastery.skills import MISTAKE
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.view import View
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.coach import Advice, advise
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import breach, hint, support
from hokm_tutor.table.scene import Choice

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


class Mistake:
    """A kept mistake. Any move will do in its place that the coach does not call a mistake."""

    def __init__(self, text: str) -> None:
        *_, before, after = _read_round(text).replay()
        self.view, self.made = before.view(LEARNER), after.moves[-1]
        self.advice = advise(self.view)
        self.topic = _topic(self.view, self.advice)
        sound = tuple(move for move in self.view.legal_moves() if move not in self.advice.mistakes)
        self.judge = Judge(self.view, None, sound, self._why)

    def _why(self, choice: Choice) -> Message:
        chosen, best = parse_move(str(choice)), self.advice.move
        if chosen in self.judge.answers:
            return Message(
                "mastery.mistake.right" if chosen == best else "mastery.mistake.sound", move=chosen, best=best
            )
        fault = breach(self.view, chosen)
        why = fault.reason if fault and fault.move in self.advice.best else contrast(self.view, best, chosen, None)
        return Message("mastery.mistake.breach" if why else "mastery.mistake.wrong", why=why, move=chosen, best=best)
