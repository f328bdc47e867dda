"""Each theme holds on a position that shows it, says true things there, and does not hold on the others."""

import pytest

from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import moments, play_out
from hokm_tutor.course.puzzles.themes import TACTICS, idea_of
from hokm_tutor.players.ideas.themes import THEMES
from tests.course.puzzles.samples import ending

# The hands, trump, tricks, leader and play so far, and words that the explanation must hold.
SHOWN = {
    "cutting-high": ("TS 8S TC / QS 9S TH / JS TD 8D / 8H 9D 3D", "S", (5, 5), 2, "8D 9D", "overcut 8♠ with 9♠"),
    "overcutting": ("QS AC TC / TD 7D 8C / KC 9C 4C / 8S 6S QC", "C", (4, 6), 1, "7D 4C QC", "West has cut with Q♣"),
    "refusing-to-overcut": ("KS 6S TD / 7H 5H JD / QH JH 9H / JS 8S TC", "S", (5, 5), 2, "QH 8S", "Play 10♦, and K♠"),
    "finesse": (
        "AS QS 2D / 5S 4S 4D / 3S 2S 3D / KS 6S AD",
        "H",
        (5, 5),
        2,
        "2S 6S",
        "Q♠ is a finesse against West’s K♠",
    ),
    "unblocking": ("AS 2S 2D / 5S 4S 4D / KS QS 3S / 7S 6S AD", "H", (4, 6), 0, "", "A♠, not 2♠"),
    "holding-up": (
        "AH JH 2H / KH QH 3H",
        "S",
        (5, 5),
        1,
        "KH",
        "A♥ would take this trick, but it is too soon. Play 2♥",
    ),
    "giving-a-cut": ("KS 6S JD / 8S 8H 7C / TS 7S 5S / AS JS 8D", "S", (5, 5), 0, "", "North has no diamonds"),
    "throw-in": ("AH QH TD / 8H 6H 9C / QD 7D JC / KH TH 9H", "H", (5, 5), 0, "", "Lead 10♦, and let West take it"),
    "making-a-void": ("KH 8H QC / KS TS 9H / AH QH TC / JH TH 4H", "H", (4, 6), 1, "TS QH 4H", "Get rid of Q♣"),
    "setting-up": ("KS QS AH / AS 3H 2H", "C", (5, 5), 0, "", "With A♠ gone, K♠ is high"),
    "drawing-trumps": ("KS 9D 9C / QS TS 8H / 9S 8S QD / 4H 3H 8C", "C", (4, 6), 0, "", "It pulls 8♣"),
    "forcing-a-cut": ("JS QD 9D / 8D 6D 3D / KD QC TC / AD JD JC", "D", (5, 5), 0, "", "spending a trump: here A♦"),
    "right-discard": ("QS 7S 7H / TS 9S KC / TH 9H JC / 5H 4H QC", "D", (5, 5), 1, "KC JC QC", "Throw 7♠"),
    "refusing-to-cut": ("TD KC TC / QC 8C 7C / JS 4S 3S / QS TS 9S", "C", (5, 5), 3, "QS", "Do not cut West’s Q♠"),
    "cutting": ("TH TC 6C / 7D 5D 4D / JC 9C 8C / QD TD 8D", "H", (4, 6), 1, "4D 8C 8D", "the diamonds with 10♥"),
    "going-up": ("AC JC 9C / KC 7C 2C / QH TC 5C / KS JH QC", "C", (5, 5), 1, "2C 5C QC", "Go up with A♣"),
    "playing-low": ("KS JS 6S / AS TS 4S / 8S 3S JC / QS 9S 7S", "S", (5, 5), 1, "AS 3S 7S", "Play 6♠, and keep J♠"),
    "reaching-partner": ("TS 9H 4D 9C / QH QD JC 8C / JD 9D 7D QC / KD 8D 6D TC", "D", (5, 4), 0, "", "North’s Q♣"),
    "cashing": ("KS KD TD / JS TS 7D / QS JC 3C / TH QD JD", "S", (4, 6), 0, "", "top K♦"),
    "giving-up-the-lead": ("TS 9H 7D / JD TD KC / AH KH QD / QH JH 2D", "D", (5, 5), 0, "", "let East have this"),
}
# A sharper theme may be a case of a plainer one.
ALSO = {
    "finesse": {"playing-low"},
    "unblocking": {"cashing"},
    "holding-up": {"playing-low"},
    "throw-in": {"forcing-a-cut", "giving-up-the-lead"},
    "setting-up": {"giving-up-the-lead"},
    "forcing-a-cut": {"giving-up-the-lead"},
}


def first_moment(theme):
    hands, trump, tricks, leader, play, _ = SHOWN[theme]
    start = Line(ending(hands, trump, tricks, leader=leader, play=play), "win")
    moment = next(moments(play_out(start)))
    assert moment.line is start
    return moment


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_names_its_position(theme):
    idea = idea_of(first_moment(theme))
    assert idea.theme == theme
    assert SHOWN[theme][-1] in str(idea.sentence)


@pytest.mark.parametrize("theme", THEMES)
def test_no_other_theme_holds_there(theme):
    moment = first_moment(theme)
    assert {name for name, holds in TACTICS.items() if holds(moment) is not None} - {theme} == ALSO.get(theme, set())


def test_giving_away_the_lead_is_no_throw_in_unless_leading_hurts():
    assert TACTICS["throw-in"](first_moment("setting-up")) is None
