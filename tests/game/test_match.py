import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, Match, Round, Rules
from hokm_tutor.game.cards import PACK, Card
from hokm_tutor.game.hakem import find_hakem, next_hakem
from tests.game.random_play import any_rules, random_match

SUITED = [PACK[at : at + 13] for at in range(0, 52, 13)]


def kot_for_south():
    played = Round.from_hands(SUITED, "S")
    while not played.over:
        played = played.play(played.legal_moves()[0])
    return played


def test_a_match_ends_at_seven_points_or_more():
    match = Match.from_rounds([kot_for_south()] * 3, seed=1)
    assert (match.scores, match.over, match.hakem) == ((6, 0), False, 0)
    match = Match.from_rounds([kot_for_south()] * 4, seed=1)
    assert (match.scores, match.over, match.winner, match.legal_moves()) == ((8, 0), True, 0, ())
    with pytest.raises(HokmError, match="match is over"):
        match.play("S")


@pytest.mark.parametrize(
    ("rules", "hands", "tricks", "hakem"),
    [
        (Rules.preset(), "AS 2S 3S 4S", (6, 6), 0),
        (Rules.preset(), "2S 3S 4S AS", (6, 6), 1),
        (Rules(next_hakem_pairs="winner"), "2S 3S 4S AS", (6, 6), 3),
        (Rules.preset(players=3), "2S 3S AS", (5, 5, 6), 2),
        (Rules.preset("pagat", 3), "2S 3S AS", (5, 5, 6), 1),
        (Rules.preset(players=3), "AS 3S 2S", (5, 6, 5), 2),
        (Rules.preset(players=2), "2S AS", (6, 6), 1),
    ],
)
def test_who_follows_south_as_hakem(rules, hands, tricks, hakem):
    played = Round.from_hands(hands.split(), "H", tricks=tricks, rules=rules)
    for card in hands.split():
        played = played.play(card)
    assert next_hakem(played) == hakem


def test_the_first_ace_favours_the_first_seat_as_counting_says():
    found = [find_hakem(Rules.preset(), seed) for seed in range(8000)]
    assert all([card.rank for _, card in cards].index(14) == len(cards) - 1 for _, cards in found)
    shares = Counter(finding.hakem for finding in found)
    assert [shares[seat] / 8000 for seat in range(4)] == pytest.approx([0.2803, 0.2593, 0.2395, 0.2209], abs=0.015)


@pytest.mark.parametrize(("way", "highest"), [("two-to-nine", 9), ("highest", 14)])
def test_the_highest_card_ways_draw_again_until_one_card_wins(way, highest):
    found = [find_hakem(Rules(first_hakem=way), seed) for seed in range(200)]
    assert any(len(cards) > 4 for _, cards in found)
    for hakem, cards in found:
        draws = [
            [card.rank * (card.rank <= highest) for _, card in cards[at : at + 4]] for at in range(0, len(cards), 4)
        ]
        assert [ranks.count(max(ranks)) == 1 for ranks in draws] == [False] * (len(draws) - 1) + [True]
        assert draws[-1][hakem] == max(draws[-1])


@settings(max_examples=40)
@given(any_rules(), st.integers(0, 10**6))
def test_every_match_ends_and_undo_agrees_with_replay(rules, seed):
    states = random_match(rules, seed)
    end = states[-1]
    assert end.over and sum(end.scores) == sum(played.points for played in end.rounds)
    assert list(end.replay()) == states
    for at in random.Random(seed).sample(range(1, len(states)), 8):
        assert states[at].undo() == states[at - 1]
    assert end.finding.hakem == states[0].hakem


@settings(max_examples=40)
@given(any_rules(), st.integers(0, 10**6))
def test_every_card_is_accounted_for(rules, seed):
    for state in random_match(rules, seed)[-1].round.replay():
        cards = [*state.stock, *(card for _, card in state.history)]
        cards += [card for pile in state.hands + state.set_aside for card in pile]
        keeps = sum(choice == "keep" for _, choice in state.draws)
        unseen = 0 if rules.burnt_seen else keeps
        if rules.players == 2 and state.phase in ("play", "over"):
            unseen += max(42 - 2 * len(state.draws) - 2, 0)
        assert len(set(cards)) == len(cards) == len(rules.pack) - unseen


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    return {card for item in value for card in cards_in(item)} if isinstance(value, tuple) else set()


@settings(max_examples=40)
@given(any_rules(), st.integers(0, 10**6))
def test_no_view_shows_what_its_seat_did_not_see(rules, seed):
    """A witness at each seat notes the cards that pass before its eyes."""
    seen, before = [set() for _ in range(rules.players)], None
    for state in random_match(replace(rules, target=1), seed)[-1].round.replay():
        if before and before.redeals != state.redeals:
            seen = [set() for _ in seen]
        if before and before.phase == "draw":
            if rules.burnt_seen:
                seen[before.turn].add(before.stock[1])
            if state.phase == "play":
                seen[state.hakem].update(before.stock[2:][-2:])
        if state.phase == "draw":
            seen[state.turn].add(state.stock[0])
        for seat, witnessed in enumerate(seen):
            witnessed.update(state.hands[seat], cards_in((state.history, state.exposed)), set(PACK) - set(rules.pack))
            view = state.view(seat)
            assert cards_in(tuple(value for name, value in vars(view).items() if name != "rules")) <= witnessed
            assert not any(isinstance(value, Round | Match) for value in vars(view).values())
        before = state


def test_swapping_hidden_cards_leaves_a_view_the_same():
    one = Round.from_hands(["AS 2H", "KS 3H", "QS 4H", "JS 5H"], "H").play("AS")
    other = Round.from_hands(["AS 2H", "KS 5H", "QS 4H", "JS 3H"], "H").play("AS")
    assert one.view(0) == other.view(0) and hash(one.view(0)) == hash(other.view(0))
    assert one.view(1) != other.view(1)
