"""Still pictures of cards and tables, as SVG that needs no script, style sheet or font of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from math import ceil

from hokm_tutor.display.cards import HEIGHT, WIDTH, card_back, card_corner, card_defs, card_face
from hokm_tutor.game.cards import USUAL, Card, Cards, Suit, arrange
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import SEATS
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, language
from hokm_tutor.table.narration import rank_reminder

_BLACK, _RED, _FELT, _RAIL, _GOLD, _WHITE = "#112", "#c22", "#17603f", "#0e422b", "#f4c95d", "#fff"
_PIXELS = 0.64  # to a unit of the drawing
_STEP, _BACK_STEP, _ROW_STEP = 26, 9, 56
_SIDE_ROW, _LONG_ROW = 7, 26  # the most cards in a row: beside the trick, and with no table

_TABLE = (920, 720)
# For each seat: the middle of its hand's top edge, of its name, and of the top edge of the card that it plays.
_PLACES = {
    "south": ((460, 560), (460, 532), (460, 360)),
    "east": ((774, 270), (774, 242), (572, 286)),
    "north": ((460, 20), (460, 188), (460, 212)),
    "west": ((146, 270), (146, 242), (348, 286)),
}


def picture(subject: Card | Cards | View | Round | Match) -> str:
    """What a notebook shows for one of the game's objects. A match is seen from South, so as not to spoil it."""
    if isinstance(subject, Match):
        return table_picture(subject.view(0))
    if isinstance(subject, Round):
        return round_picture(subject)
    return table_picture(subject) if isinstance(subject, View) else cards_picture(subject)


def cards_picture(cards: str | Iterable[str], *, lang: str = "en") -> str:
    """The cards in the order given: side by side if they are few, otherwise fanned."""
    shown = parse_cards(cards)
    step = WIDTH + 6 if len(shown) <= 5 else _STEP
    rows = _rows(shown, _LONG_ROW)
    body = "".join(_fan(row, 0, at * (HEIGHT + 6), step) for at, row in enumerate(rows))
    size = (_span(len(rows[0]), step), len(rows) * (HEIGHT + 6) - 6) if rows else (WIDTH, 1)
    return _document(size, Message("pictures.cards", cards=shown, count=len(shown)), [], body, lang)


def round_picture(round: Round, *, lang: str = "en") -> str:
    """The table with every hand face up."""
    return table_picture(round.view(round.turn), lang=lang, open_hands=dict(enumerate(round.hands)))


def table_picture(view: View, *, lang: str = "en", open_hands: Mapping[int, str | Iterable[str]] | None = None) -> str:
    """The table as one seat knows it, and any other hands that are to lie face up. South is always at the bottom."""
    known = _known_cards(view) | {
        view.rules.check_seat(seat): arrange(parse_cards(cards), view.trump)
        for seat, cards in (open_hands or {}).items()
    }
    width, height = _TABLE
    body = [
        f'<rect x="4" y="4" width="{width - 8}" height="{height - 8}" rx="36" fill="{_FELT}" '
        f'stroke="{_RAIL}" stroke-width="8"/>',
        *_trump(view, lang),
        *_tally(Message("pictures.tricks"), view.tricks, view, 50, lang),
        *(_tally(Message("pictures.score"), view.scores, view, 590, lang) if any(view.scores) else ()),
        *(part for seat, cards in known.items() for part in _seat(view, seat, cards, lang)),
        *_middle(view),
    ]
    title = Message("pictures.table", trump=view.trump) if view.trump else Message("pictures.table_before_call")
    return _document(_TABLE, title, _description(view, known), "".join(body), lang)


def _known_cards(view: View) -> dict[int, Cards]:
    # One of two players may have discarded an exposed card unseen.
    exposed = [play for play in view.exposed if play.card not in view.out and view.rules.players > 2]
    return {
        seat: view.hand if seat == view.seat else arrange(play.card for play in exposed if play.seat == seat)
        for seat in range(view.rules.players)
    }


def _on_table(view: View) -> tuple[Play, ...]:
    return view.plays or view.history[-view.rules.players :]


def _description(view: View, known: Mapping[int, Cards]) -> Iterator[Message]:
    name = view.rules.seat_name
    yield Message("pictures.hakem_is", seat=name(view.hakem))
    for seat, cards in known.items():
        if cards:
            yield Message("pictures.holds", seat=name(seat), cards=" ".join(card.label for card in cards))
    yield from (Message("pictures.played", seat=name(seat), card=card) for seat, card in _on_table(view))
    if view.history and not view.trick:
        yield Message("pictures.took", seat=name(view.turn))


