"""The learner's own mistakes. The review of a round notes its worst, and the daily review takes them from there."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from hokm_tutor.course.judging import Judge
from hokm_tutor.course.mastery.skills import MISTAKE
from hokm_tutor.game.notation import write_game
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.view import View
from hokm_tutor.learner.record import Answer, Record
from hokm_tutor.learner.rounds import read_round
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players import review
from hokm_tutor.players.coach import Advice, advise
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import breach, hint, support
from hokm_tutor.table.scene import Choice

MOST_ROUNDS = 20
MOST_A_ROUND = 2
_OTHER_TABLES = {2: "two-players", 3: "three-players"}


def worst_mistakes(choices: Iterable[review.Choice]) -> tuple[tuple[int, str], ...]:
    """Each one's place in the round's moves, and its topic."""
    wrong = [one for one in choices if one.played in one.advice.mistakes]
    wrong.sort(key=lambda one: one.advice.values[one.advice.move] - one.advice.values[one.played])
    return tuple((one.at, _topic(one.view, one.advice)) for one in wrong[-MOST_A_ROUND:])


def rounds_to_learn_from(record: Record) -> list[str]:
    """Of the latest rounds, those that may hold a mistake that the daily review has not taken, the latest first."""
    own = [(name, kept) for name, kept in record.rounds.items() if kept.seat is not None]
    return [name for name, kept in reversed(own[-MOST_ROUNDS:]) if kept.awaits_review or kept.mistakes]


def take_mistakes(name: str, record: Record) -> Record:
    """Those of this round become misses, which are due at once."""
    if not (kept := record.rounds.get(name)):
        return record
    answers, mistakes = list(record.answers), dict(record.mistakes)
    with suppress(HokmError):
        after = dict(enumerate(read_round(kept.text).replay(), -1))
        for text, topic in ((write_game(after[at]), topic) for at, topic in kept.mistakes if at in after):
            if (key := MISTAKE + sha256(text.encode()).hexdigest()[:12]) not in mistakes:
                mistakes[key] = text
                answers.append(Answer.now(key, right=False, topic=topic))
    rounds = {**record.rounds, name: kept._replace(mistakes=())}
    return replace(record, answers=tuple(answers), rounds=rounds, mistakes=mistakes)


def _topic(view: View, advice: Advice) -> str:
    return _OTHER_TABLES.get(view.rules.players) or (support(view, advice.move) or hint(view)).principle


class Mistake:
    """A kept mistake. Any move will do in its place that the coach does not call a mistake."""

    def __init__(self, text: str) -> None:
        *_, before, after = read_round(text).replay()
        self.view, self.made = before.view(before.turn), after.moves[-1]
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
