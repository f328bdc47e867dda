"""The counting panel: what a player with a perfect memory knows."""

from typing import Any

from hokm_tutor.analysis.odds import card_odds
from hokm_tutor.game.cards import SUITS, Card, Suit
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message
from hokm_tutor.table.narration import seat_label, seat_name
from hokm_tutor.table.scene import Felt


def counting_state(felt: Felt, lang: str) -> dict[str, Any]:
    odds = _odds(felt)
    return {
        "facts": [fact.text(lang) for fact in _facts(felt)],
        "suits": [
            _suit_row(felt, suit, lang) | {"odds": odds[suit].text(lang) if suit in odds else None} for suit in SUITS
        ],
        "about_odds": Message("table.count.about_odds").text(lang) if odds else None,
    }


def _facts(felt: Felt) -> list[Message]:
    view, facts = felt.view, []
    if isinstance(view.trump, Suit):
        # With two players half the pack is out of play, so an unseen trump may be in nobody's hand.
        key = "table.count.trumps_unseen" if view.rules.players == 2 else "table.count.trumps_out"
        facts.append(Message(key, count=len(view.unseen_in(view.trump))))
    for seat in view.rules.seats_from(view.seat)[1:]:
        if suits := [suit for suit in SUITS if (seat, suit) in view.voids]:
            facts.append(Message("table.count.void", seat=seat_label(felt, seat), suits=suits))
    return facts


def _suit_row(felt: Felt, suit: Suit, lang: str) -> dict[str, Any]:
    view = felt.view
    tak, unseen = view.tak(suit), view.unseen_in(suit)

    def rank(card: Card) -> dict[str, Any]:
        place = "gone" if card in view.out else "unseen" if card in unseen else "yours"
        return {"label": card.label[:-1], "place": place, "tak": card == tak}

    key = "table.count.suit" if tak else "table.count.suit_gone"
    gone = sum(card.suit is suit for card in view.out)
    summary = Message(key, suit=suit, gone=gone, unseen=len(unseen), tak=tak).text(lang)
    return {"suit": suit, "summary": summary, "ranks": [rank(card) for card in view.ranking.pack if card.suit is suit]}


def _odds(felt: Felt) -> dict[Suit, Message]:
    """By counting, every unseen card of a suit that was not turned up has the same chances; the highest speaks."""
    view = felt.view
    if view.phase is not Phase.PLAY:
        return {}
    odds, exposed, rows = card_odds(view), {card for _, card in view.exposed}, {}
    for suit in SUITS:
        if card := next((card for card in view.unseen_in(suit) if card not in exposed), None):
            others = view.rules.seats_from(view.seat)[1:]
            chances = [Message("table.count.chance", seat=seat_name(felt, at), chance=odds[card][at]) for at in others]
            rows[suit] = Message("table.count.odds", chances=chances)
    return rows
