"""The ideas that could make one card better than another, each with what it promises. The deals then decide."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import Card, Suit
from hokm_tutor.locales import Message
from hokm_tutor.players.ideas.tricks import Tricks, at_least, ever, later, now
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.principles.counting import Counted

SHORT = 3  # cards of a suit, that one can hope to run out of
ENDING = 5  # cards in the hand
COUNTS = range(1, 7)

Event: TypeAlias = Callable[[Tricks], Array]


class Plan(NamedTuple):
    theme: str
    promise: Message  # a clause that says what to do, and names the event
    event: Event
    waits: bool = False  # the event is that the other card wins later, so that card has no figure of its own


Plans: TypeAlias = Iterator[Plan]


def plans(view: Counted, card: Card, other: Card) -> Plans:
    """The most pointed first."""
    if not view.trick:
        yield from _leading(view, card, other)
    elif card.suit is other.suit:
        yield from _within_a_suit(view, card, other)
    else:
        yield from _out_of_the_suit(view, card, other)


def _leading(view: Counted, card: Card, other: Card) -> Plans:
    suit, is_tak = card.suit, not view.above(card)
    if suit is other.suit:
        yield from _within_a_suit(view, card, other)
        return
    if suit is view.trump:
        for count in COUNTS:
            promise = Message("coach.plan.draw_trumps", card=card, count=count)
            yield Plan("drawing-trumps", promise, _fewer_cuts_against(count))
        for count in COUNTS:
            promise = Message("coach.plan.free_side_suits", card=card, count=count)
            yield Plan("drawing-trumps", promise, _side_tricks(count, suit))
    if is_tak:
        yield Plan("cashing", Message("coach.plan.cash", card=card), lambda t: ever(t.taken_by(_run(view, card))))
    if view.partner is not None and suit is not view.trump:
        yield Plan("giving-a-cut", Message("coach.plan.give_a_cut", card=card), lambda t: now(t.partners & t.cut))
        promise = Message("coach.plan.cut_to_come", card=card, suit=suit)
        yield Plan("giving-a-cut", promise, lambda t: ever(t.partners & t.cut & t.led(suit)))
    yield from _running_out(view, card)
    yield from _keeping_high(view, card, other)
    if other.suit is view.trump:
        for count in COUNTS:
            yield Plan("cutting", Message("coach.plan.keep_trumps", card=card, count=count), _our_cuts(count))
    if suit is not view.trump:
        yield from _setting_up(view, card)
        yield Plan("forcing-a-cut", Message("coach.plan.force", card=card), lambda t: now(t.theirs & t.cut))
    if view.partner is not None and not is_tak:
        promise = Message("coach.plan.reach_partner", card=card)
        yield Plan("reaching-partner", promise, lambda t: now(t.partners & ~t.cut))
    if len(view.hand) <= ENDING and not is_tak:
        yield Plan("throw-in", Message("coach.plan.throw_in", card=card), lambda t: now(t.theirs) & t.ours[:, 1])
    theme = "playing-low" if is_tak else "giving-up-the-lead"
    if not is_tak or not view.above(other):
        yield from _suit_tricks(theme, "coach.plan.leave_suit", card, other.suit)
    theme = "drawing-trumps" if suit is view.trump else "cashing" if is_tak else "setting-up"
    yield from _suit_tricks(theme, "coach.plan.open_suit", card, suit)
    if is_tak and other.suit is not view.trump:
        yield Plan(theme, Message("coach.plan.keep_the_lead", card=card), lambda t: now(t.mine))
    elif len(_run(view, card)) > 1 or len(view.above(card)) == 1 < len(view.holding(suit)):
        yield from _driving_out(theme, view, card)
    if suit is not view.trump:
        for count in COUNTS:
            promise = Message("coach.plan.keep_forcing", card=card, suit=suit, count=count)
            yield Plan("forcing-a-cut", promise, _their_cuts(count, suit))
    if not is_tak and not view.above(other):
        yield _waiting("giving-up-the-lead", card, other)


def _within_a_suit(view: Counted, card: Card, other: Card) -> Plans:
    is_cut = card.suit is view.trump and view.led not in (None, view.trump)
    if view.outranks(other, card):
        holds_up = other in view.winning_cards and card in view.losing_cards and view.is_top(other)
        theme = "holding-up" if holds_up and not view.partner_is_winning else "playing-low"
        yield from _keeping_high(view, card, other, theme)
        yield from _suit_tricks(theme, "coach.plan.stay_low", card, card.suit)
        yield _waiting(theme, card, other)
        return
    if card in view.winning_cards:
        theme = "going-up" if not is_cut else "cutting-high" if other in view.winning_cards else "overcutting"
        yield Plan(theme, Message("coach.plan.go_up", card=card), lambda t: now(t.ours))
        yield from _driving_out(theme, view, card)
        yield from _suit_tricks(theme, "coach.plan.go_high", card, card.suit)
    if view.partner is not None and len(view.holding(card.suit)) <= SHORT:
        promise = Message("coach.plan.unblock", card=card, suit=card.suit)
        yield Plan("unblocking", promise, lambda t: later(t.partners & t.taken_in(card.suit)))


def _out_of_the_suit(view: Counted, card: Card, other: Card) -> Plans:
    is_cut_already = view.winning is not None and view.winning.card.suit is view.trump
    if card in view.winning_cards:
        theme = "overcutting" if is_cut_already and not view.partner_is_winning else "cutting"
        yield Plan(theme, Message("coach.plan.cut", card=card), lambda t: now(t.ours))
        return
    yield from _running_out(view, card)
    if other in view.winning_cards:
        theme = "refusing-to-overcut" if is_cut_already else "refusing-to-cut"
        if view.partner in view.still_to_play:
            promise = Message("coach.plan.leave_to_partner", card=card, kept=other)
            yield Plan(theme, promise, lambda t: now(t.partners))
        yield from _suit_tricks(theme, "coach.plan.spare_trumps", card, other.suit)
        yield _waiting(theme, card, other)
    else:
        promise = Message("coach.plan.guard", card=card, suit=other.suit)
        yield Plan("right-discard", promise, lambda t: later(t.mine & t.taken_in(other.suit)))
        yield from _suit_tricks("right-discard", "coach.plan.keep_suit", card, other.suit)


def _running_out(view: Counted, card: Card) -> Plans:
    if view.trumps and card.suit is not view.trump and len(view.holding(card.suit)) <= SHORT:
        promise = Message("coach.plan.run_out", card=card, suit=card.suit)
        yield Plan("making-a-void", promise, lambda t: later(t.mine & t.cut & t.led(card.suit)))


def _setting_up(view: Counted, card: Card) -> Plans:
    if rest := [held for held in view.holding(card.suit) if view.above(held) and held != card]:
        promise = Message("coach.plan.set_up", card=card, suit=card.suit)
        yield Plan("setting-up", promise, lambda t: later(t.taken_by(rest)))


def _driving_out(theme: str, view: Counted, card: Card) -> Plans:
    if tops := view.above(card)[:1]:
        yield Plan(theme, Message("coach.plan.drive_out", card=card, top=tops[0]), lambda t: now(t.costing_them(tops)))


def _keeping_high(view: Counted, card: Card, other: Card, theme: str = "playing-low") -> Plans:
    """Only where the other card is the hand's best in its suit."""
    run = _run(view, other)
    if view.holding(other.suit)[0] not in run or len(view.above(other)) > 2:
        return
    yield Plan(theme, Message("coach.plan.keep", card=card, kept=other), lambda t: ever(t.taken_by(run)))
    if prey := [unseen for unseen in view.unseen_in(other.suit) if view.outranks(other, unseen)][:2]:
        promise = Message("coach.plan.catch", card=card, kept=other, prey=prey)
        yield Plan(theme, promise, lambda t: ever(t.taken_by(run) & t.costing_them(prey)))


