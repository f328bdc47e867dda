"""A round as one player remembers it: their own hand, and the cards that everybody played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from hokm_tutor.game.cards import SUITS, Card, Cards, Trump, arrange
from hokm_tutor.game.checks import check_cards
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import NO_CARDS, public_fields
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError


@dataclass(frozen=True)
class Recollection:
    """It takes only a card that some deal allows, so the coach can always work from it."""

    views: tuple[View, ...]  # at the start, and after each card

    @classmethod
    def begin(
        cls,
        hand: Sequence[Card],
        trump: Trump,
        *,
        rules: Rules,
        seat: int = 0,
        hakem: int = 0,
        leader: int | None = None,
        tricks: Sequence[int] | None = None,
        unseen: Sequence[Card] = (),
        set_aside: Sequence[Card] = (),
    ) -> Self:
        """An ending for three or four needs `unseen`: the cards that the others hold between them.

        `set_aside` is what one of two players saw go out of play.
        """
        check_cards([*hand, *unseen, *set_aside], rules)
        check_size(hand, rules, has_unseen=bool(unseen))
        size, needed = len(hand), len(hand) * (rules.players - 1)
        others = list(unseen) or [card for card in rules.pack if card not in hand and card not in set_aside]
        if len(others) < needed or (unseen and len(others) > needed):
            raise HokmError("recall.unseen_count", needed=needed, given=len(others))
        # Any share of the other cards looks the same from this seat.
        hands: list[Sequence[Card]] = [others[start : start + size] for start in range(0, needed, size)]
        hands.insert(seat, hand)
        start = Round.from_hands(hands, trump, hakem=hakem, leader=leader, tricks=tricks, rules=rules)
        return cls((replace(start.view(seat), set_aside=arrange(set_aside, trump)),))

    @property
    def now(self) -> View:
        return self.views[-1]

    @property
    def rules(self) -> Rules:
        return self.now.rules

    @property
    def moves(self) -> tuple[Card, ...]:
        return tuple(card for _, card in self.now.history)

    def play(self, card: Card) -> Self:
        """After the seat on turn has played this card."""
        view = self.now
        if not view.over:
            _check_card(view, card)
        # The engine moves the trick on. Of the other hands it needs only their sizes, and the card that is played.
        hands = tuple(view.hand if at == view.seat else Cards([card] * n) for at, n in enumerate(view.hand_sizes))
        table = Round(**public_fields(view), hands=hands, set_aside=(NO_CARDS,) * len(hands))
        after = replace(table.play(card).view(view.seat), set_aside=view.set_aside)
        _check_some_deal_fits(after, card)
        return replace(self, views=(*self.views, after))


def check_size(hand: Sequence[Card], rules: Rules, *, has_unseen: bool) -> None:
    size = len(hand)
    if not 1 <= size <= rules.hand_size:
        raise HokmError("game.hand_size", size=size, most=rules.hand_size)
    if size < rules.hand_size and rules.players > 2 and not has_unseen:
        raise HokmError("recall.short_hand", size=size, full=rules.hand_size)


def trick_number(view: View) -> int:
    """Of the trick in hand, counted from the deal."""
    return view.rules.hand_size - max(view.hand_sizes) + 1


def _check_card(view: View, card: Card) -> None:
    check_cards([card], view.rules)
    name, first = view.rules.seat_name, trick_number(view) - len(view.finished_tricks)
    tricks = list(enumerate((*view.finished_tricks, view.plays), first))
    for number, plays in tricks:
        if seats := [play.seat for play in plays if play.card == card]:
            raise HokmError("recall.played_before", card=card, seat=name(seats[0]), number=number)
    if view.turn == view.seat:
        return
    if card in view.hand:
        raise HokmError("recall.own_card", card=card, seat=name(view.turn), owner=name(view.seat))
    if card not in view.unseen:
        raise HokmError("recall.out_of_play", card=card, seat=name(view.turn))
    for number, plays in tricks:
        other = next((play.card for play in plays if play.seat == view.turn), None)
        if other and plays[0].card.suit is card.suit is not other.suit:
            raise HokmError(
                "recall.revoke", card=card, seat=name(view.turn), suit=card.suit, other=other, number=number
            )


def _check_some_deal_fits(view: View, card: Card) -> None:
    """Some deal fits just when every group of the other hands has cards enough to fill it (Hall's theorem)."""
    others = view.rules.seats_from(view.seat)[1:]
    for group in (group for size in range(len(others)) for group in combinations(others, size + 1)):
        lacked = [suit for suit in SUITS if all((seat, suit) in view.voids for seat in group)]
        left = sum(unseen.suit not in lacked for unseen in view.unseen)
        held = sum(view.hand_sizes[seat] for seat in group)
        if left < held:
            seats = [view.rules.seat_name(seat) for seat in group]
            raise HokmError(
                "recall.no_deal", card=card, count=len(group), seats=seats, suits=lacked, held=held, left=left
            )
