import re

import pytest

from hokm_tutor import HokmError, Match, Round, Rules, advise, bot
from hokm_tutor.game.recollection import Recollection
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
    assert found.chances[0] + sum(found.skill + found.partner + found.luck) == pytest.approx(found.chances[-1])
    assert sum(found.totals) == round(100 * found.chances[-1]) - round(100 * found.chances[0])
    assert found.totals[0] == -sum(decision.lost for decision in found.decisions)
    assert (found.partner_decisions is None) == (players < 4)
    assert {at for at, step in enumerate(found.skill) if step} <= {d.index for d in found.decisions if d.better}
    for decision in found.decisions:
        before = found.before(decision)
        assert before.turn == seat
        assert before.moves == played.moves[: decision.index]
        assert decision.played == played.moves[decision.index] != decision.better
        assert all(message.text(lang) for message in (decision.title, *decision.reasons) for lang in LANGUAGES)
    own = [(choice.at, choice.given_away) for choice in own_choices(played, seat) if choice]
    assert own == [(decision.index, -found.skill[decision.index]) for decision in found.decisions]
    for decision in found.decisions[:3]:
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
    assert decision.title.text() == f"Trick 12: 2♦, a mistake ({-decision.lost})"
    assert sum(won.luck) > 0 > sum(lost.luck)


def test_the_costliest_mistake_comes_first_and_every_figure_is_a_winning_chance(quick):
    state = Round.deal(seed=4)
    while not state.over:
        moves = advise(state.view(0)).values if state.turn == 0 else state.legal_moves()
        state = state.play(list(moves)[-1])
    found = review_round(state)
    costs = sorted((d.given_away for d in found.decisions if d.verdict == "mistake"), reverse=True)
    assert len(set(costs)) > 1
    assert [d.given_away for d in found.key_decisions[: len(costs)]] == costs
    reasons = [reason.text() for d in (*found.decisions, *found.partner_decisions) for reason in d.reasons]
    assert [text for text in reasons if re.search(r"\d points|\d\.\d", text)] == []


# North fails to cut the trick that decides the round.
PARTNER_ERRS = play(Round.from_hands(["2S AC", "3S 4C", "2H 3C", "AS 2C"], "H", hakem=3, tricks=(5, 6)), "AS 2S 3S 3C")


def test_partners_mistake_is_neither_luck_nor_mine():
    mine, partners = review_round(PARTNER_ERRS, 0), review_round(PARTNER_ERRS, 2)
    (mistake,) = mine.partner_mistakes
    assert mistake.advice == advise(PARTNER_ERRS.undo().view(2))
    assert mine.partner == partners.skill == (0, 0, 0, -mistake.given_away)
    assert mistake.given_away > 0.3
    assert (mine.key_decisions, mine.totals[:2]) == ((), (0, -mistake.lost))
    assert f"partner's choices {-mistake.lost}," in mine.summary.text()


def test_a_move_that_risks_only_a_kot_costs_nothing_and_says_so():
    hands = ["AH KH QH JH TH 9H 2C", "AC KC QC 2S 3S 4S 5S", "3C 4C 5C 6S 7S 8S 9S", "6C 7C 8C 2D 3D 4D 5D"]
    found = review_round(Round.from_hands(hands, "H", tricks=(6, 0)).play("2C"))
    (decision,) = found.key_decisions
    assert (decision.verdict, decision.given_away, decision.mark.text()) == ("mistake", 0, "kot")
    assert decision.title.text() == "Trick 7: 2♣, a mistake that risks only a kot"
    assert "counts as 0" in decision.reasons[0].text()


def test_only_a_move_that_both_rule_bots_miss_is_praised():
    easy = review_round(
        play(Round.from_hands(["2H 3C", "AS 2C", "2S AC", "3S 4C"], "H", leader=1, tricks=(5, 6)), "AS 2S 3S 2H")
    )
    assert [(d.verdict, d.trap) for d in easy.decisions] == [("good", None)]
    assert easy.key_decisions == ()
    (hard,) = review_round(
        Round.from_hands(["3H AC", "AD KD", "JC AH", "JH 8H"], "H", tricks=(6, 5)).play("3H")
    ).key_decisions
    assert hard.trap == bot("club").choose(hard.view)
    assert hard.trap in hard.advice.mistakes
    assert bot("beginner").choose(hard.view) not in hard.advice.best
    assert hard.title.text().endswith("well found")


def test_one_remembered_hand_gets_the_same_verdicts_as_the_whole_deal(quick):
    played = Round.from_hands(played_round(Rules(), 1).start.play("S").hands, "S", hakem=2)
    recalled = Recollection.begin(played.hands[1], "S", rules=played.rules, seat=1, hakem=2)
    for _ in range(26):
        card = played.legal_moves()[0]
        played, recalled = played.play(card), recalled.play(card)
    whole, partial = review_round(played, 1), review_round(recalled, 1)
    assert [d.advice for d in partial.decisions] == [d.advice for d in whole.decisions] != []
    assert (partial.chances, partial.skill, partial.partner_decisions) == (whole.chances, whole.skill, None)
    assert "cannot be told from luck" in partial.summary.text()
    assert partial.before(partial.decisions[-1]).now == whole.before(whole.decisions[-1]).view(1)
    with pytest.raises(HokmError, match="Only East's hand"):
        review_round(recalled, 0)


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
