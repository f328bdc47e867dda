import re
from dataclasses import FrozenInstanceError, replace

import pytest

from hokm_tutor import HokmError, Rules


@pytest.mark.parametrize(
    ("preset", "tricks", "winner"),
    [
        ("standard", (6, 6, 5), 2),
        ("standard", (7, 2, 1), 0),
        ("standard", (6, 6, 4), None),
        ("israeli", (7, 0, 0), None),
        ("israeli", (1, 8, 0), 1),
        ("israeli", (7, 3, 7), 1),
        ("israeli", (7, 6, 4), 0),
        ("pagat", (7, 0, 0), 0),
        ("pagat", (7, 4, 3), None),
        ("pagat", (8, 3, 1), None),
        ("pagat", (7, 4, 4), 0),
        ("pagat", (2, 8, 2), 1),
        ("pagat", (5, 6, 6), 0),
        ("pagat", (8, 8, 1), 2),
    ],
)
def test_when_three_players_have_a_winner(preset, tricks, winner):
    assert Rules.preset(preset, 3).winner(tricks) == winner


@pytest.mark.parametrize(
    ("preset", "tricks", "points"),
    [
        ("standard", (7, 1), 1),
        ("standard", (7, 0), 2),
        ("standard", (0, 7), 3),
        ("israeli", (0, 7), 4),
        ("standard", (6, 0), 0),
        ("israeli", (0, 0, 8), 4),
        ("standard", (6, 5, 6), 1),
    ],
)
def test_points_with_south_as_hakem(preset, tricks, points):
    assert Rules.preset(preset, 3 if len(tricks) == 3 else 4).points(tricks, hakem=0) == points


def test_the_calls_follow_the_table():
    assert Rules.preset().calls == tuple("SHDC")
    assert Rules.preset("israeli").calls[4:] == ("vasat", "hashtom", "red", "black")
    assert Rules.preset("israeli", 3).calls[4:] == ("hashtom", "red", "black")
    assert replace(Rules.preset("israeli", 2), no_trump=True).calls[4:] == ("saras", "red", "black")


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"players": 5}, "players"),
        ({"players": 4.0}, "players"),
        ({"target": 0}, "target"),
        ({"kot": True}, "kot"),
        ({"kot": 4}, "kot of 4 cannot go with a hakem-kot of 3"),
        ({"discards": (3, 3)}, "discards"),
        ({"discards": 2}, "discards"),
        ({"removed": "3C"}, "removed"),
        ({"first_hakem": "oldest"}, "first_hakem"),
        ({"blind_calls": "no"}, "blind_calls"),
    ],
)
def test_bad_settings_are_refused_by_name(changes, named):
    with pytest.raises(HokmError, match=named):
        replace(Rules.preset(), **changes)


def test_rules_are_frozen_values():
    rules = Rules.preset("pagat", 2)
    assert eval(repr(rules)) == rules and hash(rules) == hash(replace(rules, discards=[3, 2]))
    with pytest.raises(FrozenInstanceError):
        rules.kot = 5
    with pytest.raises(HokmError, match="standard, israeli or pagat"):
        Rules.preset("mine")


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
@pytest.mark.parametrize("changes", [{"kot": 4}, {"discards": (3, 3)}])
def test_settings_that_clash_on_the_page_are_refused_in_words(changes, lang):
    with pytest.raises(HokmError) as refusal:
        Rules(**changes)
    assert not re.search("[_(]" if lang == "en" else "[a-z]", refusal.value.text(lang))
