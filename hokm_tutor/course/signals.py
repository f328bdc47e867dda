"""The signals of a finished round, and what came of each. Cards show what was led, and never what was meant."""

from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.players.principles.answer import answer_of

Reply: TypeAlias = Literal["read", "read_later", "forced", "missed", "had_none", "no_lead"]


class Signal(NamedTuple):
    sender: int
    reader: int
    trick: int  # from 1
    thrown: Card
    tak: Card | None  # of the suit asked for, if the sender held it
    reply: Reply
    reply_trick: int | None = None  # where the reader led that suit, or first passed the chance by


def signals(finished: Round, seat: int) -> list[Signal]:
    """Those between this seat and its partner, in the order in which they were sent."""
    if (partner := finished.rules.partner(seat)) is None or not finished.over:
        return []
    found = (_signal(finished, seat, partner), _signal(finished, partner, seat))
    return sorted(filter(None, found), key=lambda signal: signal.trick)


def _signal(finished: Round, sender: int, reader: int) -> Signal | None:
    if (thrown := answer_of(finished.view(sender), sender)) is None:
        return None
    states = [state for state in finished.replay() if (sender, thrown) in state.history]
    sent = states[0].view(sender)
    tak = sent.tak(thrown.suit)
    # The answer speaks of that tak, and so says nothing once it has fallen.
    leads = [
        state
        for state in states[:-1]
        if state.turn == reader and not state.trick and all(card != tak for _, card in state.history)
    ]
    return Signal(
        sender, reader, _trick(states[0]), thrown, tak if tak in sent.hand else None, *_reply(finished, leads, thrown)
    )


def _reply(finished: Round, leads: list[Round], thrown: Card) -> tuple[Reply, int | None]:
    if not leads:
        return "no_lead", None
    if all(card.suit is not thrown.suit for card in leads[0].hands[leads[0].turn]):
        return "had_none", None
    for lead in leads:
        if finished.history[len(lead.history)].card.suit is thrown.suit:
            if all(card.suit is thrown.suit for card in lead.hands[lead.turn]):
                return "forced", _trick(lead)
            return "read" if lead is leads[0] else "read_later", _trick(lead)
    return "missed", _trick(leads[0])


def _trick(state: Round) -> int:
    return len(state.finished_tricks) + 1
