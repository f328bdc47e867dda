"""Before the first lead: the call, and two players' discards and draw."""

from hokm_tutor.game.cards import SUITS, Card, Draw, Suit
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because

# A card from the stock is kept when fewer than this share of the unseen cards are better.
KEEP_BELOW = 0.35


def call_longest(view: Counted) -> Backed:
    """Call the longest suit; between equal lengths, the one with the higher cards."""
    length = max(len(view.holding(suit)) for suit in SUITS)
    longest = [suit for suit in SUITS if len(view.holding(suit)) == length]
    best = max(_height(view, suit) for suit in longest)
    for suit in longest:
        if len(longest) == 1:
            yield because("principles.why.call_longest", suit, cards=view.holding(suit))
        elif _height(view, suit) == best:
            yield because("principles.why.call_higher", suit, cards=view.holding(suit))


def _height(view: Counted, suit: Suit) -> int:
    return sum(card.rank for card in view.holding(suit))


def discard_low(view: Counted) -> Backed:
    """Discard low side cards; keep trumps and aces."""
    spare = [card for card in view.hand if card.suit is not view.trump and not view.is_first(card)]
    for card in spare:
        if not view.outranks(card, view.ranking.lowest(spare)):
            yield because(
                "principles.why.discard_side"
                if view.outranks(card, view.ranking.lowest(view.hand))
                else "principles.why.discard_low",
                card,
            )
    if not spare:
        yield because("principles.why.discard_lowest", view.ranking.lowest(view.hand))


def keep_the_better(view: Counted) -> Backed:
    """Keep a drawn card only if it beats a blind one."""
    offered = view.offered
    assert offered
    if offered.suit is view.trump:
        yield because("principles.why.keep_trump", Draw.KEEP, offered=offered)
        return
    better, unseen = blind_odds(view, offered)
    if view.is_first(offered):
        yield because("principles.why.keep_ace", Draw.KEEP, offered=offered)
    elif better < KEEP_BELOW * unseen:
        yield because("principles.why.keep_high", Draw.KEEP, offered=offered, better=better, unseen=unseen)
    else:
        yield because("principles.why.burn", Draw.BURN, offered=offered, better=better, unseen=unseen)


def blind_odds(view: Counted, offered: Card) -> tuple[int, int]:
    """How many of the cards that a blind draw may bring are better than this side card, and out of how many."""
    turned_up = {play.card for play in view.exposed}
    blind = [card for card in view.unseen if card not in turned_up]
    return sum(card.suit is view.trump or view.outranks(card, offered) for card in blind), len(blind)
