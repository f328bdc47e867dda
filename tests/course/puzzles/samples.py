"""Small puzzles whose answers can be checked by eye."""

from hokm_tutor import Round
from hokm_tutor.course.puzzles.files import read_sheets
from hokm_tutor.course.puzzles.puzzle import make_puzzle

# The club puts West on lead, away from the queen of trumps.
THROW_IN = """\
Puzzle format: 1
Kind:   open
Aim:    win
Trump:  diamonds
Hakem:  South
Tricks: 5 5
South:  KD 7D JC
East:   6S 3S 9H
North:  TH 9D 8D
West:   QD TD 6D
"""


def ending(hands, trump, tricks, *, leader=0, play=""):
    state = Round.from_hands(hands.split("/"), trump, tricks=tricks, leader=leader)
    for card in play.split():
        state = state.play(card)
    return state


def open_puzzle():
    return make_puzzle(ending("KD 7D JC / 6S 3S 9H / TH 9D 8D / QD TD 6D", "D", (5, 5)), "open", "win")


def hidden_puzzle():
    """A low cut would do with these cards, but East may be out of spades and hold the 9♥."""
    hands = "AH 3H 2C 3C 4C 5C 6C / 4S 5D 6D 2D 3D 4D TD / 7D 8D 9D JD QD KD 2S / KS 9H 8C 9C TC JC QC"
    return make_puzzle(ending(hands, "H", (6, 0), leader=2, play="2S KS"), "hidden", "kot")


def odds_puzzle():
    """South must throw an ace. Two of the three cards that East may have left are diamonds, but East has the heart."""
    hands = "AH AD / 2C 2H / 5D 3D / 4D 2D"
    return make_puzzle(ending(hands, "C", (6, 5), leader=1, play="2C 5D 4D"), "odds", "win")


def read_puzzles(text):
    return (sheet.puzzle for sheet in read_sheets(text))
