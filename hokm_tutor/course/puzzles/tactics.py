"""Each theme's predicate on one moment of a solution. It returns the facts that the theme's sentence tells.

A theme names what the right cards share and some wrong card lacks, so it is the point of the choice, not an accident.

The first theme that holds names the choice.
"""

from dataclasses import replace
from typing import TypeAlias

from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import Moment
from hokm_tutor.game.cards import Card, Suit

Facts: TypeAlias = dict[str, object] | None


def cutting_high(at: Moment) -> Facts:
    """Only a high trump will do, since a later opponent could overcut a low one."""
    if not _all_cut(at):
        return None
    for low in at.wrong:
        if low.suit is at.trump and low < at.card and at.wins_for_now(low):
            for seat in at.to_come:
                over = [card for card in at.holding(seat, low.suit) if low < card < at.card]
                if over and not at.holding(seat, at.state.led):
                    return {"low": low, "seat": at.name(seat), "over": over[-1]}
    return None


def overcutting(at: Moment) -> Facts:
    """An opponent has cut, and only a higher trump works."""
    if at.best and _opponent_has_cut(at) and _all_cut(at) and not all(map(at.wins_for_now, at.wrong)):
        return {"seat": at.name(at.best.seat), "best": at.best.card}
    return None


def refusing_to_overcut(at: Moment) -> Facts:
    """Every overcut fails, and one of those trumps wins later."""
    return _refusal(at) if _opponent_has_cut(at) else None


def refusing_to_cut(at: Moment) -> Facts:
    """An opponent holds the trick, and gets it: every cut fails, and one of those trumps wins later."""
    could_follow = at.card.suit is at.state.led
    return None if could_follow or _opponent_has_cut(at) or at.ours(at.taken.seat) else _refusal(at)


def cutting(at: Moment) -> Facts:
    """Every cut works, and every throw fails."""
    if _all_cut(at) and at.taken.seat == at.seat and all(card.suit is not at.trump for card in at.wrong):
        return {"suit": at.state.led}
    return None


def throw_in(at: Moment) -> Facts:
    """An opponent is given the lead, and the aim would fail if this hand had to lead in their place."""
    after = at.next_lead
    if at.ours(at.taken.seat) or after.ended or at.state.trick or not _one_suit(at):
        return None
    instead = Line(replace(after.round, turn=at.seat), after.aim)
    if instead.right or not at.later or not at.ours(at.taking(at.later[0]).seat):
        return None
    return {"seat": at.name(at.taken.seat), "lead": at.later[0][0].card}


def finesse(at: Moment) -> Facts:
    """Second hand's top card cannot win, since third hand sits over it; kept back, it lets a lower card of ours win."""
    if len(at.state.trick) not in (0, 2) or at.partner is None or not _one_suit(at) or not at.ours(at.taken.seat):
        return None
    (_, lead), (second, played), (third, _), (fourth, _) = at.trick
    suit, behind = lead.suit, at.holding(fourth, lead.suit)
    guarded, held = {played, *at.holding(second, suit)}, at.holding(third, suit)
    if played.suit is not suit or len(guarded) < 2 or not held or at.can_cut(fourth):
        return None
    twin, trapped = at.ranking.twin, at.ranking.highest(guarded)
    floor = at.ranking.highest([at.ranking.lowest(guarded), *behind])
    under = [card for card in (lead, *held) if twin(floor) < twin(card) < twin(trapped)]
    if twin(held[0]) < twin(trapped) or not under or (at.taken.card not in under and played != trapped):
        return None
    if at.card not in under or held[0] not in at.wrong if at.state.trick else twin(lead) > twin(trapped):
        return None
    low = at.taken.card if at.taken.card in under else at.ranking.highest(under)
    return {"seat": at.name(second), "trapped": trapped, "third": at.name(third), "high": held[0], "low": low}


def unblocking(at: Moment) -> Facts:
    """The shorter hand spends a high card that this trick does not need, and partner's lower one wins later."""
    suit, partner, twin = at.card.suit, at.partner, at.ranking.twin
    lower = [card for card in at.wrong if card.suit is suit and twin(card) < min(map(twin, at.right))]
    if partner is None or not lower or not _one_suit(at) or suit is not at.trick[0].card.suit:
        return None
    partners = {*at.holding(partner, suit), *(card for seat, card in at.trick if seat == partner and card.suit is suit)}
    rivals = [card for seat in at.to_come for card in at.holding(seat, suit)]
    rivals += [card for seat, card in at.state.plays if not at.ours(seat) and card.suit is suit]
    cover = at.best.card if at.best and at.best.seat == partner else [*at.holding(partner, suit), lower[0]][0]
    if at.best and len(at.state.trick) > 1 and at.best.seat != partner:  # partner has played, and been beaten
        cover = lower[0]
    needed = at.wins_for_now(at.card) and any(twin(card) > max(twin(cover), twin(lower[0])) for card in rivals)
    if needed or len(partners) <= len(at.holding(at.seat, suit)):
        return None
    for (seat, winner), trick in at.our_later_winners():
        if (
            seat == partner
            and winner.suit is trick[0].card.suit is suit
            and twin(lower[0]) < twin(winner) < twin(at.card)
        ):
            return {"low": lower[0], "seat": at.name(seat), "winner": winner}
    return None


def holding_up(at: Moment) -> Facts:
    """The hand could take the trick for certain by following suit, and must let it go."""
    if at.best is None or at.card.suit is not at.state.led or at.ours(at.best.seat) or at.ours(at.taken.seat):
        return None
    top = at.holding(at.seat, at.state.led)[0]
    if top not in at.wrong or any(map(at.wins_for_now, at.right)) or not at.wins_for_now(top):
        return None
    if any(map(at.can_cut, at.to_come)) or any(seat in at.to_come for seat, _ in at.above(top)):
        return None
    return {"top": top, "seat": at.name(at.taken.seat)}


