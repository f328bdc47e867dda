import random
import re
import statistics
from dataclasses import replace
from pathlib import Path

import pytest

from hokm_tutor import HokmError, Round, Rules, bot
from hokm_tutor.players.principles import breach
from hokm_tutor.players.principles.order import BEGINNER, CLUB

VARIANTS = [
    ("standard", 4, None),
    ("standard", 4, "saras"),
    ("israeli", 4, "vasat"),
    ("standard", 3, None),
    ("israeli", 3, "hashtom"),
    ("pagat", 3, "saras"),
    ("standard", 2, None),
    ("israeli", 2, "red"),
    ("pagat", 2, "saras"),
]
DEALS = 60


def chooser(name, seed=0):
    chance = random.Random(seed)
    return (lambda view: chance.choice(view.legal_moves())) if name == "random" else bot(name, seed).choose


def share_won(first, second, start):
    """The share of one deal that the first player wins, playing it from every side."""
    rules, won = start.rules, 0
    for side in range(rules.sides):
        state = start
        while not state.over:
            state = state.play((first if rules.side(state.turn) == side else second)(state.view(state.turn)))
        won += state.winner == side
    return won / rules.sides


@pytest.mark.parametrize(("preset", "players", "call"), VARIANTS)
@pytest.mark.parametrize(("stronger", "weaker"), [("club", "beginner"), ("beginner", "random")])
def test_each_level_beats_the_one_below(stronger, weaker, preset, players, call):
    rules = replace(Rules.preset(preset, players), no_trump=True) if call else Rules.preset(preset, players)
    first, second = chooser(stronger), chooser(weaker)
    deals = [Round.deal(rules, seed=seed) for seed in range(DEALS)]
    shares = [share_won(first, second, deal.play(call) if call else deal) for deal in deals]
    assert statistics.fmean(shares) - statistics.stdev(shares) / DEALS**0.5 > 1 / rules.sides


def beginners_views(rounds):
    for seed in range(rounds):
        state = Round.deal(Rules(players=(4, 4, 3, 2)[seed % 4]), seed=seed)
        while not state.over:
            yield state.view(state.turn)
            state = state.play(bot("beginner").choose(state.view(state.turn)))


def test_the_beginner_makes_a_beginners_mistakes():
    faults = (breach(view, bot("beginner").choose(view)) for view in beginners_views(40))
    made = {fault.reason.key.rpartition(".")[2] for fault in faults if fault}
    assert made >= {"calls_short", "leads_into_a_cut", "cuts_too_high", "overtakes_partner", "wins_dearly"}
    assert not made & {"wastes_high", "burns_trump", "burns_ace"}


@pytest.mark.parametrize("level", ["beginner", "club"])
def test_a_bot_keeps_nothing_between_moves(level):
    views, player = list(beginners_views(4)), bot(level, seed=3)
    forwards = [player.choose(view) for view in views]
    assert forwards == [bot(level, seed=3).choose(view) for view in reversed(views)][::-1]


def test_the_seed_varies_the_beginner():
    assert any(bot("beginner", 1).choose(view) != bot("beginner", 2).choose(view) for view in beginners_views(4))


@pytest.mark.parametrize("level", ["beginner", "club"])
def test_a_bot_takes_only_the_view_of_the_seat_on_turn(level):
    state, choose = Round.deal(seed=1), bot(level).choose
    with pytest.raises(HokmError, match=r"view.*Round"):
        choose(state)
    with pytest.raises(HokmError, match="East's view, but it is South's turn"):
        choose(state.view(1))
    over = Round.from_hands(["AS", "2S"], "H").play("AS").play("2S")
    with pytest.raises(HokmError, match="over"):
        choose(over.view(0))


@pytest.mark.parametrize("level", ["master", None, ["club"]])
def test_an_unknown_level_is_refused_with_the_choices(level):
    with pytest.raises(HokmError, match="beginner, club"):
        bot(level)


def test_the_manual_lists_what_each_bot_plays():
    page = (Path(__file__).parents[2] / "docs/principles.md").read_text(encoding="utf-8")
    for section, book in zip(page.split("## The beginner's habits"), (CLUB, BEGINNER), strict=True):
        listed = re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)
        assert listed == list(dict.fromkeys(rule.__name__ for rules in book.values() for rule in rules))
