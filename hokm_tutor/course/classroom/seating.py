"""Who played which card, in a test of a pupil's bot that gives only the cards."""

from hokm_tutor.game.cards import Cards, Suit, Trump
from hokm_tutor.game.checks import check_cards
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.locales import HokmError

_RULES = Rules()


def seated_history(hand: Cards, earlier: Cards, trick: Cards, trump: Trump) -> list[Play]:
    """Seat 0 is on turn. Each trick's winner led the next, so the seats are found from the last trick back."""
    if len(trick) > 3:
        raise HokmError("classroom.bots.full_trick")
    if len(earlier) % 4:
        raise HokmError("classroom.bots.part_trick", number=len(earlier))
    if (dealt := len(hand) + len(earlier) // 4) > _RULES.hand_size:
        raise HokmError("classroom.bots.too_many_cards", number=dealt)
    check_cards([*hand, *earlier, *trick], _RULES)
    leader = -len(trick)
    history = _from(leader, trick)
    for end in range(len(earlier), 0, -4):
        cards = Cards(earlier[end - 4 : end])
        leader -= winning_play(_from(0, cards), trump).seat
        history = _from(leader, cards) + history
    _check_following(history, hand)
    return history


def _from(leader: int, cards: Cards) -> list[Play]:
    return [Play((leader + place) % 4, card) for place, card in enumerate(cards)]


def _check_following(history: list[Play], hand: Cards) -> None:
    voids: set[tuple[int, Suit]] = set()
    for at, (seat, card) in enumerate([*history, *(Play(0, card) for card in hand)]):
        if (seat, card.suit) in voids:
            raise HokmError("classroom.bots.revoked", seat=_RULES.seat_name(seat), suit=card.suit, card=card)
        if at < len(history) and (led := history[at - at % 4].card.suit) is not card.suit:
            voids.add((seat, led))
