import re
from xml.etree import ElementTree

import pytest

from hokm_tutor.display.cards import card_back, card_corner, card_defs, card_face
from hokm_tutor.game.cards import PACK


def ids(markup):
    return [element.get("id") for element in ElementTree.fromstring(markup).iter() if element.get("id")]


def test_the_definitions_are_small_and_survive_a_hidden_copy():
    defs = card_defs()
    assert len(defs.encode()) < 8000
    assert not re.search("gradient|pattern|clip|url|<text", defs, re.IGNORECASE)
    assert len(set(ids(defs))) == len(ids(defs))
    assert all(name.startswith("hk-") for name in ids(defs))


def test_each_card_differs_and_gets_just_the_definitions_it_uses():
    drawings = [card_back(), *map(card_face, PACK), *map(card_corner, PACK)]
    assert len(set(drawings)) == len(drawings)
    for drawing in drawings:
        defs = card_defs(drawing)
        assert set(re.findall('href="#([^"]+)"', defs + drawing)) == set(ids(defs))
        assert len(drawing) < 500


@pytest.mark.parametrize("card", [card for card in PACK if card.rank <= 10])
def test_a_number_card_has_as_many_pips(card):
    assert card_face(card).count(f'"#hk-p{card.suit}"') == card.rank
