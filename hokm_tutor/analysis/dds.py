"""Whole four-player deals, solved by DDS through the optional package endplay."""

import shlex
import subprocess
import sys
from importlib.util import find_spec

from hokm_tutor.game.cards import RANKS, SUITS, Card
from hokm_tutor.game.round import Round


def has_dds() -> bool:
    return find_spec("endplay") is not None


def install_command() -> str:
    """What adds DDS to this very Python, which is seldom the one on `PATH`. An environment that uv made has no pip."""
    python = sys.executable
    installer = [python, "-m", "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", python]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*installer, "endplay"])


def solve_with_dds(position: Round) -> dict[Card, int]:
    """`solve_board` runs on the calling thread alone, and reuses one table of its own."""
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    twin = position.ranking.twin  # DDS knows only the usual order
    # The cards on the table go back to their hands, to be played again below.
    hands = [
        [*hand, *(card for who, card in position.plays if who == seat)] for seat, hand in enumerate(position.hands)
    ]
    text = " ".join(
        ".".join("".join(twin(card)[0] for card in hand if card.suit is suit) for suit in SUITS) for hand in hands
    )
    strain = Denom(next((at for at, suit in enumerate(SUITS) if suit is position.trump), Denom.nt))
    deal = Deal(text, first=Player(position.leader), trump=strain)
    for card in position.trick:
        deal.play(twin(card)[::-1])
    values = {RANKS[card.rank.to_alternate() - 2] + SUITS[card.suit]: tricks for card, tricks in solve_board(deal)}
    return {card: values[twin(card)] for card in position.hands[position.turn] if twin(card) in values}
