"""The examples and tables of docs/text-format.md."""

import re
from dataclasses import fields
from pathlib import Path

from hokm_tutor import Rules, parse_cards, read_game, read_view
from hokm_tutor.game.notation.keys import Key

PAGE = Path(__file__).parents[3] / "docs" / "text-format.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_example_files_mean_what_the_page_says():
    blocks = re.findall(r"```(?:hokm|pbn)\n(.*?)```", TEXT, re.DOTALL)
    remembered = read_view(blocks.pop(1))
    assert (remembered.tricks, str(remembered.trick), remembered.turn) == ((0, 1), "3H 5H 9H", 0)
    ending, persian, vasat, drawing, match, board, bare = (read_game(block).game for block in blocks)
    assert (ending.tricks, persian.tricks) == ((6, 5), (1, 0))
    assert (vasat.trump, vasat.exposed, vasat.rules.target) == ("D", ((2, "AD"),), 5)
    assert (drawing.phase, str(drawing.hands[0])) == ("draw", "AH KH 8C 5C")
    assert (match.scores, match.hakem) == ((0, 1), 1)
    assert (board.trump, board.hakem, board.tricks) == ("S", 1, (0, 1))
    assert (bare.trump, bare.hakem, bare.hands) == ("H", 0, board.start.hands)


def test_the_table_of_spellings():
    rows = re.findall(r"^\| (`.*`) \| ([2-9TJQKASHDC ]+) \|$", TEXT, re.MULTILINE)
    assert len(rows) == 6
    for spellings, cards in rows:
        assert {str(parse_cards(text)) for text in re.findall("`(.*?)`", spellings)} == {cards}


def test_every_key_and_setting_is_listed():
    assert [key for key in Key if f"| {' | '.join(map(key.say, ('en', 'fa', 'he')))} |" not in TEXT] == []
    house_rules = PAGE.with_name("rules.md").read_text(encoding="utf-8")
    assert [field.name for field in fields(Rules) if f"| `{field.name}` |" not in house_rules] == ["players"]
    assert "`players`" in TEXT
