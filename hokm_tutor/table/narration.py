"""The table's own sentences about a scene: who sits where, what just happened, what to do now."""

from hokm_tutor.game.cards import RANKS
from hokm_tutor.game.rules import FIRST_CARDS, Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.scene import Felt


def seat_label(felt: Felt, seat: int) -> str | Message:
    return felt.names.get(seat) or felt.view.rules.seat_name(seat)


def seat_name(felt: Felt, seat: int) -> str | Message:
    return Message("table.you") if felt.people == (seat,) else seat_label(felt, seat)


def seat_caption(felt: Felt, seat: int) -> Message | None:
    """Where people have names. The coach still speaks of East and West."""
    if not felt.names:
        return None
    return felt.view.rules.seat_name(seat) if seat in felt.names else Message("table.bot")


def side_seats(rules: Rules, side: int) -> tuple[Message, ...]:
    return tuple(rules.seat_name(seat) for seat in range(rules.players) if rules.side(seat) == side)


def side_name(felt: Felt, side: int) -> str | Message:
    rules = felt.view.rules
    if rules.players < 4:
        return seat_name(felt, side)
    if len(felt.people) == 1:
        return Message("table.us" if side == rules.side(felt.people[0]) else "table.them")
    return Message(key_for("table.pair.*", side, (0, 1)))


def about(felt: Felt, seat: int, keys: tuple[str, str], **values: object) -> Message:
    """The first sentence for the learner's own seat, and the second for another."""
    you, other = keys
    return Message(you if felt.people == (seat,) else other, seat=seat_label(felt, seat), **values)


def rank_order(view: View) -> Message:
    """Which card is highest in this round, and which lowest."""
    ranks = view.ranking.ranks
    top, second, bottom = (Message(key_for("game.rank.*", rank, RANKS)) for rank in (ranks[0], ranks[1], ranks[-1]))
    return Message("table.rank_order", top=top, second=second, bottom=bottom)


def rank_reminder(view: View) -> Message:
    """The same in a few words, with the ranks as the cards show them."""
    return Message("table.rank_reminder", top=view.ranking.ranks[0], bottom=view.ranking.ranks[-1])


def latest_card(felt: Felt) -> Message | None:
    """For a screen reader, which cannot see a card arrive."""
    plays = felt.turned_up or felt.view.history
    if not plays:
        return None
    keys = ("table.gets.you", "table.gets.seat") if felt.turned_up else ("table.plays.you", "table.plays.seat")
    return about(felt, plays[-1].seat, keys, card=plays[-1].card)


def outcome(felt: Felt) -> Message | None:
    if not (felt.held and felt.view.finished_tricks):
        return None
    seat, card = winning_play(felt.view.finished_tricks[-1], felt.view.trump)
    return about(felt, seat, ("table.takes.you", "table.takes.seat"), card=card)


def prompt(felt: Felt) -> Message | None:
    view = felt.view
    if not felt.to_move:
        return None
    if view.phase is Phase.DISCARD:
        discards = view.rules.discards[view.seat != view.hakem]
        return Message("table.ask.discard", count=len(view.hand) - FIRST_CARDS + discards)
    if view.phase is Phase.PLAY:
        return Message("table.ask.follow" if view.trick else "table.ask.lead")
    return Message("table.ask.call" if view.phase is Phase.CALL else "table.ask.draw", card=view.offered)
