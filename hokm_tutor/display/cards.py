"""The deck, drawn in SVG on a card of 100 by 140 units.

A page holds `card_defs()` once, and each card is a few `<use>` elements. A suit's ink is `currentColor`, so CSS
chooses between two and four colours. Everything is a path: no font can change a card, and there is no gradient,
pattern or clip path, which browsers drop when the copy of the definitions that they find first is hidden.
"""

import re

WIDTH, HEIGHT = 100, 140

_PAPER, _LINE, _SKIN = "#fffdf8", "#2a2230", "#f8dcb8"
_GOLD, _TURQUOISE, _LAPIS = "#e8b63c", "#1fa3a3", "#1f3c88"

_TURNED = 'transform="rotate(180 50 70)"'
_MIRRORED = 'transform="matrix(-1 0 0 1 100 0)"'

_SUITS = {
    "S": "M50 1C38 22 6 38 6 61c0 22 28 27 40 9-1 14-5 22-14 29h36c-9-7-13-15-14-29 12 18 40 13 40-9C94 38 62 22 50 1",
    "H": "M50 98C38 74 4 56 4 29 4-1 43-5 50 26 57-5 96-1 96 29c0 27-34 45-46 69",
    "D": "M50 0Q67 28 90 50 67 72 50 100 33 72 10 50 33 28 50 0",
    "C": "M38 41a22 22 0 1 1 24 0 22 22 0 1 1-8 28c0 15 5 23 14 30H32c9-7 14-15 14-30a22 22 0 1 1-8-28",
}

# Pen strokes in a box from (6, 8) to (18, 28).
_RANKS = {
    "2": "M6 13c0-7 12-7 12 0 0 6-11 8-12 15h12",
    "3": "M6 8h11l-6 8c10-1 9 12 1 12q-4 0-6-3",
    "4": "M15 28V8L5 22h14",
    "5": "M17 8H8l-1 9c13-6 15 11 5 11q-4 0-6-3",
    "6": "M16 8C9 7 6 13 6 22a6 6 0 1 0 0-.1",
    "7": "M6 8h12q-7 9-8 20",
    "8": "M12 17c-7 0-7-9 0-9s7 9 0 9c-8 0-8 11 0 11s8-11 0-11",
    "9": "M8 28c7 1 10-5 10-14a6 6 0 1 0 0 .1",
    "T": "M4.8 8v20M11 12a4 4 0 0 1 8 0v12a4 4 0 0 1-8 0z",
    "J": "M11 8h6v14c0 8-11 8-11 1",
    "Q": "M6 14a6 6 0 0 1 12 0v8a6 6 0 0 1-12 0zm6 7 7 8",
    "K": "M6 8v20M18 8 6 21m5-5 7 12",
    "A": "M5 28l7-20 7 20M8 22h8",
}

# Centres of the pips: those of the top half, which are repeated upside down, and those drawn once.
_TOP = ((33, 25), (67, 25))
_WAIST = ((33, 70), (67, 70))
_SECOND_ROW = ((33, 55), (67, 55))
_PIPS = {
    "2": (((50, 25),), ()),
    "3": (((50, 25),), ((50, 70),)),
    "4": (_TOP, ()),
    "5": (_TOP, ((50, 70),)),
    "6": (_TOP, _WAIST),
    "7": (_TOP, (*_WAIST, (50, 47))),
    "8": ((*_TOP, (50, 47)), _WAIST),
    "9": ((*_TOP, *_SECOND_ROW), ((50, 70),)),
    "T": ((*_TOP, *_SECOND_ROW, (50, 40)), ()),
}


def _shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _stroke(line: str, colour: str, width: float) -> str:
    return f'<path d="{line}" stroke="{colour}" stroke-width="{width}"/>'


def _beads(line: str, colour: str, size: float, step: float) -> str:
    return f'<path d="{line}" stroke="{colour}" stroke-width="{size}" stroke-dasharray="0 {step}"/>'


def _use(name: str, attributes: str = "") -> str:
    return f'<use href="#hk-{name}"{attributes and " "}{attributes}/>'


def _twice(name: str, markup: str, again: str) -> str:
    return f'<g id="hk-{name}">{markup}</g>{_use(name, again)}'


def _drawing(markup: str) -> str:
    return f'<g fill="none" stroke="{_LINE}" stroke-width=".7" stroke-linecap="round">{markup}</g>'


