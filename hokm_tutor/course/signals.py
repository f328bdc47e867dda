"""The signals of a finished round, and what came of each. Cards show what was led, and never what was meant."""

from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.game.round import Round
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.answer import READING
from hokm_tutor.players.principles.conventions import BY_A_THROW, Signal, signal_of

Reply: TypeAlias = Literal["read", "read_later", "forced", "missed", "set_aside", "had_none", "no_lead"]


class Exchange(NamedTuple):
    signal: Signal
    trick: int  # from 1
    was_true: bool
    reply: Reply
    reply_trick: int | None = None  # where partner led that suit, or passed the chance by


def exchanges(finished: Round, seat: int) -> list[Exchange]:
    """Each yes that this seat or its partner signalled, in the order in which they were sent."""
    if (partner := finished.rules.partner(seat)) is None or not finished.over:
        return []
    sent = (signal_of(finished.view(seat), sender) for sender in (seat, partner))
    found = (_exchange(finished, signal) for signal in sent if signal and signal.says_yes)
    return sorted(found, key=lambda exchange: exchange.trick)


def _exchange(finished: Round, signal: Signal) -> Exchange:
    states = [state for state in finished.replay() if len(state.history) > signal.at]
    sent, reader = states[0].view(signal.seat), finished.rules.partner(signal.seat)
    # A signal that speaks of a tak says nothing once it has fallen.
    spoken_of = signal.tak if signal.convention in BY_A_THROW else None
    leads = [
        state
        for state in states[:-1]
        if state.turn == reader and not state.trick and all(card != spoken_of for _, card in state.history)
    ]
    return Exchange(signal, _trick(states[0]), signal.is_true_of(sent.hand, sent), *_reply(finished, leads, signal))


def _reply(finished: Round, leads: list[Round], signal: Signal) -> tuple[Reply, int | None]:
    if not leads:
        return "no_lead", None
    if all(card.suit is not signal.suit for card in leads[0].hands[leads[0].turn]):
        return "had_none", None
    for lead in leads:
        if finished.history[len(lead.history)].card.suit is signal.suit:
            if all(card.suit is signal.suit for card in lead.hands[lead.turn]):
                return "forced", _trick(lead)
            return "read" if lead is leads[0] else "read_later", _trick(lead)
    for lead in leads:
        if hint(lead.view(lead.turn)).principle in READING:
            return "missed", _trick(lead)
    return "set_aside", _trick(leads[0])


def _trick(state: Round) -> int:
    return len(state.finished_tricks) + 1
