import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import Round
from tests.game.random_play import any_rules


def test_a_row_for_each_card_played_and_then_for_each_held():
    state = Round.from_hands(["AS 2D", "2H 3D"], "hearts").play("AS").play("2H").play("3D")
    assert [list(row) for row in state.rows()] == [["trick", "seat", "card", "suit", "rank", "trump", "won"]] * 4
    assert [tuple(row.values()) for row in state.rows()] == [
        (1, 0, "AS", "S", 14, False, False),
        (1, 1, "2H", "H", 2, True, True),
        (2, 1, "3D", "D", 3, False, False),
        (None, 0, "2D", "D", 2, False, False),
    ]


@settings(max_examples=20)
@given(any_rules(), st.integers())
def test_rows_are_plain_and_add_up_and_a_views_hold_no_hidden_card(rules, seed):
    state, chance = Round.deal(rules, seed=seed), random.Random(seed)
    while not state.over:
        state = state.play(chance.choice(state.legal_moves()))
        rows, view = state.rows(), state.view(chance.randrange(rules.players))
        assert {type(value) for row in rows for value in row.values()} <= {int, str, bool, type(None)}
        won = Counter(rules.side(row["seat"]) for row in rows if row["won"])
        assert tuple(won[side] for side in range(rules.sides)) == state.tricks
        assert view.rows() == [row for row in rows if row["trick"] or row["card"] in view.hand]