def _court(name: str, *half: str) -> str:
    return _use("arch") + _drawing(_twice(name, "".join(half), _TURNED)) + _use("sash")


_ROBE = _shape("M24 70v-7q2-9 18-12h16q16 3 18 12v7", "currentColor")
_HEAD = _shape("M41 28v11q1 9 5 10v5q4 4 8 0v-5q4-1 5-10V28", _SKIN)
_FEATURES = _stroke("M43 34q3-2 6 0m2 0q3-2 6 0M50 37l-1 4h2", _LINE, 0.8) + _stroke("M46 36.5h0m8 0h0", _LINE, 2)

_SHAH = _court(
    "shah",
    _shape("M41 29q-7 9-4 20h26q3-11-4-20", _LINE),
    _use("bust"),
    _shape("M37 53l8 17h10l8-17-5-2H42z", _GOLD),
    _beads("M27 64q1-6 8-8m38 8q-1-6-8-8", _PAPER, 2.2, 3.4),
    _shape("M41 38q1 6 4 6 5-4 10 0 3 0 4-6 3 15-9 26-12-11-9-26", _LINE),
    _stroke("M48 46h4", _SKIN, 1.2),
    _shape("M42 22q8-15 16 0", "currentColor"),
    _shape("M40 30l-4-15 8 6 6-9 6 9 8-6-4 15z", _GOLD),
    _beads("M43 27h15", _LAPIS, 2.4, 4.7),
    _stroke("M36 14h0m14-3h0m14 3h0", _TURQUOISE, 3.4),
    _shape("M68 60q3-16-1-32 9 14 5 32z", "#e4ebf0"),
    _stroke("M66 60h8m-4 0v6", _GOLD, 2.2),
)
_BIBI = _court(
    "bibi",
    _shape("M50 19C33 19 37 42 28 57h44C63 42 67 19 50 19", _TURQUOISE),
    _use("bust"),
    _shape("M42 52l4 18h8l4-18q-8 9-16 0", _PAPER),
    _shape("M50 27q-2 5-9 6-1 9 3 16 1 9-6 13 2-8-1-14-4-25 13-25t13 25q-3 6-1 14-7-4-6-13 4-7 3-16-7-1-9-6", _LINE),
    _shape("M40 27l-1-8 6 3 5-10 5 10 6-3-1 8q-10-4-20 0", _GOLD),
    _beads("M44 57q6 9 12 0M41 41v4m18-4v4", _GOLD, 2.4, 3),
    _stroke("M48 44q2 1.5 4 0M50 21v-1", "#c4262e", 1.8),
    _stroke("M69 66q3-9 1-20", "#3f9b4f", 1.5),
    _shape("M70 47q-6-2-4-10l2 3 2-4 2 4 2-3q2 8-4 10", "#e0485a"),
)
_SARBAZ = _court(
    "sarbaz",
    _shape("M39 29l-4 22h30l-4-22", "#9fb0bf"),
    _use("bust"),
    _shape("M41 51q9 10 18 0l4 2-4 17H41l-4-17z", _TURQUOISE),
    _beads("M42 59h17m-15 4h13M39 35l-1 13m23-13 1 13", _PAPER, 1.5, 3.1),
    _shape("M50 42q-4 2-7-1 1 5 7 2 6 3 7-2-3 3-7 1", _LINE),
    _shape("M50 16q2-8 11-5-7 1-9 7", "currentColor"),
    _shape("M39 28q0-8 9-11l2-7 2 7q9 3 9 11", "#cfd9e2"),
    _shape("M38 27h24v4H38z", _GOLD),
    _stroke("M70 68V36", "#8a5a2b", 1.8),
    _shape("M70 23l3 10-3 4-3-4z", "#cfd9e2"),
)

