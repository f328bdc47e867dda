import copy
import pickle

import pytest

from hokm_tutor import HokmError
from hokm_tutor.game.cards import PACK, Card, shuffle


def test_cards_are_ordered_by_rank_not_as_text():
    assert sorted(map(Card, ["AC", "TC", "9C", "KC", "2C", "QC", "JC"])) == ["2C", "9C", "TC", "JC", "QC", "KC", "AC"]
    assert Card("AS") > "KS" and Card("TS") >= "9S" and "KS" < Card("AS")  # noqa: SIM300


def test_a_card_is_frozen_and_survives_copying():
    card = Card("TH")
    with pytest.raises(AttributeError):
        card.rank = 3
    assert pickle.loads(pickle.dumps(card)) is card is copy.deepcopy(card)
    assert (str(card), card.label, card.rank, card.suit) == ("TH", "10♥", 10, "H")


@pytest.mark.parametrize("text", ["", "1S", "AX", "ASS", None, 7])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(HokmError, match="is not a card"):
        Card(text)


def test_a_seed_gives_the_same_shuffle_in_every_release():
    assert shuffle(PACK, "7/1")[:6] == ("AS", "4D", "QD", "KS", "KH", "AH")
