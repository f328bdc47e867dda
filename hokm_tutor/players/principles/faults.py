"""How a move breaks a principle. Each fault is given the move, and the better one that a principle backs."""

from collections.abc import Callable
from typing import TypeAlias

from hokm_tutor.game.cards import Card, Draw, Move, Suit
from hokm_tutor.locales import Message
from hokm_tutor.players.principles.conventions import is_asked
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.opening import blind_odds

Fault: TypeAlias = tuple[str, Message] | None


def _breaks(principle: str, key: str, /, **values: object) -> Fault:
    return principle, Message(key, **values)


def find_fault(view: Counted, move: Move, better: Move, principle: str) -> Fault:
    """The principle that `move` breaks, and how, given that `principle` would have `better` played."""
    if isinstance(move, Suit) and isinstance(better, Suit):
        return _calls_short(view, move, better)
    if isinstance(move, Draw):
        return _draws_badly(view, move)
    if not isinstance(move, Card) or not isinstance(better, Card):
        return None
    checks = _DISCARD if not view.legal_cards else _FOLLOW if view.trick else _LEAD
    return next(filter(None, (check(view, move, better, principle) for check in checks)), None)


def _calls_short(view: Counted, suit: Suit, better: Suit) -> Fault:
    if len(view.holding(suit)) < len(view.holding(better)):
        return _breaks(
            "call_longest", "principles.fault.calls_short", suit=suit, better=better, cards=view.holding(better)
        )
    return None


def _draws_badly(view: Counted, choice: Draw) -> Fault:
    card = view.offered
    assert card
    if choice is Draw.BURN and (card.suit is view.trump or view.is_first(card)):
        return _breaks(
            "keep_the_better",
            "principles.fault.burns_trump" if card.suit is view.trump else "principles.fault.burns_ace",
            card=card,
        )
    better, unseen = blind_odds(view, card)
    if choice is Draw.KEEP and 2 * better > unseen:
        return _breaks("keep_the_better", "principles.fault.keeps_low", card=card, better=better, unseen=unseen)
    return None


def _discards_a_winner(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if (card.suit is view.trump or view.is_first(card)) and better.suit is not view.trump and not view.is_first(better):
        key = "principles.fault.discards_trump" if card.suit is view.trump else "principles.fault.discards_ace"
        return _breaks("discard_low", key, card=card, better=better)
    return None


def _spoils_the_level(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if principle == "let_them_draw_level" and card in view.winning_cards and view.is_sure(card):
        return _breaks(principle, "principles.fault.spoils_the_level", card=card, better=better)
    return None


def _ignores_the_answer(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if principle == "read_the_answer" and card.suit is not better.suit:
        return _breaks(principle, "principles.fault.ignores_the_answer", card=card, suit=better.suit)
    return None


def _leads_into_a_cut(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if not view.cutters(better.suit) and not view.above(card):
        for seat in view.cutters(card.suit):
            return _breaks(
                "cash_the_tak",
                "principles.fault.leads_into_a_cut",
                card=card,
                seat=view.seat_name(seat),
                suit=card.suit,
            )
    return None


def _draws_partners_trumps(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if card.suit is not view.trump or better.suit is view.trump or view.partner is None:
        return None
    if view.may_hold(view.partner, view.trump) and not any(view.may_hold(seat, view.trump) for seat in view.opponents):
        return _breaks("draw_trumps", "principles.fault.draws_partners_trumps", card=card)
    return None


def _leads_under_the_tak(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if card.suit is better.suit and not view.above(better) and not view.is_top(card):
        return _breaks(principle, "principles.fault.leads_under_the_tak", card=card, better=better)
    return None


def _takes_partners_trick(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if not (view.winning and view.partner_is_winning and card in view.winning_cards and better in view.losing_cards):
        return None
    best = view.winning.card
    if card.suit is best.suit:
        return _breaks("spare_partner", "principles.fault.overtakes_partner", card=card, best=best, better=better)
    if view.should_hold(best):
        return _breaks("spare_partner", "principles.fault.cuts_partner", card=card, best=best, better=better)
    return None


def _gives_a_false_answer(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if (
        principle == "give_the_answer"
        and is_asked(view)
        and card.suit in view.side_suits
        and not view.has_tak(card.suit)
    ):
        return _breaks(
            principle,
            "principles.fault.false_answer",
            card=card,
            suit=card.suit,
            tak=view.tak(better.suit),
            better=better,
        )
    return None


def _wins_dearly(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    cheaper = principle in ("win_cheaply", "cut_low") and card.suit is better.suit and view.outranks(card, better)
    if view.winning and cheaper and view.should_hold(better):
        key = "principles.fault.wins_dearly" if view.can_follow else "principles.fault.cuts_too_high"
        return _breaks(principle, key, card=card, better=better, best=view.winning.card)
    return None


def _cuts_too_low(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if principle == "cut_high" and card in view.winning_cards:
        for seat in view.cutters(view.led):
            if view.outranks(view.may_hold(seat, view.trump)[0], card):
                name = view.seat_name(seat)
                return _breaks(
                    principle, "principles.fault.cuts_too_low", card=card, seat=name, suit=view.led, better=better
                )
    return None


def _lets_the_trick_go(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if view.winning and not view.partner_is_winning and card in view.losing_cards and better in view.winning_cards:
        seat = view.seat_name(view.winning.seat)
        return _breaks(
            principle, "principles.fault.lets_it_go", card=card, seat=seat, best=view.winning.card, better=better
        )
    return None


def _plays_too_low(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if view.winning and principle in ("third_hand_high", "win_cheaply"):
        twin = view.ranking.twin
        for seat in view.opponents_to_play:
            if any(
                max(twin(card), twin(view.winning.card)) < twin(other) < twin(better)
                for other in view.may_hold(seat, view.led)
            ):
                return _breaks(
                    principle, "principles.fault.plays_too_low", card=card, seat=view.seat_name(seat), better=better
                )
    return None


def _wastes_a_card(view: Counted, card: Card, better: Card, principle: str) -> Fault:
    if not view.winning or card not in view.losing_cards or better not in view.losing_cards:
        return None
    if card.suit is better.suit:
        key = "principles.fault.wastes_high" if view.outranks(card, better) else None
    elif card.suit is view.trump:
        key = "principles.fault.wastes_trump"
    else:
        key = "principles.fault.wastes_tak" if card == view.tak(card.suit) and view.above(better) else None
    broken = "spare_partner" if view.partner_is_winning else "play_low"
    return _breaks(broken, key, card=card, best=view.winning.card, better=better) if key else None


_Check: TypeAlias = Callable[[Counted, Card, Card, str], Fault]
_DISCARD: tuple[_Check, ...] = (_discards_a_winner,)
_LEAD: tuple[_Check, ...] = (
    _spoils_the_level,
    _ignores_the_answer,
    _leads_into_a_cut,
    _draws_partners_trumps,
    _leads_under_the_tak,
)
_FOLLOW: tuple[_Check, ...] = (
    _spoils_the_level,
    _takes_partners_trick,
    _gives_a_false_answer,
    _wins_dearly,
    _cuts_too_low,
    _lets_the_trick_go,
    _plays_too_low,
    _wastes_a_card,
)