def _waiting(theme: str, card: Card, other: Card) -> Plan:
    promise = Message("coach.plan.wait", card=card, kept=other)
    return Plan(theme, promise, lambda t: later(t.taken_by([other])), waits=True)


def _suit_tricks(theme: str, key: str, card: Card, suit: Suit) -> Plans:
    def taking(count: int) -> Event:
        return lambda t: at_least(count, t.ours & t.taken_in(suit))

    for count in COUNTS:
        tricks = Message("coach.plan.suit_tricks", count=count, suit=suit)
        yield Plan(theme, Message(key, card=card, suit=suit, tricks=tricks), taking(count))


def _our_cuts(count: int) -> Event:
    return lambda t: at_least(count, t.ours & t.cut)


def _their_cuts(count: int, suit: Suit) -> Event:
    return lambda t: at_least(count, t.theirs & t.cut & t.led(suit))


def _side_tricks(count: int, trump: Suit) -> Event:
    return lambda t: at_least(count, t.ours & ~t.taken_in(trump))


def _fewer_cuts_against(count: int) -> Event:
    return lambda t: ~at_least(count, t.theirs & t.cut)


def _run(view: Counted, card: Card) -> list[Card]:
    """The card and its equals, since a play-out may spend any of them first."""
    return [held for held in view.holding(card.suit) if view.are_equal(held, card)]
