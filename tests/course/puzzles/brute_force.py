"""The three kinds of proof again, as plainly as they can be written: on the engine, with every layout a round."""

from collections import defaultdict
from itertools import product

from hokm_tutor.analysis.deals import FittingDeals


def outcome(state, side, aim):
    """Whether the aim is reached, or None while that is open."""
    others = [count for at, count in enumerate(state.tricks) if at != side]
    if aim == "kot" and any(others):
        return False
    if aim == "escape" and (state.tricks[side] or sum(map(bool, others)) > 1):
        return True
    if not state.over:
        return None
    return not state.is_kot if aim == "escape" else state.winner == side


def partners_card(view):
    """The rule in the words of the page."""

    def higher(card):
        return sum(other.suit is card.suit and other > card for other in (*view.hand, *view.unseen))

    cards = sorted(view.legal_cards, key=lambda card: "SHDC".index(card.suit))
    if not view.trick:
        return min(cards, key=higher)
    if view.winning_cards and not view.partner_is_winning:
        return min(view.winning_cards)
    side_cards = [card for card in cards if card.suit is not view.trump]
    return max(side_cards, key=higher) if side_cards and not view.can_follow else min(cards)


def works_face_up(state, side, aim, known):
    if (settled := outcome(state, side, aim)) is not None:
        return settled
    key = state.hands, state.trick, state.turn, state.tricks
    if key not in known:
        choose = any if state.rules.side(state.turn) == side else all
        known[key] = choose(works_face_up(state.play(card), side, aim, known) for card in state.legal_moves())
    return known[key]


def open_answers(state, aim):
    side, known = state.rules.side(state.turn), {}
    return {card for card in state.legal_moves() if works_face_up(state.play(card), side, aim, known)}


def layouts(state):
    fitting = FittingDeals(state.view(state.turn))
    return dict(enumerate(map(fitting.round, fitting.every()[0])))


def _played(rounds, card):
    return {number: state.play(card) for number, state in rounds.items()}


def _as_seen(rounds, seat):
    """After another seat's card, the seat can tell layouts apart by that card and by nothing else."""
    by_card = defaultdict(dict)
    for number, state in rounds.items():
        is_partner = state.turn == state.rules.partner(seat)
        for card in [partners_card(state.view(state.turn))] if is_partner else state.legal_moves():
            by_card[card][number] = state
    return (_played(group, card) for card, group in by_card.items())


def _sure(rounds, seat, aim):
    state = next(iter(rounds.values()))
    if (settled := outcome(state, state.rules.side(seat), aim)) is not None:
        return settled
    if state.turn == seat:
        return any(_sure(_played(rounds, card), seat, aim) for card in state.legal_moves())
    return all(_sure(group, seat, aim) for group in _as_seen(rounds, seat))


def sure_answers(state, aim):
    rounds = layouts(state)
    return {card for card in state.legal_moves() if _sure(_played(rounds, card), state.turn, aim)}


def _losses(rounds, seat, aim, known):
    """For each plan worth having, the layouts in which some defence beats it."""
    state = next(iter(rounds.values()))
    if (settled := outcome(state, state.rules.side(seat), aim)) is not None:
        return {frozenset(() if settled else rounds)}
    key = frozenset((number, one.hands) for number, one in rounds.items()), state.trick, state.turn, state.tricks
    if key in known:
        return known[key]
    if state.turn == seat:
        plans = set()
        for card in state.legal_moves():
            plans = _least(plans | _losses(_played(rounds, card), seat, aim, known))
            if frozenset() in plans:  # nothing betters a plan that never loses
                break
    else:
        plans = {frozenset()}
        for group in _as_seen(rounds, seat):
            plans = _least({plan | lost for plan, lost in product(plans, _losses(group, seat, aim, known))})
            if plans == {frozenset(rounds)}:  # and nothing is left to lose
                break
    known[key] = plans
    return plans


def _least(plans):
    return {plan for plan in plans if not any(other < plan for other in plans)}


def best_wins(state, aim):
    """For each card, in how many layouts its best plan wins; and how many there are."""
    rounds, known = layouts(state), {}
    losses = {card: _losses(_played(rounds, card), state.turn, aim, known) for card in state.legal_moves()}
    return {card: len(rounds) - min(map(len, plans)) for card, plans in losses.items()}, len(rounds)