# A carpet: a medallion, its pendants and four corner pieces, inside a beaded border.
_QUARTER = (
    _shape("M12 12h24q-1 8-9 9 0 7-7 8 0 8-8 10z", _TURQUOISE)
    + _shape("M50 36q4 8 12 9 8 2 7 11 8 3 8 9l5 5H50", "#a82333")
    + _shape("M50 17q9 8 3 14l-3 5", _TURQUOISE)
    + _shape("M50 70q12-14 0-25m0 25q13-3 14-15-13 2-14 15 12-10 22 0", _TURQUOISE)
    + _beads("M18 18h0M18 58q0-18 20-27", _GOLD, 3, 7)
)
_BACK = (
    f'{_use("blank")}<g stroke="{_GOLD}" stroke-linecap="round" fill="none">'
    f'<rect x="5" y="5" width="90" height="130" rx="4" fill="{_LAPIS}"/><path d="M12 12h76v116H12z"/>'
    + _beads("M8.5 8.5h83v123h-83z", _PAPER, 2, 5.15)
    + _twice("half", _twice("quarter", _QUARTER, _MIRRORED), _TURNED)
    + f'<circle cx="50" cy="70" r="5" fill="{_GOLD}"/></g>'
)

_PEN = 'fill="none" stroke="currentColor" stroke-width="3.6" stroke-linecap="round" stroke-linejoin="round"'
_GROUPS = {
    "blank": f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{_PAPER}" stroke="#7d786f"/>',
    "arch": f'<path d="M24 24q0-9 12-12 10-2 14-7 4 5 14 7 12 3 12 12v92q0 9-12 12-10 2-14 7-4-5-14-7-12-3-12-12z" '
    f'fill="#fbf0d2" stroke="{_GOLD}"/>',
    "sash": _drawing(_shape("M24 67h52v6H24z", _GOLD) + _beads("M29 70h43", _LAPIS, 2.6, 6)),
    "bust": _ROBE + _HEAD + _FEATURES,
    "wreath": _drawing(
        _stroke("M50 24q5 10 15 14 12 8 12 32t-12 32q-10 4-15 14-5-10-15-14-12-8-12-32t12-32q10-4 15-14", _GOLD, 1.4)
    ),
    "courtK": _SHAH,
    "courtQ": _BIBI,
    "courtJ": _SARBAZ,
    "back": _BACK,
    **{f"c{suit}": _use("blank") + _use(f"i{suit}") for suit in _SUITS},
}
_DEFINITIONS = {
    **{
        suit: f'<symbol id="hk-{suit}" viewBox="0 0 100 100">{_shape(outline, "currentColor")}</symbol>'
        for suit, outline in _SUITS.items()
    },
    **{f"p{suit}": _use(suit, f'id="hk-p{suit}" x="-10" y="-10" width="20" height="20"') for suit in _SUITS},
    **{f"i{suit}": _use(suit, f'id="hk-i{suit}" x="3.5" y="33" width="17" height="17"') for suit in _SUITS},
    **{f"r{rank}": f'<path id="hk-r{rank}" d="{line}" {_PEN}/>' for rank, line in _RANKS.items()},
    **{name: f'<g id="hk-{name}">{markup}</g>' for name, markup in _GROUPS.items()},
}
_REFERENCE = re.compile(r'href="#hk-(\w+)"')


def card_defs(used_by: str | None = None) -> str:
    """The `<defs>` that the cards refer to: all of them, or just those that the markup `used_by` needs."""
    needed = set(_DEFINITIONS) if used_by is None else _needs(used_by)
    return f"<defs>{''.join(markup for name, markup in _DEFINITIONS.items() if name in needed)}</defs>"


def _needs(markup: str) -> set[str]:
    names = set(_REFERENCE.findall(markup)) & _DEFINITIONS.keys()
    return names.union(*(_needs(_DEFINITIONS[name]) for name in names))


def card_face(card: str) -> str:
    """The face of a card such as "AS", as markup for the inside of an `<svg viewBox="0 0 100 140">`."""
    rank, suit = card[0], card[1]
    half, middle = _use(f"r{rank}"), ""
    if rank in _PIPS:
        repeated, middle = (
            "".join(_use(f"p{suit}", f'x="{x}" y="{y}"') for x, y in centres) for centres in _PIPS[rank]
        )
        half += repeated
    elif rank == "A":
        middle = _use("wreath") + _use(suit, 'x="28" y="47" width="44" height="44"')
    else:
        middle = _use(f"court{rank}")
    return f"{_use(f'c{suit}')}{middle}{half}<g {_TURNED}>{_use(f'i{suit}')}{half}</g>"


def card_corner(card: str) -> str:
    """A card of which only the left 22 units will show, as in a fan."""
    return _use(f"c{card[1]}") + _use(f"r{card[0]}")


def card_back() -> str:
    """The back of a card, on the same 100 by 140 units."""
    return _use("back")
