"""The finesse, reaching partner, and the throw-in."""

from hokm_tutor.course.maxims.tips.tip import Fork, fork
from hokm_tutor.players.principles.counting import Counted


def finesse_in_trumps(view: Counted) -> Fork | None:
    return _finesse(view) if view.led is view.trump else None


def _finesse(view: Counted) -> Fork | None:
    """Third to play, with the tak and a card that only one unseen card beats, which the last player may hold."""
    held = [card for card in view.winning_cards if card.suit is view.led]
    if len(view.trick) != 2 or len(held) < 2 or view.above(held[0]) or len(view.above(held[1])) != 1:
        return None
    return fork(held[1], held[0]) if view.may_hold(view.still_to_play[0], view.led) else None
