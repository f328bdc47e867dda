"""A finished round as a record holds it."""

from collections.abc import Mapping
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from hokm_tutor.game.rules import SEATS

_DAY = 86_400
TIMES = range(2 * _DAY, 365 * 1000 * _DAY)  # every system can turn these into a date
UNDATED = 0  # format 1 did not say when a round was played
_MOST_POINTS, _MOST_GIVEN_AWAY = 10**9, 100


class KeptRound(NamedTuple):
    text: str  # with all the hands
    seat: int | None = 0  # the learner's; None where several people shared the screen
    at: int = UNDATED  # seconds since 1970, UTC
    players: int = 0  # 0 until the text has been read
    points: tuple[int, ...] = ()  # what each side scored
    losses: Mapping[str, float] | None = None  # once reviewed: the winning chance given away, by kind of move
    mistakes: tuple[tuple[int, str], ...] = ()  # not yet in the daily review: each one's place in the moves, and topic

    @property
    def awaits_review(self) -> bool:
        return self.losses is None and self.seat is not None

    @property
    def as_played(self) -> tuple[str, int | None, int]:
        """Without what a review adds."""
        return self.text, self.seat, self.at


KeptRounds: TypeAlias = Mapping[str, KeptRound]  # the oldest first, each named MATCH/NUMBER
_KEYS, _values = frozenset(KeptRound._fields), itemgetter(*KeptRound._fields)


def both_rounds(ours: KeptRounds, theirs: KeptRounds) -> KeptRounds:
    """Each round once, reviewed if either has its review. Where one name stands for two, theirs gets a new one."""
    both = dict(ours)
    names = {(name.partition("+")[0], kept.as_played): name for name, kept in ours.items()}
    for name, kept in theirs.items():
        stem = name.partition("+")[0]
        if (key := (stem, kept.as_played)) not in names:
            tried = (f"{stem}+{n}" if n else name for n in count())
            names[key] = next(one for one in tried if one not in both and (one == name or one not in theirs))
        if names[key] not in both or (both[names[key]].losses is None and kept.losses is not None):
            both[names[key]] = kept
    return dict(sorted(both.items(), key=lambda pair: pair[1].at))


def read_rounds(stored: Mapping[str, Any]) -> KeptRounds:
    """From what `are_rounds` has passed."""
    return {name: KeptRound(one) if isinstance(one, str) else _read_round(one) for name, one in stored.items()}


def _read_round(stored: dict[str, Any]) -> KeptRound:
    text, seat, at, players, points, losses, mistakes = _values(stored)
    return KeptRound(text, seat, at, players, tuple(points), losses, tuple(map(tuple, mistakes)))


def are_rounds(stored: object) -> bool:
    """Format 1 has only the texts."""
    return isinstance(stored, dict) and all(isinstance(one, str) or _is_round(one) for one in stored.values())


def _is_round(stored: object) -> bool:
    if not isinstance(stored, dict) or stored.keys() != _KEYS:
        return False
    text, seat, at, players, points, losses, mistakes = _values(stored)
    return (
        (type(text), type(at), type(players), type(points), type(mistakes)) == (str, int, int, list, list)
        and (at in TIMES or at == UNDATED)
        and (players in SEATS or not players)
        and (seat is None or (type(seat) is int and 0 <= seat < (players or max(SEATS))))
        and len(points) <= players
        and all(type(scored) is int and 0 <= scored < _MOST_POINTS for scored in points)
        and (losses is None or (isinstance(losses, dict) and all(map(_is_loss, losses.values()))))
        and all(isinstance(one, list) and tuple(map(type, one)) == (int, str) for one in mistakes)
    )


def _is_loss(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= _MOST_GIVEN_AWAY