def going_up(at: Moment) -> Facts:
    """Following suit, only a high card will do, and it takes the trick."""
    if (
        at.card.suit is at.state.led
        and at.taken.seat == at.seat
        and at.height(at.wrong[-1]) < min(map(at.height, at.right))
    ):
        return {"low": at.wrong[0]}
    return None


def playing_low(at: Moment) -> Facts:
    """Following suit, the high card must be kept, and it takes a later trick."""
    if at.card.suit is at.state.led and at.height(at.wrong[0]) > max(map(at.height, at.right)):
        kept = [card for (_, card), _ in at.our_later_winners() if card in at.wrong]
        return {"kept": kept[0]} if kept else None
    return None


def drawing_trumps(at: Moment) -> Facts:
    """Only a trump lead works, and it pulls a trump and wins."""
    if not _leads_the_suit(at) or at.card.suit is not at.trump or not at.ours(at.taken.seat):
        return None
    drawn = [card for seat, card in at.trick if card.suit is at.trump and not at.ours(seat)]
    return {"drawn": drawn} if drawn else None


def giving_a_cut(at: Moment) -> Facts:
    """The lead is cut by partner, who takes the trick."""
    partner = at.partner
    if at.state.trick or partner is None or at.taken.seat != partner or not at.is_cut(at.taken.card, at.trick):
        return None
    if any(at.holding(partner, card.suit) for card in at.right) or not _another_suit_fails(at):
        return None
    return {"seat": at.name(partner), "suit": at.card.suit, "cut": at.taken.card}


def forcing_a_cut(at: Moment) -> Facts:
    """An opponent can take the trick only by spending a trump, and does."""
    seat, cut = at.taken
    if not _leads_the_suit(at) or at.ours(seat) or not at.is_cut(cut, at.trick):
        return None
    if any(other in at.to_come for other, _ in at.above(at.card)):
        return None
    return {"seat": at.name(seat), "suit": at.card.suit, "cut": cut}


def making_a_void(at: Moment) -> Facts:
    """The hand's last card of a side suit goes by choice, and the hand later takes a trick by cutting that suit."""
    suit = at.card.suit
    if len(at.holding(at.seat, suit)) > 1 or suit is at.trump or suit is at.state.led or not _one_suit(at):
        return None
    for (seat, cut), trick in at.our_later_winners():
        if seat == at.seat and trick[0].card.suit is suit and at.is_cut(cut, trick):
            return {"suit": suit, "cut": cut}
    return None


def setting_up(at: Moment) -> Facts:
    """The lead brings down every higher card, and a small card of the suit then takes a trick."""
    if not _leads_the_suit(at) or at.card.suit is at.trump:
        return None
    for (_, winner), trick in at.our_later_winners():
        stoppers = at.above(winner)
        if winner.suit is trick[0].card.suit is at.card.suit and stoppers and set(stoppers) <= set(at.trick):
            return {"suit": at.card.suit, "stoppers": [card for _, card in stoppers], "winner": winner}
    return None


def right_discard(at: Moment) -> Facts:
    """Some side card must be thrown, and another must be kept."""
    if at.state.led in (None, at.card.suit) or any(card.suit is at.trump for card in at.right):
        return None
    kept = [card for card in at.wrong if card.suit is not at.trump]
    return {"kept": kept} if kept else None


def reaching_partner(at: Moment) -> Facts:
    """The lead goes to partner's winner."""
    if _leads_the_suit(at) and at.taken.seat == at.partner and at.taken.card.suit is at.card.suit and at.later:
        return {"seat": at.name(at.taken.seat), "winner": at.taken.card, "lead": at.later[0][0].card}
    return None


def cashing(at: Moment) -> Facts:
    """A side winner must be taken before anything else."""
    if at.state.trick or at.taken.seat != at.seat or any(c.suit is at.trump or at.above(c) for c in at.right):
        return None
    return {}


def giving_up_the_lead(at: Moment) -> Facts:
    """A trick must be lost now, in this suit, so that the other cards keep their worth."""
    if not _leads_the_suit(at) or at.ours(at.taken.seat):
        return None
    kept = [card for (_, card), _ in at.our_later_winners() if card in at.wrong]
    return {"seat": at.name(at.taken.seat), "kept": kept} if kept else None


def _suits(cards: tuple[Card, ...]) -> set[Suit]:
    return {card.suit for card in cards}


def _one_suit(at: Moment) -> bool:
    return len(_suits(at.right)) == 1


def _another_suit_fails(at: Moment) -> bool:
    return bool(_suits(at.wrong) - _suits(at.right))


def _leads_the_suit(at: Moment) -> bool:
    return not at.state.trick and _one_suit(at) and _another_suit_fails(at)


def _all_cut(at: Moment) -> bool:
    return all(at.is_cut(card, at.trick) and at.wins_for_now(card) for card in at.right) and bool(at.state.trick)


def _opponent_has_cut(at: Moment) -> bool:
    return at.best is not None and not at.ours(at.best.seat) and at.is_cut(at.best.card, at.trick)


def _refusal(at: Moment) -> Facts:
    """Every trump that would take the trick is wrong, and one of them takes a later trick."""
    if at.best is None or at.ours(at.best.seat) or any(map(at.wins_for_now, at.right)):
        return None
    kept = (card for (_, card), _ in at.our_later_winners() if card in at.wrong and at.wins_for_now(card))
    return next(({"seat": at.name(at.best.seat), "best": at.best.card, "kept": card} for card in kept), None)