def _trump(view: View, lang: str) -> Iterator[str]:
    yield _text(Message("pictures.trump"), 120, 50, lang, _GOLD)
    yield _text(view.trump.message if view.trump else Message("pictures.not_called"), 120, 82, lang)
    if isinstance(view.trump, Suit):
        yield f'<circle cx="120" cy="128" r="32" fill="{_WHITE}"/>'
        yield f'<use href="#hk-{view.trump}" x="99" y="106" width="42" height="42"{_ink(view.trump)}/>'
    elif view.ranking is not USUAL:
        yield _text(rank_reminder(view), 120, 114, lang, _GOLD)


def _tally(heading: Message, counts: Sequence[int], view: View, top: int, lang: str) -> Iterator[str]:
    yield _text(heading, 792, top, lang, _GOLD)
    for side, count in enumerate(counts):
        seats = [view.rules.seat_name(seat) for seat in range(view.rules.players) if view.rules.side(seat) == side]
        yield _text(Message("pictures.tally", seats=seats, number=count), 792, top + 32 * (side + 1), lang)


def _seat(view: View, seat: int, cards: Cards, lang: str) -> Iterator[str]:
    place = SEATS[view.rules.players][seat]
    (middle, top), (x, y), _ = _PLACES[place]
    name, to_move = view.rules.seat_name(seat), seat == view.turn and not view.over
    yield f'<rect x="{x - 88}" y="{y - 17}" width="176" height="34" rx="17" fill="{_GOLD if to_move else _RAIL}"/>'
    label = Message("pictures.hakem", seat=name) if seat == view.hakem else name
    yield _text(label, x, y + 7, lang, _BLACK if to_move else _WHITE)
    hand: list[Card | None] = [*[None] * (view.hand_sizes[seat] - len(cards)), *cards]
    step = _STEP if cards else _BACK_STEP
    rows = _rows(hand, _SIDE_ROW if cards and place in ("east", "west") else _LONG_ROW)
    for at, row in enumerate(rows):
        yield _fan(row, middle - _span(len(rows[0]), step) // 2, top + at * _ROW_STEP, step, under=at < len(rows) - 1)


def _middle(view: View) -> Iterator[str]:
    """The stock while two players draw; then the trick, or the last one with its winner ringed."""
    if view.phase is Phase.DRAW:
        yield _fan([None] * 3, 346, 286, 3) + _fan([view.offered], 468, 286, 0)
    plays = _on_table(view)
    for play in plays:
        middle, top = _PLACES[SEATS[view.rules.players][play.seat]][2]
        left = middle - WIDTH // 2
        if not view.trick and play == winning_play(plays, view.trump):
            ring = f'x="{left - 7}" y="{top - 7}" width="{WIDTH + 14}" height="{HEIGHT + 14}" rx="14"'
            yield f'<rect class="winner" {ring} fill="{_GOLD}"/>'
        yield _fan([play.card], left, top, 0)


def _rows(cards: Sequence[Card | None], longest: int) -> list[Sequence[Card | None]]:
    if not cards:
        return []
    length = ceil(len(cards) / ceil(len(cards) / longest))
    return [cards[start : start + length] for start in range(0, len(cards), length)]


def _span(count: int, step: int) -> int:
    return WIDTH + (count - 1) * step


def _fan(cards: Sequence[Card | None], left: int, top: int, step: int, *, under: bool = False) -> str:
    """A row of cards, `step` apart; `None` lies face down. It may lie `under` the next."""
    parts = []
    for at, card in enumerate(cards):
        if card is None:
            parts.append(f'<svg x="{at * step}">{card_back()}</svg>')
        else:
            covered = under or (step < WIDTH and at < len(cards) - 1)
            parts.append(f'<svg x="{at * step}"{_ink(card.suit)}>{(card_corner if covered else card_face)(card)}</svg>')
    return f'<g transform="translate({left} {top})">{"".join(parts)}</g>'


def _ink(suit: Suit) -> str:
    return f' color="{_RED}"' if suit.is_red else ""


def _text(words: Message, x: int, y: int, lang: str, colour: str = _WHITE) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}">{escape(words.text(lang))}</text>'


def _document(size: tuple[int, int], title: Message, description: Iterable[Message], body: str, lang: str) -> str:
    width, height = size
    direction = language(lang).direction
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{round(width * _PIXELS)}" '
        f'style="max-width:100%" role="img" lang="{lang}" direction="{direction}" color="{_BLACK}" '
        'font-family="sans-serif" font-size="21" text-anchor="middle">'
        f"<title>{escape(title.text(lang))}</title>"
        f"<desc>{escape(' '.join(sentence.text(lang) for sentence in description))}</desc>"
        f"{card_defs(body)}{body}</svg>"
    )
