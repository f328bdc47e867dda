"""A round as one player remembers it."""

import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, Round, Rules, advise, card_odds, read_game, read_view
from hokm_tutor.game.cards import shuffle
from hokm_tutor.game.notation import read_any, write_rules
from hokm_tutor.game.notation.writing import write_recollection
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.rules import SEATS
from hokm_tutor.locales import LANGUAGES
from tests.game.random_play import any_rules

HAND = "Trump: hearts\nHakem: South\nSouth: AK5.AQ2.J842.K76\n"
ENDING = "Trump: hearts\nHakem: South\nLeader: East\nTricks: 5 5\nSouth: AS KS 2H\nUnseen: ♠QJT4 ♦A9 ♣K43\n"


def laid_out(rules, size, seed):
    pack, chance = shuffle(rules.pack, seed), random.Random(seed)
    hands = [pack[at * size :][:size] for at in range(rules.players)]
    trump, hakem = chance.choice([*"SHDC", "saras"]), chance.randrange(rules.players)
    return Round.from_hands(hands, trump, hakem=hakem, rules=rules)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(any_rules(), st.integers(0, 10**6), st.sampled_from(list(LANGUAGES)))
def test_any_real_play_reads_as_the_view_that_the_seat_had(rules, seed, lang):
    chance, names = random.Random(seed), SEATS[rules.players]
    state, seat = laid_out(rules, rules.hand_size, seed), chance.randrange(rules.players)
    text = f"Rules: {write_rules(rules)}\nTrump: {state.trump}\nHakem: {names[state.hakem]}\n"
    text += f"{names[seat]}: {state.hands[seat]}\nPlay:"
    for _ in range(chance.randrange(60)):
        state = state if state.over else state.play(chance.choice(state.legal_moves()))
    text = " ".join([text, *(card for _, card in state.history)])
    assert read_view(text) == state.view(seat)
    recalled = read_any(text).game
    assert read_any(write_recollection(recalled, "Friday", lang)) == ("Friday", recalled)


@pytest.mark.parametrize(("players", "size"), [(4, 2), (3, 3)])
@pytest.mark.parametrize("seed", range(6))
def test_a_card_is_taken_just_when_some_deal_allows_it(players, size, seed):
    start = laid_out(Rules(players=players), size, seed)
    unseen, cuts = start.view(0).unseen, range(0, size * (players - 1), size)
    layouts = {tuple(frozenset(cards[at : at + size]) for at in cuts) for cards in permutations(unseen)}
    rounds = [Round.from_hands([start.hands[0], *hands], start.trump, hakem=start.hakem) for hands in layouts]
    recalled = Recollection.begin(start.hands[0], start.trump, rules=start.rules, hakem=start.hakem, unseen=unseen)
    while not recalled.now.over:
        possible = sorted({card for state in rounds for card in state.legal_moves()})
        for card in set(start.rules.pack).difference(possible):
            with pytest.raises(HokmError):
                recalled.play(card)
        after = {card: recalled.play(card) for card in possible}
        card = random.Random(seed).choice(possible)
        recalled, rounds = after[card], [state.play(card) for state in rounds if card in state.legal_moves()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HAND + "Play: AS 2S 3S 4S\nKS 2S", "Line 5: 2♠ is there twice: it is also on line 4"),
        (HAND + "Play: AS KS", "Line 4: It is East's turn, but K♠ is in South's hand"),
        (
            HAND + "Play: AS 2S KS 3S",
            "Line 4: It is North's turn.* If only two played, add the line “Rules: players=2”",
        ),
        (HAND + "Play: QS", "Line 4: It is South's turn, and South does not hold Q♠"),
        (HAND + "Leader: West\nPlay: QS 2D", "Line 5: South must follow suit"),
        (HAND + "Play: AS 2C 3S 4S\nKS 9S", "Line 5: East cannot have 9♠: when spades were led in trick 1, East did"),
        (
            HAND + "Play: AS 2C 3C\n4C",
            "Line 5: No deal fits 4♣: the play shows that East, North and West have no spades",
        ),
        (
            ENDING + "Play: QS 3C 4C",
            "Line 7: No deal fits 4♣: the play shows that North and West have no .* 3, where they need 4",
        ),
        (ENDING + "Play: 2D", "Line 7: East cannot play 2♦: it was out of play"),
        (ENDING + "Play: QS TS JS AS KS 4S 3C KC\n2H", "Line 8: The round is over"),
        (ENDING.replace("K43", "K4"), "Line 6: The other players need 9 cards in all, but this leaves them 8"),
        (ENDING.replace("K43", "K43 AS"), "Line 6: A♠ is there twice"),
        (ENDING.replace("5 5", "5 4"), "Line 4: The tricks do not fit"),
        (HAND.replace("K76", "K765"), "Line 3: A hand holds from 1 to 13 cards, not 14"),
        (HAND.replace("K76", "K7"), "Line 3: This hand has 12 of its 13 cards"),
        (HAND.replace("K76", "KQJT76"), "Line 3: This hand has 16 of its 17 cards"),
        (HAND.replace("K76", "KQJT976") + "Play: KC 2C", "Line 4: 2♣ is left out of the pack"),
        (HAND.replace("South: A", "East: A") + "Rules: players=2", "Line 3: “East” is not a seat"),
        (HAND + "Rules: players=2\nDiscards: 2S\nPlay: AS 2S", "Line 6: North cannot play 2♠"),
        (HAND + "Call: vasat", "Line 4: “Call” cannot be used"),
        (HAND + "North: QJ4.KJ3.A97.AQT9", "more than one hand"),
        (HAND + "North: QJ4.KJ3.A97.AQT9\nUnseen: 2S", "Line 5: “Unseen” is for a text with only your own hand"),
        (HAND.replace("Trump: hearts\n", ""), "“Trump:” is missing"),
    ],
)
def test_impossible_play_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(HokmError, match=cause) as refused:
        read_view(text)
    assert all(refused.value.text(lang) for lang in LANGUAGES)


def test_an_ending_is_the_view_of_the_whole_position():
    whole = Round.from_hands(["AS KS 2H", "QS 4S 9D", "TS 3C 4C", "JS AD KC"], "H", leader=1, tricks=(5, 5))
    assert read_view(ENDING + "Play: QS 10S JS") == whole.play("QS").play("TS").play("JS").view(0)
    recalled = read_any(ENDING).game
    assert read_any(write_recollection(recalled, "", "he")).game == recalled


def test_who_plays():
    assert read_view(HAND + "East: ?\nNorth:\nWest: -").rules.players == 4
    assert read_view(HAND.replace("K76", "KQJT976")).rules.players == 3
    assert read_view(HAND, rules=Rules.preset("pagat", 2)).rules == Rules.preset("pagat", 2)
    assert read_view(HAND, rules=Rules.preset("pagat", 3)).rules == Rules.preset("pagat", 4)


def test_one_of_two_players_counts_the_cards_that_they_saw_go_out():
    view = read_view(HAND + "Rules: players=2\nDiscards: KH 3C\nPlay: AS 2S")
    assert "KH" not in card_odds(view)
    assert card_odds(view)["JH"][1] == pytest.approx(12 / 36)
    assert advise(view).move in view.hand


def test_what_needs_every_hand_says_so():
    with pytest.raises(HokmError, match="Line 3: Only South's cards are given"):
        read_game(HAND)
