import random
from collections import Counter

import pytest

from hokm_tutor import HokmError, Round
from hokm_tutor.course.masters import following, lessons
from hokm_tutor.course.masters.deal import GRADES, ROLES, MasterDeal, laid_out, points_won
from hokm_tutor.course.masters.files import master_deal, master_grades, masters_folder, write_deal
from hokm_tutor.course.masters.following import Following
from hokm_tutor.course.mastery.skills import skills
from hokm_tutor.game.cards import PACK, Cards
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.players.coach_weighing import Gap
from tests.course.masters.lines import all_deals, steps_of, turns_of
from tools.masters.choosing import hardness
from tools.masters.ideas import IDEAS_BY_SHAPE, KOT_IN_SIGHT
from tools.masters.shapes import shape


def test_sixty_deals_fill_five_grades_and_three_roles():
    deals = all_deals()
    assert Counter(deal.grade for deal in deals) == dict.fromkeys(GRADES, 12)
    assert Counter(deal.role for deal in deals) == dict.fromkeys(ROLES, 20)
    assert len({(deal.grade, deal.role) for deal in deals}) == len(GRADES) * len(ROLES)
    assert {deal.code: deal.grade for deal in deals} == master_grades()
    assert len({deal.line.start.hands[0] for deal in deals}) == 60
    assert all(len(deal.line.start.hands[0]) == 13 and points_won(deal.line) > 0 for deal in deals)
    assert {len(deal.keys) for deal in deals} == {1, 2, 3}


def test_the_ideas_vary_and_the_grades_rise():
    ideas = Counter(idea for deal in all_deals() for idea in lessons.ideas_of(deal))
    assert len(ideas) >= 14
    assert max(ideas.values()) <= 20
    assert set(lessons.LESSONS.values()) <= set(skills())
    sums = [sum(hardness(deal) for deal in all_deals() if deal.grade == grade) for grade in GRADES]
    assert sums == sorted(sums)


def test_a_code_comes_from_the_hands_alone():
    start = Round.from_hands([PACK[seat::4] for seat in range(4)], "H", hakem=1)
    assert MasterDeal(start, {}, 1).code == MasterDeal(start.play("KS"), {}, 5).code == "M4SWR"
    with pytest.raises(HokmError, match="MAAAA"):
        master_deal("MAAAA")


def test_a_deal_is_written_as_it_was_read(tmp_path):
    for deal in all_deals()[::10]:
        path = write_deal(deal, tmp_path)
        assert path.read_bytes() == (masters_folder() / path.name).read_bytes()


def test_every_choice_on_a_line_has_its_verdict():
    for deal in all_deals():
        for turn in turns_of(deal):
            view, card = turn.view, turn.next_card()
            if turn.at not in deal.turns:
                assert all(view.are_equal(card, other) for other in view.legal_cards)
                continue
            worths, key = deal.turns[turn.at]
            assert sorted(one for worth in worths for one in worth.cards) == sorted(view.legal_cards)
            assert turn.standing(card) == "good"
            for worth in worths:
                assert (worth.standing == "wrong") == (worth.punishment is not None)
                assert worth.standing != "wrong" or Gap(worth.behind, worth.error - 0.001).is_clear
            if key:
                assert turn.standing(key.usual) == "wrong"
                assert {answer.suit for answer in turn.judge().answers} == {card.suit}


def test_each_lesson_suits_its_cards_and_is_in_every_language():
    for deal in all_deals():
        for turn in turns_of(deal):
            if key := deal.keys.get(turn.at):
                view, how = turn.view, shape(turn.view, turn.next_card(), key.usual)
                if key.idea == "playing-for-the-kot":
                    assert view.tricks[0] == sum(view.tricks) >= KOT_IN_SIGHT
                elif how == "trump lead":
                    assert key.idea == ("trumps-in-defence" if deal.role == "defence" else "drawing-trumps")
                else:
                    assert key.idea in IDEAS_BY_SHAPE.get(how, [how])
                for lang in LANGUAGES:
                    told = lessons.key_decision(turn, key, in_full=True).text(lang)
                    assert all(word in told for word in (turn.next_card().label, key.usual.label, "±"))


def play_soundly(deal, chance):
    """Any card that is not wrong. One that is put back is followed by the line's. Returns each state on the way."""
    steps = [Following.begin(deal)]
    while (step := steps[-1]).is_judged and not step.round.over:
        card = chance.choice(step.judge().answers) if step.round.turn == 0 else step.next_card()
        steps.append(step.after(step.next_card() if step.round.turn == 0 and step.leads_away(card) else card))
    return steps


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 4), marks=pytest.mark.slow)])
def test_sound_play_meets_every_key_decision_and_needs_no_network(seeds, monkeypatch):
    monkeypatch.setattr(following, "by_instinct", None)
    stood_in = 0
    for deal in all_deals():
        for seed in seeds:
            steps = play_soundly(deal, random.Random(f"{seed} {deal.code}"))
            assert not steps[-1].slipped
            for at, key in deal.keys.items():
                turn = steps[at]
                assert (turn.is_judged, turn.round.turn, turn.round.tricks) == (True, 0, turn.script[at].tricks)
                assert not turn.judge()(usual := turn.in_hand(key.usual)).right
                assert [*turn.two_ends(usual)] == [turn.next_card(), usual]
                stood_in += turn.round.hands[0] != turn.script[at].hands[0]
    assert stood_in > 10


@pytest.mark.parametrize("every", [30, pytest.param(1, marks=pytest.mark.slow)])
def test_each_wrong_card_is_beaten_on_a_layout_that_fits(every):
    for deal in all_deals()[::every]:
        for turn in turns_of(deal):
            for card in set(turn.view.legal_cards).difference(turn.judge().answers):
                after, (right, wrong) = turn.after(card), turn.two_ends(card).values()
                assert after.round.view(0) == turn.round.play(card).view(0)
                assert after.round.hands[1:] == turn.worth(card).punishment.hands
                assert points_won(wrong) < points_won(right)


def test_a_layout_that_fills_a_shown_void_is_refused():
    state, seat, card = next(
        (step.round, seat, card)
        for deal in all_deals()
        for step in steps_of(deal)
        for seat, suit in sorted(step.view.voids)
        for card in step.view.unseen_in(suit)
        if seat and step.round.hands[seat]
    )
    swap = {card: state.hands[seat][0], state.hands[seat][0]: card}
    with pytest.raises(HokmError, match="must follow"):
        laid_out(state, tuple(Cards(swap.get(one, one) for one in hand) for hand in state.hands[1:]))
