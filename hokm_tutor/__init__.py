"""Hokm, the Persian trick-taking game: an engine, bots and a coach. The card table is in `hokm_tutor.widgets`."""

import sys

# `python -m hokm_tutor` puts the current folder first, where a pupil's random.py would run in place of Python's own.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].partition(".")[0] == __name__ and not sys.flags.safe_path:
    sys.path.append(sys.path.pop(0))

from hokm_tutor.analysis.odds import card_odds
from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.puzzles.collection import puzzles
from hokm_tutor.game.cards import Card
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_game, read_view, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError
from hokm_tutor.players.bots import bot
from hokm_tutor.players.coach import advise

__all__ = [
    "Card",
    "HokmError",
    "Match",
    "Round",
    "Rules",
    "View",
    "advise",
    "bot",
    "card_odds",
    "parse_cards",
    "puzzles",
    "read_game",
    "read_view",
    "solve",
    "write_game",
]
