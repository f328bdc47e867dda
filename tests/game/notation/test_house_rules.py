from dataclasses import replace

import pytest

from hokm_tutor import HokmError, Rules
from hokm_tutor.game.notation import read_rules, write_rules


@pytest.mark.parametrize(
    ("text", "preset", "changes"),
    [
        ("", "standard", {}),
        ("ישראלי", "israeli", {}),
        ("PAGAT kot=3 hakem_kot=5", "pagat", {"kot": 3, "hakem_kot": 5}),
        ("israeli, 3 players, removed=2♦", "israeli", {"players": 3, "removed": "2D"}),
        ("استاندارد، target=۵", "standard", {"target": 5}),
        ("standard (no trump, blind-calls: on)", "standard", {"no_trump": True, "blind_calls": True}),
        ("israeli; blind_calls=no no_trump=yes", "israeli", {"no_trump": True, "blind_calls": False}),
        ("discards=(3, 1), players 2", "standard", {"discards": (3, 1), "players": 2}),
        ("next_hakem_alone=next hakem_kot=4", "standard", {"next_hakem_alone": "next", "hakem_kot": 4}),
        ("first hakem two to nine", "standard", {"first_hakem": "two-to-nine"}),
    ],
)
def test_a_preset_then_changed_settings(text, preset, changes):
    assert read_rules(text) == replace(Rules.preset(preset), **changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("texan", "no preset “texan”"),
        ("standard jokers=2", "“jokers=2” is not a setting"),
        ("standard, israeli", "“israeli” is not a setting"),
        ("burnt_seen, no blind calls", "“no” is not a setting"),
        ("kot=2, kot=3", "kot is there twice"),
        ("kot=-2", "kot must be a whole number"),
        ("target=2.5", "target must be a whole number"),
        ("players=5", "players cannot be “5”"),
        ("no_trump=maybe", "no_trump cannot be “maybe”"),
        ("discards=3", "discards takes two counts"),
        ("kot=5", "cannot go with a hakem-kot"),
    ],
)
def test_a_bad_setting_is_refused_by_name(text, cause):
    with pytest.raises(HokmError, match=cause):
        read_rules(text)


def test_the_count_of_players_is_only_a_default():
    assert read_rules("pagat", players=2) == Rules.preset("pagat", 2)
    assert read_rules("pagat players=3", players=2) == Rules.preset("pagat", 3)


def test_rules_are_written_from_the_nearest_preset():
    assert write_rules(replace(Rules.preset("israeli", 3), target=5)) == "israeli, players=3, target=5"
