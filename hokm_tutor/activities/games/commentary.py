"""What is said at the table apart from the cards: the call, the draw, and how a round came out."""

from itertools import pairwise

from hokm_tutor.game.cards import USUAL, Call, Draw
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CONVENTIONS, MOST_DISCARDS, Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.narration import about, rank_order, seat_label
from hokm_tutor.table.scene import Felt, Note


def opening(felt: Felt, played: Round) -> tuple[Note, ...]:
    """The news of the deal, until the first trick is taken. It tells only what the felt's seat has seen."""
    view = felt.view
    if view.finished_tricks or not played.pack:
        return ()
    if view.phase is Phase.CALL:
        news = [Message("games.redeal")] if view.redeals else []
        if view.asked_redeal:
            news.append(about(felt, view.hakem, ("games.asked.you", "games.asked.seat")))
        if felt.to_move and view.rules.naras:
            news.append(Message("games.may_naras"))
        if felt.to_move and Call.REDEAL in view.legal_moves():
            news.append(Message("games.may_redeal"))
        if not (view.hand or felt.covered):
            news.append(Message("games.face_down"))
        return tuple(map(Note, news))
    return tuple(map(Note, _draws(felt, played))) if view.draws else (*call(felt), *conventions(view.rules))


def conventions(rules: Rules) -> tuple[Note, ...]:
    """Nothing while both pairs keep to the answer. Any other agreement is told to the whole table."""
    if rules.players != 4 or rules.ns_signal == rules.ew_signal == "answer":
        return ()
    ns, ew = (Message(key_for("house.convention.*", rules.convention(side), CONVENTIONS)) for side in (0, 1))
    return (Note(Message("house.conventions", ns=ns, ew=ew)),)


def call(felt: Felt) -> tuple[Note, ...]:
    view = felt.view
    if view.trump is None or view.finished_tricks:
        return ()
    if view.exposed:
        keys = "games.blind.you", "games.blind.seat"
    elif view.call is Call.SARAS:
        keys = "games.saras.you", "games.saras.seat"
    elif view.ranking is not USUAL:
        keys = "games.naras.you", "games.naras.seat"
    else:
        keys = "games.calls.you", "games.calls.seat"
    card = view.exposed[-1].card if view.exposed else None
    news = [about(felt, view.hakem, keys, call=view.call, card=card, suit=view.trump, order=rank_order(view))]
    if view.asked_redeal and felt.people != (view.hakem,):
        news.insert(0, about(felt, view.hakem, ("games.asked.you", "games.asked.seat")))
    return tuple(map(Note, news))


def _draws(felt: Felt, played: Round) -> list[Message]:
    view, news = felt.view, []
    turns = [pair for pair in pairwise(played.replay()) if pair[0].phase is Phase.DRAW]
    # The latest turn of each player, the earlier one first.
    for before, after in reversed({pair[0].turn: pair for pair in reversed(turns[-2:])}.values()):
        choice, (top, under) = after.draws[-1][1], before.stock[:2]
        if before.turn != view.seat or felt.covered:
            key = key_for("games.draw.other_*", choice, tuple(Draw))
            news.append(Message(key, seat=seat_label(felt, before.turn)))
        elif choice is Draw.BURN:
            news.append(Message("games.draw.burnt", card=top, taken=under))
        elif view.rules.burnt_seen:
            news.append(Message("games.draw.kept_and_saw", card=top, burnt=under))
        else:
            news.append(Message("games.draw.kept", card=top))
    left_over = sum(view.rules.discards) < MOST_DISCARDS
    if view.phase is Phase.PLAY and left_over and view.seat == view.hakem and not felt.covered:
        news.append(Message("games.draw.last_two", cards=played.pack[-2:]))
    return news


def result(felt: Felt) -> tuple[Note, ...]:
    view, winner = felt.view, felt.view.winner
    if view.bam_side is not None:
        return (_who_won(felt, view.bam_side, ("games.plays_on.you", "games.plays_on.pair", "games.plays_on.seat")),)
    if winner is None:
        return (Note(Message("games.cards_out")),) if view.over else ()
    notes = [_who_won(felt, winner, ("games.round.you", "games.round.pair", "games.round.seat"), count=view.points)]
    if view.is_bam:
        notes.append(Note(Message("games.bam")))
    elif view.bam_stopped:
        notes.append(Note(Message("games.bam_stopped")))
    elif view.is_kot:
        notes.append(Note(Message("games.kot" if winner == view.rules.side(view.hakem) else "games.hakem_kot")))
    elif view.tricks[winner] < max(view.tricks):
        notes.append(Note(Message("games.level_top")))
    elif view.rules.players == 3 and view.tricks[winner] < view.rules.tricks_to_win:
        notes.append(Note(Message("games.most_tricks")))
    return tuple(notes)


def _who_won(felt: Felt, winner: int, keys: tuple[str, str, str], **values: object) -> Note:
    rules, (you, pair, seat) = felt.view.rules, keys
    ours = len(felt.people) == 1 and rules.side(felt.people[0]) == winner
    key = you if ours else pair if rules.players == 4 else seat
    seats = tuple(seat_label(felt, at) for at in range(rules.players) if rules.side(at) == winner)
    return Note(Message(key, seats=seats, **values), "right" if ours else "plain")


def in_match(felt: Felt, match: Match, notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """A round's notes, with what its end means for the match."""
    if match.winner is not None:
        return _who_won(felt, match.winner, ("games.match.you", "games.match.pair", "games.match.seat")), *notes
    if not felt.view.over:
        return notes
    stays, passes = ("games.stays.you", "games.stays.seat"), ("games.passes.you", "games.passes.seat")
    return *notes, Note(about(felt, match.hakem, stays if match.hakem == felt.view.hakem else passes))
