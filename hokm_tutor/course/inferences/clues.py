"""The inferences that a view gives ground for, brought up to date with the cards played since."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hokm_tutor.course.inferences import opening, play
from hokm_tutor.course.inferences.seen import Claim, Inference, Seen
from hokm_tutor.game.cards import SUITS, Card, Suit
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.principles.counting import Counted

OF_THE_CALL = (opening.called_long, opening.called_the_ace)
OF_THE_OPENING_LEAD: tuple[Inference, ...] = (
    opening.trump_lead_is_long,
    opening.small_lead_denies_ace,
    opening.king_shows_queen,
    opening.ace_shows_king,
    opening.middling_lead_is_alone,
    opening.small_trump_denies_ace,
)
OF_LATER_CARDS: tuple[Inference, ...] = (
    play.let_it_go,
    play.did_not_cut,
    play.won_dearly,
    play.low_lead_denies_tak,
    play.dropped_honour,
    play.second_played_low,
    play.second_did_not_cut,
)
BY_LESSON = {
    "opening-lead": tuple(one.__name__ for one in (*OF_THE_CALL, *OF_THE_OPENING_LEAD)),
    "reading-cards": tuple(one.__name__ for one in OF_LATER_CARDS),
}
INFERENCES = tuple(name for names in BY_LESSON.values() for name in names)
# Only these settle a drill or a tip. They are named here, and a test holds them to the rates, so that measuring again
# changes no answer.
SOUND = (
    *("small_lead_denies_ace", "king_shows_queen"),
    *("let_it_go", "did_not_cut", "won_dearly", "low_lead_denies_tak", "dropped_honour"),
)


class Clue(NamedTuple):
    inference: str
    claim: Claim  # about the hand as it is now, and only of cards that it may hold
    seen: Seen | None = None  # None for the call

    @property
    def suit(self) -> Suit:
        return self.claim.cards[0].suit

    def denies(self, seat: int, card: Card) -> bool:
        """Whether it puts the card anywhere but with this seat."""
        claim = self.claim
        return card in claim.cards and (not claim.most if seat == claim.seat else claim.least == len(claim.cards))

    def told(self, name: object = None) -> Message:
        """What was seen and what follows, with the player called by this name."""
        values = {"seat": name, "cards": self.claim.cards, "suit": self.suit}
        if seen := self.seen:
            values |= {"card": seen.card, "best": seen.best.card}
        return Message(key_for("inferences.told.*", self.inference, INFERENCES), **values)


@lru_cache(maxsize=64)
def clues(view: View, *, since: int = 0) -> tuple[Clue, ...]:
    """Oldest first, from this place in the history on. None that counting has settled, or a later card has belied.

    They are measured only for four players with a trump suit, so other tables have none.
    """
    if view.rules.players != 4 or view.trump not in SUITS or view.phase is not Phase.PLAY:
        return ()
    counted = Counted.of(view)
    return tuple(now for clue in _found(view, since) if clue.claim.cards and (now := _now(counted, clue)))


def sound_clues(view: View) -> list[Clue]:
    return [clue for clue in clues(view) if clue.inference in SOUND]


def _found(view: View, since: int) -> Iterator[Clue]:
    if not (view.history or view.gone) and view.call in SUITS and view.seat != view.hakem:
        yield from (Clue(inference.__name__, inference(view)) for inference in OF_THE_CALL)
    for seen in (Seen(view, at) for at in range(since, len(view.history)) if view.history[at].seat != view.seat):
        for inference in OF_THE_OPENING_LEAD if seen.opens else OF_LATER_CARDS:
            if claim := inference(seen):
                yield Clue(inference.__name__, claim, seen)


def _now(view: Counted, clue: Clue) -> Clue | None:
    seat, cards, least, most = clue.claim
    shown = sum(player == seat and card in cards for player, card in view.history)
    cards = tuple(card for card in view.may_hold(seat, clue.suit) if card in cards)
    least, most = max(least - shown, 0), most - shown
    others = (other for other in view.rules.seats_from(view.seat)[1:] if other != seat)
    is_open = any(card in view.may_hold(other, clue.suit) for other in others for card in cards)
    if not is_open or most < 0 or least > len(cards) or (not least and most >= len(cards)):
        return None
    return clue._replace(claim=Claim(seat, cards, least, most))
