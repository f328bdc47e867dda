from dataclasses import replace

import numpy as np
import pytest

from hokm_tutor import Round, bot
from hokm_tutor.game.cards import PACK
from hokm_tutor.players.network.batch import SARAS, Style, unpack
from tools.training.company import Company
from tools.training.dealing import deal


def midway(players):
    """Tables in varied company, after a dozen cards and one more."""
    rng = np.random.default_rng(0)
    company = Company.seat(rng, 20, players)
    tables, tells, *_ = deal(rng, company.styles, players)
    for _ in range(13):
        moves = company.by_habit(rng, tables, tells)
        assert unpack(tables.legal())[np.arange(len(tables)), moves].all()
        tables, tells = tables.play(moves), tells.play(tables, moves)
    return tables, tells


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_table_has_an_expert_and_every_style_sits_at_some(players):
    styles = Company.seat(np.random.default_rng(0), 200, players).styles[:, :players]
    assert (styles == Style.EXPERT).any(1).all()
    assert all(set(seat) == set(Style) for seat in styles.T)


def test_the_beginner_of_the_training_tables_plays_the_ranks_that_the_bot_does():
    rng, beginners = np.random.default_rng(0), np.full((12, 4), Style.BEGINNER)
    first = 0 * beginners
    company = replace(Company.seat(rng, 12, 4), plays_as=beginners, leads=first, wins=first, throws=first)
    tables, tells, owners, trump = deal(rng, beginners, 4)
    hands = [[[PACK[at] for at in np.flatnonzero(row == seat)] for seat in range(4)] for row in owners]
    calls = ["saras" if call == SARAS else "SHDC"[call] for call in trump]
    rounds = list(map(Round.from_hands, hands, calls))
    for _ in range(28):
        moves = company.by_habit(rng, tables, tells)
        suit, bit = np.divmod(moves, 13)
        cards = [PACK[at] for at in 13 * ((suit + trump) % 4) + tells.ranks[np.arange(12), suit, bit]]
        assert [card.rank for card in cards] == [bot("beginner").choose(one.view(one.turn)).rank for one in rounds]
        rounds = list(map(Round.play, rounds, cards))
        tables, tells = tables.play(moves), tells.play(tables, moves)
