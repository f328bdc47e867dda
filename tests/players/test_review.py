import pytest

from hokm_tutor import HokmError, Match, Round, Rules, advise
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.players import coach_weighing, review
from hokm_tutor.players.review import own_choices, review_round, review_steps
from tools.check_coach import played_round


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 8)
    monkeypatch.setattr(review, "OUTLOOK_DEALS", 8)


def play(state, cards):
    for card in cards.split():
        state = state.play(card)
    return state


@pytest.mark.parametrize(
    ("preset", "players", "seat"), [("standard", 4, 0), ("israeli", 4, 2), ("pagat", 3, 1), ("pagat", 2, 0)]
)
def test_a_whole_round_adds_up(preset, players, seat, quick):
    played = played_round(Rules.preset(preset, players), players)
    *steps, (share, found) = review_steps(played, seat)
    shares = [step.share for step in steps]
    assert shares == sorted(shares)
    assert (shares[0], share) == (0, 1)
    assert len(steps) > len(played.moves)
    assert not any(step.review for step in steps)
    assert len(found.chances) == len(played.moves) + 1
    assert found.chances[-1] == (played.winner == played.rules.side(seat))
    assert found.chances[0] + sum(found.skill) + sum(found.luck) == pytest.approx(found.chances[-1])
    assert {at for at, step in enumerate(found.skill) if step} <= {d.index for d in found.decisions if d.better}
    assert 2 <= len(found.key_decisions) <= 3
    for decision in found.decisions:
        before = found.before(decision)
        assert before.turn == seat
        assert before.moves == played.moves[: decision.index]
        assert decision.played == played.moves[decision.index] != decision.better
        assert all(message.text(lang) for message in (decision.title, *decision.reasons) for lang in LANGUAGES)
    own = [(choice.at, choice.given_away) for choice in own_choices(played, seat) if choice]
    assert own == [(decision.index, -found.skill[decision.index]) for decision in found.decisions]
    for decision in found.key_decisions:
        assert decision.advice == advise(found.before(decision).view(seat))


# South needs one more trick. A♠ takes it unless the one trump that is out sits with an opponent who has no spade.
HANDS = ["AS 2D", "2H 3C", "KS 4S", "QS AD"]


def test_the_best_card_that_loses_is_bad_luck():
    found = review_round(play(Round.from_hands(HANDS, "H", tricks=(6, 5)), "AS 2H 4S QS 3C KS AD 2D"))
    (decision,) = found.key_decisions
    assert found.chances[-1] == 0
    assert (decision.verdict, decision.better, decision.cost) == ("unlucky", None, 0)
    assert "bad luck, not a mistake" in decision.reasons[0].text()
    assert not any(found.skill)
    assert found.summary.text().startswith("No clear mistake.")


def test_a_bad_card_is_a_mistake_whether_or_not_it_works():
    luckily = Round.from_hands(["AS 2D", "3S 4S", "AD 3D", "QS 5S"], "saras", tricks=(6, 5))
    unluckily = Round.from_hands(["AS 2D", "AD 3D", "3S 4S", "QS 5S"], "saras", tricks=(6, 5))
    won = review_round(play(luckily, "2D 3S AD 5S"))
    lost = review_round(play(unluckily, "2D AD 3S 5S 3D 4S QS AS"))
    assert (won.chances[-1], lost.chances[-1]) == (1, 0)
    assert won.decisions == lost.decisions
    assert won.skill[0] == lost.skill[0] < -0.1
    (decision,) = won.key_decisions
    assert (decision.verdict, decision.played, decision.better) == ("mistake", "2D", "AS")
    assert decision.title.text() == "Trick 12: 2♦, a mistake"
    assert sum(won.luck) > 0 > sum(lost.luck)


def test_the_worst_mistakes_are_the_key_decisions(quick):
    state = Round.deal(seed=4)
    while not state.over:
        moves = advise(state.view(0)).values if state.turn == 0 else state.legal_moves()
        state = state.play(list(moves)[-1])
    found = review_round(state)
    mistakes = sorted((d for d in found.decisions if d.verdict == "mistake"), key=lambda d: -d.cost)[:3]
    assert mistakes
    assert {d.index for d in mistakes} <= {d.index for d in found.key_decisions}


def test_a_round_in_progress_and_an_ending_with_no_score(quick):
    assert len(review_round(Round.deal(seed=1).play("S")).chances) == 2
    found = review_round(play(Round.from_hands(HANDS, "saras"), "AS 2H 4S QS 2D 3C KS AD"), 1)
    assert len(found.chances) == 9


def test_it_refuses_before_any_work():
    with pytest.raises(HokmError, match="no move"):
        review_steps(Round.deal(seed=1))
    with pytest.raises(HokmError, match="no seat"):
        review_steps(Round.deal(seed=1).play("S"), 4)
    with pytest.raises(HokmError, match="Match"):
        review_steps(Match.new(seed=1))
