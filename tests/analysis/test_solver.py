import re
from pathlib import Path

import pytest

from hokm_tutor import HokmError, Round, Rules, solve
from hokm_tutor.analysis import solver
from hokm_tutor.analysis.dds import has_dds, install_command, solve_with_dds
from hokm_tutor.analysis.goals import score_points
from hokm_tutor.analysis.search import REACHED, Search
from tools.plain_search import plain_points, plain_tricks, random_ending

needs_dds = pytest.mark.skipif(not has_dds(), reason="needs the extra dds")
FULL_DEALS = Path(__file__).parents[3] / "shared" / "data" / "dds_deals.txt"


def position(trump, hands, play="", **more):
    held = [
        [rank + suit for suit, ranks in zip("SHDC", hand.split("."), strict=True) for rank in ranks]
        for hand in hands.split()
    ]
    state = Round.from_hands(held, trump, **more)
    for card in play.split():
        state = state.play(card)
    return state


@pytest.mark.parametrize(
    ("trump", "hands", "play", "values"),
    [
        ("S", "T63... 987... K54... AQ2...", "6S", {"9S": 2, "8S": 2, "7S": 2}),
        ("saras", "A..A.Q8 K4...K9 Q2..6.A 5.632..", "", {"AD": 4, "AS": 3, "QC": 3, "8C": 3}),
        ("saras", "5..A.9 97.9.. KJ..5. QT...T", "", {"AD": 3, "5S": 2, "9C": 2}),
        ("saras", "5..A.9 97.9.. KJ..5. QT...T", "AD", {"9S": 0, "7S": 0, "9H": 0}),
    ],
)
def test_every_legal_card_gets_its_own_sides_value(trump, hands, play, values):
    assert solve(position(trump, hands, play)) == values


def test_cards_are_played_out_past_the_seventh_trick():
    assert solve(position("S", "AKQ... .AKQ.. ..AKQ. ...AKQ", tricks=(6, 4))) == {"AS": 3, "KS": 3, "QS": 3}


@pytest.mark.parametrize(("players", "size", "endings"), [(2, 1, 5), (2, 5, 60), (3, 3, 80), (3, 4, 15), (4, 3, 30)])
def test_agrees_with_plain_minimax(players, size, endings):
    for seed in range(endings):
        ending = random_ending(players, size, seed)
        assert solve(ending) == plain_tricks(ending), ending


@needs_dds
@pytest.mark.parametrize(("size", "endings"), [(1, 10), (2, 30), (4, 150), (5, 100), (6, 80), (8, 20)])
def test_agrees_with_dds(size, endings):
    for seed in range(endings):
        ending = random_ending(4, size, seed)
        assert solve(ending) == solve_with_dds(ending), ending


@pytest.mark.parametrize(
    ("preset", "players", "size"),
    [("standard", 2, 5), ("standard", 4, 3), *((name, 3, 3) for name in ("standard", "israeli", "pagat"))],
)
def test_points_follow_the_real_stopping_rule(preset, players, size):
    for seed in range(25):
        ending = random_ending(players, size, seed, rules=Rules.preset(preset, players), scored=True)
        assert_points(ending, (1,))


def assert_points(state, aims):
    search, side = Search(state.trump, 10**6), state.rules.side(state.turn)
    search.lay_out([search.board(hand) for hand in state.hands])
    expected = plain_points(state)
    for aim in aims:
        goal = score_points(state, side, aim, len(state.hands[state.turn]))
        found = {card: bool(search.answer(goal, state.leader, (*state.trick, card)) & REACHED) for card in expected}
        assert found == {card: points >= aim for card, points in expected.items()}, state
    return set(expected.values())


def test_a_kot_is_made_or_escaped_by_the_seventh_trick():
    outcomes = set()
    for seed in range(12):
        cards = random_ending(2, 7, seed, mid_trick=False)
        state = Round.from_hands(cards.hands, cards.trump, tricks=(6, 0), leader=seed % 2, hakem=seed // 2 % 2)
        outcomes |= assert_points(state, (-2, -1, 1, 2, 3))
    assert {-3, -2, -1, 1, 2, 3} <= outcomes


@needs_dds
@pytest.mark.skipif(not FULL_DEALS.exists(), reason="needs the published deals")
def test_published_full_deals():
    lines = FULL_DEALS.read_text().splitlines()
    for number, line in enumerate(lines):
        deal, numbers = line.split("|")
        strain, leader = number % 5, number % 4
        state = position([*"SHDC", "saras"][strain], deal[2:], leader=(leader - "NESW".index(deal[0])) % 4)
        assert max(solve(state).values()) == 13 - int(numbers.split()[4 * strain + (leader + 3) % 4])
    assert len(lines) == 20


@needs_dds
@pytest.mark.parametrize("call", ["H", "vasat", "hashtom", "black"])
def test_a_whole_deal_is_consistent_from_card_to_card(call):
    state = Round.deal(Rules.preset("israeli"), seed=5, hakem=1).play(call)
    values = solve(state)
    assert tuple(values) == state.legal_moves()
    card = min(values, key=values.get)
    assert max(solve(state.play(card)).values()) == 13 - values[card]


def test_a_whole_two_player_round_needs_no_extra():
    state = random_ending(2, 13, 1, mid_trick=False)
    card, tricks = next(iter(solve(state).items()))
    assert max(solve(state.play(card)).values()) == 13 - tricks


def test_too_large_says_what_to_install_or_the_limit(monkeypatch):
    monkeypatch.setattr(solver, "has_dds", lambda: False)
    with pytest.raises(HokmError, match=re.escape(install_command())):
        solve(Round.deal(seed=1).play("S"))
    with monkeypatch.context() as browser, pytest.raises(HokmError, match="up to 11 cards"):
        browser.setattr(solver.sys, "platform", "emscripten")
        solve(Round.deal(seed=1).play("S"))
    with pytest.raises(HokmError, match="up to 13 cards"):
        solve(Round.deal(Rules(players=3), seed=1).play("S"))


def test_a_simple_whole_deal_needs_no_extra(monkeypatch):
    monkeypatch.setattr(solver, "has_dds", lambda: False)
    state = position("H", "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
    assert solve(state) == dict.fromkeys(state.hands[0], 0)


def test_the_search_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(solver, "MOST_NODES", 10)
    with pytest.raises(HokmError, match="gave up after 10"):
        solve(random_ending(3, 9, 1))


def test_only_a_round_in_play_is_solved():
    with pytest.raises(HokmError, match="trump is called"):
        solve(Round.deal(seed=1))
    with pytest.raises(HokmError, match="View"):
        solve(Round.deal(seed=1).play("S").view(0))
    with pytest.raises(HokmError, match="over"):
        solve(position("S", "A... K...", "AS KS"))
