"""The tables for whole games."""

from datetime import date

from hokm_tutor.activities.games.daily_deal import DailyDeal
from hokm_tutor.activities.games.match_play import MatchPlay
from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.room import Room
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.learner.query import page_query
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.widgets.table import Table, table_for


def play_match(*, lang: str = "en", seed: int | str | None = None) -> Table:
    """The unfinished match, or a new one under the learner's house rules.

    A `seed` starts a new one with fixed deals. On a page whose address ends in `?deal=today`, it is the deal of
    the day. Returns a widget in the language `lang`.
    """
    room = Room(this_tab().progress)
    if seed is not None:
        room.enter(MatchPlay.new(room, seed))
    else:
        room.enter(DailyDeal(room, date.today()) if page_query().get("deal") == "today" else MatchPlay.resume(room))
    return table_for(room, lang=lang)


def replay(game: Round | Match | str | bytes | None = None, *, lang: str = "en") -> Table:
    """A `game` to step through and review, given as an object or as text, with a box to paste or upload another.

    Returns a widget in the language `lang`.
    """
    room = Room(this_tab().progress)
    table = Replay(room, game if isinstance(game, Round | Match) else None)
    room.enter(table)
    if game is None:
        table.resume()
    elif not isinstance(game, Round | Match):
        table.open(game)
    return table_for(room, lang=lang)
