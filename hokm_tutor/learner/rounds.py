"""Keeping a learner's finished rounds."""

import time
from dataclasses import replace

from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Record
from hokm_tutor.locales import HokmError


def keep_round(progress: Progress, finished: Round, seat: int | None, *, match: str, number: int | str = 1) -> None:
    """Keep a round that the learner played in this `seat`, to be listed, reviewed and plotted.

    `match` is a word that no other match has. The learner can read it, so it must not be the seed. Keeping the same
    `number` of a match again replaces that round, unless it was played alike.
    """
    if not finished.over:
        raise HokmError("growth.unfinished")
    name, seat = round_name(match, number), None if seat is None else finished.rules.check_seat(seat)
    kept = with_result(KeptRound(write_game(finished), seat, int(time.time())), finished)

    def keep(record: Record) -> Record:
        if (before := record.rounds.get(name)) and (before.text, before.seat) == (kept.text, seat):
            return record
        return replace(record, rounds={**_without(name, record).rounds, name: kept})

    progress.change(keep)


def take_back_round(progress: Progress, *, match: str, number: int) -> None:
    """The round is being played again, so its hands are hidden again."""
    progress.change(lambda record: _without(round_name(match, number), record))


def round_name(match: str, number: int | str) -> str:
    return f"{match}/{number}"


def with_result(kept: KeptRound, played: Round) -> KeptRound:
    points = tuple(played.points * (side == played.winner) for side in range(played.rules.sides))
    return kept._replace(players=played.rules.players, points=points)


def read_round(text: str) -> Round:
    game = read_game(text).game
    if not isinstance(game, Round) or not game.moves:
        raise HokmError("review.no_moves")
    return game


def _without(name: str, record: Record) -> Record:
    return replace(record, rounds={other: kept for other, kept in record.rounds.items() if other != name})
