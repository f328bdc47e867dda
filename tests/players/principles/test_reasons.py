"""Every kind of reason, held against positions that it describes."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import chain, product

import pytest

from hokm_tutor import Round, Rules, card_odds
from hokm_tutor.game.cards import SUITS, Call
from hokm_tutor.game.rules import CONVENTIONS
from hokm_tutor.locales import LANGUAGES, catalogue
from hokm_tutor.players.principles import backed_by, breach, hint
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.order import CLUB, decision
from tests.players.principles.facts import Facts

ROUNDS = 270
KEPT = 12  # positions of each kind, for each number of players, with and without exposed cards or a trump


WHY = {
    "call_longest": lambda f: (
        sorted(f.cards) == f.mine_in(f.card) and all(len(f.mine_in(s)) < len(f.cards) for s in SUITS if s != f.card)
    ),
    "call_higher": lambda f: sorted(f.cards) == f.mine_in(f.card) and f.shape(f.card) == max(map(f.shape, SUITS)),
    "call_naras": lambda f: (
        f.cards and set(f.cards) == {c for c in f.hand if c[0] in {"naras": "2345", "tak-naras": "A234"}[f.card]}
    ),
    "ask_for_redeal": lambda f: max(f.hand).rank <= 10 and all(len(f.mine_in(s)) < 4 for s in SUITS),
    "go_for_bam": lambda f: f.state.tricks[1 - f.me % 2] == 0 and f.takes(f.card) and f.unbeatable(f.card),
    "bam_by_a_tak": lambda f: f.state.tricks[1 - f.me % 2] == 0 and f.is_tak(f.card) and not f.unbeatable(f.card),
    "stop_the_bam": lambda f: f.state.tricks[f.me % 2] == 0 and f.takes(f.card) and f.unbeatable(f.card),
    "discard_low": lambda f: f.card.rank == min(card.rank for card in f.hand),
    "discard_side": lambda f: (
        f.card.suit != f.trump and all(c.rank >= f.card.rank or c.suit == f.trump for c in f.hand)
    ),
    "discard_lowest": lambda f: f.card == min(f.hand) and all(c.rank == 14 or c.suit == f.trump for c in f.hand),
    "keep_trump": lambda f: f.card == "keep" and f.offered == f.state.stock[0] and f.offered.suit == f.trump,
    "keep_ace": lambda f: f.card == "keep" and f.offered == f.state.stock[0] and f.offered.rank == 14,
    "keep_high": lambda f: (
        f.card == "keep" and (f.better, f.unseen) == f.blind_odds(f.offered) and 2 * f.better < f.unseen
    ),
    "burn": lambda f: f.card == "burn" and (f.better, f.unseen) == f.blind_odds(f.state.stock[0]) and f.better > 1,
    "last_card": lambda f: f.hand == (f.card,),
    "follow_suit": lambda f: f.suit == f.led and f.mine_in(f.led) == [f.card],
    "take_the_round": lambda f: f.wins_after(f.me) and f.takes(f.card) and f.unbeatable(f.card),
    "let_them_draw_level": lambda f: (
        f.level_pays() and f.mine == f.state.tricks[f.me] and not (f.takes(f.card) and f.unbeatable(f.card))
    ),
    "give_the_answer": lambda f: (
        f.partner is not None
        and f.void()
        and list(f.answers(f.me)) == [(f.best, None)]
        and f.is_tak(f.tak)
        and f.card.suit == f.tak.suit == f.suit != f.trump
        and f.card != f.tak
    ),
    "encourage": lambda f: (
        list(f.answers(f.me)) == [(f.best, None)]
        and f.is_tak(f.tak)
        and f.card.suit == f.tak.suit == f.suit != f.trump
        and 7 <= f.card.rank < f.tak.rank
    ),
    "show_short_suit": lambda f: (
        f.partners(f.best) and f.card.rank >= 7 and len(f.mine_in(f.suit)) <= 2 and f.mine_in(f.trump)
    ),
    "show_trumps": lambda f: f.partners(f.best) and f.card.rank >= 7 and len({*f.mine_in(f.trump)} - {f.card}) >= 3,
    "show_nothing": lambda f: f.partners(f.best) and f.card.rank < 7 and not f.takes(f.card),
    "read_encouragement": lambda f: (
        next(f.answers(f.partner)) == (f.lead, f.thrown)
        and f.thrown.rank >= 7
        and f.card.suit == f.thrown.suit
        and f.tak in f.may(f.partner, f.suit)
    ),
    "read_short_suit": lambda f: (
        (f.partner, f.thrown) in f.state.history
        and f.thrown.rank >= 7
        and f.card.suit == f.thrown.suit == f.lead.suit
        and f.may(f.partner, f.trump)
    ),
    "read_trumps": lambda f: (
        (f.partner, f.thrown) in f.state.history
        and f.thrown.rank >= 7
        and f.card.suit == f.trump
        and any(f.may(seat, f.trump) for seat in f.foes)
    ),
    "read_the_answer": lambda f: (
        f.partner is not None
        and next(f.answers(f.partner)) == (f.lead, f.thrown)
        and f.card.suit == f.thrown.suit == f.suit
        and f.tak in f.may(f.partner, f.suit)
        and not f.over(f.tak)
    ),
    "draw_trumps": lambda f: (
        f.card.suit == f.trump
        and f.is_tak(f.card)
        and any(f.may(seat, f.trump) for seat in f.foes)
        and len(f.mine_in(f.trump)) < len(f.hand)
    ),
    "draw_trumps_low": lambda f: (
        f.mine == len(f.mine_in(f.trump))
        and f.card.suit == f.trump
        and f.over(f.card)
        and f.out == sum(c.suit == f.trump for hand in f.state.hands for c in hand) - f.mine
    ),
    "cash_sure": lambda f: f.card.suit == f.suit and f.is_tak(f.card) and f.unbeatable(f.card),
    "cash_the_tak": lambda f: f.card.suit == f.suit and f.is_tak(f.card) and any(f.may(s, f.trump) for s in f.foes),
    "cash_backed": lambda f: (
        f.card.suit == f.next.suit == f.suit and f.mine_in(f.suit)[-2:] == [f.next, f.card] and f.is_tak(f.next)
    ),
    "lead_for_a_cut": lambda f: f.card.suit == f.suit and f.partner is not None and f.may_cut(f.partner, f.suit),
    "tak_for_a_throw": lambda f: f.card.suit == f.suit and f.is_tak(f.card) and f.may_cut(f.partner, f.suit),
    "run_your_suit": lambda f: (
        [card.suit for _, card in f.state.history[::4]].count(f.trump) >= 2
        and f.mine_in(f.suit)[-2:] == [f.next, f.card]
        and f.is_tak(f.next)
        and any(f.may(seat, f.trump) for seat in f.foes)
    ),
    "low_trump_when_behind": lambda f: (
        f.state.tricks[1 - f.me % 2] == 6
        and f.card.suit == f.trump
        and f.tak in f.may(f.partner, f.trump)
        and not f.over(f.tak)
        and f.tak > max(f.mine_in(f.trump))
    ),
    "top_trump_when_behind": lambda f: (
        f.tricks == f.state.tricks[1 - f.me % 2] >= 5
        and f.card.suit == f.trump
        and f.is_tak(f.card)
        and any(f.may(seat, f.trump) for seat in f.foes)
    ),
    "run_out": lambda f: (
        f.mine_in(f.suit) == [f.card] and f.suit != f.trump and f.mine_in(f.trump) and f.outside(f.suit)
    ),
    "drive_out_the_tak": lambda f: f.next in f.hand and f.over(f.card) == [f.tak] == f.over(f.next),
    "lead_low": lambda f: f.card.suit == f.suit and f.lowest(f.card) and f.tak in f.over(f.mine_in(f.suit)[-1]),
    "force_a_trump": lambda f: f.card.suit == f.suit and f.seat in f.foes and f.may_cut(f.seat, f.suit),
    "lead_top_trump": lambda f: f.card.suit == f.trump and f.is_tak(f.card) and f.no_safe_suit(),
    "lead_low_trump": lambda f: (
        f.mine_in(f.trump) == sorted(f.hand) and f.lowest(f.card) and f.tak in f.over(max(f.hand))
    ),
    "lead_into_a_cut": lambda f: (
        f.seat in f.foes and f.may_cut(f.seat, f.card.suit) and f.lowest(f.card) and f.no_safe_suit()
    ),
    "spare_sure": lambda f: f.partners(f.best) and f.unbeatable(f.best) and f.lowest(f.card),
    "spare_partner": lambda f: f.partners(f.best) and f.lowest(f.card),
    "keep_the_tak": lambda f: (
        f.after[-1] == f.partner
        and f.theirs(f.best)
        and f.may_beat(f.partner, f.best)
        and f.is_tak(f.tak)
        and f.card < f.tak
        and any(other > f.best for other in f.outside(f.led))
    ),
    "shun_the_overcut": lambda f: (
        f.void()
        and f.after == [f.seat, f.partner]
        and f.may_cut(f.seat, f.suit)
        and f.may_beat(f.partner, f.best)
        and f.takers
        and f.card.suit != f.trump
    ),
    "low_before_a_cut": lambda f: (
        f.after == [f.seat, f.partner]
        and f.may_cut(f.seat, f.suit)
        and f.may_beat(f.partner, f.best)
        and f.card == min(f.state.legal_moves())
    ),
    "keep_top_trump": lambda f: (
        f.low.suit == f.trump != f.card.suit
        and f.is_tak(f.low)
        and f.partner in f.after
        and f.may_beat(f.partner, f.best)
    ),
    "win_last": lambda f: not f.after and f.theirs(f.best) and f.card == f.takers[0],
    "win_sure": lambda f: f.holder[1] == f.best and f.takes(f.card) and f.unbeatable(f.card),
    "win_top": lambda f: (
        f.holder[1] == f.best
        and f.takes(f.card)
        and f.untopped(f.card)
        and any(f.may(s, f.trump) for s in f.foes_after)
    ),
    "beat_and_force": lambda f: (
        f.seat in f.foes_after and f.may_cut(f.seat, f.suit) and f.theirs(f.best) and f.card == f.takers[0]
    ),
    "third_hand_high": lambda f: (
        f.partners(f.lead) and f.after == [f.seat] and f.may_beat(f.seat, f.lead) and f.takes(f.card)
    ),
    "third_hand_beaten": lambda f: (
        f.state.history[-2] == (f.partner, f.lead) and f.theirs(f.trick[1]) and f.after == [f.seat] and f.takes(f.card)
    ),
    "second_hand_low": lambda f: (
        f.seat in f.foes_after and f.may_beat(f.seat, f.top) and f.top in f.hand and f.card < f.top
    ),
    "cut_low": lambda f: (
        f.void() and f.suit == f.led and f.theirs(f.best) and f.card == f.takers[0] and f.card.suit == f.trump
    ),
    "cut_for_partner": lambda f: (
        f.partners(f.best) and f.seat in f.foes_after and f.may_beat(f.seat, f.best) and f.card.suit == f.trump
    ),
    "cut_high": lambda f: (
        f.void()
        and f.seat in f.foes_after
        and f.may_cut(f.seat, f.suit)
        and f.may_beat(f.seat, f.low)
        and f.takes(f.card)
        and f.unbeatable(f.card)
    ),
    "play_low": lambda f: f.card.suit == f.led and f.holder[1] == f.best and not f.takers and f.lowest(f.card),
    "throw_low": lambda f: f.void() and f.holder[1] == f.best and not f.takers and f.lowest(f.card),
}

FAULT = {
    "calls_short": lambda f: sorted(f.cards) == f.mine_in(f.better) and len(f.cards) > len(f.mine_in(f.suit)),
    "burns_trump": lambda f: f.card == f.state.stock[0] and f.card.suit == f.trump,
    "burns_ace": lambda f: f.card == f.state.stock[0] and f.card.rank == 14,
    "keeps_low": lambda f: (
        f.card.suit != f.trump and (f.better, f.unseen) == f.blind_odds(f.card) and 2 * f.better > f.unseen
    ),
    "discards_trump": lambda f: f.card.suit == f.trump != f.better.suit,
    "discards_ace": lambda f: f.card.rank == 14 > f.better.rank,
    "spoils_the_level": lambda f: f.level_pays() and f.takes(f.card) and f.unbeatable(f.card),
    "ignores_the_answer": lambda f: next(f.answers(f.partner))[1].suit == f.suit != f.card.suit,
    "leads_into_a_cut": lambda f: f.seat in f.foes and f.card.suit == f.suit and f.may_cut(f.seat, f.suit),
    "draws_partners_trumps": lambda f: (
        f.card.suit == f.trump and f.may(f.partner, f.trump) and not any(f.may(seat, f.trump) for seat in f.foes)
    ),
    "leads_under_the_tak": lambda f: not f.untopped(f.card) and f.is_tak(f.better),
    "overtakes_partner": lambda f: f.partners(f.best) and f.takes(f.card) and not f.takes(f.better),
    "cuts_partner": lambda f: f.partners(f.best) and f.card.suit == f.trump != f.led and not f.takes(f.better),
    "false_answer": lambda f: (
        [thrown for _, thrown in f.answers(f.me)] == [None]
        and f.card.suit == f.suit != f.trump
        and f.over(f.mine_in(f.suit)[-1])
        and f.is_tak(f.tak)
        and f.better.suit == f.tak.suit
    ),
    "wins_dearly": lambda f: f.holder[1] == f.best and f.takes(f.better) and f.better < f.card and f.untopped(f.better),
    "cuts_too_high": lambda f: f.void() and f.takes(f.better) and f.better < f.card and f.card.suit == f.trump,
    "cuts_too_low": lambda f: f.may_cut(f.seat, f.suit) and f.may_beat(f.seat, f.card) and f.unbeatable(f.better),
    "lets_it_go": lambda f: (
        f.holder == (f.seat, f.best) and f.seat in f.foes and f.takes(f.better) and not f.takes(f.card)
    ),
    "plays_too_low": lambda f: (
        f.seat in f.foes_after and any(f.card < c < f.better and f.takes(c) for c in f.may(f.seat, f.led))
    ),
    "wastes_high": lambda f: (
        f.holder[1] == f.best and not f.takes(f.card) and f.better in f.mine_in(f.card.suit) and f.better < f.card
    ),
    "wastes_trump": lambda f: f.holder[1] == f.best and not f.takes(f.card) and f.card.suit == f.trump != f.better.suit,
    "wastes_tak": lambda f: (
        f.holder[1] == f.best and not f.takes(f.card) and f.is_tak(f.card) and not f.is_tak(f.better)
    ),
}

CLAIMS = {f"principles.why.{key}": claim for key, claim in WHY.items()}
CLAIMS |= {f"principles.fault.{key}": claim for key, claim in FAULT.items()}


def counted_view(state):
    return Counted.of(state.view(state.turn))


def positions(rounds):
    """Every position of seeded rounds of every variant, played by the club bot with a random move now and then.

    Each comes with the mover's view, so that its counting is done once.
    """
    chance = random.Random(1)
    for number in range(rounds):
        players, preset = (2, 3, 4, 4, 4)[number % 5], ("standard", "israeli", "pagat")[number % 3]
        rules = replace(Rules.preset(preset, players), no_trump=True, blind_calls=True)
        rules = replace(rules, ew_signal=CONVENTIONS[number % 4])
        state = Round.deal(rules, seed=number, hakem=number // 5 % players)
        while not state.over:
            view = counted_view(state)
            yield state, view
            wild = chance.random() < (0.6 if state.trump is None else 0.15)
            state = state.play(chance.choice(state.legal_moves()) if wild else hint(view).move)


def rare_positions():
    state = Round.from_hands(["AH 3H AS", "2S 3S 2D", "4H 5H 4S", "5S 6S 5D"], "H")
    yield state.play("AH").play("2S").play("4H").play("5S")
    yield Round.from_hands(["AS 2D", "3S 9D", "4S 8D"], "C", tricks=(5, 5, 5))
    yield Round.from_pack(
        dict.fromkeys(["AS", "AD", "2H", "3H", "4H", *Rules().pack]).keys(), rules=Rules(players=2)
    ).play("H")
    house = Rules(naras=True, bam=True, low_redeal=True)
    yield from (Round.deal(house, seed=seed) for seed in range(30))
    for hands in (["AH AC", "2H 2D", "2S 3S", "2C 3C"], ["AC AD", "2H 2D", "2S 3S", "2C 3C"]):
        yield Round.from_hands(hands, "H", tricks=(11, 0), rules=house)
    yield Round.from_hands(["QS 2D", "AS 3S"], "H", tricks=(11, 0), rules=replace(house, players=2)).play("QS")


@cache
def found():
    """For each kind of reason, some (position, hint) pairs, spread over the variants."""
    kinds, counts, chance = defaultdict(list), defaultdict(int), random.Random(2)
    rare = list(rare_positions())
    for state, view in chain(((state, counted_view(state)) for state in rare), positions(ROUNDS)):
        moves = state.legal_moves()
        reasons = [advice for principle in CLUB[decision(view)] for advice in principle(view)]
        for move in moves if any(state is odd for odd in rare) else [chance.choice(moves)]:
            if fault := breach(view, move):
                reasons.append((fault.move, fault.reason))
        for move, reason in reasons:
            variant = (reason.key, state.rules.players, bool(state.exposed), state.trump is Call.SARAS)
            counts[variant] += 1
            if counts[variant] <= KEPT or chance.random() < KEPT / counts[variant]:
                kinds[reason.key].append((state, move, reason))
    return kinds


def test_every_sentence_of_the_catalogue_has_a_claim():
    english = catalogue("en", "principles")
    assert set(CLAIMS) == {f"principles.{table}.{key}" for table in ("why", "fault") for key in english[table]}


@pytest.mark.parametrize("key", CLAIMS)
def test_the_reason_is_true_of_its_position(key):
    assert found()[key]
    for state, move, reason in found()[key]:
        assert move in state.legal_moves()
        assert CLAIMS[key](Facts(state, reason)), f"{reason} in {state!r}"
        for lang in LANGUAGES:
            assert "{" not in reason.text(lang)


def test_no_reason_speaks_of_a_partner_or_a_cut_where_there_is_none():
    for state, _, reason in (entry for entries in found().values() for entry in entries):
        words = reason.text("en").lower()
        assert state.rules.players == 4 or "partner" not in words, words
        assert state.trump is not Call.SARAS or not ("cut" in words or "trump" in words), words


def test_the_count_agrees_with_the_exact_odds():
    deduced = 0
    for state, _ in list(positions(30))[::2]:
        view = state.view(state.turn)
        if view.legal_cards:
            odds, counted = card_odds(view), Counted.of(view)
            for seat, suit in product(state.rules.seats_from(view.seat)[1:], SUITS):
                possible = {card for card in view.unseen_in(suit) if odds[card][seat]}
                assert set(counted.may_hold(seat, suit)) == possible, repr(state)
                deduced += bool(view.unseen_in(suit)) and not possible and (seat, suit) not in view.voids
    assert deduced


def test_cards_called_equal_have_nothing_between_them():
    equals = 0
    for state, _ in positions(10):
        view = state.view(state.turn)
        for backed in backed_by(view, hint(view).principle):
            if backed.reason.key == "principles.equal":
                f, equals = Facts(state, backed.reason), equals + 1
                assert f.card == backed.move != f.other
                assert f.card.suit == f.other.suit
                assert f.over(f.card) == f.over(f.other)
                assert f.takes(f.card) == f.takes(f.other)
    assert equals > 20
