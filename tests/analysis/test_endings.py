import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.analysis import endings
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.endings import Certainty, certain_cards
from tools.plain_search import plain_points, random_ending


@pytest.mark.parametrize(("preset", "players", "size"), [("standard", 4, 2), ("pagat", 3, 2), ("israeli", 3, 3)])
def test_verdicts_match_solving_every_deal(preset, players, size, monkeypatch):
    monkeypatch.setattr(endings, "TRIED", 1)  # so that the proof has to find the exceptions
    proofs = 0
    for seed in range(30):
        state = random_ending(players, size, seed, rules=Rules.preset(preset, players), scored=True)
        view = state.view(state.turn)
        fitting = FittingDeals(view)
        results = [plain_points(fitting.round(deal)) for deal in fitting.every()[0]]
        outcomes = {card: {points[card] > 0 for points in results} for card in view.legal_cards}
        verdicts = certain_cards(view, view.legal_cards)
        for card, seen in outcomes.items():
            if len(seen) == 1:
                assert {verdicts[card].wins} == seen
            else:
                assert card not in verdicts or not verdicts[card].proven
        proofs += sum(verdict.proven for verdict in verdicts.values())
    assert proofs


def test_two_players_cannot_be_sure_of_a_card_that_may_be_out(monkeypatch):
    monkeypatch.setattr(endings, "TRIED", 2)
    view = Round.from_hands(["AS KH", "2C 3C"], "S", tricks=(6, 5)).view(0)
    assert certain_cards(view, view.legal_cards)["AS"].wins
    view = Round.from_hands(["AS 2H", "2C 3C"], "saras", tricks=(6, 5)).view(0)
    assert certain_cards(view, view.legal_cards) == {"AS": Certainty(True, True)}


def test_a_proof_over_all_34650_deals():
    state = Round.from_hands(["AS 4H 3H 2H", "KS QH JH TH", "2D 3D 4D 5D", "6D 7D 8D 9D"], "saras", tricks=(6, 3))
    view = state.view(0)
    assert FittingDeals(view).count == 34_650
    assert certain_cards(view, view.legal_cards[:2]) == {"AS": Certainty(True, True)}
