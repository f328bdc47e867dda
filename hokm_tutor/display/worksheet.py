"""A sheet of problems to print, and its key. The table is drawn as on the screen, and is never mirrored."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from fpdf.drawing_primitives import Transform

from hokm_tutor.course.classroom.problems import Problem
from hokm_tutor.display.paper import CARD_HEIGHT, CARD_WIDTH, MARGIN, Paper
from hokm_tutor.game.cards import USUAL, Card
from hokm_tutor.game.rules import SEATS
from hokm_tutor.game.trick import Play
from hokm_tutor.locales import Message
from hokm_tutor.table.narration import rank_order, side_seats

Block = Callable[[float, float, float], float]  # draws at (left, top, width), and returns its height

_GAP, _PAD, _LINE = 4.0, 2.5, 4.0
_SCALES = (1.0, 0.93, 0.86)  # any smaller is hard to read
_RULE, _MOST_SPARE = 7.0, 30.0  # between lines to write on, and the most room that they get
_STEP, _ROW_STEP, _SIDE_ROW = 3.1, 7.4, 4
_MOST_FAULTS, _MOST_NUMBERS = 3, 7


def worksheet(problems: Sequence[Problem], title: Message, *, lang: str = "en", paper: str = "a4") -> bytes:
    page = Paper(paper, lang, title.text(lang))
    small_print = dict.fromkeys(problem.small_print for problem in problems if problem.small_print)
    intro = [
        Message("classroom.sheet.name"),
        Message("classroom.sheet.how"),
        *(Message("classroom.sheet.small_print", text=text) for text in small_print),
    ]
    blocks = [partial(_question, page, number, problem) for number, problem in enumerate(problems, 1)]
    return _lay_out(page, title, intro, blocks, ruled=True)


def answer_key(problems: Sequence[Problem], title: Message, *, lang: str = "en", paper: str = "a4") -> bytes:
    title = Message("classroom.sheet.key", title=title)
    page = Paper(paper, lang, title.text(lang))
    blocks = [partial(_answer, page, number, problem) for number, problem in enumerate(problems, 1)]
    return _lay_out(page, title, [], blocks, ruled=False)


class _Row(NamedTuple):
    blocks: Sequence[Block]
    heights: list[float]

    @property
    def height(self) -> float:
        return max(self.heights) + 2 * _PAD + _GAP / 2


def _lay_out(page: Paper, title: Message, intro: Sequence[Message], blocks: Sequence[Block], *, ruled: bool) -> bytes:
    """Two boxes a row, in reading order. They shrink a little where that saves a page, and spare room is ruled."""
    page.add_page()
    top = MARGIN + page.paragraph(title, MARGIN, MARGIN, page.epw, size=14, bold=True) + _GAP
    for words in intro:
        top += page.paragraph(words, MARGIN, top, page.epw) + 1.5
    scale, pages = min(((scale, _paged(page, blocks, top, scale)) for scale in _SCALES), key=lambda way: len(way[1]))
    width = (page.epw / scale - _GAP) / 2
    lefts = (0, width + _GAP)[:: -1 if page.right_to_left else 1]
    for number, rows in enumerate(pages):
        if number:
            page.add_page()
            top = MARGIN
        room = (page.h - MARGIN - top) / scale - sum(row.height for row in rows)
        spare, y = min(room / max(len(rows), 1), _MOST_SPARE) if ruled else 0, 0.0
        with page.transform(Transform.scaling(scale).translate(MARGIN, top)):
            for row in rows:
                height = row.height - _GAP / 2 + spare
                for left, block, used in zip(lefts, row.blocks, row.heights, strict=False):
                    page.stroke(left, y, width, height)
                    block(left + _PAD, y + _PAD, width - 2 * _PAD)
                    for line in range(1, int((height - used - 2 * _PAD) / _RULE) + 1 if ruled else 0):
                        page.stroke(left + _PAD, y + _PAD + used - 1 + line * _RULE, width - 2 * _PAD)
                y += row.height + spare
    return bytes(page.output())


def _paged(page: Paper, blocks: Sequence[Block], top: float, scale: float) -> list[list[_Row]]:
    """No box is split between pages."""
    page.measuring, width = True, (page.epw / scale - _GAP) / 2 - 2 * _PAD
    pages: list[list[_Row]] = [[]]
    for first in range(0, len(blocks), 2):
        row = _Row(blocks[first : first + 2], [block(0, 0, width) for block in blocks[first : first + 2]])
        if top + row.height * scale > page.h - MARGIN:
            pages, top = [*pages, []], MARGIN
        pages[-1].append(row)
        top += row.height * scale
    page.measuring = False
    return pages


def _question(page: Paper, number: int, problem: Problem, left: float, top: float, width: float) -> float:
    y = top + page.paragraph(
        Message("classroom.sheet.numbered", number=number, text=problem.prompt), left, top, width, bold=True
    )
    for facts in (problem.given, list(_facts(problem))):  # apart, as either may end in a row of cards with no stop
        y += page.paragraph(Message("classroom.sheet.facts", facts=facts), left, y, width, size=8)
    y += _earlier_tricks(page, problem, left, y + 1, width) + 1
    y += _table(page, problem, left, y, width)
    return y + _choices(page, problem, left, y + 1.5, width) + 1.5 - top


def _answer(page: Paper, number: int, problem: Problem, left: float, top: float, width: float) -> float:
    y = top + page.paragraph(
        Message("classroom.sheet.numbered", number=number, text=problem.answer), left, top, width, bold=True
    )
    y += page.paragraph(problem.title, left, y, width, size=7) + 1
    for reason in (*problem.reasons, *_faults(problem)):
        y += page.paragraph(reason, left, y, width, size=8.5) + 0.8
    return y - top


def _faults(problem: Problem) -> list[Message]:
    """Why the other moves are wrong: one move for each kind of fault."""
    wrong = () if problem.ask else (move for move in problem.round.legal_moves() if move not in problem.answers)
    kinds = {
        why.key: Message("classroom.sheet.not", move=move, why=why)
        for move in wrong
        if (why := problem.judge(move).why)
    }
    kinds.pop("questions.play.instead", None)  # it only repeats the answer's reason
    return list(kinds.values())[:_MOST_FAULTS]


def _facts(problem: Problem) -> Iterator[Message]:
    view, rules = problem.view, problem.view.rules
    if rules.players != 4:
        yield Message("classroom.sheet.players", seats=[rules.seat_name(seat) for seat in range(rules.players)])
    if not problem.bare:
        yield Message("classroom.sheet.trump", trump=view.trump) if view.trump else Message("classroom.sheet.no_call")
        if view.ranking is not USUAL:
            yield rank_order(view)
        yield Message("pictures.hakem_is", seat=rules.seat_name(view.hakem))
    if any(view.tricks):
        for side, taken in enumerate(view.tricks):  # a Persian zero is a dot, so `count` lets it be spelled out
            yield Message("classroom.sheet.tricks", seats=side_seats(rules, side), number=taken, count=taken)
    for seat in dict.fromkeys(seat for seat, _ in view.exposed):
        yield Message(
            "classroom.sheet.exposed",
            seat=rules.seat_name(seat),
            cards=[card for at, card in view.exposed if at == seat],
        )
    if view.trick:
        yield Message("classroom.sheet.led", seat=rules.seat_name(view.leader))
    if problem.small_print:
        yield Message("classroom.sheet.see_small_print")
    if problem.counted and not problem.all_open and rules.players > 2:
        if len(view.gone) > 1:
            yield Message("classroom.sheet.unseen", cards=" ".join(card.label for card in view.unseen))
        elif view.gone:  # the 2 that three players leave out, which on screen the counting panel shows
            yield Message("classroom.sheet.removed", card=view.gone[0])


def _earlier_tricks(page: Paper, problem: Problem, left: float, top: float, width: float) -> float:
    """A column a trick, in reading order, as on a score card."""
    view = problem.view
    tricks = () if problem.all_open else view.finished_tricks
    if not tricks:
        return 0
    y = top + page.paragraph(Message("classroom.sheet.earlier"), left, top, width, size=7)
    names, most = 12.0, 10
    step = (width - names) / most
    edge, onward = (left + width, -1) if page.right_to_left else (left, 1)
    untold = max(sum(view.tricks) - len(tricks), 0)  # an ending knows only its last tricks
    for first in range(0, len(tricks), most):
        for seat in range(view.rules.players):
            page.label(view.rules.seat_name(seat), edge + onward * names / 2, y + (seat + 1) * _LINE)
        for column, plays in enumerate(tricks[first : first + most]):
            middle = edge + onward * (names + (column + 0.5) * step)
            page.label(untold + first + column + 1, middle, y + 0.6, size=6.5)
            page.stroke(middle - step / 2, y + (plays[0].seat + 1) * _LINE, step, _LINE - 0.2)
            for seat, card in plays:
                page.label(card, middle, y + (seat + 1) * _LINE, size=8.5)
        y += (view.rules.players + 1) * _LINE + 1
    return y - top


def _table(page: Paper, problem: Problem, left: float, top: float, width: float) -> float:
    view, middle, y = problem.view, left + width / 2, top
    seats = {place: seat for seat, place in enumerate(SEATS[view.rules.players])}
    if problem.all_open and "north" in seats:
        page.label(view.rules.seat_name(seats["north"]), middle, y)
        y += _LINE + _hand(page, problem.round.hands[seats["north"]], middle, y + _LINE, width) + 1
    turned_up = problem.staging.turned_up
    height = _trick(page, problem, turned_up or view.plays, middle, y)
    for place, side in (("west", -1), ("east", 1)):
        if problem.all_open and place in seats:
            hand, x = problem.round.hands[seats[place]], middle + side * (width - _span(_SIDE_ROW, _STEP)) / 2
            page.label(view.rules.seat_name(seats[place]), x, y)
            height = max(height, _LINE + _side_hand(page, hand, x, y + _LINE))
    y += height + 1
    if view.hand and turned_up is None:
        page.label(Message("classroom.sheet.yours"), middle, y)
        y += _LINE + _hand(page, sorted(view.hand, key=lambda card: "SHCD".index(card.suit)), middle, y + _LINE, width)
    return y - top


def _trick(page: Paper, problem: Problem, plays: Sequence[Play], middle: float, top: float) -> float:
    """Each card lies towards its player. With no open hand to say who that is, it carries the name."""
    if not plays:
        return 0
    rules, aside = problem.view.rules, CARD_WIDTH + 0.7
    spots = {"north": (0, 0.0), "west": (-1, 0.5), "east": (1, 0.5), "south": (0, 1.03)}
    placed = [(play, *spots[SEATS[rules.players][play.seat]]) for play in plays]
    highest = min(row for _, _, row in placed)
    for (seat, card), column, row in placed:
        x, y = middle + column * aside, top + (row - highest) * CARD_HEIGHT
        page.fan([card], x - CARD_WIDTH / 2, y, CARD_WIDTH)
        if not problem.all_open:
            beside = column or (1 if row == 0 else -1)
            page.label(
                rules.seat_name(seat), x + beside * aside, y + CARD_HEIGHT * (0.4 if column else 0.1 + 0.6 * row)
            )
    return (max(row for _, _, row in placed) - highest + 1) * CARD_HEIGHT


def _hand(page: Paper, cards: Sequence[Card], middle: float, top: float, width: float) -> float:
    step = min(CARD_WIDTH + 1, (width - CARD_WIDTH) / max(len(cards) - 1, 1))
    page.fan(cards, middle - _span(len(cards), step) / 2, top, step)
    return CARD_HEIGHT if cards else 0


def _side_hand(page: Paper, cards: Sequence[Card], middle: float, top: float) -> float:
    rows = ceil(len(cards) / _SIDE_ROW)
    for row in range(rows):
        some, left = cards[row * _SIDE_ROW :][:_SIDE_ROW], middle - _span(min(len(cards), _SIDE_ROW), _STEP) / 2
        page.fan(some, left, top + row * _ROW_STEP, _STEP)
    return CARD_HEIGHT + (rows - 1) * _ROW_STEP


def _span(count: int, step: float) -> float:
    return CARD_WIDTH + (count - 1) * step


def _choices(page: Paper, problem: Problem, left: float, top: float, width: float) -> float:
    ask, rules = problem.ask, problem.view.rules
    y = top
    cards: list[Card] = []
    if ask is None or (ask.kind in ("card", "cards") and set(ask.options) <= set(problem.view.hand)):
        words = Message(
            "classroom.sheet.circle_cards" if ask and ask.kind == "cards" else "classroom.sheet.circle_card"
        )
    elif ask.kind in ("card", "cards"):
        cards = [Card(str(card)) for card in ask.options]
        words = Message("classroom.sheet.circle_cards" if ask.kind == "cards" else "classroom.sheet.circle_these")
    elif ask.kind == "number" and len(ask.options) > _MOST_NUMBERS:
        words = Message("classroom.sheet.write")
    else:
        options = [rules.seat_name(int(one)) if ask.kind == "seat" else one for one in ask.options]
        words = Message("classroom.sheet.circle_one", options=options)
    y += page.paragraph(words, left, y, width, size=8.5)
    y += _hand(page, cards, left + width / 2, y + 0.5, width) + 2  # under the words, or they look like more of the hand
    y += page.paragraph(Message("classroom.sheet.why"), left, y, width, size=8.5)
    page.stroke(left, y, width)
    return y + 1 - top
