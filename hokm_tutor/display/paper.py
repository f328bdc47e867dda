"""A PDF that holds our cards in shades of grey, and text in the scripts that its font has."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any
from unicodedata import combining
from xml.etree import ElementTree

from fpdf import FPDF
from fpdf.bidi import BidiParagraph
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.enums import TextDirection
from fpdf.line_break import Fragment
from fpdf.svg import SVGObject
from matplotlib import get_data_path

from hokm_tutor.display.cards import HEIGHT, WIDTH, card_corner, card_defs, card_face
from hokm_tutor.game.cards import Card
from hokm_tutor.locales import ENGLISH, RIGHT_TO_LEFT, HokmError, language, say

CARD_WIDTH = 13.0  # all lengths are millimetres
CARD_HEIGHT = CARD_WIDTH * HEIGHT / WIDTH
MARGIN = 12.0
_LEADING = 0.47  # a line's height for each point of type
_FONTS = {"": "DejaVuSans.ttf", "B": "DejaVuSans-Bold.ttf"}  # matplotlib's own: all three scripts, and the suits
_BLACK_INK, _RED_INK = "#000000", "#444444"


class Paper(FPDF):
    """While `measuring` is set, nothing is drawn, but every height is still returned."""

    def __init__(self, size: str, lang: str, title: str) -> None:
        if not find_spec("uharfbuzz"):
            raise HokmError("classroom.sheet.no_shaping")
        super().__init__(format=size)
        for style, name in _FONTS.items():
            self.add_font("text", style, Path(get_data_path()) / "fonts" / "ttf" / name)
        if not all(ord(letter) in self.fonts["text"].cmap for letter in language(lang).name):  # type: ignore[union-attr]
            lang = ENGLISH  # and not a page of question marks
        self.language, self.right_to_left, self.measuring = lang, lang in RIGHT_TO_LEFT, False
        self._direction = TextDirection.RTL if self.right_to_left else TextDirection.LTR
        self.set_margin(MARGIN)
        self.set_auto_page_break(False, MARGIN)
        self.c_margin = 0
        self.set_title(title)
        self.set_lang(lang)
        self.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same sheet is the same file

    def footer(self) -> None:
        self.label(self.page_no(), self.w / 2, self.h - MARGIN + 1)

    def paragraph(
        self, words: object, x: float, y: float, width: float, *, size: float = 9, bold: bool = False
    ) -> float:
        """Wrapped text from the side that the language starts on. Returns its height."""
        lines = self._wrap(self._pen(words, size, bold), width)
        for number, line in enumerate(() if self.measuring else lines):
            start = x + width - self.get_string_width(line) if self.right_to_left else x
            self._write(line, start, y + number * size * _LEADING)
        return len(lines) * size * _LEADING

    def label(self, words: object, middle: float, y: float, *, size: float = 8, bold: bool = False) -> None:
        if not self.measuring:
            text = self._pen(words, size, bold)
            self._write(text, middle - self.get_string_width(text) / 2, y)

    def fan(self, cards: Sequence[Card], left: float, top: float, step: float) -> None:
        """A row of cards, `step` apart."""
        for at, card in enumerate(() if self.measuring else cards):
            covered = step < 0.6 * CARD_WIDTH and at < len(cards) - 1
            placed = GraphicsContext()
            placed.transform = Transform.scaling(CARD_WIDTH / WIDTH).translate(left + at * step, top)
            placed.add_item(_art(card, covered), False)
            self.draw_path(placed, copy=False)

    def stroke(self, x: float, y: float, width: float, height: float = 0) -> None:
        """A thin rule, or a box."""
        if not self.measuring:
            self.set_line_width(0.2)
            self.rect(x, y, width, height)

    def _pen(self, words: object, size: float, bold: bool) -> str:
        self.set_font("text", "B" if bold else "", size)
        self.set_text_shaping(True, direction=self._direction)
        # A teacher's text may hold letters that the font lacks.
        text, known = " ".join(say(words, self.language).split()), self.current_font.cmap  # type: ignore[union-attr]
        return "".join(letter if ord(letter) in known or not letter.isprintable() else "?" for letter in text)

    def _write(self, line: str, left: float, y: float) -> None:
        """Run by run, since fpdf misorders one direction nested in the other, as in the class code "Room 7 (ב)"."""
        self.set_xy(left, y)
        letters = BidiParagraph(line, self._direction, preserve_bn_chars=True).get_reordered_characters()
        for level, run in groupby(letters, lambda letter: letter.embedding_level):
            text = "".join(letter.character for letter in sorted(run, key=lambda letter: letter.character_index))
            self.set_text_shaping(True, direction="rtl" if level % 2 else "ltr")
            self.cell(None, self.font_size_pt * _LEADING, text)
        self.set_text_shaping(True, direction=self._direction)

    def _parse_chars(self, *args: Any, **kwargs: Any) -> Iterator[Fragment]:
        """fpdf takes a Persian vowel sign for another script, and shapes the halves of its word apart. Rejoin them."""
        runs: list[Fragment] = []
        after_sign = False
        for run in super()._parse_chars(*args, **kwargs):
            is_sign = bool(run.characters and combining(run.characters[0]))
            if runs and (is_sign or after_sign):
                runs[-1].characters.extend(run.characters)
            else:
                runs.append(run)
            after_sign = is_sign
        return iter(runs)

    def _wrap(self, text: str, width: float) -> list[str]:
        """Word by word, since fpdf's own wrapping shapes the whole line again for each letter."""
        lines: list[str] = []
        room, space = 0.0, self.get_string_width(" ")
        runs = re.findall("(?:[\u2066\u2068][^\u2069]*|[^ ])+", text)  # a row of cards is kept whole if it can be
        for word in (word for run in runs for word in self._pieces(run, width)):
            needed = self.get_string_width(word)
            if lines and needed + space <= room:
                lines[-1], room = f"{lines[-1]} {word}", room - needed - space
            else:
                # A run of cards that is broken over lines must stay isolated on both.
                opened = re.search("[\u2066\u2068](?!.*\u2069)", lines[-1]) if lines else None
                lines.append(opened[0] + word if opened else word)
                room = width - needed
        return lines

    def _pieces(self, run: str, width: float) -> list[str]:
        if len(run) < 2 or self.get_string_width(run) <= width:
            return [run]
        parts = run.split(" ") if " " in run else (run[: len(run) // 2], run[len(run) // 2 :])
        return [piece for part in parts for piece in self._pieces(part, width)]


@cache
def _art(card: Card, covered: bool) -> GraphicsContext:
    """The card's own SVG, with each <use> written out, as fpdf follows few of them."""
    markup = card_corner(card) if covered else card_face(card)
    text = re.sub('"#([0-9a-f]{6})"', _grey, f"<g>{card_defs(markup)}<g>{markup}</g></g>")
    text = text.replace(
        'stroke="currentColor"', f'stroke="{_BLACK_INK}"'
    )  # a grey rank would not survive a photocopier
    whole = ElementTree.fromstring(text.replace("currentColor", _RED_INK if card.suit.is_red else _BLACK_INK))
    parts = {f"#{part.get('id')}": part for part in whole.iter() if part.get("id")}
    body = ElementTree.tostring(_written_out(whole[1], parts), encoding="unicode")
    return SVGObject(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">{body}</svg>').base_group


def _written_out(part: ElementTree.Element, parts: dict[str, ElementTree.Element]) -> ElementTree.Element:
    if part.tag == "use":
        place = f"{part.get('transform', '')} translate({part.get('x', 0)} {part.get('y', 0)})"
        group = ElementTree.Element("g", transform=f"{place} scale({float(part.get('width', 100)) / 100})".strip())
        group.append(_written_out(parts[part.attrib["href"]], parts))
        return group
    attributes = {name: value for name, value in part.items() if name not in ("id", "viewBox")}
    copy = ElementTree.Element("g" if part.tag == "symbol" else part.tag, attributes)
    copy.extend([_written_out(child, parts) for child in part])
    return copy


def _grey(colour: re.Match[str]) -> str:
    red, green, blue = bytes.fromhex(colour[1])
    level = round(0.3 * red + 0.59 * green + 0.11 * blue)
    level = 255 if level > 235 else level  # cream would print as speckles
    return f'"#{bytes([level] * 3).hex()}"'
