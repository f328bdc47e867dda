import random
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, Match, Round, Rules, read_game, write_game
from hokm_tutor.game.cards import shuffle
from hokm_tutor.game.notation import read_rules, write_rules
from hokm_tutor.game.notation.keys import Key
from hokm_tutor.locales import LANGUAGES
from tests.game.random_play import any_rules

SAMPLES = [file.read_text(encoding="utf-8") for file in sorted((Path(__file__).parent / "format-1").iterdir())]
KEY_WORDS = [spelling for key in Key for lang in LANGUAGES for spelling in key.spellings(lang)]

languages = st.sampled_from(list(LANGUAGES))
seeds = st.integers() | st.text(st.characters(codec="utf-8")) | st.sampled_from(["7", "a # b", '"', "کلاس ۷"])


def played(game, moves, seed):
    chance = random.Random(seed)
    for _ in range(moves):
        if not game.over:
            game = game.play(chance.choice(game.legal_moves()))
    return game


@settings(max_examples=100)
@given(any_rules())
def test_rules_come_back(rules):
    assert read_rules(write_rules(rules)) == rules


@settings(max_examples=60)
@given(any_rules(), seeds, st.integers(0, 100) | st.just(1000), languages)
def test_a_match_comes_back_at_any_point(rules, seed, moves, lang):
    match = played(Match.new(rules, seed), moves, seed)
    again = read_game(write_game(match, lang=lang).encode()).game
    assert again == match
    assert again.finding == match.finding
    assert [each.start for each in again.rounds] == [each.start for each in match.rounds]


@settings(max_examples=80)
@given(any_rules(), st.integers(), st.integers(1, 17), st.booleans(), st.sampled_from([*"SHDC", "saras"]), languages)
def test_a_position_comes_back(rules, seed, size, scored, trump, lang):
    chance, size, pack = random.Random(seed), min(size, rules.hand_size), shuffle(rules.pack, seed)
    tricks = [len(range(side, rules.hand_size - size, rules.sides)) for side in range(rules.sides)]
    start = Round.from_hands(
        [pack[seat :: rules.players][:size] for seat in range(rules.players)],
        trump,
        hakem=chance.randrange(rules.players),
        leader=chance.randrange(rules.players),
        tricks=tricks if scored else None,
        rules=rules,
    )
    game = played(start, chance.randrange(size * rules.players + 1), seed)
    assert read_game(write_game(game, lang=lang)).game == game


def test_every_moment_of_a_round_with_a_new_deal_comes_back():
    deals = (Round.deal(Rules.preset("israeli", 2), seed=seed).play("black") for seed in range(1000))
    for state in played(next(deal for deal in deals if deal.redeals), 100, 1).replay():
        assert read_game(write_game(state)).game == state


@settings(max_examples=100)
@given(
    st.text() | st.sampled_from(["Trump: clubs", "# 1", '[Deal "x"]', "a\nFormat: 9", "بی‌بی", "x\rRound: 1"]), languages
)
def test_no_title_can_change_the_game(title, lang):
    game = Round.from_hands(["AS", "KS"], "H")
    record = read_game(write_game(game, title=title, lang=lang))
    assert record.game == game
    assert list(filter(str.isalnum, record.title)) == list(filter(str.isalnum, title))
    if title.isprintable():
        assert record.title == title.strip()


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    scraps = st.text(max_size=3) | st.sampled_from([*'\n:#"[]{}-.,09 ', *(f"\n{word}: " for word in KEY_WORDS)])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(scraps) + text[at + draw(st.sampled_from([0, 1, 5, 60, len(text)])) :]
    return text


@settings(max_examples=500)
@given(damaged() | st.binary() | st.text())
def test_any_input_gives_a_game_or_a_refusal(source):
    try:
        game = read_game(source).game
    except HokmError as refusal:
        assert len({refusal.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)
    else:
        assert read_game(write_game(game)).game == game
