"""Before the first lead: the call, and two players' discards and draw."""

from hokm_tutor.game.cards import JACK, SUITS, USUAL, Call, Card, Draw, Ranking, Suit, ranking
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because

# A card from the stock is kept when fewer than this share of the unseen cards are better.
KEEP_BELOW = 0.35
NARAS_GAIN = 4  # in honours, for each card after the first in the longest suit
WORTH_KEEPING = 4  # so many small cards of one suit do as well as a new deal


def call_naras(view: Counted) -> Backed:
    """Turn the ranks over when that makes the hand much stronger: the more so, the longer the suit that it gives up."""
    if not view.rules.naras:
        return
    usual, needed = _honours(view, USUAL), NARAS_GAIN * (_longest(view) - 1)
    worths = {call: _honours(view, ranking(call)) for call in (Call.NARAS, Call.TAK_NARAS)}
    for call, worth in worths.items():
        if worth == max(worths.values()) and worth - usual >= needed:
            order = ranking(call)
            high = [card for card in order.rising(view.hand) if order.height(card) >= JACK]
            yield because("principles.why.call_naras", call, cards=high[::-1])


def _honours(view: Counted, order: Ranking) -> int:
    """4 for a suit's top card, and 3, 2 and 1 for the next."""
    return sum(max(order.height(card) - JACK + 1, 0) for card in view.hand)


def ask_for_redeal(view: Counted) -> Backed:
    """With nothing above a 10, take a new deal, unless the hand is nearly all of one suit."""
    if Call.REDEAL in view.legal_moves() and _longest(view) < WORTH_KEEPING:
        yield because("principles.why.ask_for_redeal", Call.REDEAL)


def _longest(view: Counted) -> int:
    return max(len(view.holding(suit)) for suit in SUITS)


def call_longest(view: Counted) -> Backed:
    """Call the longest suit; between equal lengths, the one with the higher cards."""
    longest = [suit for suit in SUITS if len(view.holding(suit)) == _longest(view)]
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
