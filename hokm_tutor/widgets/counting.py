"""The counting panel: what a player with a perfect memory knows and, on request, what a good one would guess."""

from collections.abc import Sequence
from typing import Any

from hokm_tutor.analysis.odds import card_odds
from hokm_tutor.course.inferences.clues import SOUND, clues
from hokm_tutor.course.inferences.rates import with_its_rate
from hokm_tutor.course.inferences.seen import Claim
from hokm_tutor.game.cards import SUITS, Card, Suit
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.guess import guessed_odds
from hokm_tutor.table.narration import seat_label, seat_name
from hokm_tutor.table.scene import Felt

_LEAST, _MOST_CLUES = 0.001, 3


def counting_state(felt: Felt, lang: str, *, guessing: bool = False) -> dict[str, Any]:
    def text(message: Message | None) -> str | None:
        return message.text(lang) if message else None

    odds = _odds(felt)
    may_guess = bool(odds) and not felt.open_hands
    guessing = guessing and may_guess
    guesses, reasons = _reading(felt) if guessing else ({}, [])
    return {
        "facts": [fact.text(lang) for fact in _facts(felt)],
        "suits": [
            _suit_row(felt, suit, lang) | {"odds": text(odds.get(suit)), "guess": text(guesses.get(suit))}
            for suit in SUITS
        ],
        "about_odds": Message("table.count.about_odds").text(lang) if odds else None,
        "may_guess": may_guess,
        "about_guess": Message("table.count.about_guess").text(lang) if guessing else None,
        "clues": [reason.text(lang) for reason in reasons],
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
    if felt.view.phase is not Phase.PLAY:
        return {}
    odds = card_odds(felt.view)
    return {card.suit: Message("table.count.odds", chances=_chances(felt, odds[card])) for card in _highest(felt.view)}


def _reading(felt: Felt) -> tuple[dict[Suit, Message], list[Message]]:
    """The guess for each suit, and the latest clues that point the same way, the sound ones first."""
    guessed, counted, rows = guessed_odds(felt.view), card_odds(felt.view), {}
    for card in _highest(felt.view):
        if max(counted[card]) < 1:
            # Only the count may say never or always.
            both = zip(guessed[card], counted[card], strict=True)
            odds = [min(max(guess, _LEAST), 1 - _LEAST) if count else 0 for guess, count in both]
            rows[card.suit] = Message("table.count.guess", card=card, chances=_chances(felt, odds))

    def is_shared(claim: Claim) -> bool:
        more = sum(guessed[card][claim.seat] - counted[card][claim.seat] for card in claim.cards)
        return (more > 0) == (claim.least > 0)

    shared = (clue for clue in clues(felt.view) if is_shared(clue.claim))
    latest = sorted(shared, key=lambda clue: clue.inference in SOUND)[::-1][:_MOST_CLUES]
    return rows, [with_its_rate(clue.inference, clue.told(seat_label(felt, clue.claim.seat))) for clue in latest]


def _highest(view: View) -> list[Card]:
    exposed = {card for _, card in view.exposed}
    return [card for suit in SUITS for card in [one for one in view.unseen_in(suit) if one not in exposed][:1]]


def _chances(felt: Felt, odds: Sequence[float]) -> list[Message]:
    others = felt.view.rules.seats_from(felt.view.seat)[1:]
    return [Message("table.count.chance", seat=seat_name(felt, seat), chance=odds[seat]) for seat in others]
