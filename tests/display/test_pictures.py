import random
import re
from xml.etree import ElementTree

import pytest

from hokm_tutor import HokmError, Match, Round, Rules, parse_cards
from hokm_tutor.display.pictures import cards_picture, round_picture, table_picture
from hokm_tutor.locales import LANGUAGES

SVG = "{http://www.w3.org/2000/svg}"
ENDING = Round.from_hands(["AS 2H", "KS QD", "3C 4H", "JD 5S"], "H")


def drawn(picture):
    """Where each face-up card lies, read from the shapes alone."""
    places = {}
    for row in ElementTree.fromstring(picture).findall(f"{SVG}g"):
        left, top = map(int, re.findall(r"\d+", row.get("transform")))
        for card in row:
            shapes = " ".join(use.get("href", "") for use in card) + " "
            if rank := re.search(r"#hk-r(\w) ", shapes):
                places[rank[1] + re.search(r"#hk-[ic](\w) ", shapes)[1]] = (left + int(card.get("x")), top)
    return places


def test_cards_are_drawn_in_the_order_given_and_named():
    picture = cards_picture("2C AS TH")
    assert sorted(drawn(picture), key=drawn(picture).get) == ["2C", "AS", "TH"]
    assert "<title>3 cards: two of clubs, ace of spades and ten of hearts</title>" in picture
    assert drawn(cards_picture("")) == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_table_is_never_mirrored(lang):
    at = drawn(round_picture(ENDING, lang=lang))
    assert at["JD"][0] < at["AS"][0] < at["2H"][0] < at["KS"][0]
    assert at["3C"][1] < at["KS"][1] < at["AS"][1]


def test_a_view_shows_only_its_own_and_the_opened_hands():
    assert set(drawn(table_picture(ENDING.view(1)))) == {"KS", "QD"}
    assert set(drawn(table_picture(ENDING.view(0), open_hands={2: "3C 4H"}))) == {"AS", "2H", "3C", "4H"}
    swapped = Round.from_hands(["AS 2H", "KS JD", "3C 4H", "QD 5S"], "H")
    assert table_picture(swapped.view(0)) == table_picture(ENDING.view(0))


def test_a_finished_trick_stays_with_its_winner_ringed():
    three_played = ENDING.play("AS").play("KS").play("4H")
    assert 'class="winner"' not in round_picture(three_played)
    picture = table_picture(three_played.play("5S").view(0))
    ring = ElementTree.fromstring(picture).find(f"{SVG}rect[@class='winner']")
    assert (int(ring.get("x")) + 7, int(ring.get("y")) + 7) == drawn(picture)["4H"]
    assert set(drawn(picture)) == {"2H", "AS", "KS", "4H", "5S"}
    assert "North took the trick." in picture
    assert "South and North: 1" in picture


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_stage_of_a_round_fits_on_the_table(players):
    chance, lang = random.Random(players), list(LANGUAGES)[players % 3]
    state = Round.deal(Rules.preset("israeli", players), seed=1)
    while not state.over:
        picture = round_picture(state, lang=lang)
        assert set(drawn(picture)) >= {*state.trick, *(card for hand in state.hands for card in hand)}
        assert all(0 < x < 820 and 0 < y < 580 for x, y in drawn(picture).values())
        assert len(picture.encode()) < 14_000
        state = state.play(chance.choice(state.legal_moves()))


def test_the_games_objects_draw_themselves():
    hand, match = parse_cards("AS 2H"), Match.new(seed=1)
    assert set(drawn(hand[0]._repr_svg_())) == {"AS"}
    assert hand._repr_svg_() == ENDING.hands[0]._repr_svg_() == ENDING.view(0).hand._repr_svg_()
    assert len(drawn(ENDING._repr_svg_())) == 8
    assert set(drawn(ENDING.view(0)._repr_svg_())) == set(hand)
    assert set(drawn(match._repr_svg_())) == set(match.round.hands[0])


def test_an_unknown_language_is_refused():
    with pytest.raises(HokmError, match="no language"):
        cards_picture("AS", lang="xx")
